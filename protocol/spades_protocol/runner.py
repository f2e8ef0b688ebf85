"""A Python bot's side of the stream."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import closing

from .bot import Bot
from .notes import NoteTaker
from .responder import Responder, hello_for
from .v1 import spades_pb2 as pb
from .wire import ADDRESS_VARIABLE, reply_bytes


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

    # What has been imported will stay, so no collection need look at it again.
    gc.freeze()
    # Imported here so that a bot's strategy can be imported and tested without paying for gRPC.
    from .stream import Stream, StreamError

    gc.freeze()
    notes = NoteTaker()
    hello = pb.BotMessage(hello=hello_for(factory)).SerializeToString()
    with closing(Stream(address, hello)) as stream, notes.listening():
        responder = None
        try:
            for data in iter(stream.receive, None):
                message, reply = pb.RefereeMessage.FromString(data), None
                if responder is None:
                    responder = Responder(factory, message.welcome, notes)
                elif message.HasField("request"):
                    reply = reply_bytes(responder.reply(message.request))
                stream.answer(reply)
        except StreamError as error:
            sys.exit(f"Lost the referee at {address}: {error}")
