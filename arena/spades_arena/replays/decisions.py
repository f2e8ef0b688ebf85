"""The decisions of a replay, each as its bot was given it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from typing import Final

from spades_arena.errors import UsageError
from spades_arena.teams import TEAMS, Team
from spades_engine import Game, Hand, Phase
from spades_engine.hand import Choice
from spades_protocol import View

from .game_record import GameRecord, finish_game, new_game, retrace_hand
from .records import Header
from .replay import Replay
from .seeds import step_of

_PHASES: Final = (Phase.BLIND_NIL, Phase.BID, Phase.PLAY)


@dataclass(frozen=True, slots=True)
class Decision:
    """One move, what its seat knew, and what came of it."""

    view: View
    """What the bot was given, seed and all."""
    move: Choice
    team: Team
    bot: str
    points: int | None
    """What the seat's side scored in this hand. None if a forfeit cut the hand short."""
    won: bool | None
    """Whether the seat's side won the game. None for a draw."""
    position: Hand = field(repr=False, compare=False)
    """The whole hand before the move, hidden cards included. It is a copy, free to play on."""
    tricks: int | None = None
    """How many the seat itself took in this hand. None if a forfeit cut the hand short."""


def decisions(
    replay: Replay | str | PathLike[str],
    *,
    team: Team | None = None,
    forced: bool = False,
    phase: Phase | str | None = None,
) -> Iterator[Decision]:
    """Every move in order, a game at a time. With `forced`, also the cards that had no rival."""
    if team not in (None, *TEAMS):
        raise UsageError(f'team must be "a", "b" or None, not {team!r}.')
    phases = [each for each in _PHASES if phase in (None, each, each.value)]
    if not phases:
        raise UsageError(f'phase must be "blind-nil", "bid", "play" or None, not {phase!r}.')
    if not isinstance(replay, Replay):
        replay = Replay(replay)
    for record in replay.games():
        retraced = RetracedGame(record, replay.header)
        winner = record.result.winner
        for hand, move in retraced.moves():
            seat, side = hand.turn, hand.turn.side
            mover = record.team_at(side)
            if hand.phase in phases and team in (None, mover) and (forced or not is_forced(hand)):
                recorded = record.hands[hand.number - 1]
                score = (recorded.score or {}).get(side)
                yield Decision(
                    View.of(hand.view(), game_number=record.number, seed=retraced.seed(hand)),
                    move,
                    mover,
                    replay.header.teams[mover][seat // 2],
                    None if score is None else score.points,
                    None if winner is None else winner is side,
                    hand.copy(),
                    None if score is None else sum(t.winner is seat for t in recorded.tricks),
                )


def is_forced(hand: Hand) -> bool:
    """Whether the referee makes the next move without asking."""
    return len(hand.legal_cards) == 1


class RetracedGame:
    """`game` follows the record as `moves` is run through."""

    def __init__(self, record: GameRecord, header: Header) -> None:
        self.game: Game = new_game(record, header.rules)
        self._record = record
        self._deals = header.deals_of(record.north_south)

    def moves(self) -> Iterator[tuple[Hand, Choice]]:
        """The position, which is about to change, and the move that was made in it."""
        for recorded in self._record.hands:
            yield from retrace_hand(self._record, self.game, recorded)
        finish_game(self._record, self.game)

    def seed(self, hand: Hand) -> int:
        step = step_of(hand.phase, hand.trick_number)
        return self._deals.decision_seed(self._record.pair, hand.number, hand.turn, step)
