"""Sending a bot to a server."""

import tempfile
from collections.abc import Callable
from typing import Any

from ..archives.names import name_from
from ..archives.sources import Builder, label_of, open_bot
from ..errors import ArenaError
from .connection import Connection
from .terms import Terms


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
            name = name or bundle.manifest.name or name_from(label_of(bot))
            bundle.pack(packed)
        terms.archive_limits.check_packed(packed.tell())
        packed.seek(0)
        fields = {
            "name": name,
            "ladder": ladder or "",
            "tournament": tournament or "",
        }
        return connection.post("submissions/", data=fields, files={"archive": ("bot.zip", packed)})
