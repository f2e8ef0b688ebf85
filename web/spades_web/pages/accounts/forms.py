"""The forms for signing up and in, for passwords and for tokens."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.socialaccount.forms import SignupForm as ProviderSignupForm
from django import forms
from django.contrib.auth.password_validation import validate_password

from ...actions.accounts import set_password
from ...models.accounts import User
from ...models.names import MAX_NAME, NAME_RULE
from ...queries.accounts import holder_of
from ..forms import OnceForm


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
    email = forms.EmailField(
        required=False, max_length=254, help_text="With one, you can reset your own password."
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password


class TokenForm(OnceForm):
    name = forms.CharField(max_length=60, label="What it is for", initial="My computer")


class EmailForm(forms.Form):
    email = forms.EmailField(max_length=254)


class ApprovalForm(forms.Form):
    key = forms.RegexField(r"\A[0-9a-f]{64}\Z")
    hint = forms.RegexField(r"\A[0-9a-f]{4}\Z")


class NameForm(ProviderSignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        del self.fields["email"]
        self.fields["username"] = _name(f"Others see it, so it need not be your own. {NAME_RULE}")


class ResetForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        self.users = [user for user in [holder_of(email)] if user and user.is_active]
        return email


class _WithTokens(forms.Form):
    revoke_tokens = forms.BooleanField(
        required=False,
        label="Revoke all my tokens too",
        help_text="Do this if someone else may have used your account. Then run arena login again.",
    )
    field_order = ["oldpassword", "password1", "password2"]
    user: User

    def save(self) -> None:
        given = self.cleaned_data
        set_password(self.user, given["password1"], revoke_tokens=given["revoke_tokens"])


class NewPasswordForm(_WithTokens, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(_WithTokens, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    pass
