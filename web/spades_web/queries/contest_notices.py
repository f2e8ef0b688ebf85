"""What an organiser may not have meant by a contest's club or deadline, and how it now stands."""

from datetime import datetime, timedelta
from difflib import get_close_matches
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.timesince import timesince, timeuntil

from ..models.contests import Contest
from .clubs import club_names


def in_full(moment: datetime, time_zone: str) -> str:
    """Every part is spelt out, so that a wrong one stands out."""
    local = moment.astimezone(ZoneInfo(time_zone))
    offset = f"{local:%z}"
    is_past = moment <= timezone.now()
    distance = f"{timesince(moment)} ago" if is_past else f"in {timeuntil(moment)}"
    if abs(moment - timezone.now()) < timedelta(minutes=1):
        distance = "just now" if is_past else "within a minute"
    return (
        f"{local:%A} {local.day} {local:%B %Y at %H:%M} {time_zone} "
        f"(UTC{offset[:3]}:{offset[3:5]}), {distance}"
    ).replace("\xa0", " ")


def summary(contest: Contest) -> str:
    who = f"for members of {contest.club}" if contest.club else "public"
    judge = " Its bots may not use the judge." * contest.forbids_judge
    who += f", in groups of up to {contest.group_size}" if contest.group_size else ""
    if contest.deadline is None:
        return f"It is {who}, and has no deadline.{judge}"
    return f"It is {who}. Its deadline is {in_full(contest.deadline, contest.time_zone)}.{judge}"


def club_warnings(before: Contest | None, club: str) -> list[str]:
    """`before` is the contest as it is stored, if it is."""
    club, known = club.lower(), club_names()
    was = before.club.slug if before and before.club else ""
    found = []
    if club and club not in known:
        guess = "".join(f" Did you mean {close}?" for close in get_close_matches(club, known, 1))
        found.append(
            f"There is no club {club[:40]} yet, so this founds one, with no members.{guess}"
        )
    if before is not None and club and club != was:
        found.append(
            f"Whoever is not in {club[:40]} will no longer see it, and their bots leave it."
        )
    if not club and (was or (before is None and known)):
        found.append("With no club it is public: anyone can see its bots, results and replays.")
    return found


def deadline_warnings(before: Contest | None, deadline: datetime | None, zone: str) -> list[str]:
    is_new = deadline is not None and (before is None or deadline != before.deadline)
    if deadline is None or not is_new or deadline > timezone.now():
        return []
    return [
        f"The deadline, {in_full(deadline, zone)}, has passed, so uploads close at once. "
        "Any that came after it no longer count."
    ]
