"""Signing up and in, with a password or through the provider, and joining a club."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, Final
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from ...actions.accounts import check_password, make_first_admin, register
from ...actions.clubs import join
from ...actions.mail import limit_mail, queue_mail
from ...config.links import absolute
from ...models.clubs import Club
from ...queries.access import signed_in
from ...queries.accounts import check_first_admin_key, holder_of
from ...queries.clubs import check_is_unused, check_may_sign_up, find_invitation
from ...refusals import NO_PASSWORDS, ForbiddenError, MissingError, RefusedError
from ..errors import error_page
from ..forms import form_page, local_path, posted, refusals_on
from .adapters import welcome
from .forms import EmailForm, SignInForm, SignUpForm
from .views import ask_to_confirm, show_new_token
from .visitors import INVITED, client_address, has_invitation, invitation_in

_PROOF: Final = "sign-up"
_PROOF_SECONDS: Final = 3 * 24 * 3600

log = logging.getLogger(__name__)


def _onward(request: HttpRequest) -> HttpResponse:
    return redirect(local_path(request, request.GET.get("next", ""), reverse("account")))


def _posted_password(request: HttpRequest) -> Any:
    if request.method == "POST" and not settings.ARENA_PASSWORDS:
        raise ForbiddenError(NO_PASSWORDS)
    return posted(request)


def _new_account(
    request: HttpRequest, *, staff: bool = False, invitation: str = "", verified: str = ""
) -> HttpResponse:
    club, student = find_invitation(invitation) if invitation else (None, None)
    form = SignUpForm(_posted_password(request), initial={"email": student and student.email})
    if verified or not settings.SENDS_MAIL:
        del form.fields["email"]
    if form.is_valid():
        with refusals_on(form):
            once, email = form.cleaned_data.pop("once"), form.cleaned_data.pop("email", "")
            if email:
                limit_mail(client_address(request), email)
            user = register(client_address(request), **form.cleaned_data, staff=staff)
            login(request, user)
            show_new_token(request, user, "First token", once)
            welcome(request, user, verified)
            if email:
                ask_to_confirm(request, user, email)
            return _joined(request, invitation) if invitation else _onward(request)
    context = {"first_admin": staff, "club": club, "student": student}
    return form_page(request, "accounts/sign_up.html", form, **context)


def _joined(request: HttpRequest, invitation: str) -> HttpResponse:
    club = join(invitation, signed_in(request.user))
    messages.success(request, f"You are a member of {club}.")
    return _to_the_class(club)


def _to_the_class(club: Club) -> HttpResponse:
    return redirect(club.ladder_set.last() or club.tournament_set.last() or "home")


def sign_up(request: HttpRequest) -> HttpResponse:
    # The first of two clicks replaces the session, so the address is asked first.
    name = request.POST.get("username", "")
    if invitation := invitation_in(request.GET.get("next", "")):
        check_is_unused(find_invitation(invitation)[1], name)
        return _new_account(request, invitation=invitation)
    if "proof" in request.GET:
        return _new_account(request, verified=_proved_email(request.GET["proof"], name))
    if not has_invitation(request, ""):
        try:
            check_may_sign_up("")
        except ForbiddenError as refusal:
            return _prove_email(request, refusal)
    return _new_account(request)


def _prove_email(request: HttpRequest, refusal: ForbiddenError) -> HttpResponse:
    """No account is made until its address is known to be allowed."""
    by_mail = settings.SENDS_MAIL and settings.ARENA_PASSWORDS
    if not (by_mail or (settings.OIDC_PROVIDER and request.method != "POST")):
        raise refusal
    form = EmailForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            limit_mail(client_address(request), email := form.cleaned_data["email"])
            link = reverse("signup", query={"proof": signing.dumps(email, salt=_PROOF)})
            # The page answers alike for every address, so that it gives no roster away.
            with suppress(ForbiddenError):
                check_may_sign_up(email)
                body = f"Open this link within three days.\n\n{absolute(request, link)}\n"
                queue_mail(email, "Make your account", body)
            messages.success(request, f"If {email} may sign up, a link is on its way to it.")
            return redirect(request.get_full_path())
    return form_page(request, "accounts/prove_email.html", form, refusal=refusal, by_mail=by_mail)


def _proved_email(proof: str, name: str) -> str:
    try:
        email: str = signing.loads(proof, salt=_PROOF, max_age=_PROOF_SECONDS)
    except signing.BadSignature:
        raise MissingError("This link has expired, or is not whole. Sign up again.") from None
    if (holder := holder_of(email)) is None:
        check_may_sign_up(email)
    elif holder.username != name:
        raise RefusedError(f"{email} has the account {holder}. Sign in, or reset its password.")
    return email


def first_admin(request: HttpRequest, key: str) -> HttpResponse:
    if "as_me" in request.POST:
        check_first_admin_key(key)
        make_first_admin(signed_in(request.user))
        return redirect("staff")
    check_first_admin_key(key, request.POST.get("username", ""))
    return _new_account(request, staff=True)


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(_posted_password(request))
    if form.is_valid():
        with refusals_on(form):
            login(request, check_password(client_address(request), **form.cleaned_data))
            return _onward(request)
    return form_page(request, "accounts/sign_in.html", form)


def through_provider(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, provider_id: str) -> HttpResponse:
        if not settings.OIDC_PROVIDER or provider_id != settings.OIDC_PROVIDER["provider_id"]:
            raise MissingError("This arena has no such way to sign in.")
        if settings.ARENA_PUBLIC_URL:  # The provider knows no other address to come back to.
            request.META["HTTP_HOST"] = urlsplit(settings.ARENA_PUBLIC_URL).netloc
        try:
            return view(request, provider_id)
        except OSError as error:
            log.warning("The OpenID Connect provider does not answer: %s", error)
            message = "The provider does not answer. Try again, or tell the host."
            return error_page(request, 503, message, "Signing in failed")

    return guarded


def join_page(request: HttpRequest, invitation: str) -> HttpResponse:
    """Opening the link joins nothing, since mail and chat programs open links by themselves."""
    club, student = find_invitation(invitation)
    if request.method == "POST":
        return _joined(request, invitation)
    if student and student.user == request.user:  # As when their email has joined them.
        return _to_the_class(club)
    request.session[INVITED] = invitation
    return render(request, "clubs/join.html", {"club": club, "student": student})
