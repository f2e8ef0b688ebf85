"""arena matches and arena download"""

from __future__ import annotations

import sys
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spades_arena.errors import ArenaError, UsageError

from .. import options
from ..output import remark, say, say_columns, say_json
from .bots import full_name

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..client.connection import Connection

_Bot = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="OWNER/NAME, with @VERSION if you like; or one of yours."),
]
_Losses = Annotated[bool, typer.Option("--losses", help="Only matches that --bot lost.")]
_Last = Annotated[int, typer.Option(min=1, help="How many of the latest.")]


def _find(
    connection: Connection, bot: str | None, losses: bool, last: int, **query: Any
) -> list[Any]:
    if losses and not bot:
        raise UsageError("--losses needs --bot, to say whose.")
    found = connection.each(
        "matches/",
        bot=bot and full_name(connection, bot, query.get("ladder")),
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
    from spades_arena.teams import team_name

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
    say_columns((">Match", "Team a", "Games", "Team b", "Where", "Status"), rows)


def download(
    ids: Annotated[
        list[int] | None, typer.Argument(metavar="[MATCH]...", help="Matches, by number.")
    ] = None,
    bot: _Bot = None,
    losses: _Losses = False,
    last: _Last = 1,
    ladder: options.Ladder = None,
    everything: Annotated[
        bool,
        typer.Option("--all", help="Every replay of --ladder, with no notes or logs. It resumes."),
    ] = False,
    season: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only this season of --ladder.")
    ] = None,
    out: Annotated[
        str, typer.Option(metavar="PATH", help="A folder; or for one replay a .json or .gz file.")
    ] = ".",
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Save replays: the matches named, the latest that fit, or all of a ladder's.

    The paths go to standard output, and who played each match to standard error.
    """
    from ..client.connection import route
    from .saved_match import SavedMatch, version_warnings

    if ids and (bot or losses or ladder or last > 1 or everything):
        raise UsageError("Name matches, or choose them with --bot and the like, but not both.")
    if (everything or season) and not ladder:
        raise UsageError("--all and --season need --ladder, to say whose matches.")
    if everything and (losses or last > 1):
        raise UsageError("--all takes every match, so it cannot have --losses or --last.")
    to = Path(out)
    to_file = not to.is_dir() and to.suffix.lower() in (".json", ".gz")
    if to_file:
        if len(ids or ()) > 1 or last > 1 or everything:
            raise UsageError(f"{out} can hold one replay. Give --out a folder.")
        options.check_writable(to)
    connection = options.connect(url)
    bot = bot and full_name(connection, bot, ladder)
    if everything:
        from .all_replays import download_all

        done = download_all(connection, to, ladder=ladder, season=season, bot=bot)
        if as_json:
            say_json(done)
        else:
            say(
                "{folder} has {games:,} games, in {saved:,} new replays "
                "and {already_there:,} from before.".format_map(done)
            )
        return
    if ids:
        # One at a time, so that a wrong number does not cost the replays before it.
        found: Iterable[Any] = (connection.get(route("matches", number)) for number in ids)
    elif not (
        found := _find(
            connection, bot, losses, last, ladder=ladder, season=season, has_replay="true"
        )
    ):
        raise ArenaError("No finished match fits yet. `arena matches` shows what is being played.")
    entries = _entries(connection, bot) if bot else []

    if not to_file:
        to.mkdir(parents=True, exist_ok=True)
    saved = []
    for match in found:
        path = to if to_file else to / f"match-{int(match['id'])}.json"
        connection.download(route("matches", match["id"], "replay"), path)
        saved.append(SavedMatch.of(match, path, bot, entries))
        if not as_json:
            # Scripts read standard output as a list of paths.
            say(str(path))
            sys.stdout.flush()
            remark(f"  {saved[-1].sentence()}")
    for warning in version_warnings(saved):
        remark(warning)
    if as_json:
        say_json({"replays": [each.as_json() for each in saved]})


def _entries(connection: Connection, bot: str) -> list[Any]:
    """A bot's places on ladders. They only inform a warning, so a refusal stops nothing."""
    from ..client.connection import route

    try:
        return list(connection.get(route("bots", *bot.partition("@")[0].split("/", 1)))["entries"])
    except ArenaError:
        return []
