"""How a local match is reported."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, Final

from ..matches.match import MatchResult
from ..sandbox.process import Isolation
from ..teams import TEAMS, Team, team_name
from ..text.printable import one_line
from ..text.rule_flags import describe_rules
from .output import indented

_FAULTS_SHOWN: Final = 3


def _faults(result: MatchResult, team: Team) -> Iterator[dict[str, Any]]:
    texts = {error["game"]: error["text"] for error in result.private[team].get("errors", ())}
    for game in result.faults(team):
        assert game.fault is not None
        text = texts.get(game.number, "")
        yield {"team": team, "game": game.number, **game.fault.encode(), "text": text}


def summary_json(result: MatchResult, isolation: Isolation, out: Path | None) -> dict[str, Any]:
    tally, settings = result.tally, result.settings
    elo, low, high = (round(value, 1) for value in tally.elo_difference())
    return {
        "seed": settings.seed,
        "rules": settings.rules.as_dict(),
        "teams": result.teams,
        "pairs": settings.pairs,
        "games": tally.games,
        "hands": sum(game.hands for game in result.games),
        "wins": {"a": tally.wins, "b": tally.losses},
        "draws": tally.draws,
        "pair_outcomes": tally.samples,
        "elo": {"difference": elo, "low": low, "high": high},
        "cpu_seconds": {team: round(result.cpu_seconds[team], 3) for team in TEAMS},
        "decisions": result.decisions,
        "faults": [fault for team in TEAMS for fault in _faults(result, team)],
        "isolation": asdict(isolation),
        "replay": None if out is None else str(out),
    }


def summary_lines(result: MatchResult, out: Path | None) -> Iterator[str]:
    tally, settings = result.tally, result.settings
    names = {team: one_line(team_name(result.teams[team])) for team in TEAMS}
    for team in TEAMS:
        yield from fault_lines(result, team, names[team])

    draws = f", {tally.draws} drawn" if tally.draws else ""
    elo, low, high = (round(value) for value in tally.elo_difference())
    yield f"{names['a']} {tally.wins} - {tally.losses} {names['b']} ({tally.games} games{draws})"
    yield f"Elo:    {elo:+} for {names['a']} (95%: {low:+} to {high:+})"
    times = (1000 * result.cpu_seconds[t] / max(result.decisions[t], 1) for t in TEAMS)
    yield "CPU:    {:.2f} and {:.2f} ms a decision, of {}".format(
        *times, settings.clock.decision_ms
    )
    yield f"Rules:  {describe_rules(settings.rules)}"
    yield f"Seed:   {one_line(settings.seed)}"
    if out is not None:
        yield f"Replay: {out}"


def fault_lines(result: MatchResult, team: Team, name: str) -> Iterator[str]:
    """The first of each different text, since one bug usually costs many games."""
    faults = list(_faults(result, team))
    if not faults:
        return
    kinds = ", ".join(f"{n} {kind}" for kind, n in Counter(f["kind"] for f in faults).items())
    yield f"{name} forfeited {len(faults)} of {len(result.games)} games ({kinds})."
    different: dict[str, dict[str, Any]] = {}
    for fault in faults:
        different.setdefault(fault["text"], fault)
    for fault in [fault for text, fault in different.items() if text][:_FAULTS_SHOWN]:
        yield "  Game {game}, hand {hand}, trick {trick}, seat {seat}: {kind}".format_map(fault)
        yield indented(fault["text"])
    yield ""
