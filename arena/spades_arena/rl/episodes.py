"""One hand or one game, a decision at a time, with what each move earns."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Final, Literal, TypeAlias, get_args

import numpy as np
from gymnasium import spaces

from spades_arena.errors import UsageError
from spades_arena.judge import chance_after, chance_of_winning
from spades_engine import Deal, Game, Hand, IllegalMoveError, Rules, Seat, SeatView, Side
from spades_protocol.encoding import ACTIONS, SIZE, action_mask, encode, move_of

Length: TypeAlias = Literal["hand", "game"]
Reward: TypeAlias = Literal["result", "points", "chance"]
Observation: TypeAlias = dict[str, Any]

_FORFEIT_POINTS: Final = 500


class Discrete(spaces.Discrete):
    """Gymnasium's own takes only a mask of int8, and `action_masks` must give one of bool."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)

    def __reduce__(self) -> tuple[Any, ...]:
        """A saved model holds its space, and must load in a sandbox, which lacks this module."""
        return spaces.Discrete, (int(self.n),), self.__dict__


def observation_space() -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(-1, 1, (SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
    )


def observation_of(view: SeatView) -> Observation:
    return {"observation": encode(view), "action_mask": action_mask(view)}


@dataclass(frozen=True)
class Task:
    rules: Rules
    length: Length
    reward: Reward

    @classmethod
    def of(cls, rules: Rules | str, episode: Length, reward: Reward) -> "Task":
        for name, given, kind in (("episode", episode, Length), ("reward", reward, Reward)):
            if given not in get_args(kind):
                raise UsageError(f"{name} must be one of {get_args(kind)}, not {given!r}.")
        return cls(rules if isinstance(rules, Rules) else Rules.named(rules), episode, reward)


class Episode:
    """As under the referee, a lone legal card is played unasked, and an illegal move forfeits."""

    def __init__(
        self, task: Task, rng: Random, on_hand: Callable[[Hand], None] | None = None
    ) -> None:
        self._task, self._rng, self._on_hand = task, rng, on_hand
        self.game = Game(task.rules, Seat(rng.randrange(4)))
        self.hand = self.game.start_hand(Deal.shuffled(rng))
        self.is_over = False
        self.fault = ""
        self._chance = 0.5
        if task.reward == "chance":
            self._chance = chance_of_winning(task.rules, (0, 0), (0, 0), self.hand.dealer)

    def step(self, action: Any) -> float:
        """Returns North-South's reward. East-West's is its opposite."""
        hand = self.hand
        try:
            hand.move(move_of(action))
        except IllegalMoveError as error:
            return self._forfeit(str(error))
        while len(hand.legal_cards) == 1:
            hand.play(hand.legal_cards[0])
        return self._end_hand() if hand.is_over else 0.0

    def _end_hand(self) -> float:
        hand, result = self.hand, self.game.result
        if self._on_hand:
            self._on_hand(hand)
        self.is_over = self._task.length == "hand" or result is not None
        if not self.is_over:
            self.hand = self.game.start_hand(Deal.shuffled(self._rng))
        ours, theirs = hand.scores()
        if self._task.reward == "points":
            return float(ours.points - theirs.points)
        if self._task.reward == "chance":
            before, self._chance = self._chance, chance_after(hand)
            return self._chance - before
        return float(np.sign(ours.total - theirs.total)) if self.is_over else 0.0

    def _forfeit(self, fault: str) -> float:
        side = self.hand.turn.side
        self.game.forfeit(side)
        self.is_over, self.fault, won = True, fault, side is Side.EW
        if self._task.reward == "chance":
            return won - self._chance
        return (1.0 if won else -1.0) * (_FORFEIT_POINTS if self._task.reward == "points" else 1)


def picture(hand: Hand) -> str:
    """The whole table, hidden cards and all."""
    lines = [f"Hand {hand.number}. North-South {hand.totals[0]}, East-West {hand.totals[1]}."]
    for seat in Seat:
        bid, cards = hand.bids[seat], " ".join(map(str, hand.cards_of(seat)))
        said = "" if bid is None else f"{hand.tricks_taken[seat]} of {bid}"
        lines.append(f"{'>' if seat is hand.turn else ' '} {seat} {said:<14} {cards}")
    return "\n".join([*lines, f"Trick: {' '.join(map(str, hand.trick.cards))}"])
