"""What a leading table and its follower each made of the hands that they played from one score.

Everything here is told from the leading table's team a: its side's number comes first.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NamedTuple

from spades_arena.playing.referee.table import Table
from spades_engine import Hand, Side

_FORFEIT_POINTS: Final = 10**9
"""They end a game under any rules, so a forfeit can be added to a score like any other result."""


class Source(StrEnum):
    """What a difference between two bots is put down to."""

    BIDS = "bids"
    NILS = "nils"
    PLAY = "play"
    BAGS = "bags"
    FORFEITS = "forfeits"


class ScoreLine(NamedTuple):
    """The score before a hand. `dealer` is 0 if our side deals it, and otherwise 1."""

    our_total: int
    their_total: int
    our_bags: int
    their_bags: int
    number: int
    dealer: int


class Result(NamedTuple):
    """Of a hand: the points for contracts and nils, and the new bags."""

    our_points: int
    their_points: int
    our_bags: int
    their_bags: int

    @property
    def is_forfeit(self) -> bool:
        return _FORFEIT_POINTS in self[:2]


class Step(NamedTuple):
    """One hand at both tables. It has no `cause` if every move was the same."""

    score_line: ScoreLine
    first: Result
    second: Result
    cause: Source | None


@dataclass(frozen=True, slots=True)
class FollowedGame:
    number: int
    """The leading game's."""
    steps: tuple[Step, ...]
    unfollowed: ScoreLine | None
    """Where the leading game stood when its follower had been forfeited, if it went on."""
    score: float
    """The leading game's real result: 1, 0.5 or 0."""

    @classmethod
    def of(cls, leader: Table, follower: Table) -> FollowedGame:
        us = Side.NS if leader.north_south == "a" else Side.EW
        hands, result = leader.game.hands, leader.game.result
        assert result is not None
        steps = tuple(
            Step(
                _score_line(one, us),
                _result(leader, one, us),
                _result(follower, two, us),
                _cause(one, two),
            )
            for one, two in zip(hands, follower.game.hands, strict=False)
        )
        unfollowed = _score_line(hands[len(steps)], us) if len(steps) < len(hands) else None
        score = 0.5 if result.winner is None else float(result.winner is us)
        return cls(leader.number, steps, unfollowed, score)


def _score_line(hand: Hand, us: Side) -> ScoreLine:
    totals, bags, them = hand.totals, hand.bags, us.opponents
    dealer = int(hand.dealer.side is them)
    return ScoreLine(totals[us], totals[them], bags[us], bags[them], hand.number, dealer)


def _result(table: Table, hand: Hand, us: Side) -> Result:
    if not hand.is_over:
        assert table.fault is not None
        we_win = table.fault.seat.side is not us
        return Result(_FORFEIT_POINTS * we_win, _FORFEIT_POINTS * (not we_win), 0, 0)
    ours, theirs = hand.scores()[us], hand.scores()[us.opponents]
    return Result(
        ours.contract + ours.nil, theirs.contract + theirs.nil, ours.new_bags, theirs.new_bags
    )


def _cause(one: Hand, two: Hand) -> Source | None:
    def nils(hand: Hand) -> list[object]:
        made = [score.nil for score in hand.scores()]
        return [*made, *(str(bid) if bid == 0 else None for bid in hand.bids)]

    if not (one.is_over and two.is_over):
        return Source.FORFEITS
    if nils(one) != nils(two):
        return Source.NILS
    if one.bids != two.bids:
        return Source.BIDS
    return None if one.played == two.played else Source.PLAY
