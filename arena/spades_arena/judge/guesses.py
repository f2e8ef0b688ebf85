"""Guessing the hidden cards, with each guess weighted by how well it explains the other seats.

Many deals that fit the play are drawn fairly. The quick player says how likely each bid would have
been with those cards, and the deals that survive are asked the same about every card played. Other
bots do not think like the quick player, so no move is ever taken as impossible.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np

from spades_engine import Phase, Seat, SeatView

from .card_features import choices_in
from .history import bids_of, moves_of, positions
from .layouts import Layouts
from .networks import trained
from .playouts import REVOKED, SEAT, Playouts
from .policy import bid_merits, card_merits
from .slots import ONE, Numbers, Reals, Small, shuffled_deals, size

_DRAWN_A_GUESS: Final = 6
_DRAWN_A_GUESS_FOR_NIL: Final = 14
_READ_A_GUESS: Final = 1.6
_BID_DOUBTS: Final = ((0.8, 5.0), (0.2, 16.0))
"""A mixture of bidders: each one's share, and the loss in points that makes a bid e times rarer."""
_WILD_BIDS: Final = 0.001
_CARD_DOUBT: Final = 2.5
_WILD_CARDS: Final = 0.2
_CARDS_SAY: Final = 0.5
"""A power of their likelihood. At 1, a few guesses would get nearly all the weight."""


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
    revoked: set[Seat]
    if view.phase is Phase.BLIND_NIL:
        deals, revoked, is_every_layout = shuffled_deals(view.rules, drawn, rng), set(), False
    else:
        layouts = Layouts(view)
        few = layouts.count <= drawn
        numbers = np.arange(layouts.count) if few else rng.integers(layouts.count, size=drawn)
        deals, revoked = layouts.deals(numbers), layouts.revoked
        is_every_layout = layouts.count <= count

    kept, weights = _thinned(_read_bids(view, deals), round(count * _READ_A_GUESS), rng)
    deals = deals.take(kept, axis=2)
    kept, weights = _thinned(weights * _read_cards(view, deals), count, rng)
    deals = deals.take(kept, axis=2)
    now = positions(view, deals)
    for seat in revoked:
        now.seats[:, REVOKED] |= now.seats[:, SEAT] == seat
    return Guesses(deals, now, weights / weights.sum(), is_every_layout)


def _read_bids(view: SeatView, deals: Small) -> Reals:
    """How likely the other seats' bids were with each deal."""
    likelihoods = np.ones(deals.shape[-1])
    for stage, (seat, bid) in enumerate(bids_of(view)):
        if seat is not view.seat and not bid.is_blind:
            alone, holdings = positions(view, deals[:, :, :1], [stage]), deals[seat]
            merits = np.ascontiguousarray(bid_merits(trained(), alone, holdings).T)
            merits -= merits.max(axis=0)
            chances = np.full_like(likelihoods, _WILD_BIDS)
            for share, doubt in _BID_DOUBTS:
                odds = np.exp(np.maximum(merits / doubt, -30))
                chances += share * odds[bid] / odds.sum(axis=0)
            likelihoods *= chances
    return likelihoods


def _read_cards(view: SeatView, deals: Small) -> Reals:
    """How likely the other seats' cards were with each deal."""
    count, moves = deals.shape[-1], np.array(moves_of(view), np.int16)
    first = 8 if view.rules.is_opening(1) else 4
    chosen = [
        stage
        for stage, (seat, _) in enumerate(view.plays, 4)
        if seat is not view.seat and first <= stage < 52
    ]
    likelihoods = np.ones(count)
    for place in range(4):
        if stages := [stage for stage in chosen if stage % 4 == place]:
            chances = _chances_of(positions(view, deals, stages), moves[stages].repeat(count))
            likelihoods *= chances.reshape(-1, count).prod(axis=0)
    return likelihoods**_CARDS_SAY


def _chances_of(before: Playouts, played: Small) -> Reals:
    choices = choices_in(before)
    merits = card_merits(trained(), before.place, choices).astype(np.float64)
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
