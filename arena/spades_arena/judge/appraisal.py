"""The value of each legal move, from one seat's view.

The quick player's networks give a first opinion. Moves can then be played out, all on the same
guesses, and the two are blended by how far each can be trusted.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final, TypeAlias

import numpy as np

from spades_engine import Bid, Card, Phase, Seat, SeatView, Side

from .card_features import choices_in
from .chances import chance_of_winning
from .clues import plays_of
from .guesses import bids_of, dealt, guess
from .networks import trained
from .playouts import REVOKED, Playouts
from .policy import bid_merits, blind_merits, card_merits, play_to_end
from .scoring import BLIND, number_of
from .slots import Reals, holding_of, slots_of
from .worth import POINTS_SHARE, chance_a_point, outcomes

Option: TypeAlias = bool | Bid | Card
"""Blind nil or not, a bid, or a card."""

_DOUBT: Final = {Phase.PLAY: 1.3, Phase.BID: 4.0, Phase.BLIND_NIL: 15.0}
_DOUBT_A_POINT: Final = 0.3
"""The first opinion's standard error, in points: the least, and the more for each point of gap."""
_MORE_DOUBT_NEAR_THE_END: Final = 2.0
_NEAR_THE_END: Final = 110
_UNSEEN_SWING: Final = 40.0
"""Guesses that all agree may have missed a layout that would swing this many points."""


@dataclass(frozen=True, slots=True)
class MoveValue:
    move: Option
    cost: float
    """The chance of winning that it loses against the best move, from 0 to 1."""
    error: float
    """The standard error of `cost`."""
    points: float
    """The same loss in points, with a bag counted as minus ten."""
    chance: float | None
    """The side's chance of winning after it. None until some move has been played out."""
    guesses: int
    """How many guesses it was played out on."""


@dataclass(frozen=True, slots=True)
class _Trial:
    """A row for each option that was tried, and a column for each guess."""

    options: list[int]
    chances: Reals
    points: Reals
    weights: Reals
    is_exact: bool


class Appraisal:
    """What the judge thinks of one decision. The same view, seed and calls give the same values.

    The seed is by default the view's own, if it has one.
    """

    def __init__(self, view: SeatView, seed: int | None = None) -> None:
        if not (view.legal_cards or view.legal_bids or _is_offered_blind_nil(view)):
            raise ValueError(f"{view.seat.name.title()} has no decision to make in this view.")
        self._view = view
        self._rng = np.random.default_rng(getattr(view, "seed", 0) if seed is None else seed)
        self._options, self._merits = _first_opinion(view)
        self._favourite = int(self._merits.argmax())
        self._trials: list[_Trial] = []
        before = chance_of_winning(
            view.rules, view.totals, view.bags, view.dealer, hand_number=view.hand_number
        )
        self._chance_a_point = float(chance_a_point(np.array(before)))

    @property
    def is_near_the_end(self) -> bool:
        """Whether this hand may well end the game. The first opinion is then less sure."""
        view, rules = self._view, self._view.rules
        floor = -np.inf if rules.losing_score is None else rules.losing_score
        margin = min(rules.target - max(view.totals), min(view.totals) - floor)
        return margin <= _NEAR_THE_END or view.hand_number >= rules.max_hands

    def contenders(self, errors: float = 2) -> list[Option]:
        """The moves within so many standard errors of the best, best first. Equals come once."""
        worth, error, _, _ = self._blend()
        order = np.argsort(-worth, kind="stable")
        spread = np.hypot(error, error[order[0]])
        return [
            self._options[n][0] for n in order if worth[order[0]] - worth[n] <= errors * spread[n]
        ]

    def try_out(self, moves: Iterable[Option], guesses: int) -> None:
        """Play some moves to the end of the hand, on fresh guesses. Each call adds to the last."""
        if guesses < 1:
            raise ValueError(f"guesses must be at least 1, not {guesses}.")
        view = self._view
        options = list(dict.fromkeys([self._favourite, *map(self._index, moves)]))
        guessed = guess(view, guesses, self._rng)
        count = len(guessed.weights)
        playouts = guessed.positions.chosen(np.tile(np.arange(count), len(options)))
        first = [self._options[option][0] for option in options]
        if view.phase is Phase.BLIND_NIL:
            seen = bid_merits(trained(), playouts).argmax(axis=1)
            numbers = np.where(np.repeat(np.array(first), count), BLIND, seen)
        else:
            numbers = np.repeat([_number(view, move) for move in first], count)
        revokes = np.repeat(np.isinf(self._merits[options]), count)
        playouts.seats[playouts.place, REVOKED] |= revokes
        playouts.move(numbers.astype(np.int16))
        play_to_end(trained(), playouts)
        chances, points = (each.reshape(-1, count) for each in outcomes(trained(), playouts))
        if view.side is Side.EW:
            chances, points = 1 - chances, -points
        trial = _Trial(options, chances, points, guessed.weights, guessed.is_every_layout)
        self._trials.append(trial)

    @property
    def values(self) -> list[MoveValue]:
        """Every legal move, best first, and any revoke that was tried."""
        worth, error, chance, points = self._blend()
        order = np.argsort(-worth, kind="stable")
        best = order[0]
        levels = [trial.chances[0] @ trial.weights for trial in self._trials]
        values = []
        for n in order:
            value = MoveValue(
                self._options[n][0],
                cost=float(np.clip(chance[best] - chance[n], 0, 1)),
                error=float(np.hypot(error[n], error[best]) * self._chance_a_point * (n != best)),
                points=float(points[best] - points[n]),
                chance=float(np.clip(np.mean(levels) + chance[n], 0, 1)) if levels else None,
                guesses=sum(len(trial.weights) for trial in self._trials if n in trial.options),
            )
            values += [replace(value, move=move) for move in self._options[n]]
        return values

    def _index(self, move: Option) -> int:
        view = self._view
        for index, equals in enumerate(self._options):
            if move in equals:
                return index
        may_revoke = view.rules.revoke == "no-score" and bool(view.trick.cards)
        if not (may_revoke and move in view.cards):
            raise ValueError(f"{move} is not among {view.seat.name.title()}'s legal moves.")
        self._options.append([move])
        self._merits = np.append(self._merits, -np.inf)
        return len(self._options) - 1

    def _blend(self) -> tuple[Reals, Reals, Reals, Reals]:
        """Against the favourite: each option's worth and its error, its chance and its points."""
        gaps = np.maximum(self._merits - self._merits[self._favourite], -1000)
        least = _DOUBT[self._view.phase] * (_MORE_DOUBT_NEAR_THE_END if self.is_near_the_end else 1)
        error = least - _DOUBT_A_POINT * gaps
        error[self._favourite] = 0
        points = gaps / (1 + POINTS_SHARE)
        chance = points * self._chance_a_point
        for option in {n for trial in self._trials for n in trial.options[1:]}:
            tried_chance, tried_points, variance = self._measured(option)
            trust = error[option] ** 2 / (error[option] ** 2 + variance)
            chance[option] += trust * (tried_chance - chance[option])
            points[option] += trust * (tried_points - points[option])
            error[option] = np.sqrt(trust * variance)
        return chance / self._chance_a_point + POINTS_SHARE * points, error, chance, points

    def _measured(self, option: int) -> tuple[float, float, float]:
        """Its gain on the favourite in chance and in points, and the variance, in points."""
        trials = [trial for trial in self._trials if option in trial.options]
        trials = [trial for trial in trials if trial.is_exact][:1] or trials
        gains = [(t, t.options.index(option)) for t in trials]
        chances = np.concatenate([t.chances[row] - t.chances[0] for t, row in gains])
        points = np.concatenate([t.points[row] - t.points[0] for t, row in gains])
        weights = np.concatenate([t.weights / (t.weights @ t.weights) for t in trials])
        weights /= weights.sum()
        mean = weights @ chances
        variance = np.sum((weights * (chances - mean) / self._chance_a_point) ** 2)
        variance += (_UNSEEN_SWING * (weights @ weights)) ** 2
        return float(mean), float(weights @ points), 0.0 if trials[0].is_exact else float(variance)


def _is_offered_blind_nil(view: SeatView) -> bool:
    return view.phase is Phase.BLIND_NIL and view.seat == (view.dealer + 1 + len(bids_of(view))) % 4


def _number(view: SeatView, move: Option) -> int:
    return slots_of(view.rules)[move.index] if isinstance(move, Card) else int(move)


def _first_opinion(view: SeatView) -> tuple[list[list[Option]], Reals]:
    """The options, each a list of moves that are equals, and their merits."""
    position = _position(view)
    if view.phase is Phase.BLIND_NIL:
        return [[False], [True]], np.array([0, blind_merits(trained(), position)[0]], np.float64)
    if view.phase is Phase.BID:
        merits = bid_merits(trained(), position)[0, list(view.legal_bids)]
        return [[bid] for bid in view.legal_bids], merits.astype(np.float64)
    if len(view.legal_cards) == 1:
        return [[view.legal_cards[0]]], np.zeros(1)
    choices, slots = choices_in(position), slots_of(view.rules)
    cards = sorted((slots[card.index], card) for card in view.legal_cards)
    options: list[list[Option]] = [
        [card for slot, card in cards if slot >> 4 == lowest >> 4 and equals >> (slot & 15) & 1]
        for lowest, equals in zip(choices.slots.tolist(), choices.equals.tolist(), strict=True)
    ]
    return options, card_merits(trained(), position.place, choices).astype(np.float64)


def _position(view: SeatView) -> Playouts:
    """The networks never ask who holds an unseen card, so the next seat is given them all."""
    cards: list[list[Card]] = [[] for _ in Seat]
    cards[view.seat] += view.cards
    cards[view.seat.left] += view.unseen_cards
    for seat, card in plays_of(view):
        cards[seat].append(card)
    position = dealt(view, np.stack([holding_of(each, view.rules) for each in cards])[:, :, None])
    moves = [number_of(bid) for _, bid in bids_of(view)] + [_number(view, c) for c in view.played]
    for move in np.array(moves, np.int16).reshape(-1, 1):
        position.move(move)
    return position
