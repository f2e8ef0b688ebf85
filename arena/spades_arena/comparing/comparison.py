"""A whole comparison: pairs on every core until the test stops them."""

import tempfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from ..referee.accounts import Accounts
from ..referee.cores import run_on_cores
from ..referee.interrupts import interrupts_held
from ..referee.match import MatchResult, result_of, share_out
from ..referee.settings import MatchSettings
from ..referee.venue import Lineup, Venue
from ..replays.writing import Spool, replay_lines, save
from ..sandbox.process import Launcher
from .pairs import PlayedPair, play_pairs
from .sprt import Sprt, Verdict
from .standing import Scorer, Standing

MAX_PAIRS: Final = 5000
TABLES: Final = 16
"""Fewer than in a match, since the games in progress when the test stops are wasted."""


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
    scorer, accounts, interrupted = Scorer(test), Accounts(), False
    with (
        tempfile.TemporaryDirectory(prefix="arena-") as scratch,
        closing(Spool(Path(scratch))) as spool,
    ):

        def receive(pair: PlayedPair) -> None:
            with interrupts_held():
                accounts.merge(pair.accounts)
                for game, line in zip(pair.games, pair.lines, strict=True):
                    if out is not None:
                        spool.add(game.number, line)
                scorer.add(pair.number, pair.games, pair.lost_deals)
            on_pair(scorer.standing)
            if scorer.standing.verdict is not Verdict.UNDECIDED:
                raise _DecidedError

        venue = Venue(lineup, settings, launcher, Path(scratch))
        shares = share_out(settings.pairs, cores)
        try:
            run_on_cores([partial(play_pairs, venue, pairs) for pairs in shares], receive)
        except _DecidedError:
            pass
        except KeyboardInterrupt:
            interrupted = scorer.standing.verdict is Verdict.UNDECIDED

        pairs = scorer.standing.pairs
        for text in accounts.private.values():
            for entries in text.entries.values():
                entries[:] = [entry for entry in entries if entry.get("game", 0) <= 2 * pairs]
        match = result_of(venue, scorer.games, accounts)
        if out is None or not pairs:
            return Comparison(scorer.standing, match, interrupted, None)
        lines = islice(spool.lines(), 2 * pairs)
        save(out, replay_lines(venue.replay_header(pairs), lines, match.private))
        return Comparison(scorer.standing, match, interrupted, out)
