import sys

from raw import answer_with, reply

answer_with(lambda request: [reply(request, copies=int(sys.argv[1]))])
