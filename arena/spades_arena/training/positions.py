"""Fresh deals to learn from, under all sorts of rules and at all sorts of scores."""

import numpy as np

from spades_arena.judge.chances import decided
from spades_arena.judge.playouts import Playouts
from spades_arena.judge.slots import shuffled_deals
from spades_engine import Rules, Seat
from spades_engine.scores import BAG_LIMIT


def random_rules(rng: np.random.Generator, standard_share: float) -> Rules:
    if rng.random() < standard_share:
        return Rules()
    nil = rng.random() < 0.8
    blind_nil = nil and rng.random() < 0.4
    floor = int(rng.choice([-200, -200, -100, -300, -50, -500]))
    return Rules(
        target=int(rng.choice([100, 200, 300, 300, 500, 500, 500, 750, 1000, 2000])),
        losing_score=None if rng.random() < 0.35 else floor,
        nil=nil,
        blind_nil=blind_nil,
        blind_nil_behind=int(rng.choice([0, 0, 100, 200])) if blind_nil else 0,
        failed_nil_helps=rng.random() < 0.3,
        spades_broken_by="ruff" if rng.random() < 0.3 else "any",
        diamond_two_trump=rng.random() < 0.25,
        low_club_opening=rng.random() < 0.25,
        max_hands=int(rng.integers(1, 13)) if rng.random() < 0.25 else 50,
    )


def random_hands(rules: Rules, count: int, rng: np.random.Generator) -> Playouts:
    """North deals. The scores are spread somewhat more widely than those of real games."""
    draws = 8 * count
    progress = rng.uniform(-0.1, 1.05, draws).clip(0) * rules.target
    hands = progress / 55
    spread = 55 * np.sqrt(np.minimum(hands, 9) + 0.5) * rng.choice([0.5, 1, 1, 1.6], draws)
    totals = (progress + rng.normal(0, spread, (2, draws))).astype(np.int64)
    bags = rng.integers(BAG_LIMIT, size=(2, draws))
    bags = np.where(rng.random((2, draws)) < 0.5, rng.poisson(hands, (2, draws)) % BAG_LIMIT, bags)
    number = rng.integers(1, min(rules.max_hands, 15) + 1, draws)
    is_start = rng.random(draws) < 0.03
    totals[:, is_start], bags[:, is_start], number[is_start] = 0, 0, 1
    going = np.resize(np.flatnonzero(np.isnan(decided(rules, totals, number))), count)
    deals = shuffled_deals(rules, count, rng)
    return Playouts.dealt(rules, deals, Seat.NORTH, totals[:, going], bags[:, going], number[going])
