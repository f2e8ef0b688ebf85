"""How many games pairs save, against independent deals, for the same precision."""

from collections.abc import Sequence

import numpy

from spades_arena.api import self_play
from spades_arena.bots.house.players.textbook import Textbook
from spades_protocol import View

from .measures import Measure


class Cautious(Textbook):
    """The slightly changed copy."""

    def bid(self, view: View) -> int:
        bid = super().bid(view)
        return bid - 1 if bid >= 5 else bid


def games_saved(pairs: int) -> Measure:
    games = self_play(Cautious, "house/textbook", pairs=pairs, seed="bench", tables=128).games
    scores = [game.half_points for game in games]
    ratio, low, high = variance_ratio(scores[::2], scores[1::2])
    summary = f"pairs need {ratio:.0%} of the games that independent deals do"
    summary += f" (95%: {low:.0%} to {high:.0%})"
    return Measure("pairs", ratio, None, summary, {"pairs": pairs, "low": low, "high": high})


def variance_ratio(firsts: Sequence[int], seconds: Sequence[int]) -> tuple[float, float, float]:
    """A pair's variance over that of two unrelated games, with a bootstrapped 95% interval.

    The games needed for an interval of a given width are in proportion to the variance.
    """
    scores = numpy.array([firsts, seconds], dtype=float)

    def ratio(sample: numpy.typing.NDArray[numpy.float64]) -> float:
        apart = sample.var(axis=1).sum()
        return float(sample.sum(axis=0).var() / apart) if apart else 1.0

    rng = numpy.random.default_rng(0)
    resampled = [ratio(rng.choice(scores, len(firsts), axis=1)) for _ in range(1000)]
    low, high = numpy.quantile(resampled, (0.025, 0.975))
    return ratio(scores), float(low), float(high)
