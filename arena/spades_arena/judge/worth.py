"""What the end of a hand is worth: above all the chance of winning, and a little the points."""

from typing import Final

import numpy as np

from spades_engine import Side
from spades_engine.scores import BAG_LIMIT, BAG_PENALTY

from .chances import dealers_chances
from .networks import Networks
from .playouts import Playouts
from .slots import Reals

POINTS_SHARE: Final = 0.1
"""Points count for this much, so that play stays sensible in a game that is as good as decided."""


def outcomes(networks: Networks, finished: Playouts) -> tuple[Reals, Reals]:
    """North-South's chance of winning, and its lead with each bag's share of the penalty paid."""
    totals, bags = finished.scores()
    dealing = finished.dealer.left.side
    sides = [dealing, dealing.opponents]
    chances = dealers_chances(
        networks["chance"], finished.rules, totals[sides], bags[sides], finished.number + 1
    )
    standing = totals - BAG_PENALTY / BAG_LIMIT * bags
    return chances if dealing is Side.NS else 1 - chances, standing[0] - standing[1]


def chance_a_point(chances: Reals) -> Reals:
    """Roughly what a point adds to these chances of winning. It is the unit of a move's merit."""
    slopes: Reals = 0.0045 * np.sqrt(chances * (1 - chances)) + 0.0004
    return slopes
