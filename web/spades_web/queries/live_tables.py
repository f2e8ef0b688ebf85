"""Finding live tables, and what each visitor is shown of one.

Every answer is made from `seen_from`, for the visitor's own seat or for none.
"""

import time
from collections.abc import Collection
from functools import lru_cache
from typing import Any, Final

from django.db import connection
from django.db.models import QuerySet

from spades_arena.browser.table.scenes import count_scenes, scenes_after, setting_of
from spades_arena.browser.viewer.words import SIDE_NAMES, outcome, seat_name
from spades_arena.playing.live.guest_view import encode_finished_hand, encode_view, seen_from
from spades_arena.playing.live.moves import choices_in
from spades_engine import EndReason, GameResult, Seat, Side

from ..models.bots import Bot
from ..models.jobs import UNFINISHED, JobStatus
from ..models.ladders import Ladder
from ..models.live_tables import LiveTable, TableSeat
from ..refusals import MissingError
from .access import Visitor
from .visibility import contests_for

_MOST_SCENES_BEHIND: Final = 40
_SHOWN: Final = 8
_SEATING_SECONDS: Final = 30
_WITH_ITS_CLUB: Final = (
    f"SELECT t.*, l.club_id AS club FROM {LiveTable._meta.db_table} t "
    f"JOIN {Ladder._meta.db_table} l ON l.id = t.ladder_id WHERE t.id = %s"
)


def tables_for(visitor: Visitor) -> QuerySet[LiveTable]:
    tables = LiveTable.objects.filter(ladder__in=contests_for(Ladder, visitor))
    return tables.select_related("ladder__club").order_by("-pk")


def find_table(number: int, visitor: Visitor) -> LiveTable:
    """A room asks for it a hundred times a second, and building a query costs more than running it.

    So the row is read by plain SQL, and during play the names at it may be some seconds old.
    """
    for table in LiveTable.objects.raw(_WITH_ITS_CLUB, [min(number, 2**62)]):
        find = _seating if table.stage == "playing" else _seating.__wrapped__
        table.ladder, table.places = find(
            number, table.seed, (time.monotonic() + number) // _SEATING_SECONDS
        )
        if vars(table)["club"] is None or contests_for(Ladder, visitor).contains(table.ladder):
            return table
    raise MissingError(f"There is no table {number}.")


@lru_cache(maxsize=256)
def _seating(number: int, *_: object) -> tuple[Ladder, dict[Seat, TableSeat]]:
    table = LiveTable.objects.select_related("ladder__club").get(pk=number)
    return table.ladder, table.places


def open_tables(visitor: Visitor) -> QuerySet[LiveTable]:
    return tables_for(visitor).filter(status__in=UNFINISHED)


def games_with_guests(bot: Bot, visitor: Visitor) -> QuerySet[LiveTable]:
    seated = TableSeat.objects.filter(version__bot=bot).values("table")
    played = tables_for(visitor).filter(pk__in=seated).exclude(match=None)
    return played.select_related("match")[:_SHOWN]


def revisions(tables: Collection[int]) -> dict[int, int]:
    """By plain SQL too, since every process asks it many times a second."""
    marks = ", ".join(["%s"] * len(tables)) or "NULL"
    with connection.cursor() as cursor:
        query = f"SELECT id, revision FROM {LiveTable._meta.db_table} WHERE id IN ({marks})"
        cursor.execute(query, list(tables))
        return dict(cursor.fetchall())


def seat_held(table: LiveTable, visitor: Visitor) -> Seat | None:
    """Someone who has left is a spectator, until the end."""
    seat = table.seat_of(visitor.pk)
    has_left = str(seat) in table.left and table.stage != "finished"
    return None if seat is None or has_left else seat


def is_asked(table: LiveTable, visitor: Visitor) -> bool:
    return table.guest_to_move is not None and table.guest_to_move is table.seat_of(visitor.pk)


def has_hints(table: LiveTable) -> bool:
    return not (table.is_rated or table.ladder.forbids_judge)


def names_at(table: LiveTable) -> dict[Seat, str]:
    def name(seat: Seat, place: TableSeat) -> str:
        if str(seat) not in table.left:
            return str(place)
        return f"{place}, who left" if place.guest else "house/textbook"

    return {seat: name(seat, place) for seat, place in table.places.items()}


def result_of(table: LiveTable) -> GameResult | None:
    if table.match is None:
        return None
    if table.match.games[0]["fault"]:
        return GameResult(Side.NS if table.match.wins else Side.EW, EndReason.FORFEIT)
    return table.game.result


def describe_end(table: LiveTable) -> str:
    if table.stage != "finished":
        return ""
    if table.status == JobStatus.CANCELLED:
        return "The table was closed, and its game counts for nobody."
    if table.match is None or (result := result_of(table)) is None:
        return "The arena could not go on with this game, and it counts for nobody."
    said = outcome(result, SIDE_NAMES, table.rules)
    if fault := table.match.games[0]["fault"]:
        seat = Seat.parse(fault["seat"])
        cause = f"forfeited ({fault['kind']})" if table.places[seat].version else "left"
        return f"{seat_name(seat)}, {table.places[seat]}, {cause}. {said}"
    return said


def guests_view(table: LiveTable, visitor: Visitor) -> dict[str, Any]:
    """For the API."""
    seat, hands, stage = seat_held(table, visitor), table.game.hands, table.stage
    view = seen_from(hands[-1], None if stage == "waiting" else seat)
    last = next((hand for hand in reversed(hands) if hand.is_over), None)
    result = result_of(table)
    return {
        "id": table.pk,
        "status": stage,
        "turn": table.turn,
        "seat": None if seat is None else str(seat),
        "to_move": str(hands[-1].turn) if stage == "playing" and not hands[-1].is_over else None,
        "legal_moves": choices_in(view) if is_asked(table, visitor) else [],
        "seconds_left": table.seconds_left,
        "seats": {str(each): name for each, name in names_at(table).items()},
        "rated": table.is_rated,
        "rules": table.rule_options,
        **encode_view(view),
        "last_hand": last and encode_finished_hand(last),
        "result": result
        and {
            "winner": None if result.winner is None else str(result.winner),
            "reason": result.reason.value,
            "totals": list(table.game.totals),
        },
        "outcome": describe_end(table),
        "match": table.match_id,
    }


def page_setting(table: LiveTable, visitor: Visitor) -> dict[str, Any]:
    seat = seat_held(table, visitor)
    return setting_of(table.rules, seat, names_at(table)) | {
        "title": f"{table}, rated" if table.is_rated else str(table),
        "has_hints": seat is not None and has_hints(table),
        "cost_of_leaving": "It counts as a loss."
        if table.is_rated
        else "If a friend is still here, a house bot takes your seat.",
    }


def page_news(table: LiveTable, visitor: Visitor, seen: int | None) -> dict[str, Any]:
    """The scenes after so many. With None, only the last."""
    seat, stage, count = seat_held(table, visitor), table.stage, count_scenes(table.game)
    first = count - 1 if seen is None else max(seen, count - _MOST_SCENES_BEHIND)
    is_dealt = stage != "waiting" and table.status != JobStatus.CANCELLED
    match = table.match and table.match.get_absolute_url()
    return {
        "scenes": list(scenes_after(first, table.game, seat)) if is_dealt else [],
        "count": count,
        "seat": None if seat is None else str(seat),
        "names": {str(each): name for each, name in names_at(table).items()},
        "is_waiting": stage == "waiting",
        "is_asked": is_asked(table, visitor),
        "seconds_left": table.seconds_left,
        "ending": {"outcome": describe_end(table), "match": match} if stage == "finished" else None,
    }
