"""Each starter's Monte Carlo example: `python -m benchmarks.kits [LANGUAGE...]`.

It plays the plain strategy, and notes its rollouts. Their rate is over all the CPU time of its
decisions, so it includes the sampling, the protocol and a runtime's warming up.
"""

import sys
import tempfile
from pathlib import Path

from spades_arena import Replay, play
from spades_arena.bots.starters.catalogue import STARTERS
from spades_arena.bots.starters.files import write_starter

PAIRS = 20


def measure(language: str, folder: Path) -> str:
    """The Python starter stands in for the plain one, since all play the same cards."""
    write_starter(folder / "example", language, monte_carlo=True)
    write_starter(folder / "plain", "python")
    out = folder / "match.json"
    result = play(folder / "example", folder / "plain", pairs=PAIRS, seed="kits", out=out)
    text = Replay(out).private.a
    if result.faults("a") or text.dropped:
        sys.exit(f"The {language} example forfeited a game, or lost notes.")
    rollouts = sum(int(note.text.removeprefix("rollouts: ")) for note in text.notes)
    elo, low, high = result.tally.elo_difference()
    return (
        f"{language:<12}{rollouts / result.cpu_seconds['a']:>10,.0f} rollouts a second, "
        f"won {result.tally.wins} of {2 * PAIRS}: {elo:+.0f} Elo ({low:+.0f} to {high:+.0f})"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or [each for each in STARTERS if each != "python"]:
        with tempfile.TemporaryDirectory() as scratch:
            print(measure(name, Path(scratch)), flush=True)
