"""The job that referees a live table.

Its progress is every move so far, after `MOVES`. The worker answers with what is stored.
"""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from spades_arena.output_files import save
from spades_arena.playing.live.moves import names_in
from spades_arena.playing.live.single_game import SingleGame
from spades_arena.playing.live.stored_players import Guest, Record, ResumedBot, Stored
from spades_arena.playing.referee.outcomes import GameOutcome
from spades_arena.playing.referee.player import Player
from spades_arena.playing.streams.clocked_player import ClockedPlayer
from spades_arena.replays.encoder import to_json
from spades_engine import Seat

from .inbox import INBOX
from .specs import MOVES, TableJob, TableReport
from .workspace import open_launcher, unpack


def run_table(job: TableJob, progress: Callable[[str], None]) -> TableReport:
    launcher = open_launcher(job.sandbox)
    programs = {bot: unpack(bot, job.sandbox) for bot in {*job.seats} if not isinstance(bot, str)}
    seats = [each if isinstance(each, str) else programs[each] for each in job.seats]

    def catch_up() -> int:
        moves = names_in(single.game.hands)
        if len(moves) > len(record.stored.moves):
            progress(MOVES + " ".join(moves))
        return len(moves)

    def await_news() -> Stored:
        return Stored(**json.loads(INBOX.get()))

    def start(seat: Seat) -> Player:
        if isinstance(program := seats[seat], str):
            return Guest(seat, record)
        bot = ClockedPlayer(program, launcher, job.settings.clock, Path(scratch))
        return ResumedBot(bot, record)

    progress(MOVES)
    guests = [seat for seat in Seat if isinstance(seats[seat], str)]
    record = Record(guests, catch_up, await_news, await_news())
    single = SingleGame(job.settings, launcher, start)
    with tempfile.TemporaryDirectory() as scratch:
        table, private = single.play()
    single.save(job.replay, seats, {})
    save(job.private_text, [to_json(private)])
    return TableReport(GameOutcome.of(table), names_in(table.game.hands), launcher.isolation)
