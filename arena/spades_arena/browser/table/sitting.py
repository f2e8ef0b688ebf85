"""One game between a person and three bots, from the deal to the saved replay."""

import tempfile
from pathlib import Path
from typing import Any, Final

from spades_arena.output_files import save
from spades_arena.playing.matches.setup import MatchSetup
from spades_arena.playing.referee.in_process import InProcessBot
from spades_arena.playing.referee.player import Player
from spades_arena.playing.referee.referee import Referee
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.playing.referee.table import Table
from spades_arena.playing.streams.clocked_player import ClockedPlayer
from spades_arena.replays.encoder import to_json
from spades_arena.replays.writer import replay_lines
from spades_arena.sandbox.process import Launcher
from spades_arena.sandbox.program import Program
from spades_arena.teams import TEAMS, Team
from spades_arena.text.printable import one_line, printable
from spades_arena.text.rule_flags import describe_rules
from spades_engine import DECK, Seat, Side, Suit
from spades_protocol import Bot

from ..viewer.words import outcome, seat_name
from .person import Person
from .scenes import PERSON

_SIDES: Final = {Side.NS: "Your side", Side.EW: "The other side"}


class Sitting:
    def __init__(
        self, bots: dict[Seat, Program], settings: MatchSettings, launcher: Launcher, out: Path
    ) -> None:
        self._bots, self._settings, self._launcher, self.out = bots, settings, launcher, out
        self._finished: list[Table] = []
        self._referee = Referee(
            settings, self._start_player, self._finished.append, launcher.limits.memory_mb
        )
        self.person = Person(lambda: self._referee.tables[0].game)

    @property
    def setting(self) -> dict[str, Any]:
        """What stays the same all game. The seed is not among it, since it tells the deals."""
        rules = self._settings.rules
        return {
            "names": {str(seat): one_line(bot.label) for seat, bot in self._bots.items()},
            "rules": describe_rules(rules),
            "target": rules.target,
            "extra_trumps": [str(c) for c in DECK if rules.is_trump(c) and c.suit != Suit.SPADES],
        }

    def play(self) -> dict[str, Any]:
        """Returns how it ended, once the replay is saved."""
        with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
            self._scratch = Path(scratch)
            self._referee.play_half([1], "a")
        (table,) = self._finished
        private: dict[str, Any] = {team: self._referee.private[team].encode() for team in TEAMS}
        north, east, west = (self._bots[seat] for seat in Seat if seat is not PERSON)
        lineup: Any = {"a": (north, InProcessBot("person", Bot)), "b": (east, west)}
        setup = MatchSetup(lineup, self._settings, self._launcher, self._scratch)
        header = setup.replay_header(1) | {"single_game": True}
        save(self.out, replay_lines(header, [to_json(table.encode())], private))
        ending = self._ending(table, private)
        self.person.show(table.game, ending)
        return ending

    def _start_player(self, team: Team, seat: Seat) -> Player:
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
