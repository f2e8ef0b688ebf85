"""OpenSpiel's one-hand `spades` as a second opinion.

It never marks spades as broken, scores as `failed_nil_helps`, forbids a contract over 13, and
reads the bags from the last digit of the score. The comparison stays within those limits.
"""

from random import Random

import pytest

from spades_engine import Deal, Hand, Rules, Seat, Suit
from tests.needs import require
from tests.sizes import quick_and_full


@pytest.mark.parametrize("seed", range(4))
@quick_and_full("hands", 100, 2500)
def test_legal_cards_trick_winners_and_scores_agree(seed, hands):
    try:
        import pyspiel
    except ImportError:
        require(False, "the Python package open-spiel")
    game = pyspiel.load_game("spades", {"win_or_loss_bonus": 0})
    rng = Random(seed)
    for _ in range(hands):
        deal, bags = Deal.shuffled(rng), (rng.randrange(10), rng.randrange(10))
        hand = Hand(Rules(failed_nil_helps=True), deal, rng.choice(list(Seat)), bags=bags)
        theirs = game.new_initial_state()
        theirs.set_current_scores(list(bags))
        for cards in zip(*deal, strict=True):
            for card in cards:
                theirs.apply_action(card.index)
        theirs.set_current_player(int(hand.turn))

        for _ in Seat:
            room = 13 - (hand.bids[hand.turn.partner] or 0)
            bid = rng.randint(0, min(room, rng.choice([2, 4, 13])))
            hand.bid(bid)
            theirs.apply_action(52 + bid)

        while not hand.is_over:
            assert theirs.current_player() == hand.turn
            ours = hand.legal_cards
            if hand.spades_broken and not hand.trick.cards:
                ours = [card for card in ours if card.suit is not Suit.SPADES] or ours
            assert theirs.legal_actions() == [card.index for card in ours]
            card = rng.choice(hand.legal_cards)
            hand.play(card)
            theirs.apply_action(card.index)

        assert theirs.returns()[:2] == [score.points for score in hand.scores()]
