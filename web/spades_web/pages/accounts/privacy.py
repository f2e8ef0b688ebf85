"""The privacy notice, and renaming or erasing one's own account, group or bot."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST
from markdown_it import MarkdownIt

from ...actions.erasure import delete_bot, erase_person
from ...actions.names import rename
from ...queries.access import signed_in
from ...queries.groups import find_group
from ...queries.personal_data import privacy_notice
from ...queries.visibility import find_bot
from ...refusals import RefusedError
from ..forms import button, form_page, posted, refusals_on


class EraseForm(forms.Form):
    confirmation = forms.CharField(label="To confirm, type the account's name", max_length=40)


def privacy_page(request: HttpRequest) -> HttpResponse:
    notice = MarkdownIt("commonmark", {"html": False}).render(privacy_notice())
    return render(request, "accounts/privacy.html", {"notice": mark_safe(notice)})


@button
def rename_owner(request: HttpRequest, name: str = "") -> str:
    user = signed_in(request.user)
    owner = find_group(name, user).owner if name else user
    rename(owner, request.POST.get("new_name", "").strip())
    return f"The name is now {owner}, in every match and table too."


@login_required
def erase_page(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request.user), EraseForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            if form.cleaned_data["confirmation"].lower() != user.username.lower():
                raise RefusedError(f"This account is {user}. Nothing was erased.")
            erase_person(user)
            logout(request)
            messages.success(request, "Your account is erased.")
            return redirect("home")
    return form_page(request, "accounts/erase.html", form)


@require_POST
def delete_whole_bot(request: HttpRequest, owner: str, name: str) -> HttpResponse:
    delete_bot(bot := find_bot(owner, name, request.user), signed_in(request.user))
    messages.success(request, f"{bot} is deleted.")
    return redirect("account")


@button
def delete_version(request: HttpRequest, owner: str, name: str, number: int) -> str:
    delete_bot(bot := find_bot(owner, name, request.user), signed_in(request.user), number)
    return f"Version {number} of {bot} is deleted."
