"""A ladder's goals, everyone's marks, and the gradebook."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ...actions.goals import set_goals
from ...actions.gradebooks import fill_gradebook
from ...inputs import number_in
from ...models.ladders import Ladder
from ...queries.exports import people_in
from ...queries.marking import Marking
from ...queries.visibility import find_contest
from ..forms import form_page, posted, refusals_on
from .clubs import RosterForm

_EXAMPLE = "beat house/novice in 60% of games: 40 marks\ntop 3: 10 marks"


class GoalsForm(forms.Form):
    goals = forms.CharField(
        required=False,
        max_length=5000,
        label="Goals, one on each line",
        help_text="Put the easiest first. The mark is the sum of those that are met.",
        widget=forms.Textarea({"rows": 4, "placeholder": _EXAMPLE}),
    )


class GradebookForm(RosterForm):
    file = forms.FileField(label="Drop the gradebook (CSV or .xlsx)", required=False)
    column = forms.CharField(label="The assignment's name there", max_length=300)


def marks_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = find_contest(Ladder, slug, request.user)
    marking, season = Marking(ladder), number_in(request.GET.get("season")) or ladder.season
    form = GoalsForm(posted(request), initial={"goals": "\n".join(map(str, marking.goals))})
    if form.is_valid() and "goals" in request.POST:
        with refusals_on(form):
            goals = set_goals(ladder, form.cleaned_data["goals"].splitlines())
            total = sum(goal.marks for goal in goals)
            messages.success(request, f"The goals are saved, and add up to {total} marks.")
            return redirect(request.path)
    people = [each for each in people_in(ladder, season) if "mark" in each]
    return form_page(
        *(request, "staff/marks.html", form),
        ladder=ladder,
        season=season,
        is_finished=season != ladder.season or marking.is_finished,
        people=sorted(people, key=lambda each: (not each["check"], each.get("group", ""))),
        decided=sum(each["mark"] is not None for each in people),
        doubtful=sum(bool(each["check"]) for each in people),
    )


def gradebook_page(request: HttpRequest, slug: str) -> HttpResponse:
    ladder, season = find_contest(Ladder, slug, request.user), number_in(request.GET.get("season"))
    form = GradebookForm(posted(request), request.FILES or None, initial={"column": ladder.name})
    done = None
    if form.is_valid():
        with refusals_on(form):
            text = form.text()
            form.data = form.data.dict() | {"previewed": text}  # type: ignore[attr-defined]
            done = fill_gradebook(text, form.cleaned_data["column"], people_in(ladder, season))
            if "download" in request.POST:
                response = HttpResponse(done.csv, content_type="text/csv; charset=utf-8")
                response["Content-Disposition"] = f'attachment; filename="{ladder}-gradebook.csv"'
                return response
    return form_page(request, "staff/gradebook.html", form, ladder=ladder, done=done)
