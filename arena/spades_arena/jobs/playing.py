"""A match as a server keeps it: two files, and a result that is plain data."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..matches.match import play_match
from ..matches.setup import Lineup
from ..output_files import save
from ..referee.outcomes import GameOutcome
from ..referee.settings import MatchSettings
from ..replays.encoder import to_json
from ..replays.replay import Replay
from ..sandbox.process import Launcher
from ..teams import TEAMS
from .digest import digest


def play_for_the_record(
    lineup: Lineup,
    settings: MatchSettings,
    launcher: Launcher,
    replay: Path,
    private_text: Path,
    on_game: Callable[[GameOutcome], None] | None = None,
) -> dict[str, Any]:
    result = play_match(
        lineup, settings, launcher, out=replay, keep_text_apart=True, on_game=on_game
    )
    save(private_text, [to_json(result.private)])
    return {
        "tally": asdict(result.tally),
        "games": [game.encode() for game in result.games],
        "cpu_seconds": result.cpu_seconds,
        "decisions": result.decisions,
        "faults": {team: len(result.faults(team)) for team in TEAMS},
        "digest": digest(Replay(replay)),
        "isolation": asdict(launcher.isolation),
    }
