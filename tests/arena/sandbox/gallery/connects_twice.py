import grpc
from raw import answer_with, dial, reply


def after_dialling_again(request):
    if request.id == 1:
        _channel, outgoing, incoming = dial()
        try:
            print("second stream:", next(incoming))
        except grpc.RpcError as error:
            print("second stream:", error.code().name, flush=True)
        outgoing.put(None)
    return [reply(request)]


answer_with(after_dialling_again)
