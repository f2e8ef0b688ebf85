"""The speed of `arena replay analyse`, as whole commands: `python -m benchmarks.analysis`.

It sets a glance against the full analysis, and one game of a large replay against the same alone.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from spades_arena import Replay, self_play
from spades_arena.output_files import save
from spades_arena.replays.encoder import to_json
from spades_arena.replays.writer import replay_lines

GAMES, IN_FULL, LARGE = 200, 2, 1000


def cost(*arguments: object) -> tuple[float, float]:
    """Its CPU seconds, and the most megabytes that it held."""
    command = [sys.executable, "-m", "spades_arena", "replay", "analyse", "--cores=1"]
    child = subprocess.Popen([*command, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("The analysis failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def prepare(folder: Path) -> None:
    """The last game of the large replay is the small one's only game."""
    self_play(
        "house/textbook", "house/novice", pairs=GAMES // 2, seed="1", out=folder / "match.json"
    )
    document = Replay(folder / "match.json").as_json()
    games, private = document.pop("games"), document.pop("private")
    large = [games[n % GAMES] | {"pair": n // 2 + 1} for n in range(LARGE)]
    for name, some in (("large", large), ("small", large[-1:])):
        save(folder / f"{name}.json.gz", replay_lines(document, map(to_json, some), private))


def main(folder: Path) -> None:
    # In a process of its own, since a child starts with its parent's peak of memory.
    subprocess.run([sys.executable, "-m", "benchmarks.analysis", folder], check=True)
    quick = cost(folder / "match.json", "--quick")[0] / GAMES
    full = cost(folder / "match.json", f"--first={IN_FULL}")[0] / IN_FULL
    print(
        f"--quick: {1 / quick:.1f} games a second, {full / quick:.0f} times the full {full:.1f} s"
    )
    for flags in ([], ["--quick"]):
        large = cost(folder / "large.json.gz", f"--game={LARGE}", *flags)
        small = cost(folder / "small.json.gz", "--game=1", *flags)
        print(
            f"{' '.join([f'--game {LARGE}', *flags])}: {large[0] / small[0]:.2f} times the time "
            f"and {large[1] / small[1]:.2f} times the memory of that game alone"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        prepare(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
