"""One process's stay in a seat: its greeting, its reserve, and the reports that it is owed."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from spades_engine import Game, GameResult, Hand
from spades_protocol import wire
from spades_protocol.v1 import spades_pb2 as pb

from .player import Player


class DecisionSource(Protocol):
    """A table, or a decision of a replay."""

    def add_decision(self, request: pb.Request) -> None: ...


_Source = TypeVar("_Source", bound=DecisionSource)


class SeatedPlayer:
    def __init__(self, player: Player, welcome: pb.Welcome) -> None:
        self.player = player
        self._welcome = welcome
        self._hello: pb.Hello | None = None
        self._reserve_ms = float(welcome.limits.reserve_ms)
        self._next = pb.Request(id=1)

    def ask(
        self, tables: Sequence[_Source], pack: Callable[[_Source], bytes] | None = None
    ) -> tuple[pb.Reply, float]:
        """The reply for these tables, and the seconds that it was charged.

        With `pack`, the decisions are packed if the player allows it, and so may its moves be.
        """
        if self._hello is None:
            self._hello = self.player.greet(self._welcome)
        request, self._next = self._next, pb.Request(id=self._next.id + 1)
        if pack and self._hello.packed:
            request.packed_decisions = b"".join([pack(table) for table in tables])
        else:
            for table in tables:
                table.add_decision(request)
        limits = self._welcome.limits
        request.budget_ms = max(len(tables), 1) * limits.decision_ms
        request.reserve_ms = int(self._reserve_ms)
        reply, seconds = self.player.ask(request)
        left = self._reserve_ms + request.budget_ms - 1000 * seconds
        self._reserve_ms = max(0, min(left, limits.reserve_ms))
        return reply, seconds

    def report_hand(self, hand: Hand, game_number: int, scored: Hand | None = None) -> None:
        if self._hello is not None and self._hello.report_hands:
            self._next.finished_hands.append(wire.encode_finished_hand(hand, game_number, scored))

    def report_game(self, game: Game, game_number: int) -> None:
        assert game.result is not None
        self.report_result(game.result, game.totals, game_number)

    def report_result(self, result: GameResult, totals: Sequence[int], game_number: int) -> None:
        if self._hello is not None and self._hello.report_games:
            self._next.finished_games.append(wire.encode_finished_game(result, totals, game_number))

    @property
    def is_owed_reports(self) -> bool:
        return bool(self._next.finished_hands or self._next.finished_games)
