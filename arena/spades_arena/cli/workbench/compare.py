"""arena compare"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from spades_arena.errors import UsageError

from .. import options
from ..flag_groups import with_flag_groups
from ..match_flags import MatchFlags
from ..output import say, say_json


@dataclass
class VerdictFlags:
    method: Annotated[
        Literal["hands", "pairs"],
        typer.Option(help="Weigh each hand by the chance of winning, or count only whole games."),
    ] = "hands"
    elo0: Annotated[float, typer.Option(help="A lead this small is not stronger.")] = 0
    elo1: Annotated[float, typer.Option(help="A lead this large is stronger.")] = 20
    alpha: Annotated[float, typer.Option(help="The chance of a wrong `stronger`.")] = 0.05
    beta: Annotated[float, typer.Option(help="The chance of a wrong `not-stronger`.")] = 0.05
    max_pairs: Annotated[int, typer.Option(min=1, help="Where to stop undecided.")] = 5000


Against = Annotated[
    list[str] | None,
    typer.Option(metavar="BOT...", help="Both bots play these, and not each other."),
]
Out = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Where to save the replay, or with --against a folder. By default, in the cache.",
    ),
]
FurtherValues = Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")]
"""Typer gives an option one value, so the rest of `--against A B C` arrive as arguments."""


@with_flag_groups
def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help="The changed BOT, or BOT+BOT.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The one that it has to beat.")],
    further: FurtherValues = None,
    against: Against = None,
    params: options.Params = None,
    seed: options.Seed = None,
    tables: options.Tables = 16,
    cores: options.Cores = None,
    out: Out = None,
    *,
    verdict: VerdictFlags,
    flags: MatchFlags,
    as_json: options.Json = False,
) -> None:
    """Play until it is clear whether NEW is stronger than OLD."""
    from spades_arena.stats.sprt import Sprt
    from spades_arena.workbench.comparisons.comparison import run_comparison
    from spades_arena.workbench.comparisons.plan import Method, Plan

    from .comparison_json import comparison_json
    from .comparison_summary import comparison_lines, live_standing

    opponents = field_from(against, further)
    method = Method(verdict.method)
    test = Sprt(verdict.elo0, verdict.elo1, verdict.alpha, verdict.beta)
    settings = flags.settings(verdict.max_pairs, seed, tables)
    out = replay_path(out, opponents)

    with flags.unpacked_bots() as unpacked:
        team_a, team_b = options.teams_from(unpacked, {"new": new, "old": old}, params)
        plan = Plan(team_a, team_b, list(map(unpacked.team, opponents)), method)
        launcher = flags.launcher()
        with live_standing() as show:
            comparison = run_comparison(
                plan,
                settings,
                launcher,
                test,
                cores=options.cores_or_all(cores),
                out=out,
                on_pair=show,
            )
    if as_json:
        say_json(comparison_json(comparison, launcher.isolation))
    else:
        say("\n".join(comparison_lines(comparison)))
    if comparison.interrupted:
        raise typer.Exit(130)


def field_from(against: list[str] | None, further: list[str] | None) -> list[str]:
    if further and not against:
        raise UsageError(f"{further[0]} is one bot too many. Opponents go after --against.")
    return [*(against or ()), *(further or ())]


def replay_path(out: Path | None, opponents: list[str]) -> Path:
    from spades_arena.workbench.comparisons.comparison import check_replay_path, new_replay_path

    out = out or new_replay_path(folder=bool(opponents))
    check_replay_path(out, folder=bool(opponents))
    return out
