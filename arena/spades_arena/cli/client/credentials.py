"""Which server to talk to, and with what token."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

import platformdirs

from spades_arena.errors import ArenaError, UsageError

DEFAULT_URL: Final = "http://127.0.0.1:8000"


@dataclass(frozen=True)
class Credentials:
    url: str
    token: str | None


def _file() -> Path:
    return platformdirs.user_config_path("spades-arena") / "servers.json"


def _saved() -> dict[str, Any]:
    try:
        saved = json.loads(_file().read_bytes())
        return {"default": str(saved["default"]), "tokens": dict(saved["tokens"])}
    except FileNotFoundError:
        return {"default": DEFAULT_URL, "tokens": {}}
    except (ValueError, KeyError, TypeError):
        raise ArenaError(f"{_file()} is damaged. Delete it, and run `arena login`.") from None


def find_credentials(url: str | None = None, token: str | None = None) -> Credentials:
    """Arguments come first, then the environment. A saved token goes only to its own server."""
    url = (url or os.environ.get("ARENA_URL") or _saved()["default"]).strip()
    url = (url if "://" in url else f"http://{url}").rstrip("/").removesuffix("/api/v1")
    if not re.fullmatch(r"https?://[^\s/]\S*", url):
        raise UsageError(f"{url!r} is not a server's address. It should look like {DEFAULT_URL}")
    token = (token or os.environ.get("ARENA_TOKEN") or _saved()["tokens"].get(url, "")).strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise UsageError(f"That is not a token. Make one at {url}/account/ and paste all of it.")
    return Credentials(url, token or None)


def remember(credentials: Credentials) -> None:
    saved = _saved()
    saved["default"] = credentials.url
    saved["tokens"][credentials.url] = credentials.token
    _file().parent.mkdir(parents=True, exist_ok=True)
    partial = _file().with_suffix(".partial")
    partial.touch(0o600)
    partial.write_text(json.dumps(saved, indent=2))
    partial.replace(_file())


def login_code(digest: str) -> str:
    """What the terminal and the browser both show, for their user to compare."""
    return f"{digest[:4]}-{digest[4:8]}".upper()
