"""Playing pairs so that each is known soon after it starts.

A match plays all its first games and then all its second. Here each half of each match has a
referee and four processes of its own, and all play side by side. So still no process meets a deal
twice.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Final, Protocol

from spades_arena.playing.matches.setup import MatchSetup
from spades_arena.playing.referee.following_table import FollowingTable
from spades_arena.playing.referee.outcomes import BotUsage, GameOutcome, swings_in
from spades_arena.playing.referee.table import Table
from spades_arena.replays.encoder import to_json
from spades_arena.replays.seeds import SeededDeals
from spades_arena.replays.swings import Swing
from spades_arena.teams import TEAMS

from .followed_games import FollowedGame

_SECONDS_IDLE: Final = 0.02


class Horizon(Protocol):
    """The last pair that is worth starting yet. All the cores see the same."""

    value: int


@dataclass(frozen=True)
class PlayedPair:
    """Its games are those of each match in turn, so two for each."""

    number: int
    games: tuple[GameOutcome, ...]
    lost_deals: Sequence[Swing] = ()
    last_pair_hit: int = 0
    """The highest pair that a crash which hit this one also hit, or 0."""
    followed: tuple[FollowedGame, ...] = ()
    lines: Sequence[bytes] = field(default=(), repr=False)
    """Its games, as a replay holds them."""
    usage: Sequence[BotUsage] = field(default=(), repr=False)
    """For each game's referee, all since this core's last pair, games in progress included."""


def play_pairs(
    setups: Sequence[MatchSetup],
    pairs: range,
    horizon: Horizon,
    recorded: bool,
    send: Callable[[PlayedPair | int], None],
) -> None:
    """A number that is sent is how many more hands have been dealt."""
    with ExitStack() as stack:
        room = _Room(setups, pairs, recorded)
        for place, referee in enumerate(room.referees):
            stack.enter_context(referee.sitting(TEAMS[place % 2], pairs))
        told = 0
        while room.finished < len(pairs):
            room.seat_tables(horizon.value)
            if not room.in_play:
                time.sleep(_SECONDS_IDLE)
            for referee in room.referees:
                referee.sweep()
            if (dealt := sum(referee.hands for referee in room.referees)) > told:
                send(dealt - told)
                told = dealt
            for pair in room.take_finished():
                send(pair)


class _Room:
    """One core's referees. A place is the index of one, and of its table among a pair's."""

    def __init__(self, setups: Sequence[MatchSetup], pairs: range, recorded: bool) -> None:
        self._setups, self._pairs, self._recorded = setups, pairs, recorded
        self._deals = [SeededDeals(setup.settings.seed) for setup in setups]
        places = range(2 * len(setups))
        self.referees = [setups[at // 2].referee(partial(self._finish, at)) for at in places]
        self.in_play: dict[int, list[Table]] = {}
        self.finished = 0
        self._seated = [0 for _ in places]
        self._games_over: dict[int, int] = {}
        self._last_hit: dict[tuple[int, int | None], int] = {}
        # Tables that go in step are freed together. Others each take the next pair when free.
        in_step = any(setup.scores_from for setup in setups)
        self._most_in_play = setups[0].settings.tables * (1 if in_step else 2)

    def seat_tables(self, horizon: int) -> None:
        last = min(len(self._pairs), self.finished + self._most_in_play)
        for place, referee in enumerate(self.referees):
            while referee.has_room and self._seated[place] < last:
                if (pair := self._pairs[self._seated[place]]) > horizon:
                    break
                if pair not in self.in_play:
                    self.in_play[pair] = self._new_tables(pair)
                referee.seat(self.in_play[pair][place])
                self._seated[place] += 1

    def _new_tables(self, pair: int) -> list[Table]:
        tables: list[Table] = []
        for setup, deals in zip(self._setups, self._deals, strict=True):
            for north_south in TEAMS:
                terms = setup.settings.rules, deals, pair, north_south
                if setup.scores_from == "other-match":
                    tables.append(FollowingTable(*terms, tables[-2]))
                elif setup.scores_from == "first-game" and north_south == "b":
                    tables.append(FollowingTable(*terms, tables[-1]))
                else:
                    tables.append(Table(*terms))
        return tables

    def _finish(self, place: int, table: Table) -> None:
        self._games_over[table.pair] = self._games_over.get(table.pair, 0) + 1
        if table.incident is not None:
            incident = place // 2, table.incident
            self._last_hit[incident] = max(table.pair, self._last_hit.get(incident, 0))

    def take_finished(self) -> list[PlayedPair]:
        """Call it between sweeps, since a crash ends every game in progress within one."""
        done = [pair for pair, over in self._games_over.items() if over == len(self.referees)]
        for pair in done:
            del self._games_over[pair]
        self.finished += len(done)
        return [self._played(pair, self.in_play.pop(pair)) for pair in sorted(done)]

    def _played(self, pair: int, tables: list[Table]) -> PlayedPair:
        games = tuple(map(GameOutcome.of, tables))
        return PlayedPair(
            pair,
            games,
            [swing for swing in swings_in(games) if swing.points < 0] if len(games) == 2 else (),
            max(self._last_hit.get((at // 2, each.incident), 0) for at, each in enumerate(tables)),
            tuple(
                FollowedGame.of(each.leader, each)
                for each in tables
                if isinstance(each, FollowingTable)
            ),
            [to_json(table.encode()) if self._recorded else b"" for table in tables],
            [referee.take_usage() for referee in self.referees],
        )
