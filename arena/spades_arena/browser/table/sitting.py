"""One game between a person and three bots, from the deal to the saved replay."""

import tempfile
from pathlib import Path
from typing import Any, Final

from spades_arena.playing.live.single_game import SingleGame
from spades_arena.playing.referee.player import Player
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.playing.referee.table import Table
from spades_arena.playing.streams.clocked_player import ClockedPlayer
from spades_arena.sandbox.process import Launcher
from spades_arena.sandbox.program import Program
from spades_arena.teams import TEAMS
from spades_arena.text.printable import one_line, printable
from spades_engine import Seat, Side

from ..viewer.words import outcome, seat_name
from .person import PERSON, Person
from .scenes import setting_of

_SIDES: Final = {Side.NS: "Your side", Side.EW: "The other side"}


class Sitting:
    def __init__(
        self, bots: dict[Seat, Program], settings: MatchSettings, launcher: Launcher, out: Path
    ) -> None:
        self._bots, self._settings, self._launcher, self.out = bots, settings, launcher, out
        self._single = SingleGame(settings, launcher, self._start_player)
        self.person = Person(lambda: self._single.game)
        names = {seat: bot.label for seat, bot in bots.items()}
        self.setting = setting_of(settings.rules, PERSON, names) | {"has_hints": True}

    def play(self) -> dict[str, Any]:
        """Returns how it ended, once the replay is saved."""
        with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
            self._scratch = Path(scratch)
            table, private = self._single.play()
        self._single.save(self.out, [self._bots.get(seat, "person") for seat in Seat], private)
        ending = self._ending(table, private)
        self.person.show(table.game, ending)
        return ending

    def _start_player(self, seat: Seat) -> Player:
        if seat is PERSON:
            return self.person
        return ClockedPlayer(self._bots[seat], self._launcher, self._settings.clock, self._scratch)

    def _ending(self, table: Table, private: dict[str, Any]) -> dict[str, Any]:
        result, fault, log = table.game.result, table.fault, ""
        assert result is not None
        if fault is None:
            said = outcome(result, _SIDES, self._settings.rules)
        elif fault.seat is PERSON:
            said = "You left the game."
        else:
            bot = f"{seat_name(fault.seat)}, {one_line(self._bots[fault.seat].label)},"
            said = f"{bot} forfeited the game ({fault.kind.value.replace('-', ' ')})."
            log = _error_and_log(private[TEAMS[fault.seat.side]], fault.seat)
        return {"outcome": said, "log": log, "replay": one_line(str(self.out))}


def _error_and_log(text: dict[str, Any], seat: Seat) -> str:
    error, log = (
        "".join(each["text"] for each in text.get(section, ()) if each["seat"] == str(seat)).strip()
        for section in ("errors", "logs")
    )
    return printable(error if log in error else f"{error}\n\nIts log:\n{log}")
