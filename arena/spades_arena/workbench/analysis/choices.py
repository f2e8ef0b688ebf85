"""A replay's game, played through once: its hands, and each choice with what its seat knew."""

from typing import NamedTuple

from spades_arena.replays.decisions import RetracedGame, is_forced
from spades_arena.replays.game_record import GameRecord
from spades_arena.replays.records import Header
from spades_arena.teams import Team
from spades_engine import Game, SeatView, Side
from spades_engine.hand import Choice

from .records import JudgedDecision, Judgement, name_of


class Chosen(NamedTuple):
    view: SeatView
    move: Choice
    team: Team
    game: int

    def judged(self, judgement: Judgement) -> JudgedDecision:
        view = self.view
        return {
            "game": self.game,
            "hand": view.hand_number,
            "trick": view.trick_number,
            "seat": str(view.seat),
            "phase": view.phase.value,
            "team": self.team,
            **judgement,  # type: ignore[typeddict-item]
        }

    def fits(self, stored: JudgedDecision) -> bool:
        view = self.view
        own = self.game, view.hand_number, str(view.seat), self.team, name_of(self.move)
        return own == tuple(map(stored.get, ("game", "hand", "seat", "team", "move")))


class PlayedGame(NamedTuple):
    record: GameRecord
    game: Game
    choices: list[Chosen]


def played_game(record: GameRecord, header: Header) -> PlayedGame:
    retraced, number = RetracedGame(record, header), record.number
    teams = [record.team_at(side) for side in Side]
    choices = [
        Chosen(hand.view(), move, teams[hand.turn & 1], number)
        for hand, move in retraced.moves()
        # With one legal card the referee moves, unless revokes stand and it was one.
        if not is_forced(hand) or move not in hand.legal_cards
    ]
    return PlayedGame(record, retraced.game, choices)
