"""Where a team's lead in points comes from: contracts, sets, nils and bags."""

from collections.abc import Iterable, Sequence
from math import pi, tan
from typing import NamedTuple

from spades_engine import Hand, Side

from .tallies import Z_95


class Sources(NamedTuple):
    """One side's points less the other's, in parts that add up, over so many finished hands."""

    contracts: int = 0
    """For contracts that were made."""
    sets: int = 0
    nils: int = 0
    bags: int = 0
    """A point for each, and the penalties."""
    hands: int = 0

    def reversed(self) -> "Sources":
        return Sources(-self.contracts, -self.sets, -self.nils, -self.bags, self.hands)


class Gap(NamedTuple):
    """Points a hand, with a 95% interval. One pair of games is too few for an interval."""

    points: float
    low: float | None
    high: float | None


def leads_by_source(hands: Iterable[Hand], side: Side) -> Sources:
    contracts = sets = nils = bags = finished = 0
    for hand in hands:
        if hand.is_over:
            scores = hand.scores()
            ours, theirs = scores[side], scores[1 - side]
            contracts += max(ours.contract, 0) - max(theirs.contract, 0)
            sets += min(ours.contract, 0) - min(theirs.contract, 0)
            nils += ours.nil - theirs.nil
            bags += ours.new_bags + ours.penalty - theirs.new_bags - theirs.penalty
            finished += 1
    return Sources(contracts, sets, nils, bags, finished)


def gaps_by_source(pairs: Iterable[Iterable[Sources]]) -> dict[str, Gap]:
    """Each source's gap and then the `total`, or nothing if no hand was finished.

    The two games of a pair share their cards, so a pair is one sample.
    """
    samples = [Sources(*map(sum, zip(*games, strict=True))) for games in pairs]
    *parts, hands = zip(*samples or [Sources()], strict=True)
    if not any(hands):
        return {}
    totals = [sum(sample[:-1]) for sample in samples]
    named = dict(zip(Sources._fields, parts, strict=False))
    return {name: ratio_of_sums(each, hands) for name, each in {**named, "total": totals}.items()}


def ratio_of_sums(points: Sequence[float], hands: Sequence[int]) -> Gap:
    """So much for each hand, or for each game, from a sample for each pair."""
    mean, count = sum(points) / sum(hands), len(hands)
    if count < 2:
        return Gap(mean, None, None)
    squares = sum((each - mean * played) ** 2 for each, played in zip(points, hands, strict=True))
    margin = _students_t(count - 1) * (squares * count / (count - 1)) ** 0.5 / sum(hands)
    return Gap(mean, mean - margin, mean + margin)


def _students_t(freedom: int) -> float:
    """The 97.5% point: exact for one degree of freedom, and otherwise by Fisher's expansion."""
    if freedom == 1:
        return tan(0.475 * pi)
    z = Z_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
