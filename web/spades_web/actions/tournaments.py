"""Making a tournament from its plan, and changing it until it starts."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from spades_arena.stats.pairings.fixtures import Format
from spades_engine import InvalidRulesError, Rules

from ..models.accounts import User
from ..models.ladders import Ladder
from ..models.tournaments import Admission, Tournament, TournamentStatus
from ..queries.access import is_member
from ..queries.estimates import Estimate, estimates
from ..queries.seeds import choose_field
from ..queries.visibility import contest_named, find_contest, own_choice
from ..refusals import MissingError, RefusedError, check
from .accounts import lock_contests
from .clubs import club_named
from .deadlines import read_deadline
from .entrants import admit, lock_tournament
from .plans import plan_of, read_plan
from .request_keys import request_key


def create_tournament(
    organiser: User, given: object, *, dry_run: bool, once: str = ""
) -> tuple[Tournament, list[Estimate]]:
    """A dry run checks everything and estimates, and then keeps nothing."""
    plan = read_plan(given)
    key = request_key(once, sorted(plan.items()))
    with transaction.atomic():
        lock_contests()
        if key and (first := Tournament.objects.filter(request_key=key).first()):
            return first, []
        return _carry_out(organiser, plan, Tournament(request_key=key), dry_run=dry_run)


@transaction.atomic
def edit_tournament(
    organiser: User, tournament: Tournament, changes: object, *, dry_run: bool
) -> tuple[Tournament, list[Estimate]]:
    """Until it starts. A key that is not given stays as it is."""
    tournament = lock_tournament(tournament)
    if tournament.status != TournamentStatus.OPEN:
        raise RefusedError(
            f"The tournament {tournament} is {tournament.status}, so it cannot change."
        )
    if not isinstance(changes, Mapping):
        raise RefusedError("Give the keys to change, with their new values.")
    now = plan_of(tournament)
    plan = read_plan(now | {"options": {}} | dict(changes))
    if "rules" not in changes:
        plan["options"] = now["options"] | plan["options"]
    if plan["slug"] not in ("", tournament.slug):
        raise RefusedError("A tournament's short name is its address, so it cannot change.")
    return _carry_out(organiser, plan, tournament, dry_run=dry_run)


def _carry_out(
    organiser: User, plan: dict[str, Any], tournament: Tournament, *, dry_run: bool
) -> tuple[Tournament, list[Estimate]]:
    """Call it in a transaction of its own, which a dry run undoes."""
    try:
        _apply(organiser, plan, tournament)
    except (InvalidRulesError, MissingError) as error:
        raise RefusedError(str(error)) from None
    expected = estimates(tournament, choose_field(tournament))
    transaction.set_rollback(dry_run)
    return tournament, expected


def _admission(plan: dict[str, Any], tournament: Tournament) -> Admission:
    if plan["entrants"] and plan["top"]:
        raise RefusedError("Give a list of entrants or the top of a ladder, but not both.")
    if len(plan["entrants"]) == 1:
        raise RefusedError("A tournament needs at least 2 entrants.")
    chosen = (
        Admission.LIST if plan["entrants"] else Admission.TOP if plan["top"] else Admission.OPEN
    )
    was_open = tournament.admission == Admission.OPEN
    if was_open and chosen != Admission.OPEN and tournament.entrants.filter(withdrawn=False):
        raise RefusedError(
            "Bots have entered it, and would lose their places. Withdraw them first."
        )
    return chosen


def _apply(organiser: User, plan: dict[str, Any], tournament: Tournament) -> None:
    if plan["rounds"] and plan["format"] != Format.SWISS:
        raise RefusedError("Only a swiss tournament has a choice of rounds.")
    admission = _admission(plan, tournament)
    deadline, plan["time_zone"] = read_deadline(plan["deadline"], plan["time_zone"])
    is_over = deadline is None or (deadline <= timezone.now() and deadline != tournament.deadline)
    if admission == Admission.OPEN and is_over:
        raise RefusedError(
            "Open entry needs a deadline in the future. "
            "Or else list the entrants, or take the top of a ladder."
        )
    plan["deadline"] = deadline or timezone.now()
    plan["club"] = club_named(plan["club"])
    plan["ladder"] = _seeding_ladder(organiser, plan)
    if plan["top"] and plan["ladder"] is None:
        raise RefusedError("There is no public ladder to take the top of. Name the ladder.")
    if plan["ladder"] and plan["ladder"].club == plan["club"]:
        plan["judge"] = plan["judge"] or plan["ladder"].judge
        if plan["club"] and plan["group_size"] is None and tournament.pk is None:
            plan["group_size"] = plan["ladder"].group_size
    if plan["group_size"] == 1:
        plan["group_size"] = None
    plan["slug"] = tournament.slug or plan["slug"] or _slug_for(plan["name"])
    if plan["house_pairs"] is None:
        plan["house_pairs"] = plan["pairs"] if plan["club"] else 0
    rules = Rules.named(plan.pop("rules")).with_options(plan.pop("options"))
    labels = plan.pop("entrants")
    is_new_field = tournament.pk is None or labels != plan_of(tournament)["entrants"]
    for field, value in (plan | {"admission": admission, "rule_options": rules.as_dict()}).items():
        setattr(tournament, field, value)
    check(tournament)
    tournament.save()
    if admission == Admission.TOP or (labels and is_new_field):
        _list_entrants(organiser, tournament, labels)
    for entrant in tournament.entrants.select_related("bot__owner"):
        entrant.left_club = not is_member(tournament, entrant.bot.owner)
        entrant.save(update_fields=["left_club"])


def _list_entrants(organiser: User, tournament: Tournament, labels: list[str]) -> None:
    withdrawn = {each.bot_id: each for each in tournament.entrants.filter(withdrawn=True)}
    tournament.entrants.all().delete()
    for label in labels:
        bot, version = own_choice(label, organiser, tournament)
        if tournament.entrants.filter(bot=bot).exists():
            raise RefusedError(f"{bot} is listed twice. A bot has one place.")
        entrant = admit(tournament, bot, version)
        if before := withdrawn.get(bot.pk):
            entrant.withdrawn, entrant.withdrawn_by_staff = True, before.withdrawn_by_staff
            entrant.save()


def _slug_for(name: str) -> str:
    """A slug keeps only Latin letters, so different names can lead to one. They get a number."""
    stem = slugify(name)[:40] or "tournament"
    for slug in chain([stem], (f"{stem[:34]}-{number}" for number in count(2))):
        holder = contest_named(Tournament.objects.all(), slug)
        if holder is None or holder.name.casefold() == name.casefold():
            break
    return slug


def _seeding_ladder(organiser: User, plan: dict[str, Any]) -> Ladder | None:
    if not plan["ladder"]:
        own = Ladder.objects.filter(club=plan["club"]).order_by("pk").first()
        return own or Ladder.objects.filter(club=None).order_by("pk").first()
    ladder = find_contest(Ladder, plan["ladder"], organiser)
    if ladder.club not in (None, plan["club"]):
        raise RefusedError(
            f"The ladder {ladder} is for members of {ladder.club}, and this tournament would show "
            f"its order to others. Make it for the club {ladder.club} too."
        )
    return ladder
