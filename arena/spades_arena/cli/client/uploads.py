"""Sending a bot to a server."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from spades_arena.bots.archives.names import name_from
from spades_arena.bots.sources import Builder, folder_manifest, label_of, open_bot
from spades_arena.errors import ArchiveError, ArenaError
from spades_arena.hosting.toolchains.languages import LANGUAGES, not_built_here
from spades_arena.hosting.toolchains.uploads import Upload, open_source
from spades_arena.sandbox.platforms import Platform

from .connection import Connection
from .terms import Terms


def upload(
    connection: Connection,
    bot: str,
    name: str | None,
    ladder: str | None,
    tournament: str | None,
    builder_for: Callable[[Terms], Builder],
    *,
    as_source: bool = False,
) -> Any:
    connection.get("me/")  # A wrong token is found out before a long build or upload.
    server = connection.get("server/")
    if not server["accepts_uploads"]:
        raise ArenaError(server["refusal"])
    terms, toolchains = Terms.of_server(server), server.get("toolchains", {})
    builder = builder_for(terms)
    with tempfile.TemporaryFile() as packed:
        with (
            open_source(bot, terms.platform, builder)
            if as_source
            else _open_built(bot, terms.platform, builder, toolchains)
        ) as opened:
            if opened.language and opened.language not in toolchains:
                raise ArenaError(not_built_here(opened.language, toolchains))
            name = name or opened.bundle.manifest.name or name_from(label_of(bot))
            opened.bundle.pack(packed)
        terms.archive_limits.check_packed(packed.tell())
        packed.seek(0)
        fields = {
            "name": name,
            "ladder": ladder or "",
            "tournament": tournament or "",
            "source": bool(opened.language),
        }
        return connection.post("submissions/", data=fields, files={"archive": ("bot.zip", packed)})


@contextmanager
def _open_built(
    bot: str, platform: Platform, builder: Builder, toolchains: Mapping[str, str]
) -> Iterator[Upload]:
    try:
        with open_bot(bot, platform, builder) as bundle:
            yield Upload(bundle)
    except ArchiveError as error:
        if not (language := _language_of(bot, platform, builder)):
            raise
        title = LANGUAGES[language].title
        advice = (
            f"The server can build {title} for you: add --source."
            if language in toolchains
            else f"With --source a server builds it, but this one does not build {title} yet."
        )
        raise ArchiveError(f"{error}\n{advice}") from None


def _language_of(bot: str, platform: Platform, builder: Builder) -> str:
    """Empty unless it could be sent as source."""
    with suppress(ArchiveError):
        if Path(bot).is_file() or folder_manifest(Path(bot)).on(platform.name).build:
            with open_source(bot, platform, builder) as source:
                return source.language
    return ""
