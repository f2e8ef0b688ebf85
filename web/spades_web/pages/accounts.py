"""Signing up and in, passwords, the account page, and joining a club."""

import ipaddress
import re
from contextlib import suppress
from typing import Final

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from ..actions.accounts import check_password, issue_token, register, revoke_token, set_password
from ..actions.clubs import join
from ..models.accounts import User
from ..models.entries import IS_LISTED
from ..queries.access import own_ids, signed_in
from ..queries.accounts import check_first_admin_key
from ..queries.clubs import check_is_unused, check_sign_up_is_open, find_invitation
from ..queries.groups import group_contests
from ..queries.standings import with_ratings
from ..queries.visibility import bots_for, entries_for, submissions_for
from ..refusals import MissingError, RefusedError
from .account_forms import ChangePasswordForm, SetPasswordForm, SignInForm, SignUpForm, TokenForm
from .forms import button, form_page, local_path, posted, refusals_on

INVITED: Final = "invited"
"""The session's key for the invitation that it has opened."""


def client_address(request: HttpRequest) -> str:
    """Only the hops that the host's own proxies added are believed. A client can write the rest."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    hops = [*filter(None, map(str.strip, forwarded)), str(request.META.get("REMOTE_ADDR"))]
    address: str = hops[max(0, len(hops) - 1 - settings.ARENA_PROXIES)]
    with suppress(ValueError):
        six = ipaddress.IPv6Address(address)
        # One subscriber has a whole /64.
        return str(six.ipv4_mapped or ipaddress.IPv6Network((six, 64), strict=False))
    return address


def _onward(request: HttpRequest) -> HttpResponse:
    return redirect(local_path(request, request.GET.get("next", ""), reverse("account")))


def _show_new_token(request: HttpRequest, user: User, name: str, once: str) -> None:
    """The secret rides to the next page in a cookie, so it is never stored."""
    messages.info(request, issue_token(user, name, once), extra_tags="token")


def _new_account(request: HttpRequest, *, staff: bool, invitation: str = "") -> HttpResponse:
    form = SignUpForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            once = form.cleaned_data.pop("once")
            user = register(client_address(request), **form.cleaned_data, staff=staff)
            login(request, user)
            _show_new_token(request, user, "First token", once)
            return _joined(request, invitation) if invitation else _onward(request)
    club, student = find_invitation(invitation) if invitation else (None, None)
    context = {"first_admin": staff, "club": club, "student": student}
    return form_page(request, "accounts/sign_up.html", form, **context)


def _joined(request: HttpRequest, invitation: str) -> HttpResponse:
    club = join(invitation, signed_in(request.user))
    messages.success(request, f"You are a member of {club}.")
    return redirect(club.ladder_set.last() or club.tournament_set.last() or "home")


def sign_up(request: HttpRequest) -> HttpResponse:
    # The first of two clicks replaces the session, so the address is asked first.
    onward = re.fullmatch(r"/join/([\w-]+)/", request.GET.get("next", ""))
    name = request.POST.get("username", "")
    if onward:
        check_is_unused(find_invitation(onward[1])[1], name)
    else:
        check_sign_up_is_open(request.session.get(INVITED, ""))
    return _new_account(request, staff=False, invitation=onward[1] if onward else "")


def first_admin(request: HttpRequest, key: str) -> HttpResponse:
    check_first_admin_key(key, request.POST.get("username", ""))
    return _new_account(request, staff=True)


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            login(request, check_password(client_address(request), **form.cleaned_data))
            return _onward(request)
    return form_page(request, "accounts/sign_in.html", form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("home")


def forgotten_password(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/forgotten.html")


class SetPassword(PasswordResetConfirmView):
    template_name = "accounts/set_password.html"
    form_class = SetPasswordForm
    post_reset_login = True
    success_url = reverse_lazy("account")


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(signed_in(request.user), posted(request))
    if form.is_valid():
        revoke = form.cleaned_data["revoke_tokens"]
        set_password(form.user, form.cleaned_data["new_password1"], revoke_tokens=revoke)
        update_session_auth_hash(request, form.user)
        tokens = "revoked" if revoke else "still valid"
        messages.success(request, f"Your password is changed. Your tokens are {tokens}.")
        return redirect("account")
    return form_page(request, "accounts/set_password.html", form, validlink=True)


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
        "tokens": user.tokens.order_by("-pk"),
        "form": TokenForm(),
    }
    return render(request, "accounts/account.html", context)


@button
def new_token(request: HttpRequest) -> str:
    form = TokenForm(request.POST)
    if not form.is_valid():
        raise RefusedError("Say what the token is for, in at most 60 characters.")
    _show_new_token(request, signed_in(request.user), **form.cleaned_data)
    return ""


@button
def revoke(request: HttpRequest, id: int) -> str:
    with suppress(MissingError):  # Revoked already, as by the first of two clicks.
        revoke_token(signed_in(request.user), id)
    return "The token no longer works."


def join_page(request: HttpRequest, invitation: str) -> HttpResponse:
    """Opening the link joins nothing, since mail and chat programs open links by themselves."""
    club, student = find_invitation(invitation)
    if request.method == "POST":
        return _joined(request, invitation)
    request.session[INVITED] = invitation
    return render(request, "clubs/join.html", {"club": club, "student": student})
