"""The value of each legal move, from one seat's view.

The quick player's networks give a first opinion. Moves can then be played out, all on the same
guesses, and the two are blended by how far each can be trusted.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import factorial, hypot
from typing import Final

import numpy as np

from spades_engine import Card, Phase, Rules, Seat, SeatView, Side
from spades_engine.hand import Choice

from .card_features import choices_in
from .chances import chance_of_winning
from .guesses import guess
from .history import bids_of, positions
from .layouts import Layouts
from .networks import trained
from .playouts import REVOKED, TAKEN, Playouts
from .policy import bid_merits, blind_merits, card_merits, play_to_end
from .scoring import BLIND
from .slots import Reals, holding_of, slots_of
from .worth import POINTS_SHARE, chance_a_point, outcomes

_DOUBT: Final = {Phase.PLAY: 1.0, Phase.BID: 4.0, Phase.BLIND_NIL: 15.0}
_DOUBT_NEAR_THE_END: Final = {Phase.PLAY: 1.5, Phase.BID: 20.0, Phase.BLIND_NIL: 40.0}
_DOUBT_A_POINT: Final = 0.3
"""The first opinion's standard error, in points: the least, and the more for each point of gap."""
_DOUBT_BY_TRICK: Final = (1, 2, 2, 2, 2, 2.2, 3, 4, 5, 6, 7, 8, 8, 8)
_DOUBT_BESIDE_A_NIL: Final = 1.6
"""Factors of the least. Late in a hand the exact cards matter, which the networks see poorly."""
_LARGE_DOUBT: Final = 3.5
_NIL_DOUBT: Final = 8.0
_NEAR_THE_END: Final = 110
_WORK_TO_GUESS: Final = 12
_ALL_DEALS: Final = factorial(52) // factorial(13) ** 4
_UNSEEN_SWING: Final = 40.0
"""Guesses that all agree may have missed a layout that would swing this many points."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """How the hand went after a move, on average over its play-outs."""

    contracts: tuple[float, ...]
    """For each side, how often it made a contract."""
    bags: tuple[float, ...]
    """For each side, the bags that it took."""
    nils: tuple[float, ...]
    """For each seat, how often it took no trick."""


@dataclass(frozen=True, slots=True)
class MoveValue:
    move: Choice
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
    outlook: Outlook | None
    """None unless it has been played out."""


@dataclass(frozen=True, slots=True)
class _Trial:
    """A row for each option that was tried, and a column for each guess."""

    options: list[int]
    chances: Reals
    points: Reals
    weights: Reals
    outlooks: Reals
    """For each option, the numbers of an `Outlook` in a row."""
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
        before = _chance_before(
            view.rules, tuple(view.totals), tuple(view.bags), view.dealer, view.hand_number
        )
        self._chance_a_point = float(chance_a_point(np.array(before)))
        # In a lopsided game little is at stake: the merits shrink, and so do their errors.
        self._stake = min(0.2 + 4 * before * (1 - before), 1)

    @property
    def is_near_the_end(self) -> bool:
        """Whether this hand may well end the game. The first opinion is then less sure."""
        view, rules = self._view, self._view.rules
        floor = -np.inf if rules.losing_score is None else rules.losing_score
        margin = min(rules.target - max(view.totals), min(view.totals) - floor)
        return margin <= _NEAR_THE_END or view.hand_number >= rules.max_hands

    @property
    def is_doubtful(self) -> bool:
        """Whether a few dozen play-outs tell more than the first opinion of such a decision."""
        return self._least_doubt() >= _LARGE_DOUBT

    @property
    def layouts(self) -> int:
        """How many ways the hidden cards can lie. With as many guesses, values have no error."""
        return _ALL_DEALS if self._view.phase is Phase.BLIND_NIL else Layouts(self._view).count

    def contenders(self, errors: float = 2) -> list[Choice]:
        """The moves within so many standard errors of the best, best first. Equals come once."""
        worth, error, _, _ = self._blend()
        order = np.argsort(-worth, kind="stable")
        spread = np.hypot(error, error[order[0]])
        return [
            self._options[n][0] for n in order if worth[order[0]] - worth[n] <= errors * spread[n]
        ]

    def guesses_for(self, moves: int, work: int) -> int:
        """How many guesses will try so many moves for about `work` cards, played out or read."""
        played = len(self._view.played)
        return max(work // (moves * (52 - played) + played + _WORK_TO_GUESS), 1)

    def try_out(self, moves: Iterable[Choice], guesses: int) -> None:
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
        parts, weights = playouts.score_parts(), guessed.weights
        facts = np.vstack([parts.contract > 0, parts.new_bags, playouts.by_seat(TAKEN) == 0])
        outlooks = (facts.reshape(len(facts), -1, count) @ weights).T
        self._trials.append(
            _Trial(options, chances, points, weights, outlooks, guessed.is_every_layout)
        )

    @property
    def values(self) -> list[MoveValue]:
        """Every legal move, best first, and any revoke that was tried."""
        worth, error, chance, points = (each.tolist() for each in self._blend())
        order = sorted(range(len(worth)), key=lambda n: -worth[n])
        best = order[0]
        levels = [float(trial.chances[0] @ trial.weights) for trial in self._trials]
        return [
            MoveValue(
                move,
                cost=_share(chance[best] - chance[n]),
                error=hypot(error[n], error[best]) * self._chance_a_point * (n != best),
                points=points[best] - points[n],
                chance=_share(sum(levels) / len(levels) + chance[n]) if levels else None,
                guesses=sum(len(trial.weights) for trial in self._trials if n in trial.options),
                outlook=self._outlook(n),
            )
            for n in order
            for move in self._options[n]
        ]

    def _outlook(self, option: int) -> Outlook | None:
        trials = [trial for trial in self._trials if option in trial.options]
        if not trials:
            return None
        rows = [trial.outlooks[trial.options.index(option)] for trial in trials]
        facts = np.average(rows, axis=0, weights=[len(trial.weights) for trial in trials]).tolist()
        return Outlook(tuple(facts[:2]), tuple(facts[2:4]), tuple(facts[4:]))

    def _index(self, move: Choice) -> int:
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

    def _least_doubt(self) -> float:
        view = self._view
        least = (_DOUBT_NEAR_THE_END if self.is_near_the_end else _DOUBT)[view.phase]
        has_nil = any(view.bids[seat] == 0 == view.tricks_taken[seat] for seat in Seat)
        if view.phase is Phase.PLAY and has_nil:
            least *= _DOUBT_BESIDE_A_NIL
        return least * _DOUBT_BY_TRICK[view.trick_number]

    def _first_gaps(self) -> tuple[Reals, Reals]:
        """How far the networks put each option behind the favourite, and the error of that."""
        view, favourite = self._view, self._favourite
        gaps = np.maximum(self._merits - self._merits[favourite], -1000)
        least = self._least_doubt() * self._stake
        if view.phase is Phase.BID and self.is_near_the_end:
            # One trick more or less may win the game, by sums that the networks are poor at.
            is_near = np.abs(np.arange(len(gaps)) - favourite) <= 2
            gaps[is_near] = np.maximum(gaps[is_near], -least)
        error = least - _DOUBT_A_POINT * gaps
        if view.phase is Phase.BID and view.rules.nil:
            error[slice(None) if favourite == 0 else 0] += _NIL_DOUBT
        error[favourite] = 0
        return gaps, error

    def _blend(self) -> tuple[Reals, Reals, Reals, Reals]:
        """Against the favourite: each option's worth and its error, its chance and its points."""
        gaps, error = self._first_gaps()
        points = gaps / (1 + POINTS_SHARE)
        chance = points * self._chance_a_point
        for option in {n for trial in self._trials for n in trial.options[1:]}:
            tried_chance, tried_points, variance = self._measured(option)
            # Now and then the networks are far out, which play-outs that clearly disagree reveal.
            surprise = ((tried_chance - chance[option]) / self._chance_a_point) ** 2 - 3 * variance
            doubt = max(error[option] ** 2, surprise)
            trust = doubt / (doubt + variance)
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


def _share(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)


def _is_offered_blind_nil(view: SeatView) -> bool:
    return view.phase is Phase.BLIND_NIL and view.seat == (view.dealer + 1 + len(bids_of(view))) % 4


def _number(view: SeatView, move: Choice) -> int:
    return slots_of(view.rules)[move.index] if isinstance(move, Card) else int(move)


def _first_opinion(view: SeatView) -> tuple[list[list[Choice]], Reals]:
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
    options: list[list[Choice]] = [
        [card for slot, card in cards if slot >> 4 == lowest >> 4 and equals >> (slot & 15) & 1]
        for lowest, equals in zip(choices.slots.tolist(), choices.equals.tolist(), strict=True)
    ]
    return options, card_merits(trained(), position.place, choices).astype(np.float64)


def _position(view: SeatView) -> Playouts:
    """The networks never look at another seat's cards, so none need be guessed."""
    deal = np.zeros((4, 4, 1), np.int16)
    played = (card for seat, card in view.plays if seat is view.seat)
    deal[view.seat, :, 0] = holding_of([*view.cards, *played], view.rules)
    return positions(view, deal)


@lru_cache(maxsize=256)
def _chance_before(
    rules: Rules, totals: tuple[int, ...], bags: tuple[int, ...], dealer: Seat, number: int
) -> float:
    return chance_of_winning(rules, totals, bags, dealer, hand_number=number)
