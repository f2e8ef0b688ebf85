"""Making a tournament. The form, the API and a TOML file all give a `TournamentPlan`."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from spades_arena.pairings.fixtures import Format
from spades_arena.pairings.schedule import EXTRA_PAIRS
from spades_arena.referee.settings import Clock
from spades_engine import RULE_SETS, InvalidRulesError, Rules

from ..inputs import sentences, valid
from ..models.accounts import User
from ..models.ladders import Ladder
from ..models.tournaments import MOST_PAIRS, USUAL_PAIRS, Admission, Tournament
from ..queries.estimates import Estimate, estimates
from ..queries.seeds import choose_field
from ..queries.visibility import find_contest, own_choice
from ..refusals import MissingError, RefusedError, check
from .clubs import club_named
from .deadlines import read_deadline
from .entrants import add_entrant


def _text(help_text: str, most: int = 80) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, max_length=most, help_text=help_text)


def _number(low: int, high: int, default: int | None, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=low,
        max_value=high,
        default=default,
        allow_null=default is None,
        help_text=help_text,
    )


def _one_of(words: Iterable[str], **options: Any) -> serializers.ChoiceField:
    choices = list(map(str, words))
    refusal = f'"{{input}}" is not one of: {", ".join(choices)}.'
    return serializers.ChoiceField(choices, error_messages={"invalid_choice": refusal}, **options)


@extend_schema_serializer(component_name="Plan")
class TournamentPlan(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=80)
    slug = _text("Its name in addresses. By default it is made from the name.", 40)
    description = _text("Shown on its page.", 5000)
    format = _one_of(Format)
    rules = _one_of(RULE_SETS, default="standard")
    options = serializers.DictField(default=dict, help_text="Changes to the rules.")
    decision_ms = _number(1, 3_600_000, Clock.decision_ms, "CPU time for each decision.")
    reserve_ms = _number(0, 3_600_000, Clock.reserve_ms, "CPU time in reserve for each table.")
    startup_ms = _number(1, 3_600_000, Clock.startup_ms, "CPU time to start.")
    pairs = _number(1, MOST_PAIRS, USUAL_PAIRS, "Pairs of games in a match.")
    extra_pairs = _number(
        0, 100, EXTRA_PAIRS, "The most further pairs of a level knockout fixture."
    )
    rounds = _number(1, 50, None, "For swiss. By default enough to leave one bot unbeaten.")
    house_pairs = _number(0, MOST_PAIRS, None, "Against each house bot. For a club, `pairs`.")
    deadline = _text("Like 2030-05-31 17:00. Without one, a chosen field starts at once.")
    time_zone = _text("Like Europe/Paris. Needed unless the deadline has an offset.")
    entrants = serializers.ListField(
        child=serializers.CharField(max_length=100),
        default=list,
        max_length=1024,
        help_text="OWNER/NAME or OWNER/NAME@VERSION, in the order of their seeds.",
    )
    top = _number(2, 1024, None, "In place of `entrants`: this many from the top of `ladder`.")
    ladder = _text("Its ratings give the seeds. By default the club's, or the first.")
    club = _text("For this club's members only. A new name founds a club.")
    max_entries = _number(1, 1000, None, "Bots for each person.")


def create_tournament(
    organiser: User, given: object, *, dry_run: bool
) -> tuple[Tournament, list[Estimate]]:
    """A dry run checks everything and estimates, and then keeps nothing."""
    plan = _read(given)
    with transaction.atomic():
        try:
            tournament = _create(organiser, plan)
        except (InvalidRulesError, MissingError) as error:
            raise RefusedError(str(error)) from None
        expected = estimates(tournament, choose_field(tournament))
        transaction.set_rollback(dry_run)
    return tournament, expected


def _read(given: object) -> dict[str, Any]:
    keys = list(TournamentPlan().fields)
    for key in given if isinstance(given, Mapping) else ():
        if key not in keys:
            guess = "".join(f" Did you mean {close}?" for close in get_close_matches(key, keys, 1))
            raise RefusedError(
                f"There is no key {key[:40]!r}.{guess} The keys are: {', '.join(keys)}."
            )
    try:
        return valid(TournamentPlan, given)
    except serializers.ValidationError as error:
        raise RefusedError(sentences(error.detail)) from None


def _create(organiser: User, plan: dict[str, Any]) -> Tournament:
    labels = plan.pop("entrants")
    if labels and plan["top"]:
        raise RefusedError("Give a list of entrants or the top of a ladder, but not both.")
    if plan["rounds"] and plan["format"] != Format.SWISS:
        raise RefusedError("Only a swiss tournament has a choice of rounds.")
    if len(labels) == 1:
        raise RefusedError("A tournament needs at least 2 entrants.")
    admission = Admission.LIST if labels else Admission.TOP if plan["top"] else Admission.OPEN
    deadline, plan["time_zone"] = read_deadline(plan["deadline"], plan["time_zone"])
    if admission == Admission.OPEN and (deadline is None or deadline <= timezone.now()):
        raise RefusedError(
            "Open entry needs a deadline in the future. Or else give `entrants`, or `top`."
        )
    plan["deadline"] = deadline or timezone.now()
    plan["club"] = club_named(plan["club"])
    plan["ladder"] = _seeding_ladder(organiser, plan)
    if plan["top"] and plan["ladder"] is None:
        raise RefusedError("There is no public ladder to take the top of. Give `ladder`.")
    plan["slug"] = plan["slug"] or slugify(plan["name"])[:40] or "tournament"
    if plan["house_pairs"] is None:
        plan["house_pairs"] = plan["pairs"] if plan["club"] else 0
    rules = Rules.named(plan.pop("rules")).with_options(plan.pop("options"))
    tournament = Tournament(admission=admission, rule_options=rules.as_dict(), **plan)
    check(tournament)
    tournament.save()
    for label in labels:
        bot, version = own_choice(label, organiser)
        if tournament.entrants.filter(bot=bot).exists():
            raise RefusedError(f"{bot} is listed twice. A bot has one place.")
        add_entrant(tournament, bot, version)
    return tournament


def _seeding_ladder(organiser: User, plan: dict[str, Any]) -> Ladder | None:
    if not plan["ladder"]:
        own = Ladder.objects.filter(club=plan["club"]).order_by("pk").first()
        return own or Ladder.objects.filter(club=None).order_by("pk").first()
    ladder = find_contest(Ladder, plan["ladder"], organiser)
    if ladder.club not in (None, plan["club"]):
        raise RefusedError(
            f"The ladder {ladder} is for members of {ladder.club}, and this tournament would show "
            f"its order to others. Set club to {ladder.club}."
        )
    return ladder
