"""Opening a live table, and taking or leaving a seat at one."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import timedelta
from heapq import nsmallest
from typing import Final

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from spades_arena.stats.ratings.guests import par_of
from spades_arena.stats.tallies import ANCHOR_ELO
from spades_engine import InvalidRulesError, Rules, Seat, UnreadableError

from ..models.accounts import User
from ..models.bots import Version
from ..models.entries import IS_ANCHOR, IS_PLAYING
from ..models.jobs import UNFINISHED, JobStatus, live_workers
from ..models.ladders import FIRST_LADDER, Ladder
from ..models.live_tables import INVITE, ME, LiveTable, TableSeat
from ..models.names import NAME_RULE, validate_name
from ..queries.access import own_ids
from ..queries.guest_standings import guest_standings
from ..queries.standings import with_ratings
from ..queries.versions import accepted_versions
from ..queries.visibility import contests_for, find_contest, find_versions, versions_for
from ..refusals import MissingError, RefusedError, TooOftenError
from .accounts import lock_contests
from .admission import check_not_disqualified
from .live_games import change, locked
from .request_keys import request_key

USUAL_BOT: Final = "house/champion"
_WAITING: Final = timedelta(minutes=30)
_NEAREST_BOTS: Final = 8


def open_table(
    opener: User,
    seats: Mapping[str, str] | None = None,
    *,
    rules: str = "",
    ladder: str = "",
    rated: bool = False,
    remote_bot: str = "",
    once: str = "",
) -> LiveTable:
    """Each of `seats` is a bot, `me` or `invite`. For a rated game the server draws them."""
    _check_name(remote_bot)
    if rated and (seats or rules):
        raise RefusedError("In a rated game the ladder gives the rules, and its bots are drawn.")
    try:
        if rated:
            place = find_contest(Ladder, ladder or FIRST_LADDER, opener)
            players, par = _drawn(place, opener, remote_bot)
        else:
            players, par = _named(seats or {}, opener), None
            place = _ladder_for(players, opener, ladder)
        chosen = Rules.named(rules) if rules else place.rated_rules
    except (MissingError, InvalidRulesError, UnreadableError) as error:
        raise RefusedError(str(error)) from None
    versions = [each for each in players if isinstance(each, Version)]
    needs_sandbox = not all(version.bot.owner.is_house for version in versions)
    with transaction.atomic():
        lock_contests()
        key = request_key(once, opener.pk, list(map(str, players)) * (not rated), rules, place.pk)
        if key and (first := LiveTable.objects.filter(request_key=key).first()):
            return first
        _check_room(opener, needs_sandbox)
        table = LiveTable.objects.create(
            ladder=place,
            season=place.season,
            opener=opener,
            rule_options=chosen.as_dict(),
            **asdict(place.clock),
            seed=secrets.token_hex(16),
            invitation=secrets.token_urlsafe(16),
            waits_until=timezone.now() + _WAITING if INVITE in players else None,
            par=par,
            needs_sandbox=needs_sandbox,
            request_key=key,
        )
        for seat, player in zip(Seat, players, strict=True):
            version = player if isinstance(player, Version) else None
            guest, name = (opener, remote_bot) if player == ME else (None, "")
            table.seats.create(seat=seat, version=version, guest=guest, remote_bot=name)
    return table


def _check_name(remote_bot: str) -> None:
    try:
        if remote_bot:
            validate_name(remote_bot)
    except ValidationError:
        raise RefusedError(f"{remote_bot[:60]!r} cannot be a bot's name. {NAME_RULE}") from None


def _named(seats: Mapping[str, str], opener: User) -> list[Version | str]:
    """From North. A seat that is not named has the champion, and the opener is South by default."""
    given = {Seat.parse(seat): label.strip() for seat, label in seats.items() if label.strip()}
    words = {seat: label.lower() for seat, label in given.items() if label.lower() in (ME, INVITE)}
    if ME not in words.values() and Seat.SOUTH not in given:
        words[Seat.SOUTH] = ME
    if list(words.values()).count(ME) != 1:
        raise RefusedError('Exactly one seat must be "me".')
    return [words.get(seat) or _version(given.get(seat, USUAL_BOT), opener) for seat in Seat]


def _version(label: str, opener: User) -> Version:
    known = [version.pk for version in find_versions(label, opener)]
    accepted = accepted_versions().filter(pk__in=known)
    version = accepted.filter(entries__enrolment__version=F("pk")).first() or accepted.first()
    if version is None:
        raise RefusedError(f"{label} has no version that was accepted.")
    check_not_disqualified(version.bot)
    return version


def _ladder_for(players: Sequence[Version | str], opener: User, slug: str) -> Ladder:
    """Everyone who sees the ladder can watch, so it must have any bot that is not public."""
    ladders = contests_for(Ladder, opener)
    ladders = ladders.filter(pk=find_contest(Ladder, slug, opener).pk) if slug else ladders
    for each in players:
        if isinstance(each, Version) and not versions_for(AnonymousUser()).contains(each):
            ladders = ladders.filter(entries__version=each)
            if not ladders.exists():
                raise RefusedError(
                    f"{each} is for members only, so it plays only at a table of its own ladder."
                )
    found = ladders.filter(club=None).first() or ladders.first()
    if found is None:
        raise RefusedError("A table belongs to a ladder, and you can see none.")
    return found


def _drawn(ladder: Ladder, guest: User, remote_bot: str) -> tuple[list[Version | str], float]:
    """From the ranked bots that are nearest in strength. None is the guest's own."""
    rows = (row for row in guest_standings(ladder, guest) if row.remote_bot == remote_bot)
    elo = next((row.elo for row in rows), ANCHOR_ELO)
    ranked = ladder.entries.filter(IS_PLAYING, Q(rating__provisional=False) | IS_ANCHOR)
    pool = with_ratings(ranked.exclude(bot__owner__in=own_ids(guest)))
    if not (near := nsmallest(_NEAREST_BOTS, pool, lambda each: abs(each.rating.elo - elo))):
        raise RefusedError(f"No bot on {ladder} has a rank yet. Try again in a few minutes.")
    north, east, west = (secrets.choice(near) for _ in range(3))
    par = par_of(north.rating.elo, east.rating.elo, west.rating.elo)
    return [north.version, east.version, ME, west.version], par


def _check_room(guest: User, needs_sandbox: bool | None = None) -> None:
    """For a new table, or with None for a seat at one that is open."""
    in_use = LiveTable.objects.filter(status__in=UNFINISHED)
    held = TableSeat.objects.filter(guest=guest, table__in=in_use).select_related("table")
    own = [each.table_id for each in held if "NESW"[each.seat] not in each.table.left]
    if len(own) >= settings.ARENA_TABLES_EACH:
        raise TooOftenError(
            f"You have a seat at {len(own)} tables, which is the limit. "
            f"Finish or leave one of them first: {', '.join(map(str, own))}."
        )
    if needs_sandbox is None:
        return
    if in_use.count() >= settings.ARENA_MAX_TABLES:
        raise TooOftenError("Sorry, all tables are taken. Try again in a few minutes.")
    if not live_workers().filter(runs_uploads__gte=needs_sandbox).exists():
        raise RefusedError("No worker that can play these bots is running. Tell the host.")


def check_invitation(table: LiveTable, invitation: str) -> None:
    if not constant_time_compare(invitation, table.invitation):
        raise MissingError("This link is not the table's. Ask your friend to send it again.")


@transaction.atomic
def join_table(table: LiveTable, friend: User, invitation: str, remote_bot: str = "") -> None:
    """The game begins when the last seat is taken."""
    check_invitation(table, invitation)
    _check_name(remote_bot)
    table = locked(table)
    if table.seat_of(friend.pk) is not None:
        return
    free = [place for place in table.places.values() if not (place.version or place.guest)]
    if not free or table.stage != "waiting":
        raise RefusedError("This table has no seat left, but you can watch it.")
    _check_room(friend)
    table.seats.filter(pk=free[0].pk).update(guest=friend, remote_bot=remote_bot)
    change(table, waits_until=table.waits_until if free[1:] else None)


@transaction.atomic
def start_table(table: LiveTable, guest: User) -> None:
    """Without the friends who have yet to come."""
    if (table := locked(table)).seat_of(guest.pk) is None:
        raise RefusedError("Only someone at the table can start it.")
    if table.stage == "waiting":
        change(table, waits_until=None)


@transaction.atomic
def leave_table(table: LiveTable, guest: User) -> None:
    table = locked(table)
    if (seat := table.seat_of(guest.pk)) is None:
        raise RefusedError(f"You have no seat at {str(table).lower()}.")
    if table.stage == "finished" or str(seat) in table.left:
        return
    others = [each for each, place in table.places.items() if place.guest and each is not seat]
    if table.stage == "waiting" and all(str(each) in table.left for each in others):
        change(table, status=JobStatus.CANCELLED, finished_at=timezone.now())
    else:
        change(table, left=table.left + str(seat))
