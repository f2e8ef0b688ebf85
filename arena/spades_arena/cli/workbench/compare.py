"""arena compare"""

import secrets
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from spades_arena.errors import UsageError

from .. import options
from ..output import say, say_json


class MethodName(StrEnum):
    HANDS = "hands"
    PAIRS = "pairs"


Elo0 = Annotated[float, typer.Option(help="A lead this small is not stronger.")]
Elo1 = Annotated[float, typer.Option(help="A lead this large is stronger.")]
Alpha = Annotated[float, typer.Option(help="The chance of a wrong `stronger`.")]
Beta = Annotated[float, typer.Option(help="The chance of a wrong `not-stronger`.")]
MaxPairs = Annotated[int, typer.Option(min=1, help="Where to stop undecided.")]
Cores = Annotated[int | None, typer.Option(help="By default all there are.")]
Against = Annotated[
    list[str] | None,
    typer.Option(metavar="BOT...", help="Both bots play these, and not each other."),
]
MethodOption = Annotated[
    MethodName,
    typer.Option(help="Weigh each hand by the chance of winning, or count only whole games."),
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


def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help="The changed BOT, or BOT+BOT.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The one that it has to beat.")],
    further: FurtherValues = None,
    against: Against = None,
    params: options.Params = None,
    method: MethodOption = MethodName.HANDS,
    elo0: Elo0 = 0,
    elo1: Elo1 = 20,
    alpha: Alpha = 0.05,
    beta: Beta = 0.05,
    max_pairs: MaxPairs = 5000,
    rule_set: options.RuleSet = None,
    changes: options.Changes = None,
    seed: options.Seed = None,
    tables: options.Tables = 16,
    cores: Cores = None,
    out: Out = None,
    decision_ms: options.DecisionMs = None,
    reserve_ms: options.ReserveMs = None,
    startup_ms: options.StartupMs = None,
    ladder: options.LadderTerms = None,
    url: options.Url = None,
    sandbox: options.Sandbox = None,
    build: options.Build = False,
    as_json: options.Json = False,
) -> None:
    """Play until it is clear whether NEW is stronger than OLD."""
    from spades_arena.bots.sources import UnpackedBots
    from spades_arena.playing.matches.cores import usable_cores
    from spades_arena.playing.referee.settings import MatchSettings
    from spades_arena.stats.sprt import Sprt
    from spades_arena.workbench.comparisons.comparison import run_comparison
    from spades_arena.workbench.comparisons.plan import Method, Plan

    from .comparison_json import comparison_json
    from .comparison_summary import comparison_lines, live_standing

    opponents = field_from(against, further)
    test = Sprt(elo0, elo1, alpha, beta)
    terms = options.terms_from(ladder, url, rule_set, changes)
    clock = options.clock_from(terms, decision_ms, reserve_ms, startup_ms)
    seed = secrets.token_hex(6) if seed is None else seed
    settings = MatchSettings(max_pairs, terms.rules, seed, tables, clock)
    out = replay_path(out, opponents)

    with UnpackedBots(options.builder_for(build, terms)) as unpacked:
        team_a, team_b = options.teams_from(unpacked, {"new": new, "old": old}, params)
        plan = Plan(team_a, team_b, list(map(unpacked.team, opponents)), Method(method))
        launcher = options.launcher_for(sandbox, terms)
        with live_standing() as show:
            comparison = run_comparison(
                plan,
                settings,
                launcher,
                test,
                cores=usable_cores() if cores is None else cores,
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
