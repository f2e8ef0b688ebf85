"""How a local match is reported."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, Final

from spades_arena.playing.matches.result import MatchResult
from spades_arena.playing.matches.summary import summarise
from spades_arena.playing.referee.outcomes import pairs_of
from spades_arena.sandbox.process import Isolation
from spades_arena.stats.point_sources import Gap, gaps_by_source
from spades_arena.teams import TEAMS, Team, team_name
from spades_arena.text.printable import one_line
from spades_arena.text.rule_flags import describe_rules

from .gap_lines import gap_lines
from .output import indented

_FAULTS_SHOWN: Final = 3


def _faults(result: MatchResult, team: Team) -> Iterator[dict[str, Any]]:
    texts = {error["game"]: error["text"] for error in result.private[team].get("errors", ())}
    for game in result.faults(team):
        assert game.fault is not None
        text = texts.get(game.number, "")
        yield {"team": team, "game": game.number, **game.fault.encode(), "text": text}


def summary_json(result: MatchResult, isolation: Isolation, out: Path | None) -> dict[str, Any]:
    summary, settings = summarise(result, isolation), result.settings
    tally = summary.tally
    elo, low, high = (round(value, 1) for value in tally.elo_difference())
    return {
        "seed": settings.seed,
        "rules": settings.rules.as_dict(),
        "teams": result.teams,
        "pairs": tally.games // 2,
        "games": tally.games,
        "hands": sum(game.hands for game in summary.games),
        "wins": {"a": tally.wins, "b": tally.losses},
        "draws": tally.draws,
        "pair_outcomes": tally.samples,
        "elo": {"difference": elo, "low": low, "high": high},
        "gap": {source: gap._asdict() for source, gap in _gaps(result).items()},
        "cpu_seconds": {team: round(summary.cpu_seconds[team], 3) for team in TEAMS},
        "decisions": summary.decisions,
        "faults": [fault for team in TEAMS for fault in _faults(result, team)],
        "isolation": asdict(summary.isolation),
        "replay": None if out is None else str(out),
    }


def summary_lines(
    result: MatchResult, out: Path | None, extent: str, rows: Mapping[str, str]
) -> Iterator[str]:
    """The forfeits and the score, then the command's own `rows`, then how to play it again."""
    tally, settings, names = result.tally, result.settings, team_names(result)
    for team in TEAMS:
        yield from fault_lines(result, team, names[team])
    draws = f", {tally.draws} drawn" if tally.draws else ""
    yield f"{names['a']} {tally.wins} - {tally.losses} {names['b']} ({extent}{draws})"
    rows = {**rows, "Rules": describe_rules(settings.rules), "Seed": one_line(settings.seed)}
    if out is not None:
        rows["Replay"] = str(out)
    width = max(map(len, [*rows, "Replay"])) + 1
    yield from (f"{label + ':':<{width}} {text}" for label, text in rows.items())


def match_lines(result: MatchResult, out: Path | None) -> Iterator[str]:
    elo, low, high = (round(value) for value in result.tally.elo_difference())
    a, b = (1000 * result.cpu_seconds[t] / max(result.decisions[t], 1) for t in TEAMS)
    rows = {
        "Elo": f"{elo:+} for {team_names(result)['a']} (95%: {low:+} to {high:+})",
        "CPU": f"{a:.2f} and {b:.2f} ms a decision, of {result.settings.clock.decision_ms}",
    }
    yield from summary_lines(result, out, f"{len(result.games)} games", rows)
    if gaps := _gaps(result):
        yield from ("", *gap_lines(team_names(result)["a"], gaps))


def _gaps(result: MatchResult) -> dict[str, Gap]:
    return gaps_by_source([game.sources for game in pair] for pair in pairs_of(result.games))


def team_names(result: MatchResult) -> dict[Team, str]:
    return {team: one_line(team_name(result.teams[team])) for team in TEAMS}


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
