"""arena compare"""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from .. import options
from ..output import say, say_json


def compare(
    new: Annotated[str, typer.Argument(metavar="NEW", help="The changed BOT, or BOT+BOT.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The one that it has to beat.")],
    elo0: Annotated[float, typer.Option(help="A lead this small is not stronger.")] = 0,
    elo1: Annotated[float, typer.Option(help="A lead this large is stronger.")] = 20,
    alpha: Annotated[float, typer.Option(help="The chance of a wrong `stronger`.")] = 0.05,
    beta: Annotated[float, typer.Option(help="The chance of a wrong `not-stronger`.")] = 0.05,
    max_pairs: Annotated[int, typer.Option(min=1, help="Where to stop undecided.")] = 5000,
    params: options.Params = None,
    rule_set: options.RuleSet = None,
    changes: options.Changes = None,
    seed: options.Seed = None,
    tables: options.Tables = 16,
    cores: Annotated[int | None, typer.Option(help="By default all there are.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to save the replay. By default, in the cache."),
    ] = None,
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
    from ...archives.sources import UnpackedBots
    from ...comparisons.comparison import new_replay_path, run_comparison
    from ...comparisons.sprt import Sprt
    from ...matches.cores import usable_cores
    from ...referee.settings import MatchSettings
    from .comparison_summary import comparison_json, comparison_lines, live_standing

    test = Sprt(elo0, elo1, alpha, beta)
    terms = options.terms_from(ladder, url, rule_set, changes)
    clock = options.clock_from(terms, decision_ms, reserve_ms, startup_ms)
    seed = secrets.token_hex(6) if seed is None else seed
    settings = MatchSettings(max_pairs, terms.rules, seed, tables, clock)
    out = out or new_replay_path()
    options.check_writable(out)

    with UnpackedBots(options.builder_for(build, terms)) as unpacked:
        team_a, team_b = options.teams_from(unpacked, {"new": new, "old": old}, params)
        launcher = options.launcher_for(sandbox, terms)
        with live_standing() as show:
            comparison = run_comparison(
                {"a": team_a, "b": team_b},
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
