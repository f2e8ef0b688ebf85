"""The whole time of `arena compare` on one fixed change, by hands and by pairs of whole games."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final

from spades_arena.bots.house.catalogue import HOUSE_BOTS

from .commands import run_arena
from .measures import Measure, Target

_OLD_BOT: Final = """\
from players.textbook import Textbook
from spades_protocol import run

class Cautious(Textbook):
    def bid(self, view):
        bid = super().bid(view)
        return bid - 1 if bid >= 5 and view.hand_number % 3 else bid

run(Cautious)
"""


def verdict_time(
    seeds: int, options: Sequence[str], scratch: Path, clock: Callable[[], float]
) -> Measure:
    """The length of a sequential test varies widely, so each method is summed over some seeds."""
    old = scratch / "cautious"
    for name, content in (HOUSE_BOTS["textbook"].files() | {"bot.py": _OLD_BOT.encode()}).items():
        (old / name).parent.mkdir(parents=True, exist_ok=True)
        (old / name).write_bytes(content)
    command = ["compare", "house/textbook", str(old), "--json", "--cores", "1", *options]
    command += ["--out", str(scratch / "compared.json.gz")]
    seconds, hands = dict.fromkeys(("hands", "pairs"), 0.0), dict.fromkeys(("hands", "pairs"), 0.0)
    for seed in range(seeds):
        for method in seconds:
            started = clock()
            report = json.loads(run_arena([*command, "--method", method, "--seed", str(seed)]))
            seconds[method] += (clock() - started) / seeds
            hands[method] += report["hands_played"] / seeds
    ratio = seconds["hands"] / seconds["pairs"]
    summary = f"{seconds['hands']:.1f} s and {hands['hands']:,.0f} hands by hands, {ratio:.2f} x"
    summary += f" the {seconds['pairs']:.1f} s and {hands['pairs']:,.0f} hands by pairs"
    figures = {f"seconds_by_{method}": each for method, each in seconds.items()}
    figures |= {f"hands_by_{method}": each for method, each in hands.items()}
    return Measure("verdict", ratio, Target(1 / 3, False, "at most 1/3"), summary, figures)
