"""Dealing, bidding, playing and scoring a hand at random, in this engine and in OpenSpiel's."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from spades_engine import Deal, Hand, Rules, Seat

PlayHand: TypeAlias = Callable[[], object]


def in_the_engine() -> PlayHand:
    rng, rules = Random(0), Rules()

    def play() -> object:
        hand = Hand(rules, Deal.shuffled(rng), Seat.WEST)
        for _ in range(4):
            hand.bid(rng.choice(hand.legal_bids))
        while not hand.is_over:
            hand.play(rng.choice(hand.legal_cards))
        return hand.scores()

    return play


def in_openspiel() -> dict[str, PlayHand]:
    """Empty if it is not installed.

    "openspiel" is its usual loop, in which the deal is 52 chance moves. "openspiel_shuffled" is
    handed a shuffled pack instead, which spares it listing the cards left at each of those.
    """
    try:
        import pyspiel  # type: ignore[import-not-found]
    except ImportError:
        return {}
    rng, game = Random(0), pyspiel.load_game("spades")

    def play(shuffled: bool) -> object:
        state = game.new_initial_state()
        if shuffled:
            pack = list(range(52))
            rng.shuffle(pack)
            for card in pack:
                state.apply_action(card)
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return state.returns()

    return {"openspiel": lambda: play(False), "openspiel_shuffled": lambda: play(True)}
