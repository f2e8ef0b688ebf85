"""Storing a live table's moves, from its guests and from its referee, and then its result.

Each turn has one writer: the guest whose choice it is, or else the referee. A move is a conditional
update, so one that comes twice, or from a referee that was replaced, changes nothing. It is in no
transaction, since a busy process would keep SQLite's lock while it waits for its other threads.
"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils import timezone

from spades_arena.hosting.jobs.specs import TableReport
from spades_arena.playing.live.moves import choices_in, move_named, name_of, position_before
from spades_arena.teams import TEAMS
from spades_engine import UnreadableError

from ..config.storage import discard, store
from ..models.accounts import User
from ..models.jobs import JobStatus
from ..models.live_tables import LiveTable, is_overdue
from ..models.matches import Match, MatchKind
from ..refusals import ForbiddenError, RefusedError
from .leases import Lease, LeaseLostError
from .names import queue_redactions


def locked(table: LiveTable) -> LiveTable:
    return LiveTable.objects.select_for_update(no_key=True).get(pk=table.pk)


def change(table: LiveTable, only_if: Q | None = None, **fields: Any) -> bool:
    """It wakes all who wait for news of the table."""
    row = LiveTable.objects.filter(only_if or Q(), pk=table.pk)
    return bool(row.update(revision=F("revision") + 1, **fields))


def make_move(table: LiveTable, guest: User, turn: int, text: str) -> None:
    if (seat := table.seat_of(guest.pk)) is None:
        raise ForbiddenError(f"You have no seat at {str(table).lower()}.")
    try:
        name = name_of(move_named(text))
    except UnreadableError as error:
        raise RefusedError(str(error)) from None
    if earlier := position_before(table.game, turn):
        if earlier.turn is not seat or table.moves.split()[turn] != name:
            raise RefusedError(f"Turn {turn} is over, and the game is at turn {table.turn}.")
        return
    if table.stage != "playing":
        raise RefusedError(f"{table} is {table.stage}, so it takes no moves.")
    if str(seat) in table.left:
        raise RefusedError("You have left this table, or your time ran out.")
    if turn != table.turn:
        raise RefusedError(f"Turn {turn} has not come. The game is at turn {table.turn}.")
    hand = table.game.hands[-1]
    if table.guest_to_move is not seat:
        whose = "The referee plays a card that has no rival" if hand.turn is seat else ""
        raise RefusedError(f"{whose or f'Turn {turn} is for {hand.turn.name.title()}'}.")
    if name not in (legal := choices_in(hand.view())):
        raise RefusedError(f"{name} is not legal now. Legal: {' '.join(legal)}.")
    moves = f"{table.moves} {name}".lstrip()
    if not change(table, Q(revision=table.revision), moves=moves, moved_at=Now()):
        make_move(LiveTable.objects.get(pk=table.pk), guest, turn, text)


@transaction.atomic
def begin(lease: Lease[LiveTable]) -> None:
    """Seats that no friend took count as left. The clock starts afresh, after an outage too."""
    table = _held(lease)
    empty = (seat for seat, place in table.places.items() if not (place.version or place.guest))
    left = "".join(str(seat) for seat in empty if str(seat) not in table.left) + table.left
    change(table, left=left, waits_until=None, moved_at=Now())
    lease.job.revision = table.revision


def _held(lease: Lease[LiveTable]) -> LiveTable:
    table = locked(lease.job)
    if (table.status, table.attempt) != (JobStatus.RUNNING, lease.job.attempt):
        raise LeaseLostError
    return table


def store_moves(lease: Lease[LiveTable], moves: str) -> None:
    """The referee's whole list, which guests may already have gone beyond."""
    is_held = Q(status=JobStatus.RUNNING, attempt=lease.job.attempt)
    stored = LiveTable.objects.filter(is_held, pk=lease.job.pk).values_list("moves", flat=True)
    if (known := stored.first()) is None:
        raise LeaseLostError
    if moves != known and f"{moves} ".startswith(f"{known} ".lstrip()):
        change(lease.job, is_held & Q(moves=known), moves=moves, moved_at=Now(), failures=0)


@transaction.atomic
def time_out(lease: Lease[LiveTable]) -> None:
    """A guest whose clock has run out has left."""
    table = _held(lease)
    seat = table.guest_to_move
    if seat is not None and LiveTable.objects.filter(is_overdue(), pk=table.pk).exists():
        change(table, left=table.left + str(seat), moved_at=Now())


def record_game(
    lease: Lease[LiveTable], report: TableReport, replay: Path, private_text: Path
) -> None:
    """It becomes a match of one game, and so has a page, logs and an analysis."""
    table, game = lease.job, report.outcome
    stem = f"replays/tables/{table.pk // 1000}/{table.pk}-{table.attempt}"
    names = f"{stem}.json.gz", f"{stem}.private.json.gz"
    store(names[0], replay)
    store(names[1], private_text)
    labels = [place.label for place in table.players]
    # A bot's forfeit says nothing of the guest.
    counts = table.is_rated and not (game.fault and table.places[game.fault.seat].version)
    try:
        with transaction.atomic():
            lease.finish(
                moves=" ".join(report.moves), points=game.half_points / 2 if counts else None
            )
            places = locked(table).players
            match = Match.objects.create(
                kind=MatchKind.TABLE,
                status=JobStatus.FINISHED,
                finished_at=timezone.now(),
                ladder_id=table.ladder_id,
                season=table.season,
                teams={team: [each.label for each in places[n::2]] for n, team in enumerate(TEAMS)},
                rated=False,
                rule_options=table.rule_options,
                **asdict(table.clock),
                pairs=1,
                seed=table.seed,
                sponsor_id=table.opener_id,
                seconds=0,
                wins=game.winner == "a",
                draws=game.winner is None,
                losses=game.winner == "b",
                faults_a=bool(game.fault) and game.winner == "b",
                faults_b=bool(game.fault) and game.winner == "a",
                games=[game.encode()],
                isolation=asdict(report.isolation),
                replay=names[0],
                private_text=names[1],
            )
            for n, place in enumerate(places):
                if place.version:
                    match.seats.create(team=TEAMS[n % 2], position=n // 2, version=place.version)
            change(table, match=match)
            if labels != [place.label for place in places]:  # A bot was renamed meanwhile.
                queue_redactions(Match.objects.filter(pk=match.pk))
    except LeaseLostError:
        if not Match.objects.filter(live_table=table, replay=names[0]).exists():
            discard(*names)
        raise
