"""Asking for an unrated match."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ..actions.challenges import MOST_PAIRS, USUAL_PAIRS, challenge
from ..models.entries import IS_LISTED, Entry
from ..models.ladders import Ladder
from ..queries.access import signed_in
from ..queries.destinations import challengers
from ..queries.matches import challenges_of, left_today
from ..queries.visibility import contests_for, entries_for
from .forms import OnceForm, form_page, posted, refusals_on


def _team(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"list": "bots", "autocapitalize": "none"})
    return forms.CharField(label=label, max_length=200, help_text=help_text, widget=widget)


class ChallengeForm(OnceForm):
    a = _team("Your team", "One bot for both seats, or two, as in mine+house/textbook.")
    b = _team("Opponents")
    pairs = forms.IntegerField(min_value=1, max_value=MOST_PAIRS, initial=USUAL_PAIRS)
    ladder = forms.ChoiceField(label="Under the rules of")


def _usual(own: list[Entry], asked: dict[str, str]) -> dict[str, object]:
    """What the address asks for, filled out so that the form can be sent as it stands."""
    fitting = [each for each in own if asked.get("ladder") in (None, each.ladder.slug)] or own
    usual: dict[str, object] = {"b": "house/textbook"}
    if fitting:
        usual |= {"a": fitting[0].bot, "ladder": fitting[0].ladder.slug}
    return usual | {key: asked[key] for key in ("a", "b", "ladder", "pairs") if key in asked}


@login_required
def challenge_page(request: HttpRequest) -> HttpResponse:
    author = signed_in(request.user)
    own, ladders = list(challengers(author)), list(contests_for(Ladder, author))
    form = ChallengeForm(posted(request), initial=_usual(own, request.GET.dict()))
    if not (author.is_staff or form.is_bound):  # A ladder lends its rules only to its own bots.
        ladders = [ladder for ladder in ladders if any(each.ladder == ladder for each in own)]
    form.fields["ladder"].choices = [(each.slug, each.name) for each in ladders]  # type: ignore[attr-defined]
    listed = entries_for(author).filter(IS_LISTED, ladder__in=ladders).select_related("bot__owner")
    if form.is_valid():
        with refusals_on(form):
            return redirect(challenge(author, **form.cleaned_data))
    return form_page(
        request,
        "challenges/challenge.html",
        form,
        bots=dict.fromkeys(str(entry.bot) for entry in listed.order_by("-rating__elo")[:300]),
        matches=challenges_of(author)[:20],
        left=left_today(author),
        has_ladder=bool(ladders),
    )
