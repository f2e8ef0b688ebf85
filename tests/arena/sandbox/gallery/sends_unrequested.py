from raw import answer_with, reply

answer_with(lambda request: [reply(request), reply(request)])
