"""The address that people use to reach a server."""

import os
from contextlib import suppress
from urllib.parse import urlsplit

from ..errors import UsageError


def public_url(chosen: str | None = None) -> str:
    """With no final slash. Empty if the host has named none."""
    url = (chosen or os.environ.get("ARENA_PUBLIC_URL", "")).strip().rstrip("/")
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        is_bare = not (parts.path or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_bare:
            # As a browser writes an origin, which the check of a form's source compares it with.
            usual_port = {"http": ":80", "https": ":443"}[parts.scheme]
            return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"
    raise UsageError(
        f"The public URL should look like https://spades.example.org, with no path, not {url!r}."
    )
