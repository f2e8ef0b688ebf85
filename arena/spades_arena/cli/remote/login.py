"""arena login"""

import sys
from typing import Annotated

import typer

from ..options import Json, Url
from ..output import remark, say, say_json


def login(
    server: Annotated[str | None, typer.Argument(metavar="[URL]", help="The server.")] = None,
    token: Annotated[
        str | None, typer.Option(help="By default ARENA_TOKEN, or else you are asked.")
    ] = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Check a token, and remember it and the server for later commands."""
    import getpass
    import os

    from spades_arena.errors import UsageError

    from ..client.connection import Connection
    from ..client.credentials import find_credentials, remember

    address = find_credentials(server or url).url
    token = token or os.environ.get("ARENA_TOKEN")
    if not token:
        remark(f"Make a token at {address}/account/")
        token = getpass.getpass("Token: ") if sys.stdin.isatty() else sys.stdin.readline()
    if not token.strip():
        raise UsageError("No token was given. Paste it at the prompt, or pass --token.")
    credentials = find_credentials(address, token)
    name = Connection(credentials).get("me/")["name"]
    remember(credentials)
    if as_json:
        say_json({"url": address, "name": name})
    else:
        say(f"Logged in to {address} as {name}.")
