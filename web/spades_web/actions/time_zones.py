"""Reading a time zone as people type one."""

import re
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from typing import Final
from zoneinfo import ZoneInfo, available_timezones

from ..refusals import RefusedError

_PLACES: Final = {
    "America/New_York": "ET EST EDT EASTERN",
    "America/Chicago": "CT CST CDT CENTRAL",
    "America/Denver": "MT MST MDT MOUNTAIN",
    "America/Los_Angeles": "PT PST PDT PACIFIC",
    "Europe/London": "BST",
    "Europe/Paris": "CEST",
    "Europe/Athens": "EEST",
    "Europe/Lisbon": "WEST",
    "Europe/Moscow": "MSK",
    "Asia/Kolkata": "IST",
    "Asia/Shanghai": "CST",
    "Asia/Tokyo": "JST",
    "Asia/Seoul": "KST",
    "Australia/Sydney": "AET AEST AEDT",
    "Pacific/Auckland": "NZST NZDT",
}
"""What people call a place's time. Such a name is seldom unique, or true all year."""


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime"})


@cache
def _by_spelling() -> dict[str, str]:
    """By the whole name, and by the city where all that have that name are in one region."""
    regions: dict[str, dict[str, str]] = {}
    for name in time_zones():
        if "/" in name and not name.startswith("Etc/"):
            regions.setdefault(name.rpartition("/")[2].lower(), {})[name.partition("/")[0]] = name
    cities = {city: min(names.values()) for city, names in regions.items() if len(names) == 1}
    return cities | {name.lower(): name for name in time_zones()}


def _places_called(name: str) -> list[str]:
    return [place for place, names in _PLACES.items() if name.upper() in names.split()]


def read_time_zone(text: str) -> str:
    """Its name in the time zone database, or "" for none."""
    text = re.sub(r" ?/ ?", "/", " ".join(text.split()))
    spelling = text.lower().replace(" ", "_")
    if not text or spelling in _by_spelling():
        return _by_spelling().get(spelling, "")
    if offset := re.fullmatch(r"(?i)(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::?(\d\d))?", text):
        written = f"{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
        raise RefusedError(
            f"{text} is an offset, which may not hold all year. Name a place, such as "
            f"Europe/Paris, or put the offset in the deadline, as in 2030-05-31 17:00{written}."
        )
    close = get_close_matches(spelling[:60], _by_spelling(), 1, 0.8)
    guesses = _places_called(text) or [_by_spelling()[each] for each in close]
    hint = f"Did you mean {' or '.join(guesses)}?" if guesses else "Name one like Europe/Paris."
    raise RefusedError(f"There is no time zone {text[:60]!r}. {hint}")


def check_abbreviation(zone: str, wall: datetime) -> None:
    """The database has EST and MST, but with no summer time, which their cities do have."""
    for place in _places_called(zone):
        if ZoneInfo(place).utcoffset(wall) != ZoneInfo(zone).utcoffset(wall):
            raise RefusedError(
                f"On {wall:%-d %B}, {place} is on summer time, an hour ahead of {zone}. "
                f"Give the time zone as {place}, or the place that you mean."
            )
