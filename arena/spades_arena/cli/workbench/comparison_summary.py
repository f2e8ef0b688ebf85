"""How a comparison is reported, while it runs and at its end."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, Final

from ...comparisons.comparison import Comparison
from ...comparisons.sprt import Verdict
from ...comparisons.standing import Standing
from ...sandbox.process import Isolation
from ..match_summary import summary_json, summary_lines, team_names
from ..output import command_line, remark

_GAUGE_WIDTH: Final = 21
_SECONDS_BETWEEN_LINES: Final = 5


def _elo(standing: Standing) -> str:
    return "{:+} (95%: {:+} to {:+})".format(*map(round, standing.tally.elo_difference()))


def _evidence(standing: Standing) -> str:
    evidence, (lower, upper) = standing.evidence, standing.test.bounds
    place = round((_GAUGE_WIDTH - 1) * min(max((evidence - lower) / (upper - lower), 0), 1))
    gauge = ("-" * place + "o").ljust(_GAUGE_WIDTH, "-")
    return f"{evidence:+.2f}  {lower:+.2f} [{gauge}] {upper:+.2f}"


def _progress(standing: Standing) -> str:
    return f"{standing.pairs} pairs  Elo {_elo(standing)}  evidence {_evidence(standing)}"


@contextmanager
def live_standing() -> Iterator[Callable[[Standing], None]]:
    """One changing line on a terminal, and otherwise a line now and then."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("Playing the first pairs") as status:
            yield lambda standing: status.update(Text(_progress(standing)))
        return
    last = -math.inf

    def show(standing: Standing) -> None:
        nonlocal last
        if standing.pairs and time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            remark(_progress(standing))

    yield show


def comparison_json(comparison: Comparison, isolation: Isolation) -> dict[str, Any]:
    standing = comparison.standing
    lower, upper = standing.test.bounds
    return {
        "verdict": standing.verdict,
        **summary_json(comparison.match, isolation, comparison.replay),
        "evidence": {"llr": standing.evidence, "lower": lower, "upper": upper},
        "test": asdict(standing.test) | {"max_pairs": comparison.match.settings.pairs},
        "interrupted": comparison.interrupted,
        "disqualified": standing.disqualified,
        "worst_deals": [
            {"pair": deal.pair, "hand": deal.hand, "games": deal.games, "points": deal.points}
            for deal in standing.worst_deals
        ],
    }


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    standing, match = comparison.standing, comparison.match
    names = team_names(match)
    rows = {"Verdict": f"{standing.verdict}. {_reason(comparison, *names.values())}"}
    if standing.pairs:
        rows |= {"Elo": _elo(standing), "Evidence": _evidence(standing)}
    yield from summary_lines(match, comparison.replay, f"{standing.pairs} pairs", rows)
    if comparison.replay is None:
        return
    if standing.worst_deals:
        yield f"\nThe deals where {names['a']} lost most, over both tables:"
    else:
        yield f"\n{names['a']} lost points on no deal."
    for deal in standing.worst_deals:
        view = command_line("replay view", comparison.replay, game=deal.games[0], hand=deal.hand)
        yield f"{deal.points:>6}  {view}"


def _reason(comparison: Comparison, new: str, old: str) -> str:
    standing, test = comparison.standing, comparison.standing.test
    if standing.disqualified:
        culprit = new if standing.disqualified == "a" else old
        return f"{culprit} crashed, timed out or broke the protocol three times."
    if standing.verdict is Verdict.STRONGER:
        return f"{new} leads by more than {test.elo0:g} Elo."
    if standing.verdict is Verdict.NOT_STRONGER:
        return f"{new} does not lead by as much as {test.elo1:g} Elo."
    if comparison.interrupted:
        return "It was interrupted."
    return "Raise --max-pairs, or set --elo0 and --elo1 further apart."
