"""The account page, with its tokens and its email."""

from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from spades_arena.cli.client.credentials import login_code

from ...actions.accounts import (
    approve_token,
    issue_token,
    revoke_token,
)
from ...actions.emails import forget_email, propose_email
from ...actions.mail import limit_mail
from ...models.accounts import User
from ...models.entries import IS_LISTED
from ...queries.access import own_ids, signed_in
from ...queries.accounts import addresses_of, is_connected
from ...queries.groups import group_contests
from ...queries.standings import with_ratings
from ...queries.visibility import bots_for, entries_for, submissions_for
from ...refusals import MissingError, RefusedError
from ..forms import button
from .forms import ApprovalForm, EmailForm, TokenForm


def show_new_token(request: HttpRequest, user: User, name: str, once: str) -> None:
    """The secret rides to the next page in a cookie, so it is never stored."""
    messages.info(request, issue_token(user, name, once), extra_tags="token")


@never_cache
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    owners = own_ids(user)
    bots = bots_for(user).filter(owner__in=owners, is_erased=False)
    own = entries_for(user).filter(bot__owner__in=owners)
    listed = own.filter(IS_LISTED).select_related("ladder")
    context = {
        "entries": with_ratings(listed).order_by("ladder", "-rating__elo"),
        "paused": with_ratings(own.filter(IS_LISTED | ~Q(fault_pause=""))).order_by("pk"),
        "other_bots": bots.exclude(pk__in=listed.values("bot")).order_by("name"),
        "submissions": submissions_for(user).filter(version__bot__owner__in=owners)[:10],
        "groups": [(each, group_contests(each)) for each in user.own_groups.order_by("pk")],
        "addresses": addresses_of(user),
        "is_connected": is_connected(user),
        "tokens": user.tokens.order_by("-pk"),
        "form": TokenForm(),
    }
    return render(request, "accounts/account.html", context)


@button
def new_token(request: HttpRequest) -> str:
    form = TokenForm(request.POST)
    if not form.is_valid():
        raise RefusedError("Say what the token is for, in at most 60 characters.")
    show_new_token(request, signed_in(request.user), **form.cleaned_data)
    return ""


@button
def revoke(request: HttpRequest, id: int) -> str:
    with suppress(MissingError):  # Revoked already, as by the first of two clicks.
        revoke_token(signed_in(request.user), id)
    return "The token no longer works."


@login_required
def approve_page(request: HttpRequest) -> HttpResponse:
    form = ApprovalForm(request.GET)
    if not form.is_valid():
        raise RefusedError("This link is not whole. Run `arena login` again, and copy all of it.")
    key, hint = form.cleaned_data["key"], form.cleaned_data["hint"]
    if request.method == "POST":
        approve_token(signed_in(request.user), key, hint)
        messages.success(request, "The `arena` command is signed in. Go back to your terminal.")
        return redirect("account")
    return render(request, "accounts/approve.html", {"code": login_code(key)})


def ask_to_confirm(request: HttpRequest, user: User, email: str) -> None:
    if address := propose_email(user, email):
        address.send_confirmation(request)
        messages.info(request, f"To confirm {email}, open the link that is on its way to it.")


@button
def change_email(request: HttpRequest) -> str:
    user, form = signed_in(request.user), EmailForm(request.POST)
    if "undo" in request.POST:
        forget_email(user)
        return "Your account has no email now."
    if not (settings.SENDS_MAIL and form.is_valid()):
        raise RefusedError("That is not an email address that this arena can write to.")
    limit_mail(user.pk, email := form.cleaned_data["email"])
    ask_to_confirm(request, user, email)
    return ""
