"""Spades for reinforcement learning, by PettingZoo's and Gymnasium's interfaces.

docs/learning.md describes it. It needs the extra `rl`.
"""

try:
    from .agents import SpadesEnv, env
    from .learner import LearnerEnv, house_bot, learner_env
except ModuleNotFoundError as error:
    if error.name in ("gymnasium", "pettingzoo"):
        error.add_note('It comes with the extra "rl": see "Training a policy" on "Get started".')
    raise

__all__ = ["LearnerEnv", "SpadesEnv", "env", "house_bot", "learner_env"]
