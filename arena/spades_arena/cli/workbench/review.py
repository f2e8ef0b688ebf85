"""arena replay review"""

from __future__ import annotations

import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Final

from spades_arena.teams import TEAMS, Team, team_name

from ..options import Json, ReplayArgument
from ..output import say, say_columns

if TYPE_CHECKING:
    from spades_arena.replays.records import Teams
    from spades_arena.workbench.coach import Coach, Figures, Finding

_JSON_IN_MEMORY: Final = 4 * 1024 * 1024


def review(file: ReplayArgument, as_json: Json = False) -> None:
    """List the common mistakes in a replay, and give each team's figures."""
    from spades_arena.replays.replay import Replay
    from spades_arena.workbench.coach import Coach

    replay, coach = Replay(file), Coach()
    findings = (
        finding
        for record in replay.games()
        for finding in coach.review(
            record.to_game(replay.header.rules).hands,
            game=record.number,
            north_south=record.north_south,
        )
    )
    (_say_json if as_json else _say_text)(findings, coach, replay.header.teams)


def _say_json(findings: Iterable[Finding], coach: Coach, teams: Teams) -> None:
    """Findings may be too many to hold, yet a damaged game must not leave half a document."""
    with SpooledTemporaryFile(_JSON_IN_MEMORY, "w+", encoding="ascii") as document:
        document.write(f'{{"teams": {json.dumps(teams.model_dump())},\n"findings": [')
        for number, finding in enumerate(findings):
            document.write((",\n" if number else "\n") + json.dumps(finding.as_dict()))
        figures = {team: coach.figures[team].as_dict() for team in TEAMS}
        document.write(f'\n],\n"figures": {json.dumps(figures)}}}\n')
        document.seek(0)
        shutil.copyfileobj(document, sys.stdout)


def _say_text(findings: Iterable[Finding], coach: Coach, teams: Teams) -> None:
    from spades_arena.workbench.coach import Mistake

    counts: Counter[tuple[Team, Mistake]] = Counter()
    for finding in findings:
        counts[finding.team, finding.kind] += 1
        moment = f"trick {finding.trick}" if finding.trick else "bidding"
        say(
            f"Game {finding.game}, hand {finding.hand}, {moment}, "
            f"{finding.seat.name.title()} (team {finding.team}): {finding.kind}\n"
            f"    {finding.why} Better: {finding.better}."
        )
    say("" if counts else "None of the five common mistakes was found.\n")

    a, b = (_described(coach.figures[team]) for team in TEAMS)
    say_columns(
        ["Team", ">a", ">b"],
        [
            ["Bot", *(team_name(teams[team]) for team in TEAMS)],
            *([label, a[label], b[label]] for label in a),
            *([kind, *(counts[team, kind] for team in TEAMS)] for kind in Mistake),
        ],
    )


def _described(figures: Figures) -> dict[str, object]:
    return {
        "Hands": figures.hands,
        "Contracts made": _share(figures.contracts_made, figures.contracts),
        "Bid error, in tricks": _rate(figures.bid_error),
        "Bags a hand": _rate(figures.bags_a_hand),
        "Bag penalties": figures.bag_penalties,
        "Nils made": _share(figures.nils_made, figures.nils_bid),
        "Opponents set": _share(figures.opponents_set, figures.opponents_contracts),
    }


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "-"


def _rate(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"
