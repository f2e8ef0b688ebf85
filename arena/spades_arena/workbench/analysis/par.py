"""Par: what house/textbook loses at a glance in each situation, in points for a decision.

Some situations are costly for any bot. A cost well above par is more likely to be one bad rule.
`python -m benchmarks.planted_rules par` measures these, which a change of the judge outdates.
"""

from typing import Final

BID_PAR: Final = {
    "bidding nil": 0.0669,
    "passing up a nil": 4.13,
    "bidding opposite a nil": 0.0656,
    "bidding too high": 0.849,
    "bidding too low": 2.79,
}
"""For every bid, since any bid might have gone wrong in any of these ways."""

CARD_PAR: Final = {
    "on nil": 1.14,
    "partner on nil": 1.95,
    "opponent on nil": 2.83,
    "last hand": 1.74,
    "eight bags or more": 1.01,
    "contract near a set": 1.19,
    "opponents near a set": 0.775,
    "contract made": 0.64,
    "contract lost": 0.28,
    "leading": 0.894,
    "partner is winning the trick": 0.704,
    "void in the suit led": 1.87,
    "second to play": 0.498,
    "third to play": 0.84,
    "last to play": 0.731,
}
