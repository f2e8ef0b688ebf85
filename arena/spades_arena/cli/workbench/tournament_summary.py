"""How a local tournament is reported. A bot goes by the name that it was given in the command."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from spades_arena.playing.matches.result import MatchResult
from spades_arena.playing.matches.tournament import LocalTournament, PlayedFixture
from spades_arena.stats.pairings.schedule import TIE_BREAKS
from spades_arena.teams import TEAMS, Team
from spades_arena.text.printable import one_line
from spades_arena.text.rule_flags import describe_rules

from ..match_summary import fault_lines
from ..output import say, say_columns


def tournament_json(
    event: LocalTournament, names: Sequence[str], results: Sequence[PlayedFixture]
) -> dict[str, Any]:
    return {
        "format": event.schedule.format,
        "seed": event.settings.seed,
        "rules": event.settings.rules.as_dict(),
        "pairs": event.settings.pairs,
        "standings": _standings(event, names, results),
        "ties": [_fixture(event, played) for played in results],
        "isolation": asdict(event.launcher.isolation),
    }


def _sides(results: Sequence[PlayedFixture]) -> Iterator[tuple[int, MatchResult, Team]]:
    """Each seed's every match, and the team that it was there."""
    for played in results:
        seeds = played.result.fixture.first, played.result.fixture.second
        for seed, team in zip(seeds, TEAMS, strict=True):
            if seed is not None:
                yield from ((seed, match, team) for match in played.matches)


def _standings(
    event: LocalTournament, names: Sequence[str], results: Sequence[PlayedFixture]
) -> list[dict[str, Any]]:
    forfeits = Counter(seed for seed, match, team in _sides(results) for _ in match.faults(team))
    return [
        {"rank": row.rank, "bot": names[row.seed - 1], **asdict(row)}
        | {"forfeits": forfeits[row.seed]}
        for row in event.schedule.standings([played.result for played in results])
    ]


def _fixture(event: LocalTournament, played: PlayedFixture) -> dict[str, Any]:
    result = played.result
    return {
        "round": result.fixture.round,
        "first": result.fixture.first,
        "second": result.fixture.second,
        "wins": result.wins,
        "draws": result.draws,
        "losses": result.losses,
        "extra_pairs": len(played.matches[1:]),
        "winner": result.goes_through if event.schedule.format.is_knockout else result.winner,
        "replays": [str(path) for path in played.replays],
    }


def say_tournament(
    event: LocalTournament, names: Sequence[str], results: Sequence[PlayedFixture]
) -> None:
    told = set()
    for seed, match, team in _sides(results):
        if seed not in told and match.faults(team):
            told.add(seed)  # One bug usually shows in every fixture.
            say("\n".join(fault_lines(match, team, one_line(names[seed - 1]))))

    say_columns(
        (">Round", ">Higher seed", "Games", "Lower seed", ""),
        [_fixture_row(event, names, played) for played in results],
    )
    say()
    keys = ("rank", "bot", "seed", "points", "wins", "draws", "losses", "forfeits")
    say_columns(
        (">Rank", "Bot", ">Seed", ">Points", ">Won", ">Drawn", ">Lost", ">Forfeits"),
        [
            [f"{row[key]:g}" if key == "points" else row[key] for key in keys]
            for row in _standings(event, names, results)
        ],
    )
    say(f"\nOrder:   {TIE_BREAKS[event.schedule.format]}")
    say(f"Rules:   {describe_rules(event.settings.rules)}")
    say(f"Seed:    {one_line(event.settings.seed)}")
    if event.folder is not None:
        say(f"Replays: {event.folder}")


def _fixture_row(
    event: LocalTournament, names: Sequence[str], played: PlayedFixture
) -> list[object]:
    result, fixture = played.result, played.result.fixture
    if fixture.second is None:
        return [fixture.round, names[fixture.first - 1], "bye", "", ""]
    extra = len(played.matches) - 1
    remarks = (
        f"{result.draws} drawn" if result.draws else "",
        f"{extra} extra pair{'s' * (extra > 1)}" if extra else "",
        "through on seed" if event.schedule.format.is_knockout and result.is_level else "",
    )
    return [
        fixture.round,
        names[fixture.first - 1],
        f"{result.wins} - {result.losses}",
        names[fixture.second - 1],
        ", ".join(filter(None, remarks)),
    ]
