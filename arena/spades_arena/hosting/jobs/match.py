"""The job that plays a match, which a server keeps as two files and a report."""

import tempfile
import time
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Final

from spades_arena.output_files import save
from spades_arena.playing.matches.match import play_match
from spades_arena.playing.matches.setup import Lineup, MatchSetup
from spades_arena.playing.matches.summary import summarise
from spades_arena.playing.referee.outcomes import GameOutcome
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.replays.encoder import to_json
from spades_arena.replays.replay import Replay
from spades_arena.sandbox.process import Launcher
from spades_arena.workbench.rechecks.reasking import recheck

from .digest import Digest
from .specs import MatchJob, MatchReport
from .workspace import open_launcher, unpack

_LATEST_GAMES: Final = 40


class _Progress:
    """The games that are over, the replies so far, and each latest game's winner and margin."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell, self._games, self._replies, self._told = tell, 0, 0, 0.0
        self._latest: deque[str] = deque(maxlen=_LATEST_GAMES)

    def on_game(self, game: GameOutcome) -> None:
        self._games += 1
        self._latest.appendleft(f"{game.number}{game.winner or '='}{abs(game.margin)}")
        self._report()

    def on_reply(self) -> None:
        self._replies += 1
        if (now := time.monotonic()) > self._told + 1:
            self._told = now
            self._report()

    def _report(self) -> None:
        self._tell(" ".join([str(self._games), str(self._replies), *self._latest]))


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
        recheck_shares=job.recheck_shares,
    )


def play_for_the_record(
    lineup: Lineup,
    settings: MatchSettings,
    launcher: Launcher,
    replay: Path,
    private_text: Path,
    on_game: Callable[[GameOutcome], None] | None = None,
    on_reply: Callable[[], None] = lambda: None,
    recheck_shares: Mapping[str, float] | None = None,
) -> MatchReport:
    started = time.process_time()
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
    record = Replay(replay)
    report = MatchReport(summarise(result, launcher.isolation), Digest.of(record, result.games))
    seconds = time.process_time() - started + sum(result.cpu_seconds.values())
    bots = {bot.label: bot for team in lineup.values() for bot in team}
    with tempfile.TemporaryDirectory() as scratch:
        setup = MatchSetup(lineup, settings, launcher, Path(scratch))
        for label, share in (recheck_shares or {}).items():
            start, memory_mb = partial(setup.start, bots[label]), launcher.limits.memory_mb
            if found := recheck(result, record, label, start, share * seconds, memory_mb, on_reply):
                report.rechecks[label] = found
    return report
