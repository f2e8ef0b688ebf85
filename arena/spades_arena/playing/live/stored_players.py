"""The players of a game whose moves are stored as they are made.

A referee that starts again is given the stored moves for every seat, and so comes back to where the
last one stopped. A guest's move is simply one that is stored before the referee has it.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from spades_arena.bots.house.players.textbook import Textbook
from spades_engine import Seat
from spades_protocol import wire
from spades_protocol.v1 import spades_pb2 as pb

from ..referee.in_process import InProcessPlayer
from ..referee.player import Player, ProcessFaultError
from .moves import answer_for


@dataclass
class Stored:
    moves: list[str] = field(default_factory=list)
    left: str = ""
    """The initials of the guests' seats that are empty, in the order of their leaving."""


@dataclass
class Record:
    """What the players of one game share."""

    guests: Collection[Seat]
    catch_up: Callable[[], int]
    """Has the moves so far stored, and counts them."""
    await_news: Callable[[], Stored]
    stored: Stored


class Guest:
    """Once it has left, `house/textbook` plays on for the other guests. The last one forfeits."""

    def __init__(self, seat: Seat, record: Record) -> None:
        self._seat, self._record = str(seat), record
        self._stand_in = InProcessPlayer(Textbook)

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        self._stand_in.greet(welcome)
        return pb.Hello()

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        record, turn = self._record, self._record.catch_up()
        while turn >= len(record.stored.moves) and self._seat not in record.stored.left:
            record.stored = record.await_news()
        if turn < len(record.stored.moves):
            answer = answer_for(record.stored.moves[turn])
        elif record.stored.left[len(record.guests) - 1 :] == self._seat:
            answer = pb.Answer(error="The guest left the table.")
        else:
            return self._stand_in.ask(request)
        return pb.Reply(request_id=request.id, answers=[answer]), 0.0

    def dismiss(self) -> None:
        """It learns of the end from the server."""

    def close(self) -> str:
        return ""


class ResumedBot:
    """A bot is asked its stored moves again, so that it remembers them, but cannot change them."""

    def __init__(self, player: Player, record: Record) -> None:
        self._player, self._record = player, record
        self._fault: ProcessFaultError | None = None
        self.dismiss, self.close = player.dismiss, player.close

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        try:
            return self._player.greet(welcome)
        except ProcessFaultError as fault:
            self._fault = fault
            return pb.Hello()

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        turn, moves = self._record.catch_up(), self._record.stored.moves
        if turn >= len(moves) or not wire.kinds_in(request):
            if self._fault:
                raise self._fault
            return self._player.ask(request)
        answer, seconds = answer_for(moves[turn]), 0.0
        try:
            if not self._fault:
                reply, seconds = self._player.ask(request)
                for given in reply.answers:
                    noted = pb.Answer(note=given.note)
                    noted.MergeFrom(answer)
                    answer = given if given == noted else answer
        except ProcessFaultError as fault:
            self._fault = fault  # It forfeits at its first new move.
        return pb.Reply(request_id=request.id, answers=[answer]), seconds
