"""Playing a seat at a server's table with a bot of this machine, which takes us for its referee."""

import secrets
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Final

from spades_arena.errors import ArenaError
from spades_arena.playing.live.guest_view import decode_finished_hand, decode_view
from spades_arena.playing.live.moves import name_of
from spades_arena.playing.referee.player import Player, ProcessFaultError
from spades_arena.playing.referee.referee import welcome
from spades_arena.playing.referee.seated_player import SeatedPlayer
from spades_arena.playing.referee.settings import MatchSettings
from spades_engine import EndReason, GameResult, Rules, Seat, SeatView, Side
from spades_protocol import wire
from spades_protocol.v1 import spades_pb2 as pb

from .connection import Connection, UnreachableError, route

_WAIT_SECONDS: Final = 25
_LONGEST_PAUSE: Final = 10


@dataclass(frozen=True)
class _Decision:
    view: SeatView

    def add_decision(self, request: pb.Request) -> None:
        # The match's own seed is secret until the end.
        wire.add_decision(request, self.view, 1, secrets.randbits(53))


class Bridge:
    def __init__(self, connection: Connection, table: int, remark: Callable[[str], None]) -> None:
        self._connection, self._table, self._remark = connection, table, remark

    def _insist(self, ask: Callable[[], Any]) -> Any:
        """Through any outage. A move names its turn, so one that arrives twice is made once."""
        pause = 0.0
        while True:
            try:
                return ask()
            except UnreachableError:
                if not pause:
                    self._remark("The server is not answering. Trying again until it does.")
                time.sleep(pause := min(2 * pause + 0.25, _LONGEST_PAUSE))

    def view(self, wait: int = _WAIT_SECONDS) -> Any:
        path = route("tables", self._table, "view")
        return self._insist(lambda: self._connection.get(path, wait=wait))

    def post(self, action: str, **body: object) -> Any:
        path = route("tables", self._table, action)
        return self._insist(lambda: self._connection.post(path, json=body))

    def play(self, player: Player, memory_mb: int) -> Any:
        """Returns the view at the end. If the bot fails, its seat is kept while its clock runs."""
        with closing(player):
            try:
                return self._play(player, memory_mb)
            except ProcessFaultError as fault:
                raise ArenaError(fault.with_output(player.close())) from None

    def _play(self, player: Player, memory_mb: int) -> Any:
        view = self._seated_view(0)
        rules, reported = Rules().with_options(view["rules"]), view["hand_number"] - 1
        greeting = welcome(MatchSettings(1, rules), Seat.parse(view["seat"]), memory_mb)
        seated = SeatedPlayer(player, greeting)
        while True:
            if (hand := view["last_hand"]) and hand["number"] > reported:
                seated.report_hand(decode_finished_hand(hand, rules), 1)
                reported = hand["number"]
            if view["status"] == "finished":
                break
            if view["legal_moves"]:
                reply, _ = seated.ask([_Decision(decode_view(view, rules))])
                self.post("moves", turn=view["turn"], move=_name_in(reply.answers[0]))
            view = self._seated_view(_WAIT_SECONDS)
        if result := view["result"]:
            winner = Side[result["winner"]] if result["winner"] else None
            seated.report_result(
                GameResult(winner, EndReason(result["reason"])), result["totals"], 1
            )
        if seated.is_owed_reports:
            seated.ask([])
        player.dismiss()
        return view

    def _seated_view(self, wait: int) -> Any:
        view = self.view(wait)
        if view["seat"] is None:
            raise ArenaError(f"You have no seat at table {self._table}, or its time has run out.")
        return view


def _name_in(answer: pb.Answer) -> str:
    """Whether it is legal is for the server to say."""
    kind = answer.WhichOneof("move")
    if kind == "card" and answer.card in wire.CARDS:
        return name_of(wire.CARDS[answer.card])
    if kind in ("bid", "blind_nil"):
        return name_of(getattr(answer, kind))
    raise ArenaError(f"The bot made no move.\n{answer.error}".rstrip())
