"""A contest's groups: forming one, joining it by its link, leaving it, and staff's moves."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ..actions.groups import form_group, join_group, leave_group, move
from ..models.names import MAX_NAME, NAME_RULE, is_slug
from ..queries.access import signed_in
from ..queries.accounts import find_user
from ..queries.exports import roster_rows
from ..queries.groups import find_group, group_contests, groups_in, invited_to
from ..queries.visibility import find_contest
from ..refusals import RefusedError
from .forms import button, form_page, posted, refusals_on


class GroupForm(forms.Form):
    name = forms.CharField(label="The group's name", max_length=MAX_NAME, help_text=NAME_RULE)


@login_required
def groups_page(request: HttpRequest, model: Any, slug: str) -> HttpResponse:
    contest, user = find_contest(model, slug, request.user), signed_in(request.user)
    form = GroupForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            group = form_group(contest, user, form.cleaned_data["name"])
            messages.success(request, f"The group {group} is made. Send its link to the others.")
            return redirect(request.path)
    groups = list(groups_in(contest, user))
    people = roster_rows(contest) if user.is_staff else []
    return form_page(
        *(request, "groups/groups.html", form),
        contest=contest,
        kind=model._meta.verbose_name,
        own=next((each for each in groups if user in each.members.all()), None),
        groups=groups,
        people=sorted(people, key=lambda each: each.get("group", "").casefold()),
    )


@login_required
def join_page(request: HttpRequest, invitation: str) -> HttpResponse:
    group = invited_to(invitation, user := signed_in(request.user))
    if request.method != "POST":
        return render(request, "groups/join.html", {"group": group})
    messages.success(request, f"You are in the group {join_group(invitation, user)}.")
    return redirect(next(reversed(group_contests(group)), "account"))


@button
def leave(request: HttpRequest, name: str, member: str) -> str:
    group = find_group(name, by := signed_in(request.user))
    leave_group(group, person := find_user(member), by)
    return f"{person} is no longer in the group {group}."


@button
def move_member(request: HttpRequest, model: Any, slug: str) -> str:
    contest, name = find_contest(model, slug, request.user), request.POST.get("group", "").strip()
    person = find_user(request.POST.get("member", "").strip())
    if not is_slug(name):
        raise RefusedError(f"Name the group. {NAME_RULE}")
    return f"{person} is in the group {move(contest, person, name)}."
