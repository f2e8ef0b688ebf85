"""A tournament as its organiser describes it, on the form, to the API or in a TOML file."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, Final

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from spades_arena.playing.referee.settings import Clock
from spades_arena.stats.pairings.fixtures import Format
from spades_arena.stats.pairings.schedule import EXTRA_PAIRS
from spades_engine import RULE_SETS

from ..inputs import sentences, valid
from ..models.contests import LARGEST_GROUP, JudgeUse
from ..models.tournaments import MOST_PAIRS, USUAL_PAIRS, Admission, Tournament
from ..refusals import RefusedError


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
    house_pairs = _number(
        0, MOST_PAIRS, None, "Against each house bot. For a club, as many as in a match."
    )
    deadline = _text("Like 2030-05-31 17:00. Without one, a chosen field starts at once.")
    time_zone = _text("Like Europe/Paris. Needed unless the deadline has an offset.")
    entrants = serializers.ListField(
        child=serializers.CharField(max_length=100),
        default=list,
        max_length=1024,
        help_text="OWNER/NAME or OWNER/NAME@VERSION, in the order of their seeds.",
    )
    top = _number(
        2, 1024, None, "In place of a list of entrants: this many from the top of the ladder."
    )
    ladder = _text("Its ratings give the seeds. By default the club's, or the first.")
    club = _text("For this club's members only. A new name founds a club.")
    max_entries = _number(1, 1000, None, "Bots for each person or group.")
    group_size = _number(1, LARGEST_GROUP, None, "The largest group. 1 means no groups.")
    hidden = serializers.BooleanField(
        default=False, help_text="Keep its results from all but staff, until you reveal them."
    )
    judge = _one_of(
        JudgeUse.values,
        default="",
        allow_blank=True,
        help_text="Whether bots may use the judge. By default as on the ladder.",
    )


PLAN_KEYS: Final = tuple(map(str, TournamentPlan().fields))


def read_plan(given: object) -> dict[str, Any]:
    keys = PLAN_KEYS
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


def plan_of(tournament: Tournament) -> dict[str, Any]:
    """The plan that would make it as it now stands. A withdrawn bot stays on its list."""
    plan = {key: getattr(tournament, key, None) for key in PLAN_KEYS}
    listed = tournament.entrants.order_by("pk")
    return plan | {
        "rules": "standard",
        "options": tournament.rule_options,
        "deadline": tournament.deadline.isoformat() if tournament.deadline else "",
        "entrants": list(map(str, listed)) if tournament.admission == Admission.LIST else [],
        "ladder": str(tournament.ladder or ""),
        "club": str(tournament.club or ""),
    }
