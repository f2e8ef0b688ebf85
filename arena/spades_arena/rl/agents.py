"""The game for four agents who take turns, by PettingZoo's interface."""

from random import Random
from typing import Any, ClassVar, Final

from gymnasium import spaces
from pettingzoo import AECEnv

from spades_arena.errors import UsageError
from spades_engine import Rules, Seat, SeatView
from spades_protocol.encoding import ACTIONS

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

_AGENTS: Final = tuple(f"seat_{int(seat)}" for seat in Seat)
_SEATS: Final = dict(zip(_AGENTS, Seat, strict=True))


class SpadesEnv(AECEnv):  # type: ignore[misc]
    """The agents are seat_0 to seat_3: North, East, South and West."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "spades_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, task: Task, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise UsageError(f'render_mode must be "ansi" or None, not {render_mode!r}.')
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: observation_space() for agent in _AGENTS}
        self.action_spaces: dict[str, Any] = {agent: Discrete(ACTIONS) for agent in _AGENTS}
        self._task, self._rng = task, Random()
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng.seed(int(seed))
        self._episode = Episode(self._task, self._rng)
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self.agent_selection = _AGENTS[self._episode.hand.turn]
        self._was_rewarded = False

    def view(self, agent: str | None = None) -> SeatView:
        """What the observation is made from. By default it is that of the agent to move."""
        return self._episode.hand.view(_SEATS[agent or self.agent_selection])

    def observe(self, agent: str) -> Observation:
        return observation_of(self._episode.hand.view(_SEATS[agent]))

    def step(self, action: Any) -> None:
        episode = self._episode
        if episode.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is to move, so the action cannot be None.")
        reward = episode.step(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        if reward or self._was_rewarded:
            self._was_rewarded = bool(reward)
            self.rewards = dict(zip(_AGENTS, (reward, 0 - reward) * 2, strict=True))
            self._accumulate_rewards()
        if episode.is_over:
            self.terminations = dict.fromkeys(_AGENTS, True)
            if episode.fault:
                self.infos = {agent: {"fault": episode.fault} for agent in _AGENTS}
        self.agent_selection = _AGENTS[episode.hand.turn]

    def render(self) -> str | None:
        return picture(self._episode.hand) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing."""


def env(
    rules: Rules | str = "standard",
    *,
    episode: Length = "hand",
    reward: Reward = "points",
    render_mode: str | None = None,
) -> SpadesEnv:
    """A PettingZoo environment, in which all four seats are agents."""
    return SpadesEnv(Task.of(rules, episode, reward), render_mode)
