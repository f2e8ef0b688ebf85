"""How a local tournament is reported. A bot goes by the name that it was given in the command."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from ..pairings.tournament import TIE_BREAKS
from ..printable import one_line
from ..referee.match import MatchResult
from ..referee.tournament import LocalTournament, PlayedTie
from ..rule_flags import describe_rules
from ..teams import TEAMS, Team
from .match_summary import fault_lines
from .output import say, say_table


def tournament_json(
    event: LocalTournament, names: Sequence[str], ties: Sequence[PlayedTie]
) -> dict[str, Any]:
    return {
        "format": event.draw.format,
        "seed": event.settings.seed,
        "rules": event.settings.rules.as_dict(),
        "pairs": event.settings.pairs,
        "standings": _standings(event, names, ties),
        "ties": [_tie(event, tie) for tie in ties],
        "isolation": asdict(event.launcher.isolation),
    }


def _sides(ties: Sequence[PlayedTie]) -> Iterator[tuple[int, MatchResult, Team]]:
    """Each seed's every match, and the team that it was there."""
    for tie in ties:
        seeds = tie.result.fixture.first, tie.result.fixture.second
        for seed, team in zip(seeds, TEAMS, strict=True):
            if seed is not None:
                yield from ((seed, match, team) for match in tie.matches)


def _standings(
    event: LocalTournament, names: Sequence[str], ties: Sequence[PlayedTie]
) -> list[dict[str, Any]]:
    forfeits = Counter(seed for seed, match, team in _sides(ties) for _ in match.faults(team))
    return [
        {"rank": row.rank, "bot": names[row.seed - 1], **asdict(row)}
        | {"forfeits": forfeits[row.seed]}
        for row in event.draw.standings([tie.result for tie in ties])
    ]


def _tie(event: LocalTournament, tie: PlayedTie) -> dict[str, Any]:
    result = tie.result
    return {
        "round": result.fixture.round,
        "first": result.fixture.first,
        "second": result.fixture.second,
        "wins": result.wins,
        "draws": result.draws,
        "losses": result.losses,
        "extra_pairs": len(tie.matches[1:]),
        "winner": result.goes_through if event.draw.format.is_knockout else result.winner,
        "replays": [str(path) for path in tie.replays],
    }


def say_tournament(event: LocalTournament, names: Sequence[str], ties: Sequence[PlayedTie]) -> None:
    told = set()
    for seed, match, team in _sides(ties):
        if seed not in told and match.faults(team):
            told.add(seed)  # One bug usually shows in every tie.
            say("\n".join(fault_lines(match, team, one_line(names[seed - 1]))))

    say_table(
        (">Round", ">Higher seed", "Games", "Lower seed", ""),
        [_tie_row(event, names, tie) for tie in ties],
    )
    say()
    keys = ("rank", "bot", "seed", "points", "wins", "draws", "losses", "forfeits")
    say_table(
        (">Rank", "Bot", ">Seed", ">Points", ">Won", ">Drawn", ">Lost", ">Forfeits"),
        [
            [f"{row[key]:g}" if key == "points" else row[key] for key in keys]
            for row in _standings(event, names, ties)
        ],
    )
    say(f"\nOrder:   {TIE_BREAKS[event.draw.format]}")
    say(f"Rules:   {describe_rules(event.settings.rules)}")
    say(f"Seed:    {one_line(event.settings.seed)}")
    if event.folder is not None:
        say(f"Replays: {event.folder}")


def _tie_row(event: LocalTournament, names: Sequence[str], tie: PlayedTie) -> list[object]:
    result, fixture = tie.result, tie.result.fixture
    if fixture.second is None:
        return [fixture.round, names[fixture.first - 1], "bye", "", ""]
    extra = len(tie.matches) - 1
    remarks = (
        f"{result.draws} drawn" if result.draws else "",
        f"{extra} extra pair{'s' * (extra > 1)}" if extra else "",
        "through on seed" if event.draw.format.is_knockout and result.is_level else "",
    )
    return [
        fixture.round,
        names[fixture.first - 1],
        f"{result.wins} - {result.losses}",
        names[fixture.second - 1],
        ", ".join(filter(None, remarks)),
    ]
