"""A whole comparison: pairs on every core until the test stops them."""

import secrets
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

import platformdirs

from ..matches.cores import run_on_cores
from ..matches.match import MatchResult, result_of, share_out
from ..matches.setup import Lineup, MatchSetup
from ..output_files import save
from ..referee.outcomes import BotUsage
from ..referee.settings import MatchSettings
from ..replays.writer import GameBuffer, replay_lines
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
    scorer, usage, interrupted = Scorer(test), BotUsage(), False
    with (
        tempfile.TemporaryDirectory(prefix="arena-") as scratch,
        closing(GameBuffer(Path(scratch))) as buffer,
    ):

        def receive(pair: PlayedPair) -> None:
            with interrupts_held():
                usage.merge(pair.usage)
                for game, line in zip(pair.games, pair.lines, strict=True):
                    if out is not None:
                        buffer.add(game.number, line)
                scorer.add(pair.number, pair.games, pair.lost_deals)
            on_pair(scorer.standing)
            if scorer.standing.verdict is not Verdict.UNDECIDED:
                raise _DecidedError

        setup = MatchSetup(lineup, settings, launcher, Path(scratch))
        shares = share_out(settings.pairs, cores)
        try:
            run_on_cores([partial(play_pairs, setup, pairs) for pairs in shares], receive)
        except _DecidedError:
            pass
        except KeyboardInterrupt:
            interrupted = scorer.standing.verdict is Verdict.UNDECIDED

        pairs = scorer.standing.pairs
        for text in usage.private.values():
            for entries in text.entries.values():
                entries[:] = [entry for entry in entries if entry.get("game", 0) <= 2 * pairs]
        match = result_of(setup, scorer.games, usage)
        if out is None or not pairs:
            return Comparison(scorer.standing, match, interrupted, None)
        lines = islice(buffer.lines(), 2 * pairs)
        save(out, replay_lines(setup.replay_header(pairs), lines, match.private))
        return Comparison(scorer.standing, match, interrupted, out)


def new_replay_path() -> Path:
    """In the cache, where it cannot be packed with a bot. Only the latest few are kept."""
    folder = platformdirs.user_cache_path("spades-arena") / "comparisons"
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):  # Another comparison is clearing up too.
        saved = sorted(folder.glob("[!.]*.json.gz"), key=lambda path: -path.stat().st_mtime)
        for old in saved[_KEPT_REPLAYS - 1 :]:
            old.unlink()
    return folder / f"{secrets.token_hex(3)}.json.gz"
