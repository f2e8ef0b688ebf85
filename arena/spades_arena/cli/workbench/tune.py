"""arena tune"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import options
from ..flag_groups import with_flag_groups
from ..match_flags import MatchFlags
from ..output import remark, say, say_json
from . import compare

if TYPE_CHECKING:
    from collections.abc import Iterator

    from spades_arena.workbench.comparisons.comparison import Comparison
    from spades_arena.workbench.tuning import Round, Values


@with_flag_groups
def tune(
    bot: options.BotArgument,
    ranges: Annotated[
        list[str],
        typer.Option(
            "--range",
            metavar="NAME=LOW:HIGH...",
            help="A parameter of bot.toml, and where to look.",
        ),
    ],
    further: compare.FurtherValues = None,
    against: compare.Against = None,
    params: Annotated[
        list[str] | None,
        typer.Option("--param", metavar="NAME=VALUE", help="Start from this, not the default."),
    ] = None,
    rounds: Annotated[int, typer.Option(min=1, help="How often the search moves on.")] = 10,
    candidates: Annotated[int, typer.Option(min=4, max=1000, help="Tried in each round.")] = 8,
    pairs: Annotated[int, typer.Option(help="For each candidate in each round.")] = 16,
    seed: options.Seed = None,
    tables: options.Tables = 16,
    cores: options.Cores = None,
    out: compare.Out = None,
    *,
    verdict: compare.VerdictFlags,
    flags: MatchFlags,
    as_json: options.Json = False,
) -> None:
    """Search for a bot's best parameters, and confirm them on fresh deals."""
    from contextlib import suppress
    from functools import partial

    from spades_arena.playing.matches.params import with_params
    from spades_arena.stats.sprt import Sprt
    from spades_arena.workbench.comparisons.comparison import run_comparison
    from spades_arena.workbench.comparisons.plan import Method, Plan
    from spades_arena.workbench.tuning import Range, Tuning

    from .comparison_json import comparison_json
    from .comparison_summary import live_standing

    ranges = [*ranges, *(word for word in further or () if "=" in word)]
    opponents = compare.field_from(against, [word for word in further or () if "=" not in word])
    method = Method(verdict.method)
    test = Sprt(verdict.elo0, verdict.elo1, verdict.alpha, verdict.beta)
    searching = flags.settings(pairs, seed, tables)
    confirming = flags.settings(verdict.max_pairs, f"{searching.seed}/confirm", tables)
    out, cores = compare.replay_path(out, opponents), options.cores_or_all(cores)
    played: list[Round] = []
    confirmation = None

    with flags.unpacked_bots() as unpacked:
        (team,) = options.teams_from(unpacked, {"bot": bot}, params)
        searched = [Range.of_flag(flag, team) for flag in ranges]
        field, launcher = list(map(unpacked.team, opponents)), flags.launcher()
        team_with = partial(with_params, team)
        tuning = Tuning(team_with, searched, searching, launcher, field, method)
        with suppress(KeyboardInterrupt):
            for each in tuning.rounds(rounds, candidates, cores):
                played.append(each)
                remark(_round_line(each, rounds))
            remark("Confirming that on fresh deals.")
            plan = Plan(team_with(played[-1].best), team, field, method)
            with live_standing() as show:
                confirmation = run_comparison(
                    plan, confirming, launcher, test, cores=cores, out=out, on_pair=show
                )
    start = {each.name: each.start for each in searched}
    interrupted = confirmation is None or confirmation.interrupted
    if as_json:
        confirmed = confirmation and comparison_json(confirmation, launcher.isolation)
        facts = {"seed": searching.seed, "interrupted": interrupted, "confirmation": confirmed}
        say_json(_search_json(start, played, confirmation) | facts)
    else:
        say("\n".join(_lines(start, played, confirmation)))
    if interrupted:
        raise typer.Exit(130)


def _shown(values: Values) -> str:
    return ", ".join(f"{name}={value}" for name, value in values.items())


def _round_line(played: Round, rounds: int) -> str:
    line = f"Round {played.number} of {rounds}: the best so far is {_shown(played.best)}."
    if faulty := [trial for trial in played.trials if trial.forfeits]:
        line += f" The bot forfeited games with {_shown(faulty[-1].values)}."
    return line


def _search_json(
    start: Values, played: list[Round], confirmation: Comparison | None
) -> dict[str, Any]:
    hands = sum(trial.hands for each in played for trial in each.trials)
    return {
        "start": start,
        "best": played[-1].best if played else start,
        "hands_played": hands + (confirmation.hands_played if confirmation else 0),
        "rounds": [
            {
                "best": each.best,
                "candidates": [
                    {"params": trial.values, "elo": round(trial.elo, 1), "forfeits": trial.forfeits}
                    for trial in each.trials
                ],
            }
            for each in played
        ],
    }


def _lines(start: Values, played: list[Round], confirmation: Comparison | None) -> Iterator[str]:
    from spades_arena.stats.sprt import Verdict

    from .comparison_summary import comparison_lines

    best = played[-1].best if played else start
    if confirmation is not None:
        yield from (*comparison_lines(confirmation), "")
    verdict = confirmation.standing.verdict if confirmation else Verdict.UNDECIDED
    if verdict is Verdict.STRONGER:
        yield "The best values are confirmed. Put them in bot.toml, under [params]:\n"
        yield from (f"{name} = {value}" for name, value in best.items())
    elif verdict is Verdict.NOT_STRONGER:
        yield f"The search ended at {_shown(best)}, which fresh deals did not show to be stronger."
        yield f"Keep {_shown(start)}, or search for longer with --rounds or --pairs."
    else:
        yield f"The search reached {_shown(best)}, which is not confirmed."
