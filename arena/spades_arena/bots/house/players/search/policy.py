"""How every seat plays in a playout: the book's main advice, for all rows at once.

A seat looks at its own cards and at what has been played, not at the other holdings.
"""

from typing import Final

import numpy as np

from .bits import SUITS, TRUMPS, Cards, Flags, above, either, highest, lowest, pick, suit_of
from .playouts import Playouts

_SPARE_TRICKS_FOR_A_SET: Final = 1


def play_out(playouts: Playouts) -> None:
    aims = Aims(playouts)
    while not playouts.is_over:
        playouts.play(_follow(playouts, aims) if playouts.position else _lead(playouts, aims))
        if not playouts.position:
            aims = Aims(playouts)


class Aims:
    """What each seat wants from the trick under way, laid out like `Playouts.bids`."""

    def __init__(self, playouts: Playouts) -> None:
        bids, taken = playouts.bids, playouts.taken
        places = np.arange(len(bids))
        self.on_nil: Flags = (bids | taken) == 0
        self.any_nil = bool(self.on_nil.any())
        counted = taken if playouts.rules.failed_nil_helps else taken * (bids != 0)
        lacking = bids - counted
        needs = lacking + lacking.take(places ^ 2)
        spare = 13 - playouts.cards_played // 4 - needs
        undecided = (needs > 0) & (spare >= 0)
        shaky = undecided & (spare <= _SPARE_TRICKS_FOR_A_SET)
        self.wants_tricks: Flags = (undecided | shaky.take(places ^ 1)) & ~self.on_nil


def _lead(playouts: Playouts, aims: Aims) -> Cards:
    mover, legal = playouts.mover, playouts.legal()
    others = playouts.unplayed ^ playouts.held.take(mover)
    masters, shortest = np.zeros_like(legal), np.zeros_like(legal)
    fewest = np.full(len(legal), 14)
    for suit in SUITS[:3]:
        mine, theirs = legal & suit, others & suit
        # With few of the suit still out, somebody is waiting to ruff.
        stands_up = (np.bitwise_count(theirs) >= 4) | ((others & TRUMPS) == 0)
        masters |= highest(mine) * ((mine > theirs) & stands_up)
        length = np.bitwise_count(mine)
        shorter = (mine != 0) & (length < fewest)
        shortest, fewest = pick(shorter, mine, shortest), pick(shorter, length, fewest)

    trumps, their_trumps = legal & TRUMPS, others & TRUMPS
    top_trump = highest(trumps) * (trumps > their_trumps)
    draws = (2 * np.bitwise_count(trumps) > np.bitwise_count(their_trumps)) & (their_trumps != 0)
    drawing = either(top_trump, lowest(trumps)) * draws
    low = lowest(legal)
    to_win = either(
        either(drawing, highest(masters)), either(lowest(shortest), either(top_trump, low))
    )
    card = pick(aims.wants_tricks.take(mover), to_win, low)
    if aims.any_nil:
        attacking = aims.on_nil.take(mover ^ 1) | aims.on_nil.take(mover ^ 3)
        covering = aims.on_nil.take(mover ^ 2) & ~aims.on_nil.take(mover)
        high = either(highest(masters), highest(either(legal & ~TRUMPS, legal)))
        card = pick(covering, high, pick(attacking, low, card))
    return card


def _follow(playouts: Playouts, aims: Aims) -> Cards:
    mover, best, led, legal = playouts.mover, playouts.best, playouts.led, playouts.legal()
    winners = legal & (led | TRUMPS) & above(best)
    losers = legal ^ winners
    cheapest, cheapest_winner = lowest(legal), lowest(winners)
    partner_leads = playouts.winner == mover ^ 2

    if playouts.position == 3:
        to_win = cheapest_winner * ~partner_leads
        to_lose = highest(either(losers, legal))
    else:
        rivals = (playouts.unplayed ^ playouts.held.take(mover)) & suit_of(best)
        masters = winners & -either(highest(rivals), np.ones_like(rivals))
        ruffs = cheapest_winner & ~led
        # Second hand low, third hand high.
        hopeful = highest(winners) if playouts.position == 2 else np.zeros_like(winners)
        to_win = either(ruffs, either(lowest(masters), hopeful))
        to_win *= ~(partner_leads & (best > rivals))
        to_lose = either(highest(losers), cheapest)
    card = pick(aims.wants_tricks.take(mover), either(to_win, cheapest), to_lose)

    if aims.any_nil:
        covering = aims.on_nil.take(mover ^ 2) & ~aims.on_nil.take(mover)
        if playouts.position == 1:
            cover = either(highest(winners & led), cheapest_winner)
        else:
            cover = either(cheapest_winner * partner_leads, to_win * aims.wants_tricks.take(mover))
        nil_is_winning = aims.on_nil.take(playouts.winner) & ~partner_leads
        card = pick(nil_is_winning, to_lose, pick(covering, either(cover, cheapest), card))
    return card
