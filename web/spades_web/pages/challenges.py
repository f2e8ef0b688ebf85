"""Asking for an unrated match."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ..actions.challenges import MOST_PAIRS, USUAL_PAIRS, challenge
from ..models.entries import IS_LISTED
from ..models.ladders import Ladder
from ..queries.access import signed_in
from ..queries.matches import challenges_of, left_today
from ..queries.visibility import contests_for, entries_for
from .forms import form_page, posted, refusals_on


def _team(label: str, help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"list": "bots", "autocapitalize": "none"})
    return forms.CharField(label=label, max_length=200, help_text=help_text, widget=widget)


class ChallengeForm(forms.Form):
    a = _team("Your team", "One bot for both seats, or two, as in mine+house/textbook.")
    b = _team("Opponents")
    pairs = forms.IntegerField(min_value=1, max_value=MOST_PAIRS, initial=USUAL_PAIRS)
    ladder = forms.ChoiceField(label="Under the rules of")


@login_required
def challenge_page(request: HttpRequest) -> HttpResponse:
    author = signed_in(request.user)
    listed = entries_for(author).filter(IS_LISTED).select_related("bot__owner")
    own = listed.filter(bot__owner=author).last()
    initial = {"a": own.bot if own else "", "b": "house/textbook"} | request.GET.dict()
    form = ChallengeForm(posted(request), initial=initial)
    ladders = contests_for(Ladder, author).values_list("slug", "name")
    form.fields["ladder"].choices = list(ladders)  # type: ignore[attr-defined]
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
    )
