"""A club's page: its invitation, its members and its roster."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ...actions.class_lists import PARTS
from ...actions.clubs import remove_member, renew_invitation
from ...actions.erasure import erase_student
from ...actions.groups import set_pseudonyms
from ...actions.mail import mail_invitations
from ...actions.roster_files import MOST_BYTES, roster_text
from ...actions.rosters import class_list_for, import_roster, strike_off
from ...queries.accounts import find_user
from ...queries.clubs import find_club, roster_of
from ...queries.groups import group_contests, pseudonyms_in
from ...refusals import RefusedError
from ..forms import button, form_page, posted, refusals_on


class RosterForm(forms.Form):
    """The preview hands the file's text back, so that what is imported is what was seen."""

    file = forms.FileField(label="Drop a class list (CSV or .xlsx)", required=False)
    previewed = forms.CharField(widget=forms.HiddenInput, required=False, strip=False)

    def text(self) -> str:
        file, text = self.cleaned_data["file"], str(self.cleaned_data["previewed"])
        if not (file or text):
            raise RefusedError("Choose a file first.")
        return roster_text(file.read(MOST_BYTES + 1), file.name) if file else text


def _choices(parts: list[str]) -> list[str]:
    """From the part that is chosen for each column, if the teacher has been shown them."""
    if twice := [part for part in PARTS if parts.count(part) > 1]:
        raise RefusedError(f"Only one column can be {PARTS[twice[0]]}.")
    return [f"{part}={parts.index(part) + 1 if part in parts else ''}" for part in PARTS if parts]


def club_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = find_club(slug)
    form = RosterForm(posted(request), request.FILES or None)
    preview: dict[str, Any] = {}
    if form.is_valid():
        with refusals_on(form):
            file, text = form.cleaned_data["file"], form.text()
            preview = {"text": text, "read": class_list_for(club, text), "parts": PARTS}
            choices = _choices(request.POST.getlist("part"))
            preview["read"] = read = class_list_for(club, text, choices)
            preview["seen"] = seen = ",".join(part for _, part in read.columns)
            is_confirmed = not file and request.POST.get("seen", seen) == seen
            done = import_roster(club, read.students(), dry_run=not is_confirmed)
            if is_confirmed:
                messages.success(request, f"The roster is imported: {done}")
                return redirect(request.path)
            preview["preview"] = done
    students = list(roster_of(club))
    others = club.members.exclude(pk__in=[each.user_id for each in students if each.user_id])
    return form_page(
        *(request, "staff/club.html", form),
        club=club,
        students=students,
        contests=group_contests(club),
        aliases=pseudonyms_in(club),
        members=others.order_by("username"),
        **preview,
    )


@button
def renew(request: HttpRequest, slug: str) -> str:
    renew_invitation(find_club(slug))
    return "The old link no longer works."


@button
def invite(request: HttpRequest, slug: str) -> str:
    done = mail_invitations(find_club(slug))
    if lacking := done["without_email"]:
        messages.warning(request, f"The roster has no email for {lacking} of them.")
    return f"Invitations are on their way to {done['mailed']} of the students who have not joined."


@button
def pseudonyms(request: HttpRequest, slug: str) -> str:
    set_pseudonyms(find_club(slug), wanted := "undo" not in request.POST)
    return f"Members now play under {'pseudonyms' if wanted else 'their own names'}."


@button
def remove(request: HttpRequest, slug: str, name: str) -> str:
    member = find_user(name)
    remove_member(find_club(slug), member)
    return f"{member} is no longer a member. Make a new link to keep them from joining again."


@button
def strike(request: HttpRequest, slug: str, id: int) -> str:
    strike_off(find_club(slug), id)
    return "The student is off the roster, and their link no longer works."


@button
def erase(request: HttpRequest, slug: str, id: int) -> str:
    erase_student(find_club(slug), id)
    return "The student is off the roster, and out of its closed seasons and tournaments."
