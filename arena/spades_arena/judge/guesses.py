"""Guessing the hidden cards, with each guess weighted by how well it explains the other seats.

Many deals that fit the play are drawn fairly. The quick player says how likely each bid would have
been with those cards, and the deals that survive are asked the same about every card played. Other
bots do not think like the quick player, so no move is ever taken as impossible.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np

from spades_engine import Bid, Phase, Seat, SeatView

from .card_features import choices_in
from .clues import Layouts, plays_of
from .networks import trained
from .playouts import REVOKED, SEAT, Playouts
from .policy import bid_merits, card_merits
from .scoring import number_of
from .slots import ONE, Numbers, Reals, Small, shuffled_deals, size, slots_of

_DRAWN_A_GUESS: Final = 6
_DRAWN_A_GUESS_FOR_NIL: Final = 14
_READ_A_GUESS: Final = 1.6
_BID_DOUBTS: Final = ((0.8, 5.0), (0.2, 16.0))
"""A mixture of bidders: each one's share, and the loss in points that makes a bid e times rarer."""
_WILD_BIDS: Final = 0.001
_CARD_DOUBT: Final = 2.5
_WILD_CARDS: Final = 0.2


@dataclass(frozen=True, slots=True)
class Guesses:
    deals: Small
    """What each seat began with, by seat, suit and guess."""
    positions: Playouts
    weights: Reals
    """They add up to 1."""
    is_every_layout: bool


def guess(view: SeatView, count: int, rng: np.random.Generator) -> Guesses:
    """Up to `count` guesses. In an ending with no more layouts than that, each comes once."""
    others = [bid for seat, bid in bids_of(view) if seat is not view.seat and not bid.is_blind]
    drawn = count * (_DRAWN_A_GUESS_FOR_NIL if 0 in others else _DRAWN_A_GUESS if others else 1)
    if view.phase is Phase.BLIND_NIL:
        deals, revoked, is_every_layout = shuffled_deals(view.rules, drawn, rng), [], False
    else:
        layouts = Layouts(view)
        few = layouts.count <= drawn
        numbers = np.arange(layouts.count) if few else rng.integers(layouts.count, size=drawn)
        deals, revoked = layouts.deals(numbers), list(layouts.revoked)
        is_every_layout = layouts.count <= count

    positions = dealt(view, deals)
    positions.seats[:, REVOKED] = np.isin(positions.seats[:, SEAT], revoked)
    weights = _read_bids(view, positions)
    kept, weights = _thinned(weights, round(count * _READ_A_GUESS), rng)
    positions = positions.chosen(kept)
    last, weights = _thinned(weights * _read_cards(view, positions), count, rng)
    return Guesses(
        deals[:, :, kept[last]], positions.chosen(last), weights / weights.sum(), is_every_layout
    )


def dealt(view: SeatView, deals: Small) -> Playouts:
    return Playouts.dealt(view.rules, deals, view.dealer, view.totals, view.bags, view.hand_number)


def bids_of(view: SeatView) -> list[tuple[Seat, Bid]]:
    """In the order in which they were made."""
    seats = (Seat((view.dealer + step) % 4) for step in range(1, 5))
    return [(seat, bid) for seat in seats if (bid := view.bids[seat]) is not None]


def _read_bids(view: SeatView, positions: Playouts) -> Reals:
    """Make the bids, and return how likely they were with each deal."""
    likelihoods = np.ones(len(positions))
    for seat, bid in bids_of(view):
        if seat is not view.seat and not bid.is_blind:
            merits = np.ascontiguousarray(bid_merits(trained(), positions).T)
            merits -= merits.max(axis=0)
            chances = np.full(len(positions), _WILD_BIDS)
            for share, doubt in _BID_DOUBTS:
                odds = np.exp(np.maximum(merits / doubt, -30))
                chances += share * odds[bid] / odds.sum(axis=0)
            likelihoods *= chances
        positions.move(np.full(len(positions), number_of(bid), np.int16))
    return likelihoods


def _read_cards(view: SeatView, positions: Playouts) -> Reals:
    """Play the cards, and return how likely they were with each deal."""
    count, slots = len(positions), slots_of(view.rules)
    by_place: list[list[tuple[Playouts, int]]] = [[], [], [], []]
    for seat, card in plays_of(view):
        if seat is not view.seat and not positions.is_forced:
            by_place[positions.place].append((positions.copy(), slots[card.index]))
        positions.move(np.full(count, slots[card.index], np.int16))
    likelihoods = np.ones(count)
    for moments in filter(None, by_place):
        before, played = zip(*moments, strict=True)
        chances = _chances_of(Playouts.joined(before), np.repeat(np.array(played, np.int16), count))
        likelihoods *= chances.reshape(-1, count).prod(axis=0)
    return likelihoods


def _chances_of(positions: Playouts, played: Small) -> Reals:
    choices = choices_in(positions)
    merits = card_merits(trained(), positions.place, choices).astype(np.float64)
    odds = np.exp(merits.clip(-500, 500) / _CARD_DOUBT)
    played = played.take(choices.hands)
    is_played = (choices.slots >> 4 == played >> 4) & (choices.equals & ONE << (played & 15) != 0)
    equals = size(choices.equals)
    total, chosen, legal = (
        np.bincount(choices.hands, each) for each in (odds, odds * is_played / equals, equals)
    )
    chances: Reals = (1 - _WILD_CARDS) * chosen / total + _WILD_CARDS / legal
    return chances


def _thinned(weights: Reals, count: int, rng: np.random.Generator) -> tuple[Numbers, Reals]:
    """Keep `count` without bias or repeats: every heavy one, and light ones at a common weight."""
    if len(weights) <= count:
        return np.arange(len(weights)), weights
    lighter = np.sort(weights).cumsum()[::-1][:count]
    common = (lighter / (count - np.arange(count))).min()
    marks = np.floor(np.minimum(weights / common, 1).cumsum() + rng.random())
    kept = np.flatnonzero(np.diff(marks, prepend=0))[:count]
    return kept, np.maximum(weights[kept], common)
