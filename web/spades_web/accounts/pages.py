from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from ..contests.visibility import entries_for
from ..ladders.models import LISTED
from ..ladders.standings import with_ratings
from ..refusals import RefusedError
from ..site.forms import button, form_page, local_path, posted, refusals_on
from ..submissions.following import submissions_for
from . import signing_in
from .access import signed_in
from .forms import SignInForm, SignUpForm, TokenForm
from .models import User
from .people import check_first_admin_key
from .tokens import issue_token, revoke_token


def _onward(request: HttpRequest) -> HttpResponse:
    return redirect(local_path(request, request.GET.get("next"), reverse("account")))


def _show_new_token(request: HttpRequest, user: User, name: str) -> None:
    """The secret rides to the next page in a cookie, so it is never stored."""
    messages.info(request, issue_token(user, name), extra_tags="token")


def _new_account(request: HttpRequest, *, staff: bool) -> HttpResponse:
    form = SignUpForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            user = signing_in.as_new_user(request, **form.cleaned_data, staff=staff)
            _show_new_token(request, user, "First token")
            return _onward(request)
    return form_page(request, "accounts/sign_up.html", form, first_admin=staff)


def sign_up(request: HttpRequest) -> HttpResponse:
    signing_in.check_sign_up_is_open(request)
    return _new_account(request, staff=False)


def first_admin(request: HttpRequest, key: str) -> HttpResponse:
    check_first_admin_key(key)
    return _new_account(request, staff=True)


def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            signing_in.with_password(request, **form.cleaned_data)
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
    post_reset_login = True
    success_url = reverse_lazy("account")


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    form = PasswordChangeForm(signed_in(request.user), posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return form_page(request, "accounts/set_password.html", form, validlink=True)


@never_cache
@login_required
def account_page(request: HttpRequest) -> HttpResponse:
    user = signed_in(request.user)
    listed = entries_for(user).filter(bot__owner=user, state__in=LISTED).select_related("ladder")
    context = {
        "entries": with_ratings(listed).order_by("ladder", "-rating__elo"),
        "other_bots": user.bots.exclude(pk__in=listed.values("bot")).order_by("name"),
        "submissions": submissions_for(user).filter(version__bot__owner=user)[:10],
        "tokens": user.tokens.order_by("-pk"),
        "form": TokenForm(),
    }
    return render(request, "accounts/account.html", context)


@button
def new_token(request: HttpRequest) -> str:
    form = TokenForm(request.POST)
    if not form.is_valid():
        raise RefusedError("Say what the token is for, in at most 60 characters.")
    _show_new_token(request, signed_in(request.user), form.cleaned_data["name"])
    return ""


@button
def revoke(request: HttpRequest, id: int) -> str:
    revoke_token(signed_in(request.user), id)
    return "The token no longer works."
