"""The job that plays a match, which a server keeps as two files and a report."""

import time
from collections.abc import Callable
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


class _Progress:
    """The games that are over, and then the replies so far, which show that play goes on."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell, self._games, self._replies, self._told = tell, 0, 0, 0.0

    def on_game(self, _: GameOutcome) -> None:
        self._games += 1
        self._tell(f"{self._games} {self._replies}")

    def on_reply(self) -> None:
        self._replies += 1
        if (now := time.monotonic()) > self._told + 1:
            self._told = now
            self._tell(f"{self._games} {self._replies}")


def run_match(job: MatchJob, progress: Callable[[str], None]) -> MatchReport:
    launcher = open_launcher(job.sandbox)
    bots = {bot for team in job.lineup.values() for bot in team}
    programs = {bot: unpack(bot, job.sandbox) for bot in bots}
    lineup = {team: (programs[one], programs[two]) for team, (one, two) in job.lineup.items()}
    so_far = _Progress(progress)
    return play_for_the_record(
        *(lineup, job.settings, launcher, job.replay, job.private_text),
        on_game=so_far.on_game,
        on_reply=so_far.on_reply,
    )


def play_for_the_record(
    lineup: Lineup,
    settings: MatchSettings,
    launcher: Launcher,
    replay: Path,
    private_text: Path,
    on_game: Callable[[GameOutcome], None] | None = None,
    on_reply: Callable[[], None] | None = None,
) -> MatchReport:
    result = play_match(
        lineup,
        settings,
        launcher,
        out=replay,
        keep_text_apart=True,
        on_game=on_game,
        on_reply=on_reply,
    )
    save(private_text, [to_json(result.private)])
    digest = Digest.of(Replay(replay), result.games)
    return MatchReport(summarise(result, launcher.isolation), digest)
