"""Giving an owner or a bot another name, in every row that has a copy of it."""

import re
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, JSONField, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace

from ..models.accounts import User
from ..models.bots import Bot
from ..models.entries import Enrolment
from ..models.jobs import UNFINISHED, JobStatus
from ..models.ladders import Season
from ..models.matches import Match, seated
from ..models.privacy import Redaction
from ..models.tournaments import LIVE, Entrant, Tournament
from .accounts import lock_contests, lock_owner, save_named
from .entrants import lock_tournament
from .rate_limits import RateLimit
from .ratings import mark_ladders_changed


def hold_still(owner: User) -> None:
    """Until the commit, none of its bots is uploaded to or given a match."""
    lock_contests()
    lock_owner(owner.pk)
    mark_ladders_changed(Enrolment.objects.filter(bot__owner=owner))
    entered = Entrant.objects.filter(bot__owner=owner).values("tournament")
    for tournament in Tournament.objects.filter(pk__in=entered, status__in=LIVE).order_by("pk"):
        lock_tournament(tournament)


def queue_redactions(matches: QuerySet[Match]) -> None:
    stored = matches.exclude(replay="").values_list("pk", flat=True)
    Redaction.objects.bulk_create((Redaction(match_id=pk) for pk in stored), batch_size=400)


def _relabel_matches(bot: Bot, old: str, new: str) -> None:
    matches = Match.objects.filter(seated(version__bot=bot))
    teams = Replace(Cast("teams", TextField()), Value(f'"{old}@'), Value(f'"{new}@'))
    matches.update(
        teams=Cast(teams, JSONField()),
        last_failure=Replace("last_failure", Value(old), Value(new), output_field=TextField()),
    )
    # One that is being played would store the old name, so its worker loses the lease.
    matches.filter(status__in=UNFINISHED).update(
        status=JobStatus.QUEUED, attempt=F("attempt") + 1, sent_at=None, lease_until=None
    )
    queue_redactions(matches)


def _relabel_tables(owner: str, renamed: Mapping[str, str]) -> None:
    """`renamed` has owners' names and bots' labels, which no name can be mistaken for."""

    def rows(old: list[dict[str, Any]] | None) -> Any:
        keys = ("member", "owner", "group", "bot")
        return old and [
            row | {key: renamed[row[key]] for key in keys if row.get(key) in renamed} for row in old
        ]

    for season in Season.objects.filter(Q(table__icontains=owner) | Q(roster__icontains=owner)):
        season.table, season.roster = rows(season.table), rows(season.roster)
        season.save(update_fields=["table", "roster"])
    named = Q(roster__icontains=owner) | Q(absent__icontains=owner) | Q(remark__icontains=owner)
    for event in Tournament.objects.filter(named):
        event.roster = rows(event.roster)
        event.absent = event.absent and {renamed.get(k, k): v for k, v in event.absent.items()}
        event.remark = re.sub(r"[\w-]+/[\w-]+", lambda m: renamed.get(m[0], m[0]), event.remark)
        event.save(update_fields=["roster", "absent", "remark"])


def relabel(owner: User, name: str, bot_names: Mapping[int, str]) -> None:
    """Call it after `hold_still`. `bot_names` has any new names of its bots, by id."""
    stored = User.objects.get(pk=owner.pk)
    old, renamed = stored.username, {stored.username: name}
    stored.username = name
    save_named(stored)
    for bot in Bot.objects.filter(owner=owner):
        before, bot.name = f"{old}/{bot.name}", bot_names.get(bot.pk, bot.name)
        if before != (after := f"{name}/{bot.name}"):
            bot.save(update_fields=["name"])
            _relabel_matches(bot, before, after)
            renamed[before] = after
    _relabel_tables(old, renamed)
    owner.username = name


@transaction.atomic
def rename(owner: User, name: str) -> None:
    """A person or a group. The old name is free at once, and links that have it stop working."""
    hold_still(owner)
    if name != owner.username:
        RateLimit("changes of name", 3, 24 * 60).spend(owner.pk)
        relabel(owner, name, {})
