"""Results with true replays, played in this process. Django must be started first."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from spades_arena.bots.house.players.random import RandomBot
from spades_arena.hosting.jobs.match import play_for_the_record
from spades_arena.playing.referee.in_process import InProcessBot
from spades_arena.sandbox.plain import PlainLauncher
from spades_web.actions.results import record_result


@contextmanager
def played_out(lease, bot=RandomBot):
    """Gives the function that reports the result, as a worker would. `bot` plays for team a."""
    lineup = {
        team: tuple(InProcessBot(label, bot if team == "a" else RandomBot) for label in labels)
        for team, labels in lease.job.teams.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "replay.json.gz"), Path(folder, "private.json.gz")
        result = play_for_the_record(lineup, lease.job.settings, PlainLauncher(), *files)
        yield lambda: record_result(lease, result, *files, 1.0)
