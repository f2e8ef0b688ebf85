"""The forms for signing up and in, for passwords and for tokens."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password

from ..actions.accounts import set_password
from ..models.accounts import User
from ..models.names import MAX_NAME, NAME_RULE
from .forms import OnceForm


def _name(help_text: str = "") -> forms.CharField:
    hints = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    return forms.CharField(
        label="Name", max_length=MAX_NAME, help_text=help_text, widget=forms.TextInput(hints)
    )


def _password(autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(strip=False, max_length=1000, help_text=help_text, widget=widget)


class SignInForm(forms.Form):
    username = _name()
    password = _password("current-password")


class SignUpForm(OnceForm):
    username = _name(NAME_RULE)
    password = _password("new-password", "At least 8 characters, and not a common one.")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password


class TokenForm(OnceForm):
    name = forms.CharField(max_length=60, label="What it is for", initial="My computer")


class SetPasswordForm(auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    revoke_tokens = forms.BooleanField(
        required=False,
        label="Revoke all my tokens too",
        help_text="Do this if someone else may have used your account. Then run arena login again.",
    )

    def save(self, commit: bool = True) -> Any:
        user: User = self.user
        given = self.cleaned_data
        set_password(user, given["new_password1"], revoke_tokens=given["revoke_tokens"])
        return user


class ChangePasswordForm(SetPasswordForm, auth_forms.PasswordChangeForm):
    pass
