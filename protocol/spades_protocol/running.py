"""A Python bot's side of the stream."""

import os
import sys
from collections.abc import Callable
from queue import SimpleQueue

from .bot import Bot
from .printing import NoteTaker
from .responder import Responder, hello_for
from .v1 import spades_pb2 as pb
from .wire import ADDRESS_VARIABLE, PATIENT_CHANNEL


def run(factory: Callable[[], Bot]) -> None:
    """Play until the referee ends the stream. `factory` is a `Bot` class, or makes a `Bot`."""
    if not callable(factory):
        name = type(factory).__name__
        sys.exit(f"run() makes a bot for each game, so pass the class: run({name}), not {name}().")
    address = os.environ.get(ADDRESS_VARIABLE)
    if not address:
        sys.exit(
            f"{ADDRESS_VARIABLE} is not set. The arena starts a bot and sets it; "
            f"try: arena play {sys.argv[0]} house/textbook"
        )

    # Imported here so that a bot's strategy can be imported and tested without paying for gRPC.
    import grpc

    from .v1.spades_pb2_grpc import RefereeStub

    outgoing: SimpleQueue[pb.BotMessage | None] = SimpleQueue()
    outgoing.put(pb.BotMessage(hello=hello_for(factory)))
    notes = NoteTaker()
    options = [("grpc.enable_http_proxy", 0), ("grpc.enable_retries", 0), *PATIENT_CHANNEL]
    with grpc.insecure_channel(address, options) as channel, notes.listening():
        try:
            incoming = RefereeStub(channel).Play(iter(outgoing.get, None))  # type: ignore[no-untyped-call]
            responder = Responder(factory, next(incoming).welcome, notes)
            for message in incoming:
                if message.HasField("request"):
                    outgoing.put(pb.BotMessage(reply=responder.reply(message.request)))
        except StopIteration:
            return  # The match ended before this seat was needed.
        except grpc.RpcError as error:
            sys.exit(f"Lost the referee at {address}: {error.details()}")
        finally:
            outgoing.put(None)
