"""arena table"""

from pathlib import Path
from typing import Annotated

import typer

from .. import options
from ..flag_groups import with_flag_groups
from ..match_flags import TableFlags
from ..output import command_line, remark, say, say_json

_CHAMPION = "house/champion"


@with_flag_groups
def table(
    partner: Annotated[str, typer.Option(metavar="BOT", help="Who sits opposite you.")] = _CHAMPION,
    opponents: Annotated[str, typer.Option(metavar="BOT", help="One, or BOT+BOT.")] = _CHAMPION,
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default a free one.")] = 0,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default table-DATE-TIME.json.")
    ] = None,
    seed: options.Seed = None,
    browser: Annotated[
        bool, typer.Option(help="Open a browser, or only print the address.")
    ] = True,
    *,
    flags: TableFlags,
    as_json: options.Json = False,
) -> None:
    """Play a game yourself, in your browser, with bots in the other seats."""
    import secrets
    import signal
    import sys
    import time
    from threading import Thread

    from spades_arena.browser.local_server import open_browser
    from spades_arena.browser.table.server import TableServer
    from spades_arena.browser.table.sitting import Sitting
    from spades_engine import Seat

    settings = flags.settings(1, secrets.token_hex(16) if seed is None else seed, 1)
    out = out or Path(time.strftime("table-%Y%m%d-%H%M%S.json"))
    options.check_writable(out)
    stops: list[int] = []

    with flags.unpacked_bots() as unpacked:
        east, west = unpacked.team(opponents)
        bots = {Seat.NORTH: unpacked.program(partner), Seat.EAST: east, Seat.WEST: west}
        sitting = Sitting(bots, settings, flags.launcher(), out)

        def stop(number: int, _: object) -> None:
            """The game is saved first, unless it is asked twice."""
            if stops:
                sys.exit(128 + number)
            stops.append(number)
            sitting.person.is_leaving = True

        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), stop)
        with TableServer(sitting, port) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            if as_json:
                say_json({"url": server.url, "replay": str(out)})
            else:
                say(server.url)
            sys.stdout.flush()
            remark("Your table is at this address. Ctrl-C saves the game and closes it.")
            if browser:
                open_browser(server.url, lambda: remark("No browser opened. Open it yourself."))
            ending = sitting.play()
            remark("\n".join(filter(None, (ending["outcome"], ending["log"]))))
            remark(f"Saved {out}. To study it: {command_line('replay analyse', out)}")
            while not stops:
                time.sleep(0.1)
            server.shutdown()
