"""The job that plays a match, which a server keeps as two files and a report."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from spades_arena.output_files import save
from spades_arena.playing.matches.match import play_match
from spades_arena.playing.matches.setup import Lineup
from spades_arena.playing.matches.summary import summarise
from spades_arena.playing.referee.outcomes import GameOutcome
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.replays.encoder import to_json
from spades_arena.replays.replay import Replay
from spades_arena.sandbox.process import Launcher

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
