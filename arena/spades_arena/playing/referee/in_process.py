"""A player that is a Python class in the referee's own process: no gRPC, no sandbox, no clock."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import TypeAlias

from spades_arena.bots.house.catalogue import house_bot
from spades_arena.errors import UsageError
from spades_protocol import Bot
from spades_protocol.notes import NoteTaker
from spades_protocol.responder import Responder, hello_for
from spades_protocol.v1 import spades_pb2 as pb

BotSource: TypeAlias = str | PathLike[str] | Callable[[], Bot]


@dataclass(frozen=True)
class InProcessBot:
    label: str
    factory: Callable[[], Bot]


def in_process(bot: BotSource) -> InProcessBot:
    if isinstance(bot, str) and (house := house_bot(bot)):
        return InProcessBot(house.label, house.load())
    if isinstance(bot, Bot):
        name = type(bot).__name__
        raise UsageError(f"Each game makes its own bot, so pass the class: {name}, not {name}().")
    if not callable(bot):
        raise UsageError(
            f"{bot!r} cannot play in this process. Import the bot and pass its class, "
            "or give its path to play()."
        )
    return InProcessBot(getattr(getattr(bot, "func", bot), "__name__", "bot"), bot)


class InProcessPlayer:
    """It gets the same messages as a remote player, and so plays the same games."""

    def __init__(self, factory: Callable[[], Bot]) -> None:
        self._factory = factory
        self._notes = NoteTaker()

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        self._responder = Responder(self._factory, welcome.SerializeToString(), self._notes)
        return pb.Hello.FromString(hello_for(self._factory))

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        started = time.process_time()
        with self._notes.listening():
            reply = self._responder.reply(request.SerializeToString())
        return pb.Reply.FromString(reply), time.process_time() - started

    def dismiss(self) -> None:
        """There is no process to tell."""

    def close(self) -> str:
        return ""
