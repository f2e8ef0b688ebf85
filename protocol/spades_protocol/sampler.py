"""Guessing the hidden cards, so that a bot can simulate.

First the play says which seats may hold each unseen card. Deals that obey this are counted, so one
can be drawn fairly and without retries. Then random exchanges of two cards, accepted by the
Metropolis rule, lead from that deal toward those that explain the bids.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import exp, factorial, prod
from random import Random
from typing import Final, TypeAlias

from spades_engine import DECK, Card, Rank, Rules, Seat, SeatView
from spades_engine.clues import readings
from spades_engine.masks import CardMask

from .view import View

_Holdings: TypeAlias = list[list[Card]]
_Barred: TypeAlias = list[CardMask]
"""For each seat, the cards that it cannot hold."""
_Share: TypeAlias = tuple[int, ...]
"""A number of cards for each seat."""

_SEATS: Final = tuple(Seat)

# A rough count of a hand in tricks. Any one card can be exchanged without counting again.
_SIDE_WORTH: Final = {Rank.ACE: 1.0, Rank.KING: 0.7, Rank.QUEEN: 0.25, Rank.JACK: 0.05}
_TRUMP_WORTH: Final = {Rank.ACE: 1.4, Rank.KING: 1.3, Rank.QUEEN: 1.0, Rank.JACK: 0.55}
_LOW_TRUMP_WORTH: Final = 0.42
_WORTH_OVER_BID: Final = 0.8
_BID_SPREAD: Final = 0.65
_NIL_SPREAD: Final = 0.45

_FIRST_EXCHANGES: Final = 90
_LATER_EXCHANGES: Final = 14
_SAMPLES_A_WALK: Final = 12


def sample_holdings(view: View, count: int, *, fit_bids: bool = True) -> list[_Holdings]:
    """Make `count` guesses at what each seat, North first, holds now. It draws on `view.rng`.

    `Hand.from_view(view, guess)` accepts every guess. Without `fit_bids` the guesses are
    independent, and all that fit the play are equally likely. With it they lean toward hands that
    are worth what was bid, and neighbours in the list are somewhat alike.
    """
    dealer = _fitting_dealer(view)
    guesses: list[_Holdings] = []
    while len(guesses) < count:
        hidden = dealer.deal(view.rng)
        if fit_bids:
            walk = _Walk(view, hidden, dealer.barred)
            for step in range(min(_SAMPLES_A_WALK, count - len(guesses))):
                walk.exchange(_LATER_EXCHANGES if step else _FIRST_EXCHANGES)
                guesses.append([cards[:] for cards in hidden])
        else:
            guesses.append(hidden)
    for guess in guesses:
        guess[view.seat] += view.cards
    return guesses


def _spent(view: SeatView) -> _Holdings:
    plays = view.plays
    return [[card for by, card in plays if by is seat] for seat in _SEATS]


def _fitting_dealer(view: SeatView) -> _Dealer:
    room = [13 - len(cards) for cards in _spent(view)]
    room[view.seat] -= len(view.cards)
    dealers = (_Dealer(view.unseen_cards, tuple(room), each) for each, _ in readings(view, _SEATS))
    return next(dealer for dealer in dealers if dealer.plans)


class _Dealer:
    """Cards that the same seats may hold form a pile. A plan gives each pile's `_Share`."""

    def __init__(self, cards: Sequence[Card], room: _Share, barred: _Barred) -> None:
        self.barred = barred
        piles: dict[tuple[Seat, ...], list[Card]] = {}
        for card in cards:
            seats = tuple(s for s in _SEATS if room[s] and not barred[s] >> card.index & 1)
            piles.setdefault(seats, []).append(card)
        # The freest pile goes last, where it has only to fill what room is left.
        self._piles = sorted(piles.items(), key=lambda pile: len(pile[0]))
        self.plans = list(self._plans(0, room))
        # A plan stands for a multinomial number of deals, whose numerator is the same for all.
        weights = (1 / prod(factorial(n) for share in plan for n in share) for plan in self.plans)
        self._weights = list(accumulate(weights))

    def _plans(self, first: int, room: _Share) -> Iterator[tuple[_Share, ...]]:
        if first == len(self._piles):
            yield ()
            return
        seats, cards = self._piles[first]
        limits = tuple(room[seat] if seat in seats else 0 for seat in _SEATS)
        for share in _shares(len(cards), limits):
            left = tuple(space - taken for space, taken in zip(room, share, strict=True))
            for rest in self._plans(first + 1, left):
                yield (share, *rest)

    def deal(self, rng: Random) -> _Holdings:
        (plan,) = rng.choices(self.plans, cum_weights=self._weights)
        holdings: _Holdings = [[] for _ in _SEATS]
        for (_, cards), share in zip(self._piles, plan, strict=True):
            rng.shuffle(cards)
            for holding, size, end in zip(holdings, share, accumulate(share), strict=True):
                holding += cards[end - size : end]
        return holdings


def _shares(total: int, limits: _Share) -> Iterator[_Share]:
    """Every way to split a number into parts, each within its limit."""
    if not limits:
        yield ()
        return
    for part in range(max(total - sum(limits[1:]), 0), min(total, limits[0]) + 1):
        for rest in _shares(total - part, limits[1:]):
            yield (part, *rest)


def _worth(card: Card, rules: Rules) -> float:
    if not rules.is_trump(card):
        return _SIDE_WORTH.get(card.rank, 0.0)
    return _TRUMP_WORTH.get(Rank(min(rules.strength(card), Rank.ACE)), _LOW_TRUMP_WORTH)


_WORTHS: Final = {
    option: [_worth(card, Rules(diamond_two_trump=option)) for card in DECK]
    for option in (False, True)
}


class _Walk:
    """Changes the hidden holdings in place. A bid is taken as its hand's worth plus some noise."""

    def __init__(self, view: View, hidden: _Holdings, barred: _Barred) -> None:
        self._rng, self._hidden = view.rng, hidden
        self._barred = [{n for n in range(52) if mask >> n & 1} for mask in barred]
        self._worth = _WORTHS[view.rules.diamond_two_trump]
        self._places = [(seat, n) for seat, cards in enumerate(hidden) for n in range(len(cards))]
        self._excess = [
            sum(self._worth[card.index] for card in now + gone) - (bid or 0) - _WORTH_OVER_BID
            for now, gone, bid in zip(hidden, _spent(view), view.bids, strict=True)
        ]
        self._strictness = [
            0.0 if bid is None or bid.is_blind else 0.5 / (_BID_SPREAD if bid else _NIL_SPREAD) ** 2
            for bid in view.bids
        ]

    def exchange(self, tries: int) -> None:
        hidden, places, barred, worth = self._hidden, self._places, self._barred, self._worth
        excess, strictness, random = self._excess, self._strictness, self._rng.random
        size = len(places)
        for _ in range(tries if places else 0):
            (a, i), (b, j) = places[int(random() * size)], places[int(random() * size)]
            given, got = hidden[a][i], hidden[b][j]
            if a == b or got.index in barred[a] or given.index in barred[b]:
                continue
            if gain := worth[got.index] - worth[given.index]:
                worse = gain * (
                    strictness[a] * (gain + 2 * excess[a]) + strictness[b] * (gain - 2 * excess[b])
                )
                if worse > 0 and random() > exp(-worse):
                    continue
                excess[a] += gain
                excess[b] -= gain
            hidden[a][i], hidden[b][j] = got, given
