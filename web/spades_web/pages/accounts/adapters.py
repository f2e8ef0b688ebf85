"""Where django-allauth asks the arena what to do."""

import hashlib
import logging
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from ...actions.accounts import add_user
from ...actions.emails import note_verified
from ...actions.mail import queue_mail
from ...config.links import from_the_command_line
from ...models.accounts import User
from ...queries.accounts import holder_of, is_connected, issuer, password_path
from ...queries.clubs import check_may_sign_up
from ...refusals import ForbiddenError, RefusedError
from .visitors import has_invitation

log = logging.getLogger(__name__)


def welcome(request: HttpRequest, user: User, verified_email: str) -> None:
    for club in note_verified(user, verified_email):
        messages.success(request, f"Your email is on the roster of {club}, so you are a member.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_password_reset_mail(self, user: User, email: str, context: object) -> None:
        queue_mail(
            email,
            "Set a new password",
            f"This link sets a new password for the account {user}. It works once, within three "
            f"days.\n\n{from_the_command_line(password_path(user))}\n\n"
            "If you did not ask for it, you need do nothing.\n",
        )

    def send_confirmation_mail(self, request: HttpRequest, confirmation: Any, signup: bool) -> None:
        link = from_the_command_line(reverse("account_confirm_email", args=[confirmation.key]))
        queue_mail(
            confirmation.email_address.email,
            "Confirm your email",
            f"If the account {confirmation.email_address.user} is yours, open this link within "
            f"three days.\n\n{link}\n\nIf it is not, you need do nothing.\n",
        )

    def confirm_email(self, request: HttpRequest, address: Any) -> bool:
        if is_confirmed := bool(super().confirm_email(request, address)):
            welcome(request, address.user, address.email)
        return is_confirmed

    def add_message(
        self, request: HttpRequest, level: int, name: str = "", *more: Any, **options: Any
    ) -> None:
        if name != "account/messages/logged_in.txt":
            super().add_message(request, level, name, *more, **options)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def respond_user_inactive(self, request: HttpRequest, user: User) -> NoReturn:
        raise ForbiddenError("This account is suspended.")


def _verified_email(login: Any) -> str:
    return next((each.email for each in login.email_addresses if each.verified), "")


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Of all that the provider says of a person, only a verified email is used or kept."""

    def populate_user(self, request: HttpRequest, login: Any, data: object) -> Any:
        # With the issuer in it, another provider's users cannot take over after a change.
        login.account.uid = hashlib.sha256(f"{issuer()} {login.account.uid}".encode()).hexdigest()
        login.account.extra_data = {"issuer": issuer()}
        login.email_addresses = [each for each in login.email_addresses if each.verified]
        return login.user

    def authenticate_by_email(self, login: Any) -> tuple[User, str] | None:
        """If the provider knows its holder as someone else, the address has changed hands."""
        holder = holder_of(email := _verified_email(login))
        return (holder, email) if holder and not is_connected(holder) else None

    def pre_social_login(self, request: HttpRequest, login: Any) -> None:
        login.state.pop("id_token", None)
        if login.is_existing:
            welcome(request, login.user, _verified_email(login))
        elif login.state.get("process") == "connect" and isinstance(request.user, User):
            welcome(request, request.user, _verified_email(login))

    def is_open_for_signup(self, request: HttpRequest, login: Any) -> bool:
        if not has_invitation(request, login.state.get("next", "")):
            check_may_sign_up(_verified_email(login))
        return True

    def save_user(self, request: HttpRequest, login: Any, form: Any = None) -> User:
        login.connect(request, user := add_user(form.cleaned_data["username"]))
        welcome(request, user, _verified_email(login))
        return user

    def get_connect_redirect_url(self, request: HttpRequest, account: object) -> str:
        return reverse("account")

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: object = None,
        exception: object = None,
        **more: object,
    ) -> NoReturn:
        if exception:
            log.warning("The OpenID Connect provider failed: %s", exception)
        raise RefusedError(
            "Signing in was cancelled, took too long, or was refused by the provider. "
            "Try again, and tell the host if this repeats."
        )
