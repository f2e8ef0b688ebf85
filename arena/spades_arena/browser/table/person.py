"""The person's seat, where the referee's thread and the browser's requests meet."""

import threading
from collections.abc import Callable
from typing import Any, Final

from spades_arena.playing.live.moves import answer_for, choices_in
from spades_engine import Game, Seat, SeatView
from spades_protocol.v1 import spades_pb2 as pb

from .scenes import Scene, scenes_after

PERSON: Final = Seat.SOUTH
_LEFT: Final = "The person left the table."
_LONGEST_WAIT: Final = 20


class Person:
    """To the referee it is a player with no clock. `game` gives the game in progress."""

    def __init__(self, game: Callable[[], Game]) -> None:
        self.is_leaving = False
        """A plain flag, since a signal's handler sets it."""
        self._game = game
        self._changed = threading.Condition()
        self._scenes: list[Scene] = []
        self._asked: SeatView | None = None
        self._answer: pb.Answer | None = None
        self._ending: dict[str, Any] | None = None

    # For the referee.

    def greet(self, welcome: pb.Welcome) -> pb.Hello:
        return pb.Hello()

    def ask(self, request: pb.Request) -> tuple[pb.Reply, float]:
        with self._changed:
            game = self._game()
            self.show(game)
            self._asked, self._answer = game.hands[-1].view(PERSON), None
            while self._answer is None and not self.is_leaving:
                self._changed.wait(0.1)
            self._asked = None
            return pb.Reply(
                request_id=request.id, answers=[self._answer or pb.Answer(error=_LEFT)]
            ), 0.0

    def dismiss(self) -> None:
        """The page learns of the end from `show`."""

    def close(self) -> str:
        return ""

    def show(self, game: Game, ending: dict[str, Any] | None = None) -> None:
        with self._changed:
            self._scenes += scenes_after(len(self._scenes), game, PERSON)
            self._ending = ending
            self._changed.notify_all()

    # For the page.

    def news(self, seen: int | None) -> dict[str, Any]:
        """The scenes after so many, once there is a decision to make. With None, only the last."""

        def is_ready() -> bool:
            return bool(self._ending or (self._asked and len(self._scenes) > (seen or 0)))

        with self._changed:
            if not self._changed.wait_for(is_ready, _LONGEST_WAIT):
                return {"scenes": [], "count": seen, "ending": None}
            scenes = self._scenes[-1:] if seen is None else self._scenes[seen:]
            news = {"scenes": scenes, "count": len(self._scenes), "ending": self._ending}
            return news | {"is_asked": not self._ending}

    def view_at(self, count: int) -> SeatView | None:
        """None if the page is behind, as after a double click or a move in another tab."""
        with self._changed:
            return self._asked if count == len(self._scenes) else None

    def move(self, count: int, name: str) -> bool:
        with self._changed:
            view = self.view_at(count)
            if view is None or name not in choices_in(view):
                return False
            self._asked, self._answer = None, answer_for(name)
            self._changed.notify_all()
            return True
