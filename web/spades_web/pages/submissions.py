"""Uploading a bot, and following its validation."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from spades_arena.validation.steps import STEPS

from ..actions.submissions import submit
from ..models.accounts import User
from ..models.ladders import Ladder
from ..models.names import MAX_NAME
from ..models.submissions import Submission, SubmissionStatus
from ..models.tournaments import Tournament, TournamentStatus
from ..queries.access import signed_in
from ..queries.visibility import contests_for, find_submission
from ..queries.workers import Fleet, describe_progress
from .forms import form_page, posted, refusals_on


class UploadForm(forms.Form):
    archive = forms.FileField(label="Drop a zip, a tar.gz or a .py file", allow_empty_file=True)
    name = forms.CharField(
        required=False,
        max_length=MAX_NAME,
        help_text="A name that you have used makes this its next version.",
    )
    to = forms.ChoiceField(label="Where it plays", required=False)

    def __init__(self, author: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        events = contests_for(Tournament, author).filter(status=TournamentStatus.OPEN)
        self.fields["to"].choices = [  # type: ignore[attr-defined]
            *((f"ladder:{c.slug}", f"Ladder: {c.name}") for c in contests_for(Ladder, author)),
            *((f"tournament:{c.slug}", f"Tournament: {c.name}") for c in events),
        ]


@login_required
def submit_page(request: HttpRequest) -> HttpResponse:
    author = signed_in(request.user)
    files = request.FILES if request.method == "POST" else None
    form = UploadForm(author, posted(request), files, initial=request.GET.dict())
    if form.is_valid():
        given = form.cleaned_data
        kind, _, slug = (given["to"] or "ladder:").partition(":")
        with refusals_on(form):
            return redirect(submit(author, given["archive"], given["name"], **{kind: slug}))
    return form_page(request, "submissions/submit.html", form, fleet=Fleet.now())


@never_cache
@login_required
def submission_page(request: HttpRequest, id: int) -> HttpResponse:
    submission = find_submission(id, request.user)
    context = {
        "submission": submission,
        "progress": describe_progress(submission),
        "steps": _steps(submission),
    }
    return render(request, "submissions/submission.html", context)


def _steps(submission: Submission) -> list[tuple[str, str]]:
    """Each step's words, and whether it is passed, running, failed or waiting."""
    if submission.outcome == SubmissionStatus.ACCEPTED:
        return [(words, "passed") for words in STEPS.values()]
    step = submission.failed_step or submission.progress
    reached = list(STEPS).index(step) if step in STEPS else -1
    now = "running" if submission.outcome == SubmissionStatus.PENDING else "failed"
    return [
        (words, "passed" if n < reached else now if n == reached else "waiting")
        for n, words in enumerate(STEPS.values())
    ]
