from raw import answer_with

answer_with(lambda request: [b""])
