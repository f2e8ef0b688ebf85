import sys

from raw import answer_with, reply

answer_with(lambda request: [reply(request, note="x" * 2**20 * int(sys.argv[1]))])
