"""arena serve, arena worker and arena admin"""

from pathlib import Path
from typing import Annotated

import typer

_Data = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="The data folder. By default ARENA_DATA, or ~/.local/share/spades-arena.",
    ),
]


def serve(
    data: _Data = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that people will use.")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=0, help="Matches at once. By default one for each core, up to 4."),
    ] = None,
    only: Annotated[
        str | None,
        typer.Option(metavar="PART", help="Run only `web` or `scheduler`, for a container each."),
    ] = None,
    trust_bots: Annotated[
        bool, typer.Option("--trust-bots", help="Run uploads even with no sandbox. Loopback only.")
    ] = False,
) -> None:
    """Run the site, the workers and the scheduler, until Ctrl-C."""
    from spades_arena.hosting.parts import require_server

    require_server()  # First, since the rest cannot even be loaded on another system.
    from spades_arena.hosting import startup

    startup.serve(startup.Options(data, host, port, public_url, workers, only, trust_bots))


def worker(data: _Data = None) -> None:
    """Run one more worker, here or on another machine with the server's settings."""
    from spades_arena.hosting.parts import become

    become("spades_workers.worker", [], data)


def admin(context: typer.Context, data: _Data = None) -> None:
    """Run a management command, such as `adduser NAME [--staff]`. `arena admin help` lists them."""
    from spades_arena.hosting.parts import become

    become("spades_web.manage", context.args, data)
