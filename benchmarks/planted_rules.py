"""Does `arena replay analyse --quick` find a bad rule? `python -m benchmarks.planted_rules [SEED]`

One bad rule at a time is planted in house/textbook, which tags every decision with the rule that
made it. The bot plays 100 games against the real one, and the top row of each report is read.
With `par` for the seed, it measures the figures of the analysis's par.py instead.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from spades_arena import Replay, self_play
from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.bots.house.players.textbook.aims import choose_aim
from spades_arena.bots.house.players.textbook.bids import choose_bid
from spades_arena.bots.house.players.textbook.follows import Choice
from spades_arena.bots.house.players.textbook.knowledge import Knowledge
from spades_arena.workbench.analysis.par import BID_PAR, CARD_PAR
from spades_arena.workbench.analysis.records import Split
from spades_arena.workbench.analysis.replays import glanced
from spades_arena.workbench.analysis.study import Study
from spades_arena.workbench.analysis.totals import Seated, causes_of
from spades_protocol import Move, View

PAIRS = 50


class Plant(NamedTuple):
    situation: str
    """The row that should name it."""
    applies: Callable[[Knowledge], object]
    move: Callable[[Knowledge], Move]
    is_bid: bool = False


def highest(known: Knowledge) -> Move:
    return known.highest(known.view.legal_cards)


def lowest(known: Knowledge) -> Move:
    return known.lowest(known.view.legal_cards)


def ducked(known: Knowledge) -> Move:
    losers = Choice(known).losers
    return known.highest(losers) if losers else lowest(known)


def ends_the_game(view: View) -> bool:
    reached = (view.totals[side] + 10 * view.contract(side) for side in (0, 1))
    return max(reached) >= view.rules.target


PLANTS = {
    "never-cover": Plant("partner on nil", lambda k: k.is_on_nil(k.view.partner), lowest),
    "high-on-nil": Plant("on nil", lambda k: k.is_on_nil(k.view.seat), highest),
    "save-their-nil": Plant(
        "opponent on nil", lambda k: any(map(k.is_on_nil, k.opponents)), highest
    ),
    "grab-bags": Plant("contract made", lambda k: k.needs(k.view.side) <= 0, highest),
    "ignore-eight-bags": Plant(
        "eight bags or more", lambda k: k.view.bags[k.view.side] >= 8, highest
    ),
    "never-set": Plant(
        "opponents near a set",
        lambda k: 0 <= k.tricks_left - k.needs(k.view.side.opponents) <= 1,
        ducked,
    ),
    "coast-home": Plant("last hand", lambda k: ends_the_game(k.view), ducked),
    "overtake": Plant(
        "partner is winning the trick", lambda k: k.trick.winner is k.view.partner, highest
    ),
    "overbid": Plant(
        "bidding too high", lambda k: choose_bid(k.view), lambda k: choose_bid(k.view) + 1, True
    ),
    "hopeful-nil": Plant("bidding nil", lambda k: choose_bid(k.view) == 1, lambda k: 0, True),
}


class Planted(Textbook):
    def __init__(self, name: str) -> None:
        self._name, self._plant = name, PLANTS[name]

    def decide(self, view: View) -> Move:
        known, plant = Knowledge(view), self._plant
        if plant.is_bid == bool(view.legal_bids) and plant.applies(known):
            view.note(f"#{self._name}")
            return plant.move(known)
        move = super().decide(view)
        if view.legal_bids:
            view.note("#count-tricks" if move else "#bid-nil")
        else:
            aim = choose_aim(known).name.lower().replace("_", "-")
            view.note(f"#{'follow' if known.trick.cards else 'lead'}-to-{aim}")
        return move


def studied(path: Path, split: Split) -> list[Seated]:
    replay = Replay(path)
    study = Study([replay], ["a"], split, None, 0)
    for game in glanced(replay, None):
        study.add(replay, game, None)
    return study.seated


def measured_par(folder: Path, pairs: int) -> dict[str, float]:
    """From both teams of house/textbook against itself."""
    self_play("house/textbook", pairs=pairs, fresh_deals=True, seed="par", out=folder / "par.json")
    games = studied(folder / "par.json", "situation")
    sums = [each.under("situation") for game in games for each in (game, game.opposite())]
    return {
        name: par
        * sum(s[name].chance for s in sums if name in s)
        / sum(s[name].par for s in sums if name in s)
        for name, par in (BID_PAR | CARD_PAR).items()
    }


def top_rows(name: str, folder: Path, seed: str, pairs: int = PAIRS) -> tuple[str, str]:
    """By situation, and by note."""
    out = folder / f"{name}.json"
    self_play(partial(Planted, name), "house/textbook", pairs=pairs, seed=seed, out=out)
    games = studied(out, "note")
    by_situation, by_note = (causes_of(games, by) for by in ("situation", "note"))
    return by_situation[0]["name"], by_note[0]["name"]


def main(seed: str, folder: Path) -> None:
    if seed == "par":
        for name, par in measured_par(folder, 300).items():
            print(f'    "{name}": {par:.3g},')
        return
    found = [0, 0]
    for name, plant in PLANTS.items():
        rows = top_rows(name, folder, seed)
        print(f"{name:<20}{rows[0]:<32}{rows[1]}", flush=True)
        found[0] += rows[0] == plant.situation
        found[1] += rows[1] == f"#{name}"
    print(f"Of {len(PLANTS)}, the top row named {found[0]} by situation and {found[1]} by note.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1] if sys.argv[1:] else "planted", Path(scratch))
