"""Sending a bot to a server."""

import re
import tempfile
import unicodedata
from collections.abc import Callable
from typing import Any

from ..archives.sources import Builder, label_of, open_bot
from ..errors import ArenaError
from .connection import Connection
from .terms import Terms


def name_from(label: str) -> str:
    """The nearest thing to a folder's name that a server accepts."""
    plain = unicodedata.normalize("NFKD", label.partition("@")[0].rpartition("/")[2])
    ascii_only = plain.encode("ascii", "ignore").decode()
    return re.sub(r"[^A-Za-z0-9_-]+", "-", ascii_only).strip("-_")[:40] or "bot"


def upload(
    connection: Connection,
    bot: str,
    name: str | None,
    ladder: str | None,
    tournament: str | None,
    builder_for: Callable[[Terms], Builder],
) -> Any:
    connection.get("me/")  # A wrong token is found out before a long build or upload.
    server = connection.get("server/")
    if not server["accepts_uploads"]:
        raise ArenaError(server["refusal"])
    terms = Terms.of_server(server)
    with tempfile.TemporaryFile() as packed:
        with open_bot(bot, terms.platform, builder_for(terms)) as bundle:
            bundle.pack(packed)
        terms.archive_limits.check_packed(packed.tell())
        packed.seek(0)
        fields = {
            "name": name or bundle.manifest.name or name_from(label_of(bot)),
            "ladder": ladder or "",
            "tournament": tournament or "",
        }
        return connection.post("submissions/", data=fields, files={"archive": ("bot.zip", packed)})
