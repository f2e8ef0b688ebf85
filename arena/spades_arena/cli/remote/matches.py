"""arena matches and arena download"""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...errors import ArenaError, UsageError
from .. import options
from ..output import say, say_json, say_table
from .bots import full_name

if TYPE_CHECKING:
    from ...client.connection import Connection

_Bot = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="OWNER/NAME, with @VERSION if you like; or one of yours."),
]
_Losses = Annotated[bool, typer.Option("--losses", help="Only matches that --bot lost.")]
_Last = Annotated[int, typer.Option(min=1, help="How many of the latest.")]


def _find(
    connection: Connection, bot: str | None, losses: bool, last: int, **query: str | None
) -> list[Any]:
    if losses and not bot:
        raise UsageError("--losses needs --bot, to say whose.")
    found = connection.each(
        "matches/",
        bot=bot and full_name(connection, bot),
        result="loss" if losses else None,
        **query,
    )
    return list(islice(found, last))


def matches(
    bot: _Bot = None,
    losses: _Losses = False,
    last: _Last = 20,
    ladder: options.Ladder = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """List a server's latest matches."""
    from ...teams import team_name

    found = _find(options.connect(url), bot, losses, last, ladder=ladder)
    if as_json:
        say_json({"next": None, "results": found})
        return
    rows = [
        (
            match["id"],
            team_name(match["teams"]["a"]),
            "{a} - {b}".format_map(match["wins"]) if match["status"] == "finished" else "",
            team_name(match["teams"]["b"]),
            match["ladder"] or match["tournament"],
            match["status"],
        )
        for match in found
    ]
    say_table((">Match", "Team a", "Games", "Team b", "Where", "Status"), rows)


def download(
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="[MATCH]...", help="Matches, by number.")
    ] = None,
    bot: _Bot = None,
    losses: _Losses = False,
    last: _Last = 1,
    ladder: options.Ladder = None,
    out: Annotated[
        str, typer.Option(metavar="PATH", help="A folder; or for one replay a .json or .gz file.")
    ] = ".",
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Save replays: the matches named, or else the latest that fit."""
    from ...client.connection import route

    if ids and (bot or losses or ladder or last > 1):
        raise UsageError("Name matches, or choose them with --bot and the like, but not both.")
    to = Path(out)
    to_file = not to.is_dir() and to.suffix.lower() in (".json", ".gz")
    if to_file:
        if len(ids or ()) > 1 or last > 1:
            raise UsageError(f"{out} can hold one replay. Give --out a folder.")
        options.check_writable(to)
    connection = options.connect(url)
    if not ids:
        found = _find(connection, bot, losses, last, ladder=ladder, has_replay="true")
        ids = [match["id"] for match in found]
    if not ids:
        raise ArenaError("No finished match fits yet. `arena matches` shows what is being played.")

    if not to_file:
        to.mkdir(parents=True, exist_ok=True)
    saved = []
    for match in ids:
        path = to if to_file else to / f"match-{int(match)}.json"
        connection.download(route("matches", match, "replay"), path)
        saved.append({"match": match, "file": str(path)})
        if not as_json:
            say(str(path))
    if as_json:
        say_json({"replays": saved})
