"""The class that a Python bot extends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Self, TypeAlias

from spades_engine import Card, Phase

from .reports import FinishedGame, FinishedHand
from .view import View

Move: TypeAlias = bool | int | str | Card
"""Blind nil or not; a bid as a number or "nil"; a card as a `Card`, its text or its index."""


class Bot:
    """Write `bid` and `play`; the rest is optional.

    Each game gets an instance of its own, so what you keep on `self` never mixes tables.
    """

    def bid(self, view: View) -> int | str:
        """Return one of `view.legal_bids`; 0 is nil."""
        raise NotImplementedError(f"{type(self).__name__} needs a method bid(self, view).")

    def play(self, view: View) -> Card | int | str:
        """Return one of `view.legal_cards`. Not called when there is only one."""
        raise NotImplementedError(f"{type(self).__name__} needs a method play(self, view).")

    def blind_nil(self, view: View) -> bool:
        """Whether to bid nil without seeing the cards, where the rules offer it."""
        return False

    def hand_finished(self, hand: FinishedHand) -> None:
        """Called for each hand played to the end, before the game's next decision."""

    def game_finished(self, game: FinishedGame) -> None:
        """The last call that this instance gets."""

    def decide(self, view: View) -> Move:
        """Pass a decision to `play`, `bid` or `blind_nil`."""
        if view.legal_cards:
            return self.play(view)
        return self.bid(view) if view.phase is Phase.BID else self.blind_nil(view)

    @classmethod
    def decide_all(cls, bots: Sequence[Self], views: Sequence[View]) -> Sequence[Move]:
        """Override this to take a whole request at once, as a neural network would.

        `bots[i]` is the instance for the game of `views[i]`. Return one move for each view. An
        exception here is the error of them all.
        """
        return [bot.decide(view) for bot, view in zip(bots, views, strict=True)]
