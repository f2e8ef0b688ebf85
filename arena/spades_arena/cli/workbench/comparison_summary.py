"""How a comparison is reported, while it runs and at its end."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

from spades_arena.stats.sprt import Verdict
from spades_arena.teams import TEAMS
from spades_arena.text.printable import one_line
from spades_arena.text.rule_flags import describe_rules
from spades_arena.workbench.comparisons.comparison import Comparison
from spades_arena.workbench.comparisons.followed_games import Source
from spades_arena.workbench.comparisons.plan import Method
from spades_arena.workbench.comparisons.result import Standing

from ..match_summary import fault_lines, summary_lines, team_names
from ..output import column_lines, command_line, remark

_GAUGE_WIDTH: Final = 21
_SECONDS_BETWEEN_LINES: Final = 5


def _elo(elo: tuple[float, float, float]) -> str:
    return "{:+} (95%: {:+} to {:+})".format(*map(round, elo))


def _evidence(standing: Standing) -> str:
    evidence, (lower, upper) = standing.evidence, standing.test.bounds
    place = round((_GAUGE_WIDTH - 1) * min(max((evidence - lower) / (upper - lower), 0), 1))
    gauge = ("-" * place + "o").ljust(_GAUGE_WIDTH, "-")
    return f"{evidence:+.2f}  {lower:+.2f} [{gauge}] {upper:+.2f}"


def _progress(standing: Standing) -> str:
    return f"{standing.pairs} pairs  Elo {_elo(standing.elo)}  evidence {_evidence(standing)}"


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


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    standing, match = comparison.standing, comparison.match
    new, old = team_names(match).values()
    if comparison.has_field:
        old = team_names(comparison.matches[1])["a"]
    rows = {"Verdict": f"{standing.verdict}. {_reason(comparison, new, old)}"}
    if standing.pairs:
        rows |= {"Elo": _elo(standing.elo), "Evidence": _evidence(standing)}
    rows["Hands"] = f"{comparison.hands_played:,} played"
    if comparison.doubt:
        rows["Method"] = f"Whole games, after a first try by hands. {comparison.doubt}"
    if comparison.has_field:
        yield from _field_lines(comparison, new, old, rows)
    else:
        by_hands = standing.method is Method.HANDS
        extent = "games, each hand also played with the sides changed" if by_hands else "pairs"
        yield from summary_lines(match, comparison.replay, f"{standing.pairs} {extent}", rows)
    if standing.sources:
        yield from _source_lines(comparison, new)
    elif comparison.replay is not None and not comparison.has_field:
        yield from _worst_deal_lines(comparison, new)


def _field_lines(comparison: Comparison, new: str, old: str, rows: dict[str, str]) -> Iterator[str]:
    for match in comparison.matches:
        for team in TEAMS:
            yield from fault_lines(match, team, team_names(match)[team])
    table = [
        (team_names(match)["b"], f"{round(each.new):+}", f"{round(each.old):+}", _elo(each.elo))
        for match, each in zip(comparison.matches[::2], comparison.standing.opponents, strict=False)
    ]
    yield from column_lines(["Elo against", f">{new}", f">{old}", "Difference"], table)
    yield ""
    rows |= {
        "Pairs": f"{comparison.standing.pairs} for each bot against each opponent",
        "Rules": describe_rules(comparison.settings.rules),
        "Seed": one_line(comparison.settings.seed),
        **({"Replays": str(comparison.replay)} if comparison.replay else {}),
    }
    yield from (f"{label + ':':<9} {text}" for label, text in rows.items())


def _source_lines(comparison: Comparison, new: str) -> Iterator[str]:
    shares = comparison.standing.sources
    if not any(share.hands for share in shares):
        yield "\nNo hand gave the two bots different chances of winning."
        return
    table = [
        (share.source, f"{round(share.elo):+}", f"+/- {share.margin:.0f}", share.hands)
        for share in shares
        if share.hands or share.source is not Source.FORFEITS
    ]
    yield ""
    yield from column_lines(["Comes from", ">Elo", ">95%", ">Hands"], table)
    if comparison.replay is None:
        return
    yield f"\nThe hands that show it best, with what {new} gained in chance of winning:"
    for share in sorted(shares, key=lambda share: -abs(share.elo)):
        hands = (share.best, share.worst) if share.elo >= 0 else (share.worst, share.best)
        for hand in filter(None, hands):
            label = f"{hand.chance:>+6.0%}  {share.source:<8}"
            for replay in comparison.replays_of(hand):
                view = command_line("replay view", replay, game=hand.game, hand=hand.hand)
                yield f"{label}  {view}"
                label = " " * len(label)


def _worst_deal_lines(comparison: Comparison, new: str) -> Iterator[str]:
    deals = comparison.standing.worst_deals
    if deals:
        yield f"\nThe deals where {new} lost most, over both tables:"
    else:
        yield f"\n{new} lost points on no deal."
    for deal in deals:
        view = command_line("replay view", *comparison.replays, game=deal.games[0], hand=deal.hand)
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
