"""The field at the deadline: which bots, which versions, and in what order."""

from math import inf

from django.db.models import Q

from spades_arena.house.catalogue import OWNER

from ..models.bots import Version
from ..models.entries import IS_PLAYING
from ..models.jobs import UNFINISHED
from ..models.submissions import Submission
from ..models.tournaments import Admission, Entrant, Tournament
from .standings import strength_on
from .versions import accepted_versions


def awaits_validations(tournament: Tournament) -> bool:
    """An upload counts by when it arrived, however long it then waits for a worker."""
    concerns = Q(version__bot__in=tournament.entrants.values("bot"))
    if tournament.admission == Admission.TOP:
        concerns |= Q(ladder=tournament.ladder_id)
    pending = Submission.objects.filter(concerns, status__in=UNFINISHED)
    return pending.filter(version__uploaded_at__lte=tournament.deadline).exists()


def choose_field(tournament: Tournament) -> list[Entrant]:
    """In the order of seeds, and unsaved. One that has nothing to play with has no version."""
    strength = strength_on(tournament.ladder) if tournament.ladder else {}
    if tournament.admission == Admission.TOP:
        field = _eligible_on_the_ladder(tournament)
    else:
        field = list(tournament.entrants.select_related("bot__owner", "version").order_by("pk"))
    if tournament.admission != Admission.LIST:
        field.sort(key=lambda entrant: -strength.get(entrant.bot_id, -inf))

    in_time = accepted_versions().filter(bot__in=[entrant.bot_id for entrant in field])
    if tournament.deadline is not None:
        late = Q(uploaded_at__gt=tournament.deadline) & ~Q(bot__owner__username=OWNER)
        in_time = in_time.exclude(late)
    if tournament.admission == Admission.TOP:
        in_time = in_time.filter(entries__ladder=tournament.ladder_id)
    versions: dict[int, list[Version]] = {}
    for version in in_time:
        versions.setdefault(version.bot_id, []).append(version)
    for entrant in field:
        allowed = versions.get(entrant.bot_id, [])
        if entrant.version not in allowed:
            entrant.version = allowed[0] if allowed else None
    return _the_top(tournament, field) if tournament.admission == Admission.TOP else field


def _eligible_on_the_ladder(tournament: Tournament) -> list[Entrant]:
    assert tournament.ladder is not None
    entries = tournament.ladder.entries.filter(IS_PLAYING)
    if tournament.club is not None:
        entries = entries.filter(bot__owner__clubs=tournament.club)
    return [
        Entrant(tournament=tournament, bot=entry.bot, version=entry.version)
        for entry in entries.select_related("bot__owner", "version").order_by("pk")
    ]


def _the_top(tournament: Tournament, field: list[Entrant]) -> list[Entrant]:
    chosen: list[Entrant] = []
    for entrant in field:
        owned = sum(other.bot.owner_id == entrant.bot.owner_id for other in chosen)
        has_room = entrant.bot.owner.is_house or owned < (tournament.max_entries or inf)
        if entrant.version and has_room and len(chosen) < (tournament.top or 0):
            chosen.append(entrant)
    return chosen
