"""Reading the settings that need more than a look at a variable."""

import os
import re
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final
from urllib.parse import parse_qsl, urlencode

import environ

from spades_arena.errors import UsageError

_REDIS_URL: Final = re.compile(
    r"rediss?://([^/?#;\[\]]*@)?([\w.-]*|\[[\da-fA-F:.]+\])(:\d{1,5})?(/\d*)?(\?(?P<query>[^#;@]*))?"
)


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
            # Or a name that ends in .gz is labelled as encoded, and Google serves it unpacked.
            "object_parameters": {"ContentType": "application/octet-stream"},
            "client_config": Config(
                # By default a dead store would hold a worker for minutes.
                connect_timeout=5,
                read_timeout=30,
                retries={"mode": "standard"},
                # Many stores that are not Amazon's refuse the checksums that it adds by default.
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
            ),
        },
    }


def broker_url() -> str:
    """Several, with ; between them, are tried in turn."""
    urls = os.environ.get("ARENA_BROKER_URL", "").strip()
    return urls and ";".join(map(_redis_url, re.split(";(?=rediss?://)", urls)))


def _redis_url(url: str) -> str:
    """No message repeats any of it, since the part that is wrong may be the password."""
    if not url.startswith(("redis://", "rediss://")):
        raise UsageError("ARENA_BROKER_URL must start with redis://. Unset it on one machine.")
    found = _REDIS_URL.fullmatch(url)
    if not found:
        raise UsageError(
            "ARENA_BROKER_URL should look like redis://:PASSWORD@HOST:6379/0. In the password, "
            "write / as %2F, # as %23, ; as %3B, ? as %3F, [ as %5B and ] as %5D. With Compose, "
            "make REDIS_PASSWORD with `openssl rand -hex 32`."
        )
    if url.startswith("redis://"):
        return url
    # Left to itself, Celery accepts any certificate.
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(found["query"] or ""))
    is_checked = "none" not in options["ssl_cert_reqs"].lower()
    options.setdefault("ssl_check_hostname", str(is_checked).lower())
    if "ssl_ca_certs" in options and not Path(options["ssl_ca_certs"]).is_file():
        raise UsageError("In ARENA_BROKER_URL, ssl_ca_certs must name the file of a certificate.")
    return f"{url.partition('?')[0]}?{urlencode(options)}"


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
