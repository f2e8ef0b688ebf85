"""arena bots, arena activate and arena retire"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from spades_arena.errors import UsageError

from .. import options
from ..output import say, say_columns, say_json

if TYPE_CHECKING:
    from ..client.connection import Connection


def full_name(connection: Connection, name: str, ladder: str | None = None) -> str:
    """A name with no owner is the caller's or their group's: on that ladder, or the latest."""
    if "/" in name:
        return name
    me, wanted = connection.get("me/"), name.partition("@")[0].lower()
    shared = connection.each("bots/", mine="true") if me.get("groups") else ()
    own = [bot for bot in shared if bot["name"].lower() == wanted]

    def merit(bot: dict[str, Any]) -> tuple[bool, str]:
        is_there = any(each["ladder"].lower() == (ladder or "").lower() for each in bot["entries"])
        return is_there, max(each["uploaded_at"] for each in bot["versions"])

    return f"{max(own, key=merit)['owner'] if own else me['name']}/{name}"


def bots(url: options.Url = None, as_json: options.Json = False) -> None:
    """List your own and your groups' bots on each ladder, and why any is paused."""
    connection = options.connect(url)
    connection.get("me/")  # Without a token, the list would only be empty.
    found = list(connection.each("bots/", mine="true"))
    if as_json:
        say_json({"next": None, "results": found})
        return
    rows = [
        (f"{bot['bot']}@{e['version']}", e["ladder"], e["state"], _rating(e), e["pause_reason"])
        for bot in found
        for e in bot["entries"]
    ]
    if rows:
        say_columns(("Bot", "Ladder", "State", "Elo (95%)", ""), rows)
    else:
        say("None of your bots is on a ladder yet. `arena new DIR` and `arena submit DIR` add one.")


def _rating(entry: dict[str, Any]) -> str:
    return "{elo:.0f} ({low:.0f} to {high:.0f})".format_map(entry)


def activate(
    name: Annotated[str, typer.Argument(metavar="NAME[@VERSION]", help="One of your bots.")],
    ladder: options.Ladder = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Go back to an earlier version, or put a paused or retired bot back in play."""
    bot, at, version = name.partition("@")
    if at and not (version.isdecimal() and len(version) < 10):
        raise UsageError(f"A version is a number, as in {bot}@2, not {version!r}.")
    _change(
        url,
        bot,
        "activate",
        {"ladder": ladder or ""} | ({"version": int(version)} if at else {}),
        as_json,
    )


def retire(
    name: Annotated[str, typer.Argument(metavar="NAME", help="One of your bots.")],
    ladder: options.Ladder = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Take a bot off a ladder. Its games still count toward the others' ratings."""
    _change(url, name, "retire", {"ladder": ladder or ""}, as_json)


def _change(url: str | None, name: str, action: str, body: dict[str, Any], as_json: bool) -> None:
    from ..client.connection import route

    connection = options.connect(url)
    bot = full_name(connection, name, body["ladder"])
    entry = connection.post(route("bots", *bot.split("/", 1), action), json=body)
    if as_json:
        say_json(entry)
    else:
        say(f"{bot}@{entry['version']} is {entry['state']} on the ladder {entry['ladder']}.")
