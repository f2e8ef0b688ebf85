from django import forms
from django.contrib.auth.password_validation import validate_password

from ..names import MAX_NAME, NAME_RULE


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


class SignUpForm(forms.Form):
    username = _name(NAME_RULE)
    password = _password("new-password", "At least 8 characters, and not a common one.")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What it is for", initial="My computer")
