"""django-allauth's pages for passwords and for confirming an email, in the site's own dress."""

from typing import Any

from allauth.account import views
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.mixins import LoginRequiredMixin
from django.http import HttpRequest
from django.urls import reverse_lazy

from ...actions.mail import limit_mail
from ...refusals import NO_PASSWORDS, ForbiddenError, MissingError
from .forms import ChangePasswordForm, NewPasswordForm, ResetForm
from .visitors import client_address


class _PasswordPage:
    template_name = "accounts/set_password.html"

    def dispatch(self, request: HttpRequest, *args: Any, **route: Any) -> Any:
        if not settings.ARENA_PASSWORDS:
            raise ForbiddenError(NO_PASSWORDS)
        return super().dispatch(request, *args, **route)  # type: ignore[misc]


class AskForReset(_PasswordPage, views.PasswordResetView):  # type: ignore[misc]
    template_name = "accounts/forgotten.html"
    form_class = ResetForm
    success_url = reverse_lazy("login")

    def form_valid(self, form: ResetForm) -> Any:
        limit_mail(client_address(self.request), email := form.cleaned_data["email"])
        messages.success(
            self.request, f"If an account has confirmed {email}, a link is on its way."
        )
        return super().form_valid(form)


class Reset(_PasswordPage, views.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = NewPasswordForm


class Change(_PasswordPage, views.PasswordChangeView):  # type: ignore[misc]
    form_class = ChangePasswordForm


class SetFirst(_PasswordPage, views.PasswordSetView):  # type: ignore[misc]
    pass


class ConfirmEmail(LoginRequiredMixin, views.ConfirmEmailView):  # type: ignore[misc]
    """Or a stranger could give a student's address, and have the student confirm it for them."""

    template_name = "accounts/confirm_email.html"

    def get_object(self) -> Any:
        confirmation = super().get_object()
        if confirmation.email_address.user != self.request.user:
            raise MissingError("This link is for another account. If that is not yours, ignore it.")
        return confirmation
