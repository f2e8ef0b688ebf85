"""A whole comparison: pairs on every core until the test stops them."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final

import platformdirs

from ..matches.cores import run_on_cores
from ..matches.match import share_out
from ..matches.result import MatchResult, recording
from ..matches.setup import Lineup
from ..referee.settings import MatchSettings
from ..sandbox.interrupts import interrupts_held
from ..sandbox.process import Launcher
from .pairs import PlayedPair, play_pairs
from .sprt import Sprt, Verdict
from .standing import Scorer, Standing

MAX_PAIRS: Final = 5000
TABLES: Final = 16
"""Fewer than in a match, since the games in progress when the test stops are wasted."""
_KEPT_REPLAYS: Final = 5


@dataclass(frozen=True)
class Comparison:
    standing: Standing
    match: MatchResult
    """The pairs that were counted. Its CPU times and decisions include those that were not."""
    interrupted: bool
    replay: Path | None


class _DecidedError(Exception):
    pass


def run_comparison(
    lineup: Lineup,
    settings: MatchSettings,
    launcher: Launcher,
    test: Sprt,
    *,
    cores: int = 1,
    out: Path | None = None,
    on_pair: Callable[[Standing], None] = lambda standing: None,
) -> Comparison:
    """Team a is the new bot, and `settings.pairs` the most to play. Ctrl-C ends it early."""
    scorer, interrupted = Scorer(test), False
    with recording(lineup, settings, launcher, out) as recorder:

        def receive(pair: PlayedPair) -> None:
            with interrupts_held():
                recorder.usage.merge(pair.usage)
                for game, line in zip(pair.games, pair.lines, strict=True):
                    recorder.add_game(game.number, line)
                scorer.add(pair.number, pair.games, pair.lost_deals, pair.last_pair_hit)
            on_pair(scorer.standing)
            if scorer.standing.verdict is not Verdict.UNDECIDED:
                raise _DecidedError

        shares = share_out(settings.pairs, cores)
        try:
            run_on_cores([partial(play_pairs, recorder.setup, pairs) for pairs in shares], receive)
        except _DecidedError:
            pass
        except KeyboardInterrupt:
            interrupted = scorer.standing.verdict is Verdict.UNDECIDED
        match = recorder.finish(scorer.games)
    return Comparison(scorer.standing, match, interrupted, out if match.games else None)


def new_replay_path() -> Path:
    """In the cache, where it cannot be packed with a bot. Only the latest few are kept."""
    folder = platformdirs.user_cache_path("spades-arena") / "comparisons"
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):  # Another comparison is clearing up too.
        saved = sorted(folder.glob("[!.]*.json.gz"), key=lambda path: -path.stat().st_mtime)
        for old in saved[_KEPT_REPLAYS - 1 :]:
            old.unlink()
    return folder / f"{secrets.token_hex(3)}.json.gz"
