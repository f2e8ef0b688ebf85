"""arena replay view"""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from spades_arena.errors import UsageError

from ..options import Json, ReplayArgument, check_writable, chosen_game
from ..output import progress_bar, remark, say, say_json

_NO_BROWSER = "No browser opened. Open the address yourself, or write a page with --out page.html."


def view(
    file: ReplayArgument,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PAGE", help="Write one self-contained HTML page instead."),
    ] = None,
    game: Annotated[int | None, typer.Option(help="Open at this game, counted from 1.")] = None,
    hand: Annotated[int | None, typer.Option(help="Open at this hand of --game.")] = None,
    browser: Annotated[
        bool, typer.Option(help="Open a browser, or only print the address.")
    ] = True,
    as_json: Json = False,
) -> None:
    """Step through a replay in your browser. It needs no server and no account."""
    from urllib.parse import urlencode

    from spades_arena.browser.local_server import open_browser
    from spades_arena.browser.viewer.display import overview
    from spades_arena.browser.viewer.pages import exported_page
    from spades_arena.browser.viewer.server import ViewerServer
    from spades_arena.output_files import save
    from spades_arena.replays.replay import Replay

    replay = Replay(file)
    chosen_game(replay, game, hand)
    start = urlencode({key: n for key, n in {"game": game, "hand": hand}.items() if n})
    if out is not None:
        check_writable(out)
        if out.exists() and out.samefile(file):
            raise UsageError(f"The page would replace the replay {file}. Change --out.")
    match = overview(replay)
    games = len(match["winners"])

    if out is not None:
        with progress_bar((games + 1) // 2, "pairs") as advance:
            save(out, exported_page(replay, match, start, lambda: advance("")))
        if as_json:
            say_json({"page": str(out), "games": games})
        else:
            say(f"Wrote {out}. It holds the whole replay, with any notes and logs that are in it.")
        return

    with ViewerServer(replay, match) as server, contextlib.suppress(KeyboardInterrupt):
        url = server.url + (start and f"#{start}")
        if as_json:
            say_json({"url": url, "games": games})
        else:
            say(url)
        sys.stdout.flush()
        remark("The viewer is at this address until you press Ctrl-C.")
        if browser:
            open_browser(url, lambda: remark(_NO_BROWSER))
        server.serve_forever()
