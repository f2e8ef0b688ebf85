"""Telling whether two replays hold the same games."""

from spades_arena import Replay


def games_in(path):
    """All but the times, which no two runs share."""
    return [game.model_copy(update={"cpu_us": ()}) for game in Replay(path).games()]
