"""The field at the deadline: which bots, which versions, and in what order."""

from collections import Counter
from math import inf

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from spades_arena.bots.house.catalogue import OWNER

from ..models.accounts import User
from ..models.bots import Version
from ..models.entries import IS_PLAYING
from ..models.jobs import UNFINISHED
from ..models.submissions import Submission
from ..models.tournaments import Admission, Entrant, Tournament
from .access import is_member
from .arrivals import awaits_arrivals
from .standings import strength_on
from .versions import accepted_versions


def start_must_wait(tournament: Tournament) -> bool:
    """An upload counts by when it began to arrive, however long it then waits for a worker."""
    deadline = tournament.last_deadline
    if deadline is None or deadline > timezone.now():
        return True
    # Looked at first, since an arrival ends only once its submission is stored.
    if tournament.created_at < deadline and awaits_arrivals(tournament):
        return True
    concerns = Q(version__bot__in=tournament.entrants.filter(withdrawn=False).values("bot"))
    if tournament.admission == Admission.TOP:
        concerns |= Q(ladder=tournament.ladder_id)
    pending = Submission.objects.filter(concerns, status__in=UNFINISHED).values("version")
    return _in_time(tournament, Version.objects.filter(pk__in=pending)).exists()


def _in_time(tournament: Tournament, versions: QuerySet[Version]) -> QuerySet[Version]:
    extended = tournament.extensions.filter(
        user=OuterRef("bot__owner"), deadline__gte=OuterRef("uploaded_at")
    )
    on_time = Q(uploaded_at__lte=tournament.deadline or timezone.now()) | Q(Exists(extended))
    return versions.filter(on_time | Q(bot__owner__username=OWNER))


def choose_field(tournament: Tournament) -> list[Entrant]:
    """In the order of seeds, and unsaved. One that has nothing to play with has no version."""
    strength = strength_on(tournament.ladder) if tournament.ladder else {}
    if tournament.admission == Admission.TOP:
        field = _eligible_on_the_ladder(tournament)
    else:
        field = _still_in(tournament)
    if tournament.admission != Admission.LIST:
        field.sort(key=lambda entrant: -strength.get(entrant.bot_id, -inf))

    bots = [entrant.bot_id for entrant in field]
    in_time = _in_time(tournament, accepted_versions().filter(bot__in=bots))
    if tournament.admission == Admission.TOP:
        in_time = in_time.filter(entries__ladder=tournament.ladder_id)
    versions: dict[int, list[Version]] = {}
    for version in in_time:
        if not (tournament.forbids_judge and version.uses_judge):
            versions.setdefault(version.bot_id, []).append(version)
    for entrant in field:
        allowed = versions.get(entrant.bot_id, [])
        if entrant.version is None or entrant.version.upload not in allowed:
            entrant.version = allowed[0] if allowed else None
    return _the_top(tournament, field) if tournament.admission == Admission.TOP else field


def _still_in(tournament: Tournament) -> list[Entrant]:
    """A reinstated bot, or a lowered limit, leaves an owner with the bots entered last."""
    entrants = tournament.entrants.select_related("bot__owner", "version").order_by("-pk")
    most = tournament.max_entries if tournament.admission == Admission.OPEN else None
    field, owned = list[Entrant](), Counter[int]()
    for entrant in entrants:
        owner = entrant.bot.owner
        if not entrant.is_out and (owner.is_house or owned[owner.pk] < (most or inf)):
            owned[owner.pk] += 1
            field.append(entrant)
    return field[::-1]


def _eligible_on_the_ladder(tournament: Tournament) -> list[Entrant]:
    assert tournament.ladder is not None
    entries = tournament.ladder.entries.filter(IS_PLAYING)
    return [
        Entrant(tournament=tournament, bot=entry.bot, version=entry.version)
        for entry in entries.select_related("bot__owner", "version").order_by("pk")
        if tournament.club is None or _is_in_the_club(tournament, entry.bot.owner)
    ]


def _is_in_the_club(tournament: Tournament, owner: User) -> bool:
    """Staff and the house may play in it, but take no member's place."""
    is_listed = owner.is_group or owner.clubs.filter(pk=tournament.club_id or 0).exists()
    return is_listed and is_member(tournament, owner)


def _the_top(tournament: Tournament, field: list[Entrant]) -> list[Entrant]:
    chosen: list[Entrant] = []
    for entrant in field:
        owned = sum(other.bot.owner_id == entrant.bot.owner_id for other in chosen)
        has_room = entrant.bot.owner.is_house or owned < (tournament.max_entries or inf)
        if entrant.version and has_room and len(chosen) < (tournament.top or 0):
            chosen.append(entrant)
    return chosen
