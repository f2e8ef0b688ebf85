"""The sweep: N, E, S, W, each seat moving once at every table where it is its turn."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Final

from spades_arena.replays.faults import FaultKind
from spades_arena.replays.private import TextSource
from spades_arena.replays.seeds import SeededDeals, seed_of_deals
from spades_arena.sandbox.interrupts import interrupts_held
from spades_arena.teams import TEAMS, Team, game_number, other_team, team_at
from spades_engine import Seat
from spades_protocol import wire
from spades_protocol.constants import MAX_DECISIONS, MAX_NOTE_BYTES, PROTOCOL_VERSION, clip
from spades_protocol.packed import IN_FULL
from spades_protocol.v1 import spades_pb2 as pb

from .outcomes import BotUsage
from .player import PlayerFactory, ProcessFaultError
from .seated_player import SeatedPlayer
from .settings import MatchSettings
from .table import BadAnswerError, Table

FATAL_FAULTS: Final = 3
"""A team's third crash, timeout or protocol fault forfeits the rest of the match."""
_SEATS: Final = tuple(Seat)


@dataclass(frozen=True)
class _Incident:
    number: int
    team: Team
    seat: Seat
    kind: FaultKind


class Referee:
    """Plays pairs, hands each finished table to `on_game`, and collects the bots' text."""

    def __init__(
        self,
        settings: MatchSettings,
        start_player: PlayerFactory,
        on_game: Callable[[Table], None],
        memory_mb: int = 0,
    ) -> None:
        self.hands = 0
        """How many it has dealt."""
        self.on_reply: Callable[[], None] | None = None
        """For whoever must know that play goes on, since a game can take many minutes."""
        self._reset_usage()
        self._settings = settings
        self._deals = SeededDeals(settings.seed)
        self._start_player = start_player
        self._on_game = on_game
        self._memory_mb = memory_mb
        self._incidents: list[_Incident] = []
        self._fatal: _Incident | None = None
        self._seated: dict[Seat, SeatedPlayer] = {}
        self._tables: list[Table] = []
        self._waiting: list[Table] = []
        self._north_south: Team = "a"
        self._log_source = TextSource(1)

    def _reset_usage(self) -> None:
        self._usage = fresh = BotUsage()
        self.private, self.cpu_seconds = fresh.private, fresh.cpu_seconds
        self.decisions = fresh.decisions

    @property
    def tables(self) -> Sequence[Table]:
        """The games in progress."""
        return self._tables

    def take_usage(self) -> BotUsage:
        """All since they were last taken."""
        taken = self._usage
        self._reset_usage()
        return taken

    def play(self, pairs: Sequence[int]) -> None:
        """All the first games, then all the second: so no process meets a deal twice."""
        for north_south in TEAMS:
            self.play_half(pairs, north_south)

    def play_half(self, pairs: Sequence[int], north_south: Team) -> None:
        with self.sitting(north_south, pairs):
            for pair in pairs:
                while not self.has_room:
                    self.sweep()
                self.seat(Table(self._settings.rules, self._deals, pair, north_south))
            while self._tables:
                self.sweep()

    @contextmanager
    def sitting(self, north_south: Team, pairs: Sequence[int]) -> Iterator[None]:
        """One set of players, for whatever is seated and swept inside. Leaving ends them."""
        self._north_south = north_south
        if self._settings.fresh_deals:
            self._deals = SeededDeals(
                seed_of_deals(self._settings.seed, north_south, fresh_deals=True)
            )
        # A process serves many games. Its log takes its turn for room with the first of them.
        self._log_source = TextSource(game_number(pairs[0] if pairs else 1, north_south))
        try:
            yield
            self._dismiss()
        finally:
            with interrupts_held(), ExitStack() as leaving:
                for seat in reversed(list(self._seated)):
                    leaving.callback(self._vacate, seat)

    @property
    def has_room(self) -> bool:
        return len(self._tables) + len(self._waiting) < self._settings.tables

    def seat(self, table: Table) -> None:
        self._tables.append(table)
        self.hands += self._fatal is None

    def sweep(self) -> None:
        for table in [table for table in self._waiting if not table.is_waiting()]:
            self._waiting.remove(table)
            self._tables.append(table)
            self._end_hand(table)
        if (fatal := self._fatal) is not None:
            # In the other half, the same bot sits on the other side.
            seat = Seat(fatal.seat & 2 | (fatal.team == other_team(self._north_south)))
            for table in list(self._tables):
                table.forfeit(fatal.kind, seat, fatal.number)
                self._finish(table)
        elif self._tables:
            self._fill_seats()
            for seat in _SEATS:
                self._take_turn(seat)

    def _team(self, seat: Seat) -> Team:
        return team_at(seat.side, self._north_south)

    def _fill_seats(self) -> None:
        """Players start side by side; each is waited for when it is first asked."""
        for seat in _SEATS:
            if seat not in self._seated:
                greeting = welcome(self._settings, seat, self._memory_mb)
                with interrupts_held():
                    self._seated[seat] = SeatedPlayer(
                        self._start_player(self._team(seat), seat), greeting
                    )

    def _take_turn(self, seat: Seat) -> None:
        to_ask = []
        for table in [table for table in self._tables if table.hand.turn is seat]:
            hand = table.hand
            legal = hand.legal_cards
            if len(legal) == 1:
                # Played here and no sooner. Were forced cards skipped past, the request in which
                # a table came back would tell a seat who had held a singleton.
                hand.play(legal[0])
                if hand.is_over:
                    self._end_hand(table)
            else:
                to_ask.append(table)
        if to_ask:
            self._ask(seat, to_ask)

    def _ask(self, seat: Seat, tables: list[Table]) -> None:
        try:
            reply, seconds = self._seated[seat].ask(tables, Table.packed_decision)
        except ProcessFaultError as fault:
            self._lose_process(seat, fault, tables)
            return
        if self.on_reply:
            self.on_reply()
        team = self._team(seat)
        private = self.private[team]
        self.cpu_seconds[team] += seconds
        self.decisions[team] += len(tables)
        cpu_us = int(float(f"{seconds * 1e6 / len(tables):.2g}"))  # More digits would be noise.
        answers = iter(reply.answers)
        for table, move in zip(tables, reply.packed_moves or [IN_FULL] * len(tables), strict=True):
            try:
                if move != IN_FULL:
                    table.apply_packed(move, cpu_us)
                else:
                    answer = next(answers)
                    if answer.note:
                        note = clip(answer.note, MAX_NOTE_BYTES)
                        private.add("notes", table.text_entry(seat, note), table.source)
                    table.apply(answer, cpu_us)
            except BadAnswerError as error:
                private.add("errors", table.text_entry(seat, str(error)), table.source)
                table.forfeit(error.kind, seat)
                self._finish(table)
            else:
                if table.hand.is_over:
                    self._end_hand(table)

    def _end_hand(self, table: Table) -> None:
        if table.is_waiting():
            self._tables.remove(table)
            self._waiting.append(table)
            return
        scored = table.scored_hand()
        for seated in self._seated.values():
            seated.report_hand(table.hand, table.number, scored)
        if table.goes_on():
            table.deal()
            self.hands += 1
        else:
            self._finish(table)

    def _finish(self, table: Table) -> None:
        self._tables.remove(table)
        for seated in self._seated.values():
            seated.report_game(table.game, table.number)
        self._on_game(table)

    def _lose_process(self, seat: Seat, fault: ProcessFaultError, asked: list[Table]) -> None:
        team = self._team(seat)
        # Named for a game that it cost, so that numbers stay apart when pairs are shared out.
        incident = _Incident(asked[0].number, team, seat, fault.kind)
        self._incidents.append(incident)
        if sum(each.team == team for each in self._incidents) >= FATAL_FAULTS:
            self._fatal = incident
        text = fault.with_output(self._vacate(seat))
        for table in list(self._tables):
            table.pending = table in asked
            self.private[team].add("errors", table.text_entry(seat, text), table.source)
            table.forfeit(fault.kind, seat, incident.number)
            self._finish(table)

    def _dismiss(self) -> None:
        for seat, seated in self._seated.items():
            try:
                if seated.is_owed_reports:
                    seated.ask([])
                seated.player.dismiss()
            except ProcessFaultError as fault:
                # No game is in progress, so there is nothing to forfeit.
                self._log(seat, f"After its last game: {fault}")

    def _vacate(self, seat: Seat) -> str:
        with interrupts_held():
            output = self._seated.pop(seat).player.close()
        if output:
            self._log(seat, output)
        return output

    def _log(self, seat: Seat, text: str) -> None:
        entry = {"seat": str(seat), "text": text}
        self.private[self._team(seat)].add("logs", entry, self._log_source)


def welcome(settings: MatchSettings, seat: Seat, memory_mb: int) -> pb.Welcome:
    return pb.Welcome(
        protocol_version=PROTOCOL_VERSION,
        rules=wire.encode_rules(settings.rules),
        seat=f"SEAT_{seat.name}",
        limits=pb.Limits(
            decision_ms=settings.clock.decision_ms,
            reserve_ms=settings.clock.reserve_ms * settings.tables,
            tables=settings.tables,
            max_decisions=MAX_DECISIONS,
            max_note_bytes=MAX_NOTE_BYTES,
            memory_mb=memory_mb,
        ),
    )
