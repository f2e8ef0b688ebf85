import grpc
from raw import answer_with, reply

answer_with(lambda request: [reply(request, note="x" * 2**20)], compression=grpc.Compression.Gzip)
