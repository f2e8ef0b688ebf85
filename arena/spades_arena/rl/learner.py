"""One learner at a table of bots, by Gymnasium's interface."""

from collections.abc import Callable
from random import Random
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from spades_arena.errors import UsageError
from spades_arena.playing.referee.in_process import BotSource, in_process
from spades_engine import Hand, Rules, Seat
from spades_protocol import Bot, FinishedGame, FinishedHand, View
from spades_protocol.encoding import ACTIONS, action_mask, action_of

from .episodes import (
    Discrete,
    Episode,
    Length,
    Observation,
    Reward,
    Task,
    observation_of,
    observation_space,
    picture,
)


class LearnerEnv(gymnasium.Env[Observation, Any]):
    """The learner sits South. A step's reward is all that its side gets until its next turn."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, task: Task, bots: dict[Seat, Callable[[], Bot]], render_mode: str | None = None
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise UsageError(f'render_mode must be "ansi" or None, not {render_mode!r}.')
        self.render_mode = render_mode
        self.observation_space = observation_space()
        self.action_space = Discrete(ACTIONS)
        self._task, self._factories = task, bots
        self._episode: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        deals, self._seeds = (Random(int(self.np_random.integers(2**63))) for _ in range(2))
        self._bots = {seat: make() for seat, make in self._factories.items()}
        self._episode = Episode(self._task, deals, self._report)
        self._let_the_bots_move()
        return observation_of(self._current.hand.view(Seat.SOUTH)), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._current
        # Gymnasium's own checks step on past the end.
        reward = 0.0 if episode.is_over else episode.step(action) + self._let_the_bots_move()
        info = {"fault": episode.fault} if episode.fault else {}
        return observation_of(episode.hand.view(Seat.SOUTH)), reward, episode.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """By the name that Stable-Baselines3's maskable algorithms look for."""
        return action_mask(self._current.hand.view(Seat.SOUTH)).astype(bool)

    def render(self) -> Any:
        return picture(self._current.hand) if self.render_mode else None

    @property
    def _current(self) -> Episode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("Call reset first.")
        return self._episode

    def _let_the_bots_move(self) -> float:
        episode, reward = self._current, 0.0
        while not episode.is_over and (hand := episode.hand).turn is not Seat.SOUTH:
            bot = self._bots[hand.turn]
            view = View.of(hand.view(), seed=self._seeds.getrandbits(53))
            (move,) = type(bot).decide_all([bot], [view])
            reward += episode.step(action_of(move, view.phase))
            if episode.fault:  # Or the learner would be rewarded for a bug.
                raise UsageError(f"{type(bot).__name__} broke the rules: {episode.fault}")
        return reward

    def _report(self, hand: Hand) -> None:
        view, scores, result = hand.view(), hand.scores(), self._current.game.result
        totals = tuple(score.total for score in scores)
        for seat, bot in self._bots.items():
            report = FinishedHand(
                game_number=1,
                hand_number=hand.number,
                seat=seat,
                dealer=hand.dealer,
                bids=tuple(bid for bid in hand.bids if bid is not None),
                played=view.played,
                leaders=view.leaders,
                tricks_taken=view.tricks_taken,
                points=tuple(score.points for score in scores),
                totals=totals,
                bags=tuple(score.bags for score in scores),
            )
            bot.hand_finished(report)
            if result is not None:
                winner, reason = result.winner, result.reason
                bot.game_finished(
                    FinishedGame(
                        game_number=1, seat=seat, winner=winner, reason=reason, totals=totals
                    )
                )


def house_bot(name: str) -> Bot:
    """An instance of "house/NAME" in this process, as a teacher. Ask it with `decide(view)`."""
    return in_process(name).factory()


def learner_env(
    rules: Rules | str = "standard",
    *,
    partner: BotSource = "house/textbook",
    opponents: BotSource = "house/textbook",
    episode: Length = "hand",
    reward: Reward = "points",
    render_mode: str | None = None,
) -> LearnerEnv:
    """A Gymnasium environment. Each bot is given as for `self_play`."""
    seated = {Seat.NORTH: partner, Seat.EAST: opponents, Seat.WEST: opponents}
    bots = {seat: in_process(bot).factory for seat, bot in seated.items()}
    return LearnerEnv(Task.of(rules, episode, reward), bots, render_mode)
