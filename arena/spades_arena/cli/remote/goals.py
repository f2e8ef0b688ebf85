"""arena goals, and what arena submit says of them"""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from .. import options
from ..output import remark, say, say_columns, say_json

if TYPE_CHECKING:
    from ..client.connection import Connection

_PATIENCE_SECONDS: Final = 30


def goals(
    ladder: Annotated[
        str | None, typer.Argument(metavar="[LADDER]", help="By default that of your last upload.")
    ] = None,
    url: options.Url = None,
    as_json: options.Json = False,
) -> None:
    """Show a ladder's goals and how near you are, or your mark."""
    from spades_arena.errors import UsageError

    from ..client.connection import route

    connection = options.connect(url)
    if not ladder:
        ladder = next(
            filter(None, (each["ladder"] for each in connection.each("submissions/"))), None
        )
    if not ladder:
        raise UsageError("You have uploaded to no ladder yet, so name one: arena goals LADDER")
    found = connection.get(route("ladders", ladder, "goals"))
    if as_json:
        say_json(found)
    elif not found["goals"]:
        say(f"The ladder {ladder} has no goals.")
    else:
        rows = [(g["goal"], g["marks"], _state(g), g["progress"]) for g in found["goals"]]
        say_columns(("Goal", ">Marks", "State", ""), rows)
        is_marked = found["mark"] is not None
        say(f"Your mark is {found['mark']} of {found['out_of']}." if is_marked else _next(found))


def _state(goal: dict[str, Any]) -> str:
    return {True: "met", False: "missed"}.get(goal["met"], "on course" * goal["on_course"])


def _next(found: dict[str, Any]) -> str:
    if (goal := found["next"]) is None:
        return "You are on course for every goal. They are decided after the deadline."
    return "Next goal: {goal} ({marks} marks). {progress}".format_map(goal)


def say_next_goal(connection: Connection, submission: dict[str, Any]) -> None:
    """It waits a little for the first games. An upload is no less accepted if this fails."""
    from contextlib import suppress

    from spades_arena.errors import ArenaError

    from ..client.connection import route

    path, until = (
        route("ladders", submission["ladder"], "goals"),
        time.monotonic() + _PATIENCE_SECONDS,
    )
    with suppress(ArenaError, KeyboardInterrupt):
        if not (found := connection.get(path))["goals"]:
            return
        remark("Waiting for its first games, to see how near its goals it is...")
        while not found["games"] and time.monotonic() < until:
            time.sleep(1)
            found = connection.get(path)
        say(f"{_next(found)} `arena goals` shows them all.")
