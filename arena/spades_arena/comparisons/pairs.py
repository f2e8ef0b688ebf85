"""Playing pairs so that each is known soon after it starts.

A match plays all its first games and then all its second. Here two referees, with four processes
each, play the halves side by side. So still no process meets a deal twice.
"""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import zip_longest

from ..matches.setup import MatchSetup
from ..referee.outcomes import BotUsage, GameOutcome
from ..referee.table import Table
from ..replays.encoder import to_json
from ..replays.game_record import GameRecord
from ..replays.swings import Swing, swings
from ..teams import TEAMS


@dataclass(frozen=True)
class PlayedPair:
    number: int
    games: tuple[GameOutcome, ...]
    lines: list[bytes]
    """Its games, as a replay holds them."""
    lost_deals: list[Swing]
    usage: BotUsage
    """All that this core has gathered since its last pair, games in progress included."""
    last_pair_hit: int
    """The highest pair that a crash which hit this one also hit, or 0."""


def play_pairs(setup: MatchSetup, pairs: range, send: Callable[[PlayedPair], None]) -> None:
    waiting: dict[int, Table] = {}
    finished: list[Table] = []
    last_hit: dict[int | None, int] = {}
    referees = {north_south: setup.referee(finished.append) for north_south in TEAMS}
    with ExitStack() as stack:
        halves = [
            stack.enter_context(closing(referee.sweeps(pairs, north_south)))
            for north_south, referee in referees.items()
        ]
        for _ in zip_longest(*halves):
            # A crash ends every game in progress within one sweep.
            for table in finished:
                if table.incident is not None:
                    last_hit[table.incident] = max(table.pair, last_hit.get(table.incident, 0))
            for table in finished:
                if (other := waiting.pop(table.pair, None)) is None:
                    waiting[table.pair] = table
                    continue
                usage = BotUsage()
                for referee in referees.values():
                    usage.merge(referee.take_usage())
                both = sorted((table, other), key=lambda each: each.number)
                send(_played(both, usage, max(last_hit.get(each.incident, 0) for each in both)))
            finished.clear()


def _played(tables: list[Table], usage: BotUsage, last_pair_hit: int) -> PlayedPair:
    encoded = [table.encode() for table in tables]
    return PlayedPair(
        tables[0].pair,
        tuple(map(GameOutcome.of, tables)),
        [to_json(game) for game in encoded],
        [swing for swing in swings(map(GameRecord.model_validate, encoded)) if swing.points < 0],
        usage,
        last_pair_hit,
    )
