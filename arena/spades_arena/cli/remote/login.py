"""arena login"""

import sys
from typing import Annotated, Final

import typer

from ..options import Json, Url
from ..output import remark, say, say_json

_PATIENCE_SECONDS: Final = 600


def login(
    server: Annotated[str | None, typer.Argument(metavar="[URL]", help="The server.")] = None,
    token: Annotated[
        str | None, typer.Option(help="By default ARENA_TOKEN, or one that is piped in.")
    ] = None,
    browser: Annotated[
        bool | None,
        typer.Option(
            help="Approve it in a browser, or else paste a token. At a terminal, the browser.",
            show_default=False,
        ),
    ] = None,
    url: Url = None,
    as_json: Json = False,
) -> None:
    """Sign in through your browser or with a token, and remember the server for later commands."""
    import getpass
    import os

    from spades_arena.errors import UsageError

    from ..client.connection import Connection
    from ..client.credentials import find_credentials, remember

    address = find_credentials(server or url).url
    token = token or (None if browser else os.environ.get("ARENA_TOKEN"))
    if not token and (browser or (browser is None and sys.stdin.isatty())):
        token = _approved_in_a_browser(address)
    if not token:
        remark(f"Make a token at {address}/account/ and paste it, or run: arena login --browser")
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


def _approved_in_a_browser(address: str) -> str:
    """The token is made here. Only its hash is in the link, which any device may open."""
    import hashlib
    import secrets
    import threading
    import time
    import webbrowser
    from contextlib import suppress

    from spades_arena.errors import ArenaError

    from ..client.connection import Connection, TokenError, UnreachableError
    from ..client.credentials import Credentials, login_code

    Connection(Credentials(address, None)).get("server/")  # A wrong address opens no browser.
    token = secrets.token_hex(20)
    digest = hashlib.sha256(token.encode()).hexdigest()
    link = f"{address}/account/tokens/approve/?key={digest}&hint={token[-4:]}"
    remark(f"If no browser opens, open this link on any device:\n{link}")
    remark(f"Press Approve if the page shows the code {login_code(digest)}. Waiting...")
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
    connection, until = (
        Connection(Credentials(address, token)),
        time.monotonic() + _PATIENCE_SECONDS,
    )
    while time.monotonic() < until:
        with suppress(TokenError, UnreachableError):
            connection.get("me/")
            return token
        time.sleep(1)
    raise ArenaError("Nobody approved it within ten minutes. Run `arena login` again.")
