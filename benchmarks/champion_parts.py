"""What each part of the champion is worth: `python -m benchmarks.champion_parts [PART...]`.

A bot is compared by hands with a copy that lacks one part. docs/strategy.md gives the results.
"""

import sys
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from spades_arena import Sprt, compare
from spades_arena.bots.house.players.champion import Champion
from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.judge import guesses, quick_move
from spades_protocol import Bot

NEVER_ENDS = Sprt(-0.01, 0.01)


class Quick(Bot):
    def decide(self, view):
        return quick_move(view)


class NoInference(Champion):
    """Its guesses respect voids, and nothing else."""

    def decide(self, view):
        def alike(view, deals):
            return np.ones(deals.shape[-1])

        with patch.multiple(guesses, _read_bids=alike, _read_cards=alike):
            return super().decide(view)


class BookBids(Quick):
    def decide(self, view):
        return super().decide(view) if view.legal_cards else Textbook().decide(view)


class BookCards(Quick):
    def decide(self, view):
        return Textbook().decide(view) if view.legal_cards else super().decide(view)


class NoNil(Quick):
    def decide(self, view):
        return super().decide(replace(view, legal_bids=view.legal_bids[1:]))


class NoTotals(Quick):
    def decide(self, view):
        return super().decide(replace(view, totals=(0, 0)))


class NoBags(Quick):
    def decide(self, view):
        return super().decide(replace(view, bags=(0, 0)))


PARTS = {
    "play-outs": (Champion, Quick, 120),
    "inference": (Champion, NoInference, 120),
    "bidder": (Quick, BookBids, 200),
    "card-player": (Quick, BookCards, 200),
    "nil": (Quick, NoNil, 200),
    "totals": (Quick, NoTotals, 300),
    "bags": (Quick, NoBags, 300),
}
"""The bot with the part, the bot without it, and the pairs that they play."""

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        whole, lacking, pairs = PARTS[name]
        found = compare(whole, lacking, test=NEVER_ENDS, max_pairs=pairs, seed="parts").standing
        elo, low, high = found.elo
        print(f"| {name} | {found.pairs} | {elo:+.0f} | {low:+.0f} to {high:+.0f} |", flush=True)
