"""How every seat plays in a rollout: the book's main advice, for all rows at once.

A seat looks at its own cards and at what has been played, not at the other holdings.
"""

from typing import Final

import numpy as np

from spades_arena.judge.playouts import BEST, BID, HELD, LED, TAKEN, UNPLAYED, WINNER, Playouts
from spades_arena.judge.slots import Flags

from .bits import (
    BY_SLOT,
    SUITS,
    TRUMPS,
    Cards,
    above,
    bits_of,
    either,
    highest,
    lowest,
    pick,
    slot_of,
)

_SPARE_TRICKS_FOR_A_SET: Final = 1


def play_to_end(playouts: Playouts) -> None:
    aims = None
    while not playouts.is_over:
        if playouts.is_forced:
            playouts.move(playouts.lowest_legal_cards())
            continue
        if aims is None or not playouts.place:
            aims = Aims(playouts)
        playouts.move(slot_of((_follow if playouts.place else _lead)(playouts, aims)))


class Aims:
    """What each seat wants from the trick under way, by its place in that trick."""

    def __init__(self, playouts: Playouts) -> None:
        bids, taken = playouts.seats[:, BID], playouts.seats[:, TAKEN]
        self.on_nil: Flags = (bids | taken) == 0
        self.any_nil = bool(self.on_nil.any())
        counted = taken if playouts.rules.failed_nil_helps else taken * (bids != 0)
        lacking = bids - counted
        needs = lacking[:2] + lacking[2:]
        spare = 14 - playouts.moves // 4 - needs
        undecided = (needs > 0) & (spare >= 0)
        shaky = undecided & (spare <= _SPARE_TRICKS_FOR_A_SET)
        self.wants_tricks: Flags = np.tile(undecided | shaky[::-1], (2, 1)) & ~self.on_nil


def _unseen(playouts: Playouts) -> Cards:
    return bits_of(playouts.centre[UNPLAYED] ^ playouts.seats[playouts.place, HELD])


def _lead(playouts: Playouts, aims: Aims) -> Cards:
    legal, others = bits_of(playouts.legal_cards()), _unseen(playouts)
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
    card = pick(aims.wants_tricks[0], to_win, low)
    if aims.any_nil:
        attacking = aims.on_nil[1] | aims.on_nil[3]
        covering = aims.on_nil[2] & ~aims.on_nil[0]
        high = either(highest(masters), highest(either(legal & ~TRUMPS, legal)))
        card = pick(covering, high, pick(attacking, low, card))
    return card


def _follow(playouts: Playouts, aims: Aims) -> Cards:
    place, centre, legal = playouts.place, playouts.centre, bits_of(playouts.legal_cards())
    best, led = BY_SLOT.take(centre[BEST]), SUITS.take(centre[LED])
    winners = legal & (led | TRUMPS) & above(best)
    losers = legal ^ winners
    cheapest, cheapest_winner = lowest(legal), lowest(winners)
    partner_leads = centre[WINNER] == place ^ 2

    if place == 3:
        to_win = cheapest_winner * ~partner_leads
        to_lose = highest(either(losers, legal))
    else:
        rivals = _unseen(playouts) & SUITS.take(centre[BEST] >> 4)
        masters = winners & -either(highest(rivals), np.ones_like(rivals))
        ruffs = cheapest_winner & ~led
        # Second hand low, third hand high.
        hopeful = highest(winners) if place == 2 else np.zeros_like(winners)
        to_win = either(ruffs, either(lowest(masters), hopeful))
        to_win *= ~(partner_leads & (best > rivals))
        to_lose = either(highest(losers), cheapest)
    card = pick(aims.wants_tricks[place], either(to_win, cheapest), to_lose)

    if aims.any_nil:
        covering = aims.on_nil[place ^ 2] & ~aims.on_nil[place]
        if place == 1:
            cover = either(highest(winners & led), cheapest_winner)
        else:
            cover = either(cheapest_winner * partner_leads, to_win * aims.wants_tricks[place])
        nil_is_winning = aims.on_nil[centre[WINNER], np.arange(len(legal))] & ~partner_leads
        card = pick(nil_is_winning, to_lose, pick(covering, either(cover, cheapest), card))
    return card
