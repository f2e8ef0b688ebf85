"""A Python bot's side of the stream."""

import gc
import os
import sys
from collections.abc import Callable
from contextlib import closing
from typing import Final

from .bot import Bot
from .constants import ADDRESS_VARIABLE
from .fields import Fields, bytes_field
from .notes import NoteTaker
from .responder import Responder, hello_for
from .stream import Stream, StreamError
from .v1.spades_pb2_numbers import BotMessage, RefereeMessage

_OBJECTS_BETWEEN_COLLECTIONS: Final = 10_000
"""More than one request's views, which would otherwise be searched while all are in use."""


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

    gc.freeze()  # What has been imported will stay, so no collection need look at it again.
    if gc.get_threshold()[0]:
        gc.set_threshold(max(gc.get_threshold()[0], _OBJECTS_BETWEEN_COLLECTIONS))
    notes, hello = NoteTaker(), bytes_field(BotMessage.hello, hello_for(factory))
    try:
        with closing(Stream(address, hello)) as stream, notes.listening():
            responder = None
            for message in map(Fields, iter(stream.receive, None)):
                if responder is None:
                    responder = Responder(factory, message.run(RefereeMessage.welcome), notes)
                elif RefereeMessage.request in message:
                    reply = responder.reply(message.run(RefereeMessage.request))
                    stream.send(bytes_field(BotMessage.reply, reply))
    except StreamError as error:
        sys.exit(f"Lost the referee at {address}: {error}")
