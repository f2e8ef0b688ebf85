"""The forms that make and change a ladder and a tournament."""

import hashlib
import json
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms

from spades_arena.playing.referee.settings import Clock
from spades_arena.stats.pairings.fixtures import Format, Partners
from spades_arena.stats.pairings.schedule import EXTRA_PAIRS
from spades_arena.text.rule_flags import describe_rules, rules_from_flags
from spades_engine import RULE_SETS, Rules

from ...actions.deadlines import read_deadline
from ...actions.plans import PLAN_KEYS, TournamentPlan, plan_of
from ...models.contests import Contest, JudgeUse
from ...models.tournaments import USUAL_PAIRS, Tournament
from ...queries.contest_notices import club_warnings, deadline_warnings
from ...refusals import label_of
from ..forms import OnceForm

_CLOCK = ("decision_ms", "reserve_ms", "startup_ms")


def _choices(values: Any) -> list[tuple[str, str]]:
    return [(str(value), str(value)) for value in values]


def _help(key: str) -> str:
    return str(TournamentPlan().fields[key].help_text).replace("`", "")


def _number(key: str, initial: int | None = None) -> forms.IntegerField:
    limits: Any = TournamentPlan().fields[key]
    return forms.IntegerField(
        label=label_of(key),
        initial=initial,
        required=initial is not None,
        min_value=limits.min_value,
        max_value=limits.max_value,
        help_text=_help(key),
    )


def _lines(help_text: str, most: int | None = None) -> forms.CharField:
    widget = forms.Textarea({"rows": 3})
    return forms.CharField(required=False, max_length=most, help_text=help_text, widget=widget)


def deadline_field(help_text: str, *, required: bool = False) -> forms.CharField:
    widget = forms.TextInput({"placeholder": "2030-05-31 17:00"})
    return forms.CharField(required=required, max_length=80, help_text=help_text, widget=widget)


def time_zone_field() -> forms.CharField:
    """The page's script fills a blank one with the browser's."""
    widget = forms.TextInput({"list": "time-zones", "data-browser-zone": True})
    help_text = "A place, such as Europe/Paris."
    return forms.CharField(required=False, max_length=80, help_text=help_text, widget=widget)


def _as_typed(contest: Contest) -> str:
    """Its deadline, so that it reads back as the same moment."""
    if contest.deadline is None:
        return ""
    local = contest.deadline.astimezone(ZoneInfo(contest.time_zone))
    is_plain = not (local.second or local.microsecond)
    is_plain &= local.replace(fold=0).utcoffset() == local.replace(fold=1).utcoffset()
    return f"{local:%Y-%m-%d %H:%M}" if is_plain else local.isoformat(" ")


def _text(value: object) -> str:
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


class ContestForm(OnceForm):
    shown = forms.JSONField(widget=forms.HiddenInput, required=False)
    """The stored values that the form was drawn from."""
    name = forms.CharField(max_length=80)
    slug = forms.SlugField(label="Short name", max_length=40, help_text="Its name in addresses.")
    description = _lines("Shown on its page.", 5000)
    rules = forms.ChoiceField(choices=_choices(RULE_SETS))
    options = _lines("Changes to the rules, such as target=300, one on each line.")
    decision_ms = _number("decision_ms", Clock.decision_ms)
    reserve_ms = _number("reserve_ms", Clock.reserve_ms)
    startup_ms = _number("startup_ms", Clock.startup_ms)
    club = forms.CharField(
        required=False,
        max_length=40,
        help_text="For this club's members only. Blank makes it public.",
        widget=forms.TextInput({"list": "clubs", "autocapitalize": "none"}),
    )
    max_entries = _number("max_entries")
    group_size = _number("group_size")
    judge = forms.ChoiceField(
        choices=[("", "the default"), *_choices(JudgeUse.values)],
        required=False,
        help_text="Whether bots may use spades_arena.judge. By default a club forbids it.",
    )
    deadline = deadline_field("An upload counts from when it begins to arrive.")
    time_zone = time_zone_field()

    def __init__(self, stored: Contest | None, data: Any, **more: object) -> None:
        self.stored, self.overtaken = stored, list[str]()
        now = {} if stored is None else self._values(stored, more)
        super().__init__(data and self._refreshed(data, now), initial=now | {"shown": now})
        self.fields["slug"].disabled = stored is not None

    def _values(self, stored: Contest, more: dict[str, object]) -> dict[str, str]:
        rules, *options = describe_rules(stored.rules).split(", ")
        values = {name: getattr(stored, name, None) for name in self.base_fields} | more
        values |= {"rules": rules, "options": "\n".join(options), "deadline": _as_typed(stored)}
        if stored.deadline is None:
            values["time_zone"] = ""
        return {
            name: _text(value) for name, value in values.items() if name not in ("once", "shown")
        }

    def _refreshed(self, data: Any, now: dict[str, str]) -> Any:
        """What has changed since the form was drawn takes the place of what the form still says."""
        try:
            shown = dict(json.loads(data["shown"]))
        except (KeyError, TypeError, ValueError, RecursionError):
            return data
        fresh = data.copy()
        fresh["shown"] = json.dumps(now)
        for name, value in now.items():
            sent = _text(data.get(name))
            if value not in (shown.get(name), sent) and name != "slug":
                fresh[name] = value
                yours = "" if sent == shown.get(name) else f", not your {sent[:80]!r}"
                self.overtaken.append(
                    f"{label_of(name)} is now {repr(value[:80]) if value else 'blank'}{yours}."
                )
        return fresh

    def clean(self) -> None:
        if self.overtaken:
            raise forms.ValidationError(
                f"It was changed while this form was open, so nothing was saved. "
                f"{' '.join(self.overtaken)} Check the form and send it again."
            )

    def chosen_rules(self) -> Rules:
        changes = self.cleaned_data["options"].replace(",", "\n").splitlines()
        return rules_from_flags(self.cleaned_data["rules"], filter(str.strip, changes), Rules())

    @property
    def digest(self) -> str:
        """Of all that was sent. A button that confirms something carries it, to say what."""
        given = sorted((key, repr(value)) for key, value in self.cleaned_data.items())
        return hashlib.sha256(ascii(given).encode()).hexdigest()

    def warnings(self) -> list[str]:
        deadline, zone = read_deadline(
            self.cleaned_data["deadline"], self.cleaned_data["time_zone"]
        )
        return [
            *club_warnings(self.stored, self.cleaned_data["club"]),
            *deadline_warnings(self.stored, deadline, zone),
        ]


class LadderForm(ContestForm):
    partners = forms.ChoiceField(
        choices=_choices(Partners),
        required=False,
        help_text="Chosen: a bot is its own partner. Drawn: four bots play every partnership.",
    )

    field_order = ["name", "slug", "description", "partners"]

    def changes(self) -> dict[str, Any]:
        given = self.cleaned_data
        copied = ("name", "slug", "description", "max_entries", "club", *_CLOCK)
        changes = {name: given[name] for name in copied}
        changes |= {name: given[name] for name in ("partners", "judge") if given[name]}
        changes["group_size"] = None if given["group_size"] == 1 else given["group_size"]
        changes["rule_options"] = self.chosen_rules().as_dict()
        changes["deadline"], changes["time_zone"] = read_deadline(
            given["deadline"], given["time_zone"]
        )
        return changes


class TournamentForm(ContestForm):
    slug = forms.SlugField(
        label="Short name", required=False, max_length=40, help_text=_help("slug")
    )
    format = forms.ChoiceField(choices=_choices(Format))
    pairs = _number("pairs", USUAL_PAIRS)
    extra_pairs = _number("extra_pairs", EXTRA_PAIRS)
    rounds = _number("rounds")
    house_pairs = _number("house_pairs")
    entrants = _lines("One bot on each line, in the order of seeds. Blank for open entry.")
    top = _number("top")
    ladder = forms.CharField(required=False, max_length=40, help_text=_help("ladder"))
    hidden = forms.TypedChoiceField(
        label="Results",
        choices=[("False", "shown as they come"), ("True", "hidden until you reveal them")],
        coerce=lambda chosen: chosen == "True",
        empty_value=cast(Any, False),
        required=False,
    )

    field_order = [
        *("name", "slug", "description", "format", "pairs", "extra_pairs", "rounds"),
        *("house_pairs", "entrants", "top", "ladder", "club", "max_entries"),
        *("group_size", "judge", "deadline", "time_zone"),
    ]

    def __init__(self, stored: Tournament | None, data: Any) -> None:
        entrants = plan_of(stored)["entrants"] if stored else []
        super().__init__(stored, data, entrants="\n".join(entrants))

    def plan(self) -> dict[str, Any]:
        given = {key: self.cleaned_data[key] for key in PLAN_KEYS}
        entrants = given["entrants"].replace(",", " ").split()
        return given | {"entrants": entrants, "options": self.chosen_rules().as_dict()}
