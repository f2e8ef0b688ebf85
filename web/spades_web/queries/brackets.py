"""A tournament's fixtures laid out for its page: as a bracket, a cross-table, or round by round."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Final

from spades_arena.stats.pairings.brackets import Source, bracket, occupant
from spades_arena.stats.pairings.fixtures import FixtureResult

from ..models.matches import Match
from ..models.tournaments import Entrant, Fixture, TournamentStatus
from .tournaments import TournamentReport

_PARTS: Final = {"winners": "Unbeaten", "losers": "Beaten once", "final": "Final"}


@dataclass(frozen=True)
class Line:
    entrant: Entrant | None
    words: str = ""
    """In place of an entrant."""
    games: int | None = None
    won: bool = False


@dataclass(frozen=True)
class Box:
    lines: tuple[Line, Line]
    matches: list[Match]
    number: int | None = None
    remark: str = ""


def _box(report: TournamentReport, fixture: Fixture, number: int | None = None) -> Box:
    assert report.schedule is not None
    result, is_knockout = fixture.result, report.schedule.format.is_knockout
    winner = (result.goes_through if is_knockout else result.winner) if fixture.decided else None
    has_played = bool(fixture.wins or fixture.draws or fixture.losses)

    def line(seed: int | None, games: int) -> Line:
        if seed is None:
            return Line(None, "bye")
        return Line(report.field[seed], games=games if has_played else None, won=seed == winner)

    is_quiet = fixture.decided or report.is_masked
    remark = "walkover" if fixture.absent else "" if is_quiet else "playing"
    if fixture.decided and is_knockout and result.is_level:
        remark = "level: the higher seed goes through"
    if winner is not None and report.field[winner].bot.disqualified:
        remark, winner = "won by a bot that is now disqualified", None
    if not fixture.decided and report.tournament.status == TournamentStatus.CANCELLED:
        remark = "cancelled"
    lines = line(fixture.first, fixture.wins), line(fixture.second, fixture.losses)
    return Box(lines, list(fixture.matches.all()), number, remark)


def rounds(report: TournamentReport) -> dict[int, list[Box]]:
    """The latest first."""
    boxes = defaultdict(list)
    for fixture in report.fixtures:
        boxes[fixture.round].append(_box(report, fixture))
    return dict(reversed(boxes.items()))


def bracket_parts(report: TournamentReport) -> dict[str, dict[int, list[Box]]]:
    """Each part's boxes by round, with those still to come."""
    assert report.schedule is not None
    schedule, fixtures = report.schedule, {fixture.slot: fixture for fixture in report.fixtures}
    results: dict[int, FixtureResult] = {
        slot: fixture.result for slot, fixture in fixtures.items() if fixture.decided
    }
    paired = report.progress["round"]
    goes_on = report.is_masked or report.tournament.status == TournamentStatus.RUNNING

    def expected(source: Source) -> Line:
        if seed := occupant(source, schedule.size, results):
            return Line(report.field[seed])
        is_known = source.kind == "seed" or source.number in results
        return Line(None, "bye" if is_known else f"{source.kind} of {source.number + 1}")

    parts: dict[str, dict[int, list[Box]]] = {}
    for slot in bracket(schedule.size, schedule.lives):
        if slot.number in fixtures:
            box = _box(report, fixtures[slot.number], slot.number + 1)
        elif slot.round > paired and goes_on:
            lines = expected(slot.sources[0]), expected(slot.sources[1])
            box = Box(lines, [], slot.number + 1, "if needed" if slot.is_decider else "")
        else:
            continue
        part = _PARTS[slot.part] if schedule.lives > 1 else "Bracket"
        parts.setdefault(part, {}).setdefault(slot.round, []).append(box)
    return parts


def cross_table(report: TournamentReport) -> list[tuple[Entrant, list[dict[str, Any] | None]]]:
    """In order of rank. A cell is from the side of its row, and None on the diagonal."""
    cells: dict[tuple[int, int], dict[str, Any]] = {}
    for fixture in report.fixtures:
        if fixture.second is None:
            continue
        match = next(iter(fixture.matches.all()[::-1]), None)
        for seed, other, score in (
            (fixture.first, fixture.second, (fixture.wins, fixture.losses)),
            (fixture.second, fixture.first, (fixture.losses, fixture.wins)),
        ):
            heat = 1 + int(2 * fixture.result.points(seed))
            cells[seed, other] = {"fixture": fixture, "score": score, "heat": heat, "match": match}
    seeds = [row.score.seed for row in report.standings]
    return [
        (report.field[row], [None if row == col else cells.get((row, col), {}) for col in seeds])
        for row in seeds
    ]
