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

# The fields of a `BotMessage`, and of a `RefereeMessage`.
_HELLO: Final = 1
_REPLY: Final = 2
_WELCOME: Final = 1
_REQUEST: Final = 2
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
    notes, hello = NoteTaker(), bytes_field(_HELLO, hello_for(factory))
    try:
        with closing(Stream(address, hello)) as stream, notes.listening():
            responder = None
            for message in map(Fields, iter(stream.receive, None)):
                if responder is None:
                    responder = Responder(factory, message.run(_WELCOME), notes)
                elif _REQUEST in message:
                    stream.send(bytes_field(_REPLY, responder.reply(message.run(_REQUEST))))
    except StreamError as error:
        sys.exit(f"Lost the referee at {address}: {error}")
