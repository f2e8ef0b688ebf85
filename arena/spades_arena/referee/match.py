"""A whole match: programs in, a result and a replay out."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple

from spades_engine import Seat

from ..ratings.tallies import Tally
from ..replays.encoding import to_json
from ..replays.writing import Spool, replay_lines, save
from ..sandbox.process import Launcher
from ..teams import TEAMS, Team
from .accounts import Accounts
from .cores import run_on_cores, usable_cores
from .outcomes import GameOutcome, tally
from .settings import MatchSettings, check_count
from .table import Table
from .venue import Lineup, SeatListener, Venue

MAX_CORES: Final = 1024
_PAIRS_WORTH_A_CORE: Final = 32
"""Another core starts eight more processes, which quick bots take about this long to repay."""


@dataclass(frozen=True)
class MatchResult:
    settings: MatchSettings
    teams: dict[Team, tuple[str, str]]
    games: list[GameOutcome] = field(repr=False)
    private: dict[str, Any] = field(repr=False)
    """The bots' own text, as under the replay's key of that name."""
    cpu_seconds: dict[Team, float]
    decisions: dict[Team, int]

    @property
    def tally(self) -> Tally:
        return tally(self.games)

    def faults(self, team: Team) -> list[GameOutcome]:
        """The games that a team forfeited."""
        return [game for game in self.games if game.fault and game.winner != team]


class _Finished(NamedTuple):
    outcome: GameOutcome
    line: bytes


class _Printed(NamedTuple):
    team: Team
    seat: Seat
    chunk: bytes


def cores_for(pairs: int) -> int:
    """How many cores a match of this length can put to use."""
    return max(1, min(usable_cores(), pairs // _PAIRS_WORTH_A_CORE))


def share_out(pairs: int, cores: int) -> list[range]:
    """Dealt round like cards, so that the cores move through the match together."""
    check_count("cores", cores, 1, MAX_CORES)
    return [range(first, pairs + 1, cores) for first in range(1, min(cores, pairs) + 1)]


def play_match(
    lineup: Lineup,
    settings: MatchSettings,
    launcher: Launcher,
    *,
    out: Path | None = None,
    keep_text_apart: bool = False,
    on_game: Callable[[GameOutcome], None] | None = None,
    on_output: SeatListener | None = None,
    cores: int = 1,
) -> MatchResult:
    """With `keep_text_apart`, the replay at `out` holds none of the bots' text."""
    games: list[GameOutcome] = []
    accounts = Accounts()
    with (
        tempfile.TemporaryDirectory(prefix="arena-") as scratch,
        closing(Spool(Path(scratch))) as spool,
    ):

        def receive(message: _Finished | _Printed | Accounts) -> None:
            if isinstance(message, _Finished):
                if out is not None:
                    spool.add(message.outcome.number, message.line)
                games.append(message.outcome)
                if on_game:
                    on_game(message.outcome)
            elif isinstance(message, Accounts):
                accounts.merge(message)
            elif on_output:
                on_output(*message)

        venue = Venue(lineup, settings, launcher, Path(scratch))
        play = partial(_play_share, venue, out is not None, on_output is not None)
        run_on_cores([partial(play, pairs) for pairs in share_out(settings.pairs, cores)], receive)
        result = result_of(venue, games, accounts)
        if out is not None:
            text = {} if keep_text_apart else result.private
            save(out, replay_lines(venue.replay_header(settings.pairs), spool.lines(), text))
    return result


def result_of(venue: Venue, games: list[GameOutcome], accounts: Accounts) -> MatchResult:
    return MatchResult(
        venue.settings,
        venue.teams,
        sorted(games, key=lambda game: game.number),
        {team: accounts.private[team].encode() for team in TEAMS},
        accounts.cpu_seconds,
        accounts.decisions,
    )


def _play_share(
    venue: Venue,
    recorded: bool,
    overheard: bool,
    pairs: range,
    send: Callable[[_Finished | _Printed | Accounts], None],
) -> None:
    def finish(table: Table) -> None:
        send(_Finished(GameOutcome.of(table), to_json(table.encode()) if recorded else b""))

    referee = venue.referee(finish, (lambda *said: send(_Printed(*said))) if overheard else None)
    referee.play(pairs)
    send(referee.take_accounts())
