"""How a local tournament of drawn partners is reported."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from spades_arena.playing.matches.drawn_tournament import DrawnTournament, PlayedSeating
from spades_arena.stats.ratings.drawn_fit import fit_drawn
from spades_arena.stats.ratings.partnerships import culprit
from spades_arena.stats.ratings.table_totals import records_in, totals_of
from spades_arena.stats.tallies import Tally
from spades_arena.teams import TEAMS
from spades_arena.text.printable import one_line
from spades_arena.text.rule_flags import describe_rules

from ..match_summary import fault_lines
from ..output import say, say_columns


def drawn_json(
    event: DrawnTournament,
    names: Sequence[str],
    anchor: int | None,
    results: Sequence[PlayedSeating],
) -> dict[str, Any]:
    totals = totals_of(played.mixed for played in results)
    fitted, counted = fit_drawn(range(len(names)), totals, anchor), records_in(totals.items())
    standings = []
    for rank, bot in enumerate(sorted(fitted.ids, key=lambda each: -fitted.elo[each]), 1):
        elo, margin = fitted.elo[bot], fitted.margins[bot]
        wins, draws, losses, forfeits = counted[bot]
        record = Tally(wins, draws, losses)
        standings.append(
            {"rank": rank, "bot": names[bot], "seed": bot + 1}
            | {"elo": float(elo), "low": float(elo - margin), "high": float(elo + margin)}
            | {"wins": record.wins, "draws": record.draws, "losses": record.losses}
            | {"forfeits": forfeits}
        )
    return {
        "partners": "drawn",
        "seed": event.settings.seed,
        "rules": event.settings.rules.as_dict(),
        "pairs": event.settings.pairs,
        "anchor": None if anchor is None else names[anchor],
        "standings": standings,
        "matches": [_match(played, names) for played in results],
        "isolation": asdict(event.launcher.isolation),
    }


def _match(played: PlayedSeating, names: Sequence[str]) -> dict[str, Any]:
    seated, tally = [names[bot] for bot in played.seating.bots], played.match.tally
    return {
        "round": played.seating.round,
        "table": played.seating.table,
        "teams": {"a": seated[:2], "b": seated[2:]},
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "replay": played.replay and str(played.replay),
    }


def say_drawn(
    event: DrawnTournament,
    names: Sequence[str],
    anchor: int | None,
    results: Sequence[PlayedSeating],
) -> None:
    _say_faults(names, results)
    report = drawn_json(event, names, anchor, results)
    say_columns(
        (">Round", ">Table", ">Team a", "Games", "Team b"),
        [
            [
                *(each["round"], each["table"], " + ".join(each["teams"]["a"])),
                *(f"{each['wins']} - {each['losses']}", " + ".join(each["teams"]["b"])),
            ]
            for each in report["matches"]
        ],
    )
    say()
    say_columns(
        (">Rank", "Bot", ">Elo", ">95% interval", ">Won", ">Drawn", ">Lost", ">Forfeits"),
        [
            [
                *(row["rank"], row["bot"], f"{row['elo']:.0f}"),
                "fixed" if row["low"] == row["high"] else f"{row['low']:.0f} to {row['high']:.0f}",
                *(row[key] for key in ("wins", "draws", "losses", "forfeits")),
            ]
            for row in report["standings"]
        ],
    )
    if anchor is None:
        say("\nScale:   the field averages 1500. Add house/textbook for a ladder's scale.")
    else:
        say(f"\nScale:   {names[anchor]} is 1500, as on a ladder.")
    say(f"Rules:   {describe_rules(event.settings.rules)}")
    say(f"Seed:    {one_line(event.settings.seed)}")
    if event.folder is not None:
        say(f"Replays: {event.folder}")


def _say_faults(names: Sequence[str], results: Sequence[PlayedSeating]) -> None:
    """Once for each bot, since one bug usually shows at every table."""
    told = set()
    for played in results:
        for place, bot in enumerate(played.seating.bots):
            own = [game for game in played.match.games if culprit(game.encode()) == place]
            if own and bot not in told:
                told.add(bot)
                its_own = replace(played.match, games=own)
                say("\n".join(fault_lines(its_own, TEAMS[place // 2], one_line(names[bot]))))
