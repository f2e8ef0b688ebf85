"""The stream without the SDK, which would not let a bot break the protocol."""

import os
from queue import SimpleQueue

import grpc

from spades_protocol.v1 import spades_pb2 as pb


def dial(**options):
    outgoing = SimpleQueue()
    outgoing.put(pb.BotMessage(hello=pb.Hello(protocol_version=1)).SerializeToString())
    channel = grpc.insecure_channel(
        os.environ["ARENA_ADDRESS"], [("grpc.use_local_subchannel_pool", 1)], **options
    )
    play = channel.stream_stream("/spades.v1.Referee/Play", None, pb.RefereeMessage.FromString)
    return channel, outgoing, play(iter(outgoing.get, None))


def reply(request, copies=1, note=""):
    answers = [
        pb.Answer(card=each.legal_cards[0]) if each.legal_cards else pb.Answer(bid=3, note=note)
        for each in request.decisions
    ]
    message = pb.BotMessage(reply=pb.Reply(request_id=request.id, answers=answers * copies))
    return message.SerializeToString()


def answer_with(messages_for, **options):
    _channel, outgoing, incoming = dial(**options)
    for message in incoming:
        if message.HasField("request"):
            for data in messages_for(message.request):
                outgoing.put(data)
    outgoing.put(None)
