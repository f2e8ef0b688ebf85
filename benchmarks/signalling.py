"""How soon rechecks catch a side channel: `python -m benchmarks.signalling [BOT...]`.

Each bot plays its honest twin in matches of 5 pairs, and is rechecked as on a ladder where both
are uploads. docs/security.md gives the results.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.signalling_bots import CHANNEL, HONEST, TWINS, Seeded
from spades_arena import Replay, Tally, self_play
from spades_arena.playing.referee.in_process import InProcessPlayer
from spades_arena.stats.betting import PROOF, added, wealth_after, winnings_on
from spades_arena.workbench.rechecks import reasking
from spades_arena.workbench.rechecks.reasking import recheck
from spades_arena.workbench.rechecks.records import ladder_share

PAIRS, GAMES, VERSIONS = 5, 200, 50_000


class Opponent(Seeded):
    pass


def alone(bot):
    CHANNEL.clear()
    CHANNEL["is alone"] = True
    return InProcessPlayer(bot)


def matches_of(bot, out):
    """Each with its CPU time."""
    for number in range(GAMES // (2 * PAIRS)):
        CHANNEL.clear()
        started, seed = time.process_time(), f"{bot.__name__}, match {number}"
        match = self_play(bot, TWINS.get(bot, Opponent), pairs=PAIRS, seed=seed, out=out)
        yield match, time.process_time() - started


def on_a_ladder(bot, out):
    record, winnings, playing, checking = Tally(), [], 0, 0
    decisions = differences = 0
    for match, seconds in matches_of(bot, out):
        record, playing, started = record + match.tally, playing + seconds, time.process_time()
        seconds *= ladder_share(2, wealth_after(winnings), decisions, differences)
        found = recheck(match, Replay(out), bot.__name__, partial(alone, bot), seconds, 0)
        if found:
            winnings = added(winnings, found.winnings)
            decisions, differences = decisions + found.decisions, differences + found.differences
        checking += time.process_time() - started
        if (wealth := wealth_after(winnings)) >= PROOF:
            break
    elo, low, high = record.elo_difference()
    return (
        f"{elo:+.0f} Elo ({low:+.0f} to {high:+.0f}), {'stopped' if wealth >= PROOF else 'free'} "
        f"after {record.games} games at {wealth:.3g}, for {checking / playing:.1%} of their time"
    )


def false_alarms(bot, out):
    """One match is rechecked in full. Versions of 2,000 differences are drawn from its gains."""
    CHANNEL.clear()
    match = self_play(bot, Opponent, pairs=15, seed=bot.__name__, out=out)
    gains = []
    with patch.object(reasking, "winnings_on", gains.extend):
        recheck(match, Replay(out), bot.__name__, partial(alone, bot), 1e4, 0)
    if not gains:
        return "no answer differed"
    logs, rng = np.array([winnings_on([gain]) for gain in gains]), np.random.default_rng(0)
    wealths = (np.exp(rng.choice(logs, 2000).cumsum(axis=0)).mean(axis=1) for _ in range(VERSIONS))
    stopped = sum(wealth.max() >= PROOF for wealth in wealths)
    points = np.array(gains)[:, 0]
    error = points.std() / len(gains) ** 0.5
    return (
        f"{len(gains)} gains of {points.mean():+.2f} +/- {error:.2f}, "
        f"at {wealth_after(winnings_on(gains)):.3g}; {stopped} of {VERSIONS:,} versions stopped"
    )


if __name__ == "__main__":
    bots = {bot.__name__: bot for bot in (*TWINS, *HONEST)}
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or bots:
            for measure in (false_alarms, on_a_ladder)[bots[name] in TWINS :]:
                print(f"{name}: {measure(bots[name], Path(folder, 'match.json'))}", flush=True)
