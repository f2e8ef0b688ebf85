"""What the referee needs from whoever holds a seat."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from spades_arena.replays.faults import FaultKind
from spades_arena.teams import Team
from spades_engine import Seat
from spades_protocol.v1 import spades_pb2 as pb


class ProcessFaultError(Exception):
    """The player is of no further use. The message is for its owner alone."""

    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind

    def with_output(self, output: str) -> str:
        output = output.strip()
        return f"{self}\nIts output ended with:\n{output[-2000:]}" if output else str(self)


class Player(Protocol):
    """`greet` and `ask` raise `ProcessFaultError`, or `HostError` if the player is not to blame."""

    def greet(self, welcome: pb.Welcome) -> pb.Hello: ...

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        """The reply, and the seconds to charge for it: CPU time and idle time."""

    def dismiss(self) -> None:
        """Tell it that play is over, without waiting for it to go."""

    def close(self) -> str:
        """Make sure that it has gone, and return what it printed."""


PlayerFactory: TypeAlias = Callable[[Team, Seat], Player]
"""Starts a fresh player for a team in a seat."""
