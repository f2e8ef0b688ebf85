"""The job that plays a match, which a server keeps as two files and a report."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from ..matches.match import play_match
from ..matches.setup import Lineup
from ..matches.summary import summarise
from ..output_files import save
from ..referee.outcomes import GameOutcome
from ..referee.settings import MatchSettings
from ..replays.encoder import to_json
from ..replays.replay import Replay
from ..sandbox.process import Launcher
from .digest import Digest
from .specs import MatchJob, MatchReport
from .workspace import open_launcher, unpack


def run_match(job: MatchJob, progress: Callable[[str], None]) -> MatchReport:
    launcher = open_launcher(job.sandbox)
    bots = {bot for team in job.lineup.values() for bot in team}
    programs = {bot: unpack(bot, job.sandbox) for bot in bots}
    lineup = {team: (programs[one], programs[two]) for team, (one, two) in job.lineup.items()}
    finished = count(1)
    return play_for_the_record(
        *(lineup, job.settings, launcher, job.replay, job.private_text),
        on_game=lambda _: progress(str(next(finished))),
    )


def play_for_the_record(
    lineup: Lineup,
    settings: MatchSettings,
    launcher: Launcher,
    replay: Path,
    private_text: Path,
    on_game: Callable[[GameOutcome], None] | None = None,
) -> MatchReport:
    result = play_match(
        lineup, settings, launcher, out=replay, keep_text_apart=True, on_game=on_game
    )
    save(private_text, [to_json(result.private)])
    digest = Digest.of(Replay(replay), result.games)
    return MatchReport(summarise(result, launcher.isolation), digest)
