"""A whole match: programs in, a result and a replay out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from spades_arena.replays.encoder import to_json
from spades_arena.sandbox.process import Launcher
from spades_arena.teams import Team
from spades_engine import Seat

from ..referee.outcomes import BotUsage, GameOutcome
from ..referee.settings import MatchSettings, check_count
from ..referee.table import Table
from .cores import run_on_cores, usable_cores
from .result import MatchResult, recording
from .setup import Lineup, MatchSetup

MAX_CORES: Final = 1024
_PAIRS_WORTH_A_CORE: Final = 32
"""Another core starts eight more processes, which quick bots take about this long to repay."""


class _Finished(NamedTuple):
    outcome: GameOutcome
    line: bytes


class _Printed(NamedTuple):
    team: Team
    seat: Seat
    chunk: bytes
    core: int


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
    on_output: Callable[[Team, Seat, bytes, int], None] | None = None,
    on_reply: Callable[[], None] | None = None,
    cores: int = 1,
) -> MatchResult:
    """With `keep_text_apart`, the replay at `out` holds none of the bots' text.

    `on_reply` is called in the referee's process, so it is for a match on one core.
    """
    games: list[GameOutcome] = []
    with recording(lineup, settings, launcher, out) as recorder:

        def receive(message: _Finished | _Printed | BotUsage) -> None:
            if isinstance(message, _Finished):
                recorder.add_game(message.outcome.number, message.line)
                games.append(message.outcome)
                if on_game:
                    on_game(message.outcome)
            elif isinstance(message, BotUsage):
                recorder.usage.merge(message)
            elif on_output:
                on_output(*message)

        play = partial(
            _play_share, recorder.setup, out is not None, on_output is not None, on_reply
        )
        run_on_cores([partial(play, pairs) for pairs in share_out(settings.pairs, cores)], receive)
        return recorder.finish(games, keep_text_apart=keep_text_apart)


def _play_share(
    setup: MatchSetup,
    recorded: bool,
    overheard: bool,
    on_reply: Callable[[], None] | None,
    pairs: range,
    send: Callable[[_Finished | _Printed | BotUsage], None],
) -> None:
    def finish(table: Table) -> None:
        send(_Finished(GameOutcome.of(table), to_json(table.encode()) if recorded else b""))

    def overhear(team: Team, seat: Seat, chunk: bytes) -> None:
        send(_Printed(team, seat, chunk, core=pairs.start))

    referee = setup.referee(finish, overhear if overheard else None)
    referee.on_reply = on_reply
    referee.play(pairs)
    send(referee.take_usage())
