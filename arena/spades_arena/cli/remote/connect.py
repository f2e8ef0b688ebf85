"""arena connect"""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spades_arena.errors import ArenaError, UsageError

from .. import options
from ..output import command_line, remark, say, say_json

if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import ExitStack

    from spades_arena.playing.referee.player import Player

    from ..client.connection import Connection
    from ..client.terms import Terms

_SEAT = "A bot of the server, or `invite` for a friend. By default house/champion."


def connect(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="With --wait, only its name.")],
    partner: Annotated[str | None, typer.Option(metavar="BOT", help=_SEAT)] = None,
    opponents: Annotated[str | None, typer.Option(metavar="BOT", help="One, or BOT+BOT.")] = None,
    rules: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default the ladder's.")
    ] = None,
    rated: Annotated[
        bool, typer.Option("--rated", help="Play for a guest's rating, with bots that are drawn.")
    ] = False,
    ladder: options.Ladder = None,
    table: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Go back to your seat, or follow a friend's link."),
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="One after another.")] = 1,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the replay. Several are numbered.")
    ] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Print an address, and wait for a bot that you start.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="For --wait; 0 is any.")] = 0,
    sandbox: Annotated[
        bool, typer.Option(help="Without it, the bot has your GPU, your network and your files.")
    ] = False,
    url: options.Url = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Seat a bot of this machine at a server's table."""
    from contextlib import ExitStack

    from ..client.bridge import Bridge
    from ..client.connection import route
    from ..client.terms import Terms

    if table and (partner or opponents or rules or rated or games > 1):
        raise UsageError("--table is one game that is already set. Drop the other choices.")
    if rated and (partner or opponents or rules):
        raise UsageError("With --rated the server draws the bots, and the ladder gives the rules.")
    if out:
        options.check_writable(out)
    east, _, west = (opponents or "").partition("+")
    seats = {} if rated else {"N": partner or "", "E": east, "S": "me", "W": west or east}
    connection, terms, ends = options.connect(url), Terms(), []
    with ExitStack() as stack:
        if wait:
            name, start = Path(bot).resolve().stem, _waiting(port)
        else:
            name, start = _launching(stack, bot, terms, sandbox, build)
        name = re.sub(r"[^A-Za-z0-9_-]+", "-", name).strip("-_")[:40] or "bot"
        opening = {"seats": seats, "rules": rules or "", "ladder": ladder or "", "rated": rated}
        for game in range(1, games + 1):
            number = _seat(connection, table, name, opening)
            again = command_line("connect", bot, table=number) + " --wait" * wait
            try:
                end = Bridge(connection, number, remark).play(start(), terms.limits.memory_mb)
            except ArenaError as error:
                raise ArenaError(
                    f"{error}\nUntil its clock runs out, this goes on: {again}"
                ) from None
            except KeyboardInterrupt:
                remark(f"Until its clock runs out, this goes on: {again}")
                raise
            if out and end["match"]:
                stem, dot, ending = out.name.partition(".")
                file = out.with_name(f"{stem}-{game}{dot}{ending}") if games > 1 else out
                connection.download(route("matches", end["match"], "replay"), file)
            ends.append({key: end[key] for key in ("id", "seat", "result", "outcome", "match")})
            if not as_json:
                kept = f" {connection.url}/matches/{end['match']}/" if end["match"] else ""
                say(f"{name} sat {end['seat']}. {end['outcome']}{kept}")
    if as_json:
        say_json({"games": ends})


def _seat(connection: Connection, table: str | None, name: str, opening: dict[str, Any]) -> int:
    """The table's number, once the caller has a seat there."""
    from ..client.connection import route

    if table is None:
        opened = connection.post("tables/", json=opening | {"remote_bot": name})
        remark(f"Watch table {opened['id']} at {opened['url']}")
        if opened["invitation"]:
            remark(f"Send your friends {opened['invitation']}")
        return int(opened["id"])
    found = re.fullmatch(r"(?:.*/tables/)?([0-9]{1,9})(?:/join/([\w-]+))?/?", table.strip())
    if found is None:
        raise UsageError(f"--table needs a table's number or a link to one, not {table!r}.")
    if found[2]:
        joining = {"invitation": found[2], "remote_bot": name}
        connection.post(route("tables", found[1], "join"), json=joining)
    return int(found[1])


def _waiting(port: int) -> Callable[[], Player]:
    from spades_arena.playing.streams.channel import Channel
    from spades_arena.workbench.debugger.players import UntimedPlayer
    from spades_protocol.constants import ADDRESS_VARIABLE

    def start() -> Player:
        channel = Channel(None, port)
        remark(f"Start your bot with {ADDRESS_VARIABLE}={channel.address}")
        return UntimedPlayer(channel)

    return start


def _launching(
    stack: ExitStack, bot: str, terms: Terms, sandbox: bool, build: bool
) -> tuple[str, Callable[[], Player]]:
    """With the bot's name."""
    import tempfile

    from spades_arena.bots.sources import UnpackedBots
    from spades_arena.playing.streams.stream_player import launch
    from spades_arena.workbench.debugger.players import UntimedPlayer

    program = stack.enter_context(UnpackedBots(options.builder_for(build, terms))).program(bot)
    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="arena-")))
    launcher = options.launcher_for(sandbox, terms)
    name = program.label.rpartition("/")[2].partition("@")[0]
    return name, lambda: UntimedPlayer(*launch(program, launcher, scratch, None))
