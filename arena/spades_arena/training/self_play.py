"""Teaching the quick player from nothing: play a round, learn which moves did better, repeat."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Final, TypeAlias

import numpy as np

from spades_arena.judge.bid_features import auction_features, bid_features
from spades_arena.judge.card_features import choices_in
from spades_arena.judge.networks import Floats, Networks
from spades_arena.judge.playouts import Playouts
from spades_arena.judge.policy import CARD_NETWORKS
from spades_arena.judge.scoring import BLIND
from spades_engine import Rules

from .chance_fit import ChanceFit
from .learner import Examples, Learner, Memory
from .positions import random_hands, random_rules
from .trials import Trials

_DEALS_A_ROUND: Final = 256
_BATCH: Final = 512
_LESSONS_AN_EXAMPLE: Final = 5
_FIRST_RATE: Final = 0.0013
_LAST_RATE: Final = 0.00005
_HELPERS_ROUNDS: Final = 2
"""What a second process plays for each round of the first, which also does all the learning."""

_Round: TypeAlias = tuple[dict[str, Examples], Playouts]


def self_play(rounds: int, rng: np.random.Generator) -> Iterator[Networks]:
    """Yield the networks after each round."""
    learners = _new_learners(rng)
    memories = {name: Memory(1_500_000, 0.3) for name in learners}
    owed = dict.fromkeys(learners, 0.0)
    chances = ChanceFit(Memory(300_000, 0.5), rng)

    def networks() -> Networks:
        return {"chance": chances.network} | {name: each.network for name, each in learners.items()}

    with ProcessPoolExecutor(1, get_context("spawn")) as helper:
        # The helper has its next rounds before this process learns, so it never waits for work.
        helped: deque[Future[_Round]] = deque()
        for done in range(rounds):
            while len(helped) < min(_HELPERS_ROUNDS, rounds - done):
                helped.append(helper.submit(_play_round, networks(), rng.spawn(1)[0]))
            is_own = done % (_HELPERS_ROUNDS + 1) == 0
            found, hands = _play_round(networks(), rng) if is_own else helped.popleft().result()
            rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * done / rounds
            for name, examples in found.items():
                memories[name].add(examples)
                owed[name] += _LESSONS_AN_EXAMPLE * len(examples[0])
                while owed[name] >= _BATCH:
                    owed[name] -= _BATCH
                    teach = {"bid": _teach_bids, "blind": _teach_blind_nil}.get(name, _teach_cards)
                    teach(learners[name], memories[name].draw(_BATCH, rng), rate)
            chances.watch(hands)
            chances.learn(rate)
            yield networks()


def _play_round(networks: Networks, rng: np.random.Generator) -> _Round:
    trials = Trials(networks, random_hands(random_rules(rng, 0.5), _DEALS_A_ROUND, rng), rng)
    return trials.examples(), trials.careful_trunks


def _new_learners(rng: np.random.Generator) -> dict[str, Learner]:
    """A hand of random moves shows each network what its inputs are like."""
    hands = random_hands(Rules(), _BATCH, rng)
    samples: dict[str, list[Floats]] = {name: [] for name in ("bid", "blind", *CARD_NETWORKS)}
    while hands.is_bidding:
        samples["blind"].append(auction_features(hands))
        samples["bid"].append(bid_features(hands))
        hands.move(rng.integers(6, size=len(hands), dtype=np.int16))
    while not hands.is_forced:
        choices = choices_in(hands)
        inputs = np.vstack([choices.situations[:, choices.hands], choices.cards])
        samples[CARD_NETWORKS[hands.place]].append(inputs)
        hands.move(
            choices.slots[rng.integers(choices.starts, [*choices.starts[1:], len(inputs.T)])]
        )
    shapes = {"bid": ((128, 64, BLIND), 60), "blind": ((24, 1), 100)}
    return {
        name: Learner(np.hstack(inputs).T, *shapes.get(name, ((96, 48, 1), 15)), rng)
        for name, inputs in samples.items()
    }


def _teach_cards(learner: Learner, examples: Examples, rate: float) -> None:
    situations, played, other, gains = examples

    def slope(merits: Floats) -> Floats:
        errors = merits[: len(gains)] - merits[len(gains) :] - gains[:, None]
        return np.vstack([errors, -errors])

    inputs = np.vstack([np.hstack([situations, played]), np.hstack([situations, other])])
    learner.step(inputs, slope, rate)


def _teach_bids(learner: Learner, examples: Examples, rate: float) -> None:
    features, made, other, gains = examples

    def slope(merits: Floats) -> Floats:
        rows, slopes = np.arange(len(gains)), np.zeros_like(merits)
        errors = merits[rows, made] - merits[rows, other] - gains
        slopes[rows, made], slopes[rows, other] = errors, -errors
        return slopes

    learner.step(features, slope, rate)


def _teach_blind_nil(learner: Learner, examples: Examples, rate: float) -> None:
    features, signs, gains = examples
    learner.step(features, lambda merits: merits - (signs * gains)[:, None], rate)
