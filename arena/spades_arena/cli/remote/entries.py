"""arena enter and arena withdraw"""

from typing import Annotated

import typer

from .. import options
from ..output import say, say_json

_Tournament = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="Its name in addresses.")]
_Name = Annotated[str, typer.Argument(metavar="NAME[@VERSION]", help="One of your bots.")]


def enter(
    tournament: _Tournament, name: _Name, url: options.Url = None, as_json: options.Json = False
) -> None:
    """Enter a bot that the server already has in a tournament."""
    from ..client.connection import route

    path = route("tournaments", tournament, "enter")
    entrant = options.connect(url).post(path, json={"bot": name})
    if as_json:
        say_json(entrant)
    else:
        version = entrant["version"] and f"version {entrant['version']}"
        plays = version or "its newest accepted version at the deadline"
        say(f"{entrant['bot']} is entered in {tournament}, and will play {plays}.")


def withdraw(
    tournament: _Tournament, name: _Name, url: options.Url = None, as_json: options.Json = False
) -> None:
    """Take a bot out of a tournament. Once play has begun, it loses its remaining fixtures."""
    from ..client.connection import route

    path = route("tournaments", tournament, "withdraw")
    entrant = options.connect(url).post(path, json={"bot": name})
    if as_json:
        say_json(entrant)
    else:
        say(f"{entrant['bot']} is withdrawn from {tournament}.")
