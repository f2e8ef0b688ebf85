"""Moving tournaments on: the start, each tie's matches, the next round, and the end.

The scheduler calls this again and again. Each call works out what is due from the stored rows, in
one transaction under the tournament's lock, so a crash or a second scheduler changes nothing.
"""

import logging
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from spades_arena.pairings.schedule import Schedule

from ..bots.house import house_versions
from ..bots.models import Version
from ..matches.creating import create_match, one_against_one
from ..matches.models import Match
from ..matches.overruling import call_off
from ..refusals import RefusedError
from ..work.models import UNFINISHED, Status
from .entering import lock
from .models import Entrant, Stage, Tie, Tournament
from .seeding import awaits_validations, choose_field

_MOST_FAILED: Final = 3
"""A match that the arena could not play is set again. After this many, the games so far decide."""

log = logging.getLogger(__name__)


def advance_tournaments() -> None:
    due = Q(stage=Stage.OPEN, deadline__lte=timezone.now()) | Q(stage=Stage.RUNNING)
    for tournament in Tournament.objects.filter(due).order_by("pk"):
        if _has_work(tournament):  # Looked at first without the lock.
            advance(tournament)


def _has_work(tournament: Tournament) -> bool:
    if tournament.stage == Stage.OPEN:
        return not awaits_validations(tournament)
    playing = tournament.matches.filter(status__in=UNFINISHED)
    return _idle_ties(tournament).exists() or not playing.exists()


def _idle_ties(tournament: Tournament) -> QuerySet[Tie]:
    playing = Match.objects.filter(tie=OuterRef("pk"), status__in=UNFINISHED)
    return tournament.ties.filter(~Exists(playing), decided=False)


@transaction.atomic
def advance(tournament: Tournament) -> None:
    tournament = lock(tournament)
    if tournament.stage == Stage.OPEN and tournament.is_past_deadline and _has_work(tournament):
        _start(tournament)
    if tournament.stage != Stage.RUNNING:
        return
    entrants = tournament.entrants.select_related("version__bot__owner")
    field = {entrant.seed or 0: entrant for entrant in entrants}
    draw = tournament.draw(len(field))
    withdrawn = {seed for seed, entrant in field.items() if entrant.withdrawn}
    while True:
        for tie in _idle_ties(tournament).order_by("round", "slot"):
            _settle(tournament, draw, tie, field)
        if tournament.ties.filter(decided=False).exists():
            return
        fixtures = draw.next_round([tie.result for tie in tournament.ties.all()], withdrawn)
        if not fixtures:
            break
        Tie.objects.bulk_create(
            Tie(tournament=tournament, round=f.round, slot=f.slot, first=f.first, second=f.second)
            for f in fixtures
        )
        log.info("Tournament %s: round %d is drawn.", tournament, fixtures[0].round)
    if not tournament.matches.filter(status__in=UNFINISHED).exists():
        _end(tournament, Stage.FINISHED)


def _start(tournament: Tournament) -> None:
    chosen = choose_field(tournament)
    field = [entrant for entrant in chosen if entrant.version]
    if left_out := [str(entrant.bot) for entrant in chosen if not entrant.version]:
        tournament.remark = f"Left out, with no version accepted in time: {', '.join(left_out)}."
    if len(field) < 2:
        tournament.remark += " Fewer than two bots were entered by the deadline."
        _end(tournament, Stage.CANCELLED)
        return
    tournament.entrants.exclude(bot__in=[entrant.bot_id for entrant in field]).delete()
    house = house_versions() if tournament.house_pairs else []
    for seed, entrant in enumerate(field, 1):
        entrant.seed = seed
        entrant.save()
        for opponent in house if not entrant.bot.owner.is_house else ():
            _set_match(tournament, entrant.version, opponent, tournament.house_pairs)
    tournament.stage = Stage.RUNNING
    tournament.save()


def _settle(tournament: Tournament, draw: Schedule, tie: Tie, field: dict[int, Entrant]) -> None:
    """Decide a tie that has no match under way, or set its next one."""
    matches = list(tie.matches.defer("games", "digest").order_by("pk"))
    finished = [match for match in matches if match.status == Status.FINISHED]
    tie.wins, tie.draws, tie.losses = (
        sum(getattr(match, count) for match in finished) for count in ("wins", "draws", "losses")
    )
    tie.absent = [seed for seed in (tie.first, tie.second) if seed and field[seed].withdrawn]
    failures = sum(match.status == Status.FAILED for match in matches)
    pairs = 0
    if tie.second and not tie.absent and failures < _MOST_FAILED:
        if not matches:
            pairs = tournament.pairs
        elif matches[-1].status == Status.FAILED:
            pairs = matches[-1].pairs
        elif draw.wants_another_pair(tie.result, len(finished) - 1, tournament.extra_pairs):
            pairs = 1
    if pairs and tie.second:
        _set_match(tournament, field[tie.first].version, field[tie.second].version, pairs, tie)
    tie.decided = not pairs
    tie.save()


def _set_match(
    tournament: Tournament,
    first: Version | None,
    second: Version | None,
    pairs: int,
    tie: Tie | None = None,
) -> None:
    assert first is not None
    assert second is not None
    lineup = one_against_one(first, second)
    create_match(tournament, lineup, pairs, sponsor_id=first.bot.owner_id, tie=tie)


def _end(tournament: Tournament, stage: Stage) -> None:
    tournament.stage, tournament.finished_at = stage, timezone.now()
    tournament.remark = tournament.remark.strip()
    tournament.save()
    log.info("Tournament %s is %s. %s", tournament, stage, tournament.remark)


@transaction.atomic
def close_entries(tournament: Tournament) -> None:
    """Bring the deadline forward to now."""
    tournament = lock(tournament)
    if not tournament.takes_entries:
        raise RefusedError(f"Entries to {tournament} are already closed.")
    tournament.deadline = timezone.now()
    tournament.save()


@transaction.atomic
def cancel_tournament(tournament: Tournament) -> None:
    tournament = lock(tournament)
    if tournament.stage not in (Stage.OPEN, Stage.RUNNING):
        raise RefusedError(f"The tournament {tournament} is already {tournament.stage}.")
    call_off(tournament.matches.all())
    tournament.remark += " Staff cancelled it."
    _end(tournament, Stage.CANCELLED)
