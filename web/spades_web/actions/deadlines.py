"""Reading a deadline, which must name one moment."""

from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from ..refusals import RefusedError


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime"})


def read_deadline(text: str, time_zone: str) -> tuple[datetime | None, str]:
    """The moment, and the zone to show it in. The text has an offset, or else a zone is named."""
    if time_zone and time_zone not in time_zones():
        guess = get_close_matches(time_zone, time_zones(), 1) or ["Europe/Paris"]
        raise RefusedError(f"There is no time zone {time_zone[:60]!r}. Try one like {guess[0]}.")
    if not text:
        return None, time_zone or "UTC"
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or ":" not in text or not 2000 <= moment.year < 3000:
        raise RefusedError(
            f"Write the deadline as a date and a time, like 2030-05-31 17:00, not {text[:60]!r}."
        )
    if moment.tzinfo is None:
        if not time_zone:
            raise RefusedError(
                "The deadline needs a time zone. Give time_zone, such as Europe/Paris, "
                "or an offset, as in 2030-05-31 17:00+02:00."
            )
        moment = moment.replace(tzinfo=ZoneInfo(time_zone))
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise RefusedError(
                f"The clocks change then in {time_zone}, so {text} happens twice or never. "
                "Choose another time, or add an offset."
            )
    return moment.astimezone(UTC), time_zone or "UTC"
