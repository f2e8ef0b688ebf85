"""Uploading a bot, and following its validation."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from spades_arena.bots.archives.names import without_copy_mark
from spades_arena.playing.validation.steps import STEPS

from ..actions.submissions import submit
from ..inputs import arrived_at
from ..models.accounts import User
from ..models.ladders import Ladder
from ..models.names import MAX_NAME
from ..models.submissions import BUILD_STEP, Submission, SubmissionStatus
from ..models.tournaments import Tournament
from ..queries.access import signed_in
from ..queries.destinations import open_contests, refusal_for, usual_contest
from ..queries.visibility import find_submission
from ..queries.workers import Fleet, describe_progress
from .forms import OnceForm, form_page, posted, refusals_on


def _choice(contest: Ladder | Tournament) -> tuple[str, str]:
    kind = str(contest._meta.verbose_name)
    who = f"members of {contest.club}" if contest.club else "public"
    return f"{kind}:{contest.slug}", f"{kind.capitalize()}: {contest.name} ({who})"


class UploadForm(OnceForm):
    archive = forms.FileField(label="Drop a zip, a tar.gz or a .py file", allow_empty_file=True)
    name = forms.CharField(
        required=False,
        max_length=MAX_NAME,
        help_text=(
            "By default the name in bot.toml, or else the file's. "
            "A name that you have used makes this its next version."
        ),
    )
    # Not a ChoiceField: if a contest has closed since the page was drawn, the upload says when.
    to = forms.RegexField(
        r"\A(ladder|tournament):",
        label="Where it plays",
        widget=forms.Select,
        error_messages=dict.fromkeys(("required", "invalid"), "Choose where it plays."),
    )

    def __init__(self, author: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.offered = open_contests(author)
        usual, to = usual_contest(author, self.offered), self.fields["to"]
        to.widget.choices = list(map(_choice, self.offered))
        asked = self.initial.get("to")
        if usual and not asked:
            self.initial["to"] = _choice(usual)[0]
        elif asked not in dict(to.widget.choices):
            to.widget.choices.insert(0, ("", "Choose one"))
        self.fields["archive"].widget.attrs["data-most-mb"] = (
            settings.ARENA_ARCHIVE_LIMITS.packed_mb
        )


def _name_from(file_name: str) -> str:
    stem = without_copy_mark(file_name.partition(".")[0])
    return re.sub(r"[^\w-]+", "-", stem).strip("-_")


@login_required
def submit_page(request: HttpRequest) -> HttpResponse:
    author = signed_in(request.user)
    asked = {key: request.GET.get(key) for key in ("name", "to")}
    form = UploadForm(author, posted(request), request.FILES or None, initial=asked)
    if form.is_valid():
        given = form.cleaned_data
        kind, _, slug = given["to"].partition(":")
        where: dict[str, Any] = {kind: slug}
        with refusals_on(form):
            submission = submit(
                *(author, given["archive"], given["name"]),
                **where,
                arrived_at=arrived_at(request.META),
                once=given["once"],
                usual_name=_name_from(given["archive"].name),
            )
            return redirect(submission)
    return form_page(
        request, "submissions/submit.html", form, refusal=refusal_for(author, Fleet.now())
    )


@never_cache
@login_required
def submission_page(request: HttpRequest, id: int) -> HttpResponse:
    submission = find_submission(id, request.user)
    context = {
        "submission": submission,
        "progress": describe_progress(submission),
        "can_be_stuck": submission.last_failure or submission.version.needs_build,
        "steps": _steps(submission),
    }
    return render(request, "submissions/submission.html", context)


def _steps(submission: Submission) -> list[tuple[str, str]]:
    """Each step's words, and whether it is passed, running, failed or waiting."""
    steps = ({BUILD_STEP: "it builds"} if submission.version.language else {}) | STEPS
    if submission.outcome == SubmissionStatus.ACCEPTED:
        return [(words, "passed") for words in steps.values()]
    step = submission.failed_step or submission.progress
    if not step and submission.version.program:
        step = next(iter(STEPS))
    reached = list(steps).index(step) if step in steps else -1
    now = "running" if submission.outcome == SubmissionStatus.PENDING else "failed"
    return [
        (words, "passed" if n < reached else now if n == reached else "waiting")
        for n, words in enumerate(steps.values())
    ]
