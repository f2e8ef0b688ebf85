"""arena play"""

from __future__ import annotations

import gc
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import options
from ..flag_groups import with_flag_groups
from ..match_flags import MatchFlags
from ..output import progress_bar, say, say_json

if TYPE_CHECKING:
    from spades_arena.playing.referee.outcomes import GameOutcome

_TEAM = "A BOT for both seats, or BOT+BOT."


@with_flag_groups
def play(
    first: Annotated[str, typer.Argument(metavar="A", help=_TEAM)],
    second: Annotated[str, typer.Argument(metavar="B", help=_TEAM)],
    pairs: Annotated[int, typer.Option(help="A pair is two games on the same deals.")] = 10,
    params: options.Params = None,
    seed: options.Seed = None,
    tables: options.Tables = 32,
    cores: Annotated[
        int | None, typer.Option(help="By default one for each 32 pairs, up to all there are.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save the replay; gzipped if it ends in .gz."),
    ] = None,
    logs: Annotated[bool, typer.Option("--logs", help="Show the bots' output live.")] = False,
    *,
    flags: MatchFlags,
    as_json: options.Json = False,
) -> None:
    """Play a match on this machine."""
    from spades_arena.playing.matches.match import cores_for, play_match

    from ..live_logs import LiveLogs
    from ..match_summary import match_lines, summary_json

    gc.freeze()  # What was imported will stay, so no collection need look at it again.
    settings = flags.settings(pairs, seed, tables)
    if out is not None:
        options.check_writable(out)
    wins: Counter[str | None] = Counter()

    with flags.unpacked_bots() as unpacked:
        team_a, team_b = options.teams_from(unpacked, {"a": first, "b": second}, params)
        launcher = flags.launcher()
        with progress_bar(2 * pairs, "games") as advance, LiveLogs() as live:

            def count(game: GameOutcome) -> None:
                wins[game.winner] += 1
                advance(f"{wins['a']} to {wins['b']}")

            result = play_match(
                {"a": team_a, "b": team_b},
                settings,
                launcher,
                out=out,
                on_game=count,
                on_output=live.show if logs else None,
                cores=cores_for(pairs) if cores is None else cores,
            )
    if as_json:
        say_json(summary_json(result, launcher.isolation, out))
    else:
        say("\n".join(match_lines(result, out)))
