"""The forms that make a ladder and a tournament."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms

from spades_arena.pairings.fixtures import Format
from spades_arena.pairings.schedule import EXTRA_PAIRS
from spades_arena.referee.settings import Clock
from spades_arena.text.rule_flags import describe_rules, rules_from_flags
from spades_engine import RULE_SETS, Rules

from ...actions.deadlines import read_deadline, time_zones
from ...actions.tournaments import TournamentPlan
from ...models.ladders import Ladder
from ...models.tournaments import USUAL_PAIRS

_CLOCK = ("decision_ms", "reserve_ms", "startup_ms")


def _choices(values: Any) -> list[tuple[str, str]]:
    return [(str(value), str(value)) for value in values]


def _help(key: str) -> str:
    return str(TournamentPlan().fields[key].help_text).replace("`", "")


def _number(key: str, label: str, initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, required=initial is not None, help_text=_help(key)
    )


def _lines(help_text: str) -> forms.CharField:
    return forms.CharField(required=False, help_text=help_text, widget=forms.Textarea({"rows": 3}))


class ContestForm(forms.Form):
    name = forms.CharField(max_length=80)
    slug = forms.SlugField(label="Short name", max_length=40, help_text="Its name in addresses.")
    description = _lines("Shown on its page.")
    rules = forms.ChoiceField(choices=_choices(RULE_SETS))
    options = _lines("Changes to the rules, such as target=300, one on each line.")
    decision_ms = _number("decision_ms", "Decision (ms)", Clock.decision_ms)
    reserve_ms = _number("reserve_ms", "Reserve (ms)", Clock.reserve_ms)
    startup_ms = _number("startup_ms", "Start-up (ms)", Clock.startup_ms)
    club = forms.CharField(required=False, max_length=40, help_text=_help("club"))
    max_entries = _number("max_entries", "Entry limit")
    deadline = forms.CharField(
        required=False,
        help_text="Uploads count by when they arrive.",
        widget=forms.TextInput({"type": "datetime-local"}),
    )
    time_zone = forms.ChoiceField(choices=lambda: _choices(time_zones()), initial="UTC")

    def chosen_rules(self) -> Rules:
        changes = self.cleaned_data["options"].replace(",", "\n").splitlines()
        return rules_from_flags(self.cleaned_data["rules"], filter(str.strip, changes), Rules())


class LadderForm(ContestForm):
    _COPIED = ("name", "slug", "description", "max_entries", *_CLOCK)

    def __init__(self, ladder: Ladder, data: Any) -> None:
        rules, *options = describe_rules(ladder.rules).split(", ")
        initial = {name: getattr(ladder, name) for name in (*self._COPIED, "club", "time_zone")}
        initial |= {"rules": rules, "options": "\n".join(options)}
        if ladder.deadline:
            local = ladder.deadline.astimezone(ZoneInfo(ladder.time_zone))
            initial["deadline"] = f"{local:%Y-%m-%dT%H:%M}"
        super().__init__(data, initial=initial)
        self.fields["slug"].disabled = ladder.pk is not None

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data
        changes = {name: given[name] for name in (*self._COPIED, "club")}
        changes["rule_options"] = self.chosen_rules().as_dict()
        changes["deadline"], changes["time_zone"] = read_deadline(
            given["deadline"], given["time_zone"]
        )
        return changes


class TournamentForm(ContestForm):
    slug = forms.SlugField(label="Short name", required=False, help_text=_help("slug"))
    format = forms.ChoiceField(choices=_choices(Format))
    pairs = _number("pairs", "Pairs", USUAL_PAIRS)
    extra_pairs = _number("extra_pairs", "Extra pairs", EXTRA_PAIRS)
    rounds = _number("rounds", "Rounds")
    house_pairs = _number("house_pairs", "Pairs against the house")
    entrants = _lines("One bot on each line, in the order of seeds. Blank for open entry.")
    top = _number("top", "Top of the ladder")
    ladder = forms.CharField(required=False, max_length=40, help_text=_help("ladder"))

    field_order = [
        *("name", "slug", "description", "format", "pairs", "extra_pairs", "rounds"),
        *("house_pairs", "entrants", "top", "ladder", "club", "max_entries"),
        *("deadline", "time_zone"),
    ]

    def plan(self) -> dict[str, Any]:
        entrants = self.cleaned_data["entrants"].replace(",", " ").split()
        return self.cleaned_data | {"entrants": entrants, "options": self.chosen_rules().as_dict()}
