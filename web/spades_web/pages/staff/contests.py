"""Making and changing a contest, closing a season, its copies and its extensions."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from spades_arena.stats.agreement import ALIKE

from ...actions.extensions import end_extension, extend
from ...actions.ladders import change_ladder
from ...actions.seasons import close_season
from ...actions.time_zones import time_zones
from ...actions.tournaments import create_tournament, edit_tournament
from ...models.ladders import Ladder
from ...models.tournaments import Tournament
from ...queries.access import signed_in
from ...queries.accounts import find_owner
from ...queries.clubs import club_names, roster_of
from ...queries.contest_notices import in_full, summary
from ...queries.similarity import Similarity
from ...queries.visibility import extensions_for, find_contest
from ..forms import button, form_page, page_of, posted, refusals_on
from .forms import LadderForm, TournamentForm, deadline_field, time_zone_field


def _page(request: HttpRequest, template: str, form: forms.Form, **context: Any) -> HttpResponse:
    lists = {"clubs": club_names(), "time-zones": time_zones()}
    return form_page(request, f"staff/{template}.html", form, lists=lists, **context)


def ladder_form(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """A change that may be a slip is saved only once its warnings have been seen."""
    stored = find_contest(Ladder, slug, request.user) if slug else None
    form, warnings = LadderForm(stored, posted(request)), list[str]()
    if form.is_valid():
        with refusals_on(form):
            changes, warnings = form.changes(), form.warnings()
            if not warnings or request.POST.get("confirm") == form.digest:
                ladder, warnings = stored or Ladder(), []
                change_ladder(ladder, changes, once=form.cleaned_data["once"])
                messages.success(request, f"The ladder {ladder} is saved. {summary(ladder)}")
                return redirect(ladder)
    return _page(request, "ladder", form, slug=slug, warnings=warnings)


def tournament_form(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """A plan is only estimated, until the organiser has seen the estimate of that very plan."""
    stored = find_contest(Tournament, slug, request.user) if slug else None
    form, organiser = TournamentForm(stored, posted(request)), signed_in(request.user)
    checked = {}
    if form.is_valid():
        dry_run = request.POST.get("confirm") != form.digest
        with refusals_on(form):
            plan, warnings = form.plan(), form.warnings()
            if stored:
                made, expected = edit_tournament(organiser, stored, plan, dry_run=dry_run)
            else:
                once = form.cleaned_data["once"]
                made, expected = create_tournament(organiser, plan, dry_run=dry_run, once=once)
            # A plan that was carried out already has no estimate.
            if not (dry_run and expected):
                messages.success(request, f"The tournament {made} is saved. {summary(made)}")
                return redirect(made)
            checked = {"estimates": expected, "warnings": warnings, "summary": summary(made)}
    return _page(request, "tournament", form, slug=slug, **checked)


class SeasonForm(forms.Form):
    season = forms.IntegerField(widget=forms.HiddenInput)
    deadline = deadline_field("The next season's. Leave it blank for none.")
    time_zone = time_zone_field()


def season_form(request: HttpRequest, slug: str) -> HttpResponse:
    ladder = find_contest(Ladder, slug, request.user)
    zone = ladder.time_zone if ladder.deadline else ""
    form = SeasonForm(posted(request), initial={"season": ladder.season, "time_zone": zone})
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            if given["season"] == ladder.season:
                close_season(ladder, given["season"], given["deadline"], given["time_zone"])
                messages.success(request, f"Season {given['season']} of {ladder} is closed.")
            else:
                messages.warning(request, f"Season {given['season']} was closed already.")
            messages.info(request, f"Season {ladder.season} is open. {summary(ladder)}")
            return redirect(ladder)
    return _page(request, "season", form, ladder=ladder)


def similar_page(request: HttpRequest, model: Any, slug: str) -> HttpResponse:
    contest = find_contest(model, slug, request.user)
    found = Similarity(contest)
    pairs = [pair for pair in found.pairs() if not pair.are_starters]
    context = {"contest": contest, "found": found, "page": page_of(request, pairs, 50)}
    return render(request, "staff/similar.html", context | {"alike": ALIKE})


class ExtensionForm(forms.Form):
    member = forms.CharField(
        label="Who", max_length=40, help_text="An account's name, or a group's."
    )
    deadline = deadline_field("It replaces any extension that they have.", required=True)
    time_zone = time_zone_field()


def extensions_page(request: HttpRequest, model: Any, slug: str) -> HttpResponse:
    contest = find_contest(model, slug, request.user)
    form = ExtensionForm(posted(request), initial={"time_zone": contest.time_zone})
    if contest.club:
        real = {each.user_id: f" ({each.name})" for each in roster_of(contest.club)}
        members = contest.club.members.order_by("username")
        choices = [(each.username, f"{each}{real.get(each.pk, '')}") for each in members]
        form.fields["member"].widget = forms.Select(choices=[("", "Choose one"), *choices])
        form.fields["member"].help_text = ""
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            made = extend(
                contest, find_owner(given["member"]), given["deadline"], given["time_zone"]
            )
            until = in_full(made.deadline, contest.time_zone)
            messages.success(request, f"{made.user} may upload until {until}.")
            return redirect(request.path)
    extensions = extensions_for(contest, request.user)
    return _page(
        *(request, "extensions", form),
        contest=contest,
        summary=summary(contest),
        end=f"end-{model._meta.verbose_name}-extension",
        extensions=[(each.user, in_full(each.deadline, contest.time_zone)) for each in extensions],
    )


@button
def end_extension_button(request: HttpRequest, model: Any, slug: str, name: str) -> str:
    end_extension(find_contest(model, slug, request.user), member := find_owner(name))
    return f"{member} has everyone's deadline again."
