"""The queue, the workers, the people and the privacy notice."""

from typing import Final

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ...actions.erasure import set_privacy_notice
from ...models.jobs import UNFINISHED, JobStatus
from ...models.ladders import Ladder
from ...queries.accounts import people_named, undelivered_mail
from ...queries.clubs import clubs_with_sizes
from ...queries.matches import listed_matches
from ...queries.personal_data import privacy_notice
from ...queries.visibility import contests_for, submissions_for
from ...queries.workers import Fleet, recent_workers
from ..forms import form_page, page_of, posted

_SHOWN: Final = 25


def overview(request: HttpRequest) -> HttpResponse:
    matches = listed_matches(request.user)
    waiting = matches.filter(status__in=UNFINISHED)
    context = {
        "fleet": Fleet.now(),
        "workers": recent_workers(),
        "waiting": waiting.count(),
        "queue": waiting.order_by("-status", "-priority", "pk")[:_SHOWN],
        "uploads": submissions_for(request.user).filter(status__in=UNFINISHED).reverse()[:_SHOWN],
        "failed": matches.filter(status=JobStatus.FAILED)[:5],
        "ladders": contests_for(Ladder, request.user).select_related("club"),
        "undelivered": undelivered_mail()[:_SHOWN],
        "clubs": clubs_with_sizes(),
    }
    return render(request, "staff/overview.html", context)


def people(request: HttpRequest) -> HttpResponse:
    search = request.GET.get("search", "").replace("\0", "").strip()
    page = page_of(request, people_named(search), 50)
    return render(request, "staff/people.html", {"page": page, "search": search})


class NoticeForm(forms.Form):
    text = forms.CharField(
        required=False,
        max_length=50_000,
        help_text="In Markdown. Say who runs this arena, and how long backups are kept.",
        widget=forms.Textarea({"rows": 16}),
    )


def edit_privacy(request: HttpRequest) -> HttpResponse:
    form = NoticeForm(posted(request), initial={"text": privacy_notice()})
    if form.is_valid():
        set_privacy_notice(form.cleaned_data["text"])
        return redirect("privacy")
    return form_page(request, "staff/privacy.html", form)
