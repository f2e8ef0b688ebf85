"""All that one seat was sent in one game, in order."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from spades_arena.replays.decisions import RetracedGame, is_forced
from spades_arena.replays.faults import FaultKind
from spades_arena.replays.game_record import GameRecord
from spades_arena.replays.omissions import omission
from spades_engine import Game, Hand, Seat
from spades_engine.hand import Choice

from .answers import Answer, Question
from .selection import Selection


@dataclass(frozen=True)
class Script:
    number: int
    steps: deque[Question | Hand]
    """A hand stands for the report that it has finished."""
    game: Game


class Scripts:
    """With `lead_up`, a script starts at the start of its game, for bots that remember."""

    def __init__(self, selection: Selection, *, lead_up: bool) -> None:
        self._selection = selection
        self._lead_up = lead_up
        self._text = text = selection.replay.private[selection.team]
        self._notes = {(n.game, n.hand, n.trick, n.phase, n.seat): n.text for n in text.notes}
        self._errors = {error.game: error.text for error in text.errors}

    def of(self, seat: Seat) -> Iterator[Script]:
        for record in self._selection.games(seat):
            retraced = RetracedGame(record, self._selection.replay.header)
            steps = list(self._steps(record, retraced, seat))
            wanted = [n for n, s in enumerate(steps) if isinstance(s, Question) and s.wanted]
            if not wanted:
                continue
            end = wanted[-1] + 1
            while end < len(steps) and isinstance(steps[end], Hand):
                end += 1
            if self._lead_up:
                kept = steps[:end]
            else:
                kept = [s for s in steps[wanted[0] : end] if isinstance(s, Hand) or s.wanted]
            yield Script(record.number, deque(kept), retraced.game)

    def _steps(
        self, record: GameRecord, retraced: RetracedGame, seat: Seat
    ) -> Iterator[Question | Hand]:
        scope, only_faults = self._selection.scope, self._selection.only_faults

        def question(hand: Hand, old: Answer, wanted: bool) -> Question:
            return Question(record.number, hand.copy(), retraced.seed(hand), old, wanted)

        hands, reported = retraced.game.hands, 0
        for hand, move in retraced.moves():
            yield from hands[reported : hand.number - 1]
            reported = hand.number - 1
            if hand.turn is seat and not is_forced(hand):
                old = self._recorded(record.number, hand, move)
                yield question(hand, old, scope.holds(hand) and not only_faults)
        yield from (hand for hand in hands[reported:] if hand.is_over)

        fault = record.fault
        if fault is None or fault.seat is not seat or not hands:
            return
        if hands[-1].is_over or hands[-1].turn is not seat:
            return
        # What a crash left pending was never answered, so it has no place in a count of changes.
        if record.incident is None or (record.pending and (only_faults or scope.is_exact)):
            old = self._recorded(record.number, hands[-1], None, fault.kind)
            yield question(hands[-1], old, scope.holds(hands[-1]))

    def _recorded(
        self, game: int, hand: Hand, move: Choice | None, fault: FaultKind | None = None
    ) -> Answer:
        note = self._notes.get((game, hand.number, hand.trick_number, hand.phase, hand.turn), "")
        error = self._errors.get(game, "") if fault else ""
        omissions = (
            "" if note else omission(self._text, "notes", game, hand, hand.turn),
            omission(self._text, "errors", game, hand, hand.turn) if fault and not error else "",
        )
        return Answer(move, note, fault, error, tuple(filter(None, omissions)))


def forced_position(selection: Selection) -> Hand | None:
    """The position at an exact place where the referee played the only legal card."""
    for record in selection.chosen_games or ():
        for hand, _ in RetracedGame(record, selection.replay.header).moves():
            if selection.scope.holds(hand) and is_forced(hand):
                return hand
    return None
