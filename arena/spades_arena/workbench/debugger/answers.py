"""A decision, with what was answered then and what is answered now."""

from __future__ import annotations

from dataclasses import dataclass

from spades_arena.playing.referee.table import BadAnswerError, make_move
from spades_arena.replays.faults import FaultKind
from spades_engine import Hand
from spades_engine.hand import Choice
from spades_protocol import wire
from spades_protocol.constants import MAX_NOTE_BYTES, clip
from spades_protocol.v1 import spades_pb2 as pb


@dataclass(frozen=True, slots=True)
class Answer:
    """A move, or else a fault and its error."""

    move: Choice | None = None
    note: str = ""
    fault: FaultKind | None = None
    error: str = ""
    omissions: tuple[str, ...] = ()
    """A sentence for the note, and one for the error, if the replay had no room for it."""


@dataclass(frozen=True, slots=True)
class Question:
    game: int
    position: Hand
    seed: int
    old: Answer
    wanted: bool
    """If not, it is asked only so that the bot remembers it."""

    def add_decision(self, request: pb.Request) -> None:
        wire.add_decision(request, self.position.view(), self.game, self.seed)

    def checked(self, answer: pb.Answer) -> Answer:
        """As the referee would."""
        after = self.position.copy()
        note = clip(answer.note, MAX_NOTE_BYTES)
        try:
            make_move(after, answer)
        except BadAnswerError as error:
            return Answer(None, note, error.kind, str(error))
        return Answer(after.history[-1], note)


@dataclass(frozen=True, slots=True)
class Reasked:
    question: Question
    new: Answer
    cpu_seconds: float | None = None
    """Of the whole request that it was in. None if that is not known."""

    @property
    def changed(self) -> bool:
        old = self.question.old
        return (old.move, old.fault) != (self.new.move, self.new.fault)

    @property
    def order(self) -> tuple[int, int, int]:
        """Sorts decisions as they were made."""
        hand = self.question.position
        return self.question.game, hand.number, len(hand.history)
