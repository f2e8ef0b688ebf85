"""Reading the settings for an OpenID Connect provider and for a mail server."""

import os
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import environ

from spades_arena.errors import UsageError

from .environment import choice

_METHODS = ("client_secret_basic", "client_secret_post")


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def domains(name: str) -> list[str]:
    found = [each.lstrip("@") for each in re.findall(r"[^\s,;]+", _text(name).lower())]
    if wrong := [each for each in found if not re.fullmatch(r"[a-z\d-]+(\.[a-z\d-]+)+", each)]:
        raise UsageError(f"{name} lists domains such as example.edu, not {wrong[0]!r}.")
    return found


def provider() -> dict[str, Any] | None:
    """As django-allauth describes one."""
    needed = ("ARENA_OIDC_URL", "ARENA_OIDC_CLIENT_ID", "ARENA_OIDC_SECRET")
    url, client, secret = given = list(map(_text, needed))
    if not any(given):
        return None
    if not all(given):
        raise UsageError(f"Signing in through a provider needs {needed[given.index('')]} too.")
    # Only TLS vouches for what the provider answers.
    if not re.match(r"https://\w|http://(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)", url):
        raise UsageError("ARENA_OIDC_URL is the provider's issuer, and must start with https://.")
    return {
        "provider_id": "oidc",
        "name": _text("ARENA_OIDC_NAME") or "your organisation",
        "client_id": client,
        "secret": secret,
        "settings": {
            "server_url": url.partition("/.well-known/")[0].rstrip("/"),
            "token_auth_method": choice("ARENA_OIDC_AUTH_METHOD", _METHODS, _METHODS[0]),
            "oauth_pkce_enabled": True,
            "verified_email": domains("ARENA_OIDC_VERIFIED_DOMAINS"),
        },
    }


def mail_server(public_url: str) -> dict[str, Any]:
    """Django's settings for it, or none. No message repeats the URL, which has a password."""
    if not (url := _text("ARENA_SMTP_URL")):
        return {}
    if not public_url:
        raise UsageError("Mail has links in it, so set ARENA_PUBLIC_URL beside ARENA_SMTP_URL.")
    if "@" not in _text("ARENA_MAIL_FROM"):
        raise UsageError("Set ARENA_MAIL_FROM to the address that mail comes from.")
    with suppress(ValueError, KeyError):
        parts = urlsplit(url := url.rstrip("/"))
        port = parts.port or {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[parts.scheme]
        if parts.scheme in ("smtp", "smtp+tls", "smtp+ssl") and parts.hostname and not parts.path:
            sender = {"DEFAULT_FROM_EMAIL": _text("ARENA_MAIL_FROM"), "EMAIL_PORT": port}
            return {**environ.Env.email_url_config(url), **sender}
    raise UsageError(
        "ARENA_SMTP_URL should look like smtp+tls://USER:PASSWORD@HOST:587, or start with "
        "smtp+ssl:// or smtp://. In the user and password, write @ as %40 and / as %2F."
    )
