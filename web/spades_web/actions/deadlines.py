"""Reading a deadline as people type one. It must name one moment, or it is refused."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Final
from zoneinfo import ZoneInfo

from dateutil import parser

from ..refusals import RefusedError
from .time_zones import check_abbreviation, read_time_zone

_OFFSET: Final = re.compile(r"(?i)(?<=[\dm]) ?(?:utc|gmt)? ?([+\u2212-])(\d\d?)(?::?([0-5]\d))?$")
_ENDS_IN_A_TIME: Final = re.compile(r"(?i)(:\d\d(\.\d+)?|\d ?[ap]m|\dh\d*)$")
_ZONE: Final = re.compile(r"(?i)(?: \(?([a-z]+/[\w/+-]+|[a-z]{1,3}t|utc)\)?| ?(?<=[\d ])(z))$")
_WEEKDAY: Final = re.compile(r"(?i)\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_WEEKDAYS: Final = "mon tue wed thu fri sat sun".split()
_NOT_ZONES: Final = ("at", "oct", "sept", "sat", "st")
_EXAMPLE: Final = "like 2030-05-31 17:00"


def read_deadline(text: str, time_zone: str) -> tuple[datetime | None, str]:
    """The moment, and the zone to show it in. The text has a zone or offset, or one is named."""
    zone, text = read_time_zone(time_zone), " ".join(text.split())
    if not text:
        return None, zone or "UTC"
    rest, offset, own_zone = _split_off_zone(text)
    wall = _wall_time(rest, text)
    if offset is not None:
        return wall.replace(tzinfo=offset).astimezone(UTC), zone or "UTC"
    if not (chosen := own_zone or zone):
        raise RefusedError(
            "The deadline needs a time zone, such as Europe/Paris, "
            "or an offset, as in 2030-05-31 17:00+02:00."
        )
    check_abbreviation(chosen, wall)
    moment = wall.replace(tzinfo=ZoneInfo(chosen))
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise RefusedError(
            f"The clocks change then in {chosen}, so {text} happens twice or never. "
            "Choose another time, or add an offset."
        )
    return moment.astimezone(UTC), zone or chosen


def _split_off_zone(text: str) -> tuple[str, tzinfo | None, str]:
    """dateutil would read UTC+2 as two hours behind, and pass over a name that it did not know."""
    found = _OFFSET.search(text)
    if found and _ENDS_IN_A_TIME.search(text[: found.start()]):
        span = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        if span > timedelta(hours=14):
            raise RefusedError(f"No place is {found[0].strip()} from UTC.")
        return text[: found.start()], timezone(span if found[1] == "+" else -span), ""
    found = _ZONE.search(text)
    if found and (found[1] or "").lower() not in _NOT_ZONES:
        return text[: found.start()], None, read_time_zone(found[1] or "UTC")
    return text, None, ""


def _wall_time(text: str, typed: str) -> datetime:
    text = re.sub(r"(?i)\b(12 ?)?noon\b", "12:00", text)
    text = re.sub(r"(?<= )(\d\d?)\.(\d\d)(?= ?[apAP][mM]$|$)", r"\1:\2", text)
    text, is_end_of_day = re.subn(r"(?<=[ T])24:00(:00)?\b", "00:00", text)
    unreadable = RefusedError(
        f"Write the deadline as a date and a time, {_EXAMPLE}, not {typed[:60]!r}."
    )
    if not re.search(r"(?<!\d)2\d{3}", text):
        raise unreadable
    is_year_first = re.search(r"(?<![\d.:/-])\d{4}[./-]|^\D*\d{4}", text) is not None
    try:
        # Whatever the text leaves out comes from the default, so two defaults show it up.
        first, second, day_first = (
            parser.parse(text, default=default, dayfirst=order, tzinfos=_no_zone)
            for default, order in (
                (datetime(2004, 1, 1, 0), False),
                (datetime(2008, 3, 15, 1), False),
                (datetime(2004, 1, 1, 0), not is_year_first),
            )
        )
    except (ValueError, ArithmeticError):
        raise unreadable from None
    if first.date() != second.date() or not 2000 <= first.year < 3000:
        raise unreadable
    if first != second:
        raise RefusedError(f"The deadline needs a date and a time, like {first:%Y-%m-%d} 23:59.")
    if first != day_first:
        raise RefusedError(
            f"{typed!r} could be {first:%-d %B} or {day_first:%-d %B}. "
            f"Write {first:%Y-%m-%d %H:%M} or {day_first:%Y-%m-%d %H:%M}."
        )
    if (day := _WEEKDAY.search(text)) and _WEEKDAYS.index(day[1].lower()) != first.weekday():
        raise RefusedError(f"{first:%-d %B %Y} is a {first:%A}, not a {day[0]}. Which is meant?")
    return first + timedelta(days=is_end_of_day)


def _no_zone(name: str | None, offset: int | None) -> None:
    if name is not None or offset is not None:
        raise ValueError(name)
