"""A tournament's ties laid out for its page: as a bracket, a cross-table, or round by round."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Final

from spades_arena.pairings.brackets import Source, bracket, occupant
from spades_arena.pairings.fixtures import FixtureResult

from ..matches.models import Match
from .models import Entrant, Stage, Tie
from .reading import Reading

_PARTS: Final = {"winners": "Unbeaten", "losers": "Beaten once", "final": "Final"}


@dataclass(frozen=True)
class Line:
    entrant: Entrant | None
    words: str = ""
    """In place of an entrant."""
    games: int | None = None
    won: bool = False


@dataclass(frozen=True)
class Card:
    lines: tuple[Line, Line]
    matches: list[Match]
    number: int | None = None
    remark: str = ""


def _card(reading: Reading, tie: Tie, number: int | None = None) -> Card:
    assert reading.draw is not None
    result, is_knockout = tie.result, reading.draw.format.is_knockout
    winner = (result.goes_through if is_knockout else result.winner) if tie.decided else None
    has_played = bool(tie.wins or tie.draws or tie.losses)

    def line(seed: int | None, games: int) -> Line:
        if seed is None:
            return Line(None, "bye")
        return Line(reading.field[seed], games=games if has_played else None, won=seed == winner)

    remark = "walkover" if tie.absent else "" if tie.decided else "playing"
    if tie.decided and is_knockout and result.is_level:
        remark = "level: the higher seed goes through"
    if not tie.decided and reading.tournament.stage == Stage.CANCELLED:
        remark = "cancelled"
    lines = line(tie.first, tie.wins), line(tie.second, tie.losses)
    return Card(lines, list(tie.matches.all()), number, remark)


def rounds(reading: Reading) -> dict[int, list[Card]]:
    """The latest first."""
    cards = defaultdict(list)
    for tie in reading.ties:
        cards[tie.round].append(_card(reading, tie))
    return dict(reversed(cards.items()))


def bracket_parts(reading: Reading) -> dict[str, dict[int, list[Card]]]:
    """Each part's cards by round, with those still to come."""
    assert reading.draw is not None
    draw, ties = reading.draw, {tie.slot: tie for tie in reading.ties}
    results: dict[int, FixtureResult] = {
        slot: tie.result for slot, tie in ties.items() if tie.decided
    }
    drawn = reading.progress["round"]

    def expected(source: Source) -> Line:
        if seed := occupant(source, draw.size, results):
            return Line(reading.field[seed])
        is_known = source.kind == "seed" or source.number in results
        return Line(None, "bye" if is_known else f"{source.kind} of {source.number + 1}")

    parts: dict[str, dict[int, list[Card]]] = {}
    for slot in bracket(draw.size, draw.lives):
        if slot.number in ties:
            card = _card(reading, ties[slot.number], slot.number + 1)
        elif slot.round > drawn and reading.tournament.stage == Stage.RUNNING:
            lines = expected(slot.sources[0]), expected(slot.sources[1])
            card = Card(lines, [], slot.number + 1, "if needed" if slot.is_decider else "")
        else:
            continue
        part = _PARTS[slot.part] if draw.lives > 1 else "Bracket"
        parts.setdefault(part, {}).setdefault(slot.round, []).append(card)
    return parts


def cross_table(reading: Reading) -> list[tuple[Entrant, list[dict[str, Any] | None]]]:
    """In the order of the table. A cell is from the side of its row, and None on the diagonal."""
    cells: dict[tuple[int, int], dict[str, Any]] = {}
    for tie in reading.ties:
        if tie.second is None:
            continue
        match = next(iter(tie.matches.all()[::-1]), None)
        for seed, other, score in (
            (tie.first, tie.second, (tie.wins, tie.losses)),
            (tie.second, tie.first, (tie.losses, tie.wins)),
        ):
            heat = 1 + int(2 * tie.result.points(seed))
            cells[seed, other] = {"tie": tie, "score": score, "heat": heat, "match": match}
    seeds = [place.standing.seed for place in reading.table]
    return [
        (reading.field[row], [None if row == col else cells.get((row, col), {}) for col in seeds])
        for row in seeds
    ]
