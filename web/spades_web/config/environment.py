"""Reading the settings that need more than a look at a variable."""

import os
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import environ

from spades_arena.errors import UsageError


def secret_key(data: Path) -> str:
    if key := os.environ.get("ARENA_SECRET_KEY"):
        return key
    file = data / "secret_key"
    if not file.exists():
        # Linked into place whole, so that parts which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data) as fresh, suppress(FileExistsError):
            fresh.write(secrets.token_urlsafe(48))
            fresh.flush()
            os.fsync(fresh.fileno())
            file.hardlink_to(fresh.name)
    return file.read_text().strip()


def database(data: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data / "arena.sqlite3",
            "CONN_MAX_AGE": 60,
            # A deferred transaction that reads and then writes fails at once if another wrote in
            # between. An immediate one waits its turn.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise UsageError("DATABASE_URL must start with postgres://. Unset it to use SQLite.")
    _require("psycopg", "PostgreSQL")
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        config = {}
    if not config.get("NAME"):
        raise UsageError(
            "DATABASE_URL should look like postgres://USER:PASSWORD@HOST:5432/NAME. "
            "In the password, write / as %2F and ? as %3F."
        )
    config["OPTIONS"] = {
        "connect_timeout": 10,
        # A machine that drops off the network in a transaction must not keep a ladder locked.
        "options": "-c idle_in_transaction_session_timeout=30s",
        **config.get("OPTIONS", {}),
    }
    return config | {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}


def file_storage(data: Path) -> dict[str, Any]:
    bucket = os.environ.get("ARENA_S3_BUCKET")
    if not bucket:
        return {
            "BACKEND": "spades_web.config.storage.DurableStorage",
            "OPTIONS": {
                "location": os.environ.get("ARENA_FILES") or data / "files",
                "allow_overwrite": True,  # As on S3, so that a file keeps the name it was given.
            },
        }
    _require("storages", "S3")
    from botocore.config import Config

    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            "endpoint_url": os.environ.get("ARENA_S3_URL") or None,
            # By default a dead store would hold a worker for minutes.
            "client_config": Config(
                connect_timeout=5, read_timeout=30, retries={"mode": "standard"}
            ),
        },
    }


def broker_url() -> str:
    url = os.environ.get("ARENA_BROKER_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise UsageError("ARENA_BROKER_URL must start with redis://. Unset it on one machine.")
    return url


def switch(name: str, default: bool) -> bool:
    words = {"1": True, "true": True, "yes": True, "on": True}
    words |= {"0": False, "false": False, "no": False, "off": False}
    return words[choice(name, list(words), str(int(default)))]


def choice(name: str, known: Sequence[str], default: str) -> str:
    text = os.environ.get(name, "").strip() or default
    if text.lower() not in known:
        raise UsageError(f"{name} must be one of {', '.join(known)}, not {text!r}.")
    return text.lower()


def _require(module: str, what: str) -> None:
    from importlib.util import find_spec

    if find_spec(module) is None:
        raise UsageError(f'{what} needs the extra "cluster". In a clone: pip install ".[cluster]"')
