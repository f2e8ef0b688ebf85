"""`arena replay analyse --json`. The decisions may be too many to hold, so they wait on disk."""

import json
import shutil
import sys
from collections.abc import Sequence
from tempfile import TemporaryFile
from typing import Any, Self

from spades_arena.replays.replay import Replay
from spades_arena.teams import TEAMS, Team
from spades_arena.workbench.analysis.causes import Explained
from spades_arena.workbench.analysis.records import AnalysedGame, Split
from spades_arena.workbench.analysis.study import Study
from spades_arena.workbench.analysis.totals import (
    Seated,
    all_decisions,
    causes_of,
    figures_of,
    gap_of,
    results_of,
)
from spades_engine import format_position

from .analysis_report import by_opponent


class JsonReport:
    """`team` keeps only that team's decisions."""

    def __init__(self, team: Team | None) -> None:
        self._team, self._separator = team, "\n"

    def __enter__(self) -> Self:
        self._decisions = TemporaryFile("w+", encoding="ascii")
        return self

    def __exit__(self, *_: object) -> None:
        self._decisions.close()

    def add(self, replay: Replay, game: AnalysedGame, explained: list[Explained]) -> None:
        source = {"replay": str(replay.path)}
        for decision, view, situation, tags in explained:
            if self._team in (None, decision["team"]):
                more = {"position": format_position(view), "situation": situation}
                entry = {**source, **decision, **more, **({"tags": tags} if tags else {})}
                self._decisions.write(self._separator + json.dumps(entry))
                self._separator = ",\n"

    def say(self, study: Study, judge: str, with_opponents: bool) -> None:
        """`figures` and `gap` go by the teams' letters, and `subject` by whose team it is."""
        as_team = {team: [each._replace(team=team) for each in study.seated] for team in TEAMS}
        subject = {"teams": list(study.subjects.values()), **_summary(study.seated, study.split)}
        if with_opponents:
            met = by_opponent(study).items()
            subject["opponents"] = {name: _summary(games, study.split) for name, games in met}
        rest = {
            "judge": judge,
            "by": study.split,
            "subject": subject,
            "figures": {team: figures_of(as_team[team]) for team in TEAMS},
            "gap": gap_of(as_team["a"]),
            "games": [{"replay": str(r.path), **each.sums.account} for r, each in study.games],
        }
        sys.stdout.write(json.dumps(rest, indent=2).removesuffix("\n}") + ',\n  "decisions": [')
        self._decisions.seek(0)
        shutil.copyfileobj(self._decisions, sys.stdout)
        sys.stdout.write("\n  ]\n}\n")


def _summary(games: Sequence[Seated], split: Split) -> dict[str, Any]:
    return {
        "causes": causes_of(games, split),
        "total": all_decisions(games),
        "results": results_of(games),
        "figures": figures_of(games),
        "gap": gap_of(games),
    }
