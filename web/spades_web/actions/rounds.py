"""Moving tournaments on: the start, each fixture's matches, the next round, and the end.

The scheduler calls this again and again. Each call works out what is due from the stored rows, in
one transaction under the tournament's lock, so a crash or a second scheduler changes nothing.
"""

import logging
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from spades_arena.stats.betting import SUSPICION
from spades_arena.stats.pairings.schedule import Schedule

from ..models.bots import Version
from ..models.jobs import UNFINISHED, JobStatus
from ..models.matches import Match
from ..models.rechecks import Rechecks, with_proof
from ..models.tournaments import LIVE, Entrant, Fixture, Tournament, TournamentStatus
from ..queries.exports import roster_rows
from ..queries.seeds import choose_field, start_must_wait
from ..queries.tournaments import TournamentReport
from ..refusals import RefusedError
from .entrants import lock_tournament
from .matches import call_off, create_match, one_against_one, set_again
from .versions import house_versions, renewed

log = logging.getLogger(__name__)

_MOST_FAILED: Final = 3
"""A match that the arena could not play is set again. After this many, the games so far decide."""
_MOST_MATCHES_IN_DOUBT: Final = 4


def advance_tournaments() -> None:
    due = Q(status=TournamentStatus.OPEN, deadline__lte=timezone.now()) | Q(
        status=TournamentStatus.RUNNING
    )
    for tournament in Tournament.objects.filter(due).order_by("pk"):
        if _has_work(tournament):  # Looked at first without the lock.
            advance(tournament)


def _has_work(tournament: Tournament) -> bool:
    if tournament.status == TournamentStatus.OPEN:
        return not start_must_wait(tournament)
    playing = tournament.matches.filter(status__in=UNFINISHED)
    is_idle = _idle_fixtures(tournament).exists() or not playing.exists()
    return is_idle or bool(_failed_house_matches(tournament))


def _failed_house_matches(tournament: Tournament) -> list[Match]:
    """Those that are due to be set again. All of a match's attempts have its seed."""
    failed = tournament.matches.filter(fixture=None, status=JobStatus.FAILED)
    return [
        match
        for match in failed.filter(rerun=None)
        if failed.filter(seed=match.seed).count() < _MOST_FAILED
    ]


def _idle_fixtures(tournament: Tournament) -> QuerySet[Fixture]:
    playing = Match.objects.filter(fixture=OuterRef("pk"), status__in=UNFINISHED)
    return tournament.fixtures.filter(~Exists(playing), decided=False)


@transaction.atomic
def advance(tournament: Tournament) -> None:
    tournament = lock_tournament(tournament)
    if tournament.status == TournamentStatus.OPEN and _has_work(tournament):
        _start(tournament)
    if tournament.status != TournamentStatus.RUNNING:
        return
    entrants = tournament.entrants.exclude(seed=None).select_related(
        "bot__owner", "version__bot__owner"
    )
    field = {entrant.seed or 0: entrant for entrant in entrants}
    schedule = tournament.schedule(len(field))
    withdrawn = {seed for seed, entrant in field.items() if entrant.is_out}
    for match in _failed_house_matches(tournament):
        set_again(match)
    while True:
        for fixture in _idle_fixtures(tournament).order_by("round", "slot"):
            _settle(tournament, schedule, fixture, field)
        if tournament.fixtures.filter(decided=False).exists():
            return
        fixtures = schedule.next_round(
            [fixture.result for fixture in tournament.fixtures.all()], withdrawn
        )
        if not fixtures:
            break
        Fixture.objects.bulk_create(
            Fixture(
                tournament=tournament, round=f.round, slot=f.slot, first=f.first, second=f.second
            )
            for f in fixtures
        )
        log.info("Tournament %s: round %d is paired.", tournament, fixtures[0].round)
    if not tournament.matches.filter(status__in=UNFINISHED).exists():
        _end(tournament, TournamentStatus.FINISHED)


def _start(tournament: Tournament) -> None:
    chosen = choose_field(tournament)
    field = [entrant for entrant in chosen if entrant.version]
    if left_out := [str(entrant.bot) for entrant in chosen if not entrant.version]:
        lacking = "version without the judge" if tournament.forbids_judge else "version"
        tournament.remark = f"Left out, with no {lacking} accepted in time: {', '.join(left_out)}."
    if len(field) < 2:
        tournament.remark += " Fewer than two bots were entered by the deadline."
        _end(tournament, TournamentStatus.CANCELLED)
        return
    house = house_versions() if tournament.house_pairs else []
    for seed, entrant in enumerate(field, 1):
        entrant.seed, entrant.version = seed, entrant.version and renewed(entrant.version)
        entrant.save()  # Those who are left out keep their rows, with no seed.
        for opponent in house if not entrant.bot.owner.is_house else ():
            _set_match(tournament, entrant.version, opponent, tournament.house_pairs)
    tournament.status = TournamentStatus.RUNNING
    tournament.save()


def _settle(
    tournament: Tournament, schedule: Schedule, fixture: Fixture, field: dict[int, Entrant]
) -> None:
    """Decide a fixture that has no match under way, or set its next one."""
    matches = list(fixture.matches.defer("games", "digest").order_by("pk"))
    finished = [match for match in matches if match.status == JobStatus.FINISHED]
    fixture.wins, fixture.draws, fixture.losses = (
        sum(getattr(match, count) for match in finished) for count in ("wins", "draws", "losses")
    )
    # Read after the matches, since proof may have come with the last, ahead of its sanction.
    proved = set(with_proof().values_list("version__bot", flat=True))
    fixture.absent = [
        seed
        for seed in (fixture.first, fixture.second)
        if seed and (field[seed].is_absent or field[seed].bot_id in proved)
    ]
    failures = sum(match.status == JobStatus.FAILED for match in matches)
    pairs = 0
    if fixture.second and not fixture.absent and failures < _MOST_FAILED:
        if not matches:
            pairs = tournament.pairs
        elif matches[-1].status == JobStatus.FAILED or matches[-1].was_stopped:
            set_again(matches[-1])
            return
        elif schedule.format.is_knockout and _is_in_doubt(fixture, field, finished):
            pairs = tournament.pairs
        elif schedule.wants_another_pair(fixture.result, len(finished) - 1, tournament.extra_pairs):
            pairs = 1
    if pairs and fixture.second:
        _set_match(
            tournament, field[fixture.first].version, field[fixture.second].version, pairs, fixture
        )
    fixture.decided = not pairs
    fixture.save()


def _is_in_doubt(fixture: Fixture, field: dict[int, Entrant], finished: list[Match]) -> bool:
    """Whether a suspect should play on, since a knockout's next round cannot be taken back."""
    versions = [field[seed].version for seed in (fixture.first, fixture.second) if seed]
    suspects = Rechecks.objects.filter(version__in=versions, wealth__gte=SUSPICION)
    return len(finished) < _MOST_MATCHES_IN_DOUBT and suspects.exists()


def _set_match(
    tournament: Tournament,
    first: Version | None,
    second: Version | None,
    pairs: int,
    fixture: Fixture | None = None,
) -> None:
    assert first is not None
    assert second is not None
    lineup = one_against_one(first, second)
    create_match(tournament, lineup, pairs, sponsor_id=first.bot.owner_id, fixture=fixture)


def _end(tournament: Tournament, status: TournamentStatus) -> None:
    tournament.status, tournament.finished_at = status, timezone.now()
    tournament.remark = tournament.remark.strip()
    tournament.save()
    keep_the_class(tournament)
    log.info("Tournament %s is %s. %s", tournament, status, tournament.remark)


def keep_the_class(tournament: Tournament) -> None:
    """As it is at the first end, so that no later change to the club alters the export."""
    unkept = Tournament.objects.filter(pk=tournament.pk, roster__isnull=True)
    unkept.update(roster=roster_rows(tournament), absent=TournamentReport(tournament).absent())


@transaction.atomic
def close_entries(tournament: Tournament) -> None:
    """Bring the deadline, and everyone's extension, forward to now."""
    tournament = lock_tournament(tournament)
    now, last = timezone.now(), tournament.last_deadline
    if tournament.status != TournamentStatus.OPEN or last is None or last < now:
        raise RefusedError(f"Entries to {tournament} are already closed.")
    tournament.extensions.filter(deadline__gt=now).update(deadline=now)
    tournament.deadline = min(tournament.deadline or now, now)
    tournament.save()


@transaction.atomic
def cancel_tournament(tournament: Tournament) -> None:
    tournament = lock_tournament(tournament)
    if tournament.status not in LIVE:
        raise RefusedError(f"The tournament {tournament} is already {tournament.status}.")
    call_off(tournament.matches.all())
    tournament.remark += " Staff cancelled it."
    _end(tournament, TournamentStatus.CANCELLED)
