import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.bots.house.players.search import Search
from spades_arena.bots.house.players.search.bits import card_bits, pack
from spades_arena.bots.house.players.search.playouts import Playouts
from spades_arena.bots.house.players.search.plays import distinct_cards
from spades_arena.bots.house.players.search.policy import play_out
from spades_engine import DECK, Deal, Hand, Phase, Rules, Seat, format_cards
from spades_protocol import View, sample_holdings
from tests.arena.bots.house.scenes import answer, scene
from tests.positions import any_rules, random_move, rngs
from tests.sizes import examples

BALANCED = "3C 9C KC  4D 8D AD  2H 7H JH QH  3S 6S 9S"
NO_BIDS = (None,) * 4


class CheckedPlayouts(Playouts):
    """Makes every move on the engine too, and compares."""

    def __init__(self, view, guesses):
        super().__init__(view, pack(guesses, view.rules), np.tile(view.bids, (len(guesses), 1)))
        self.hands = [Hand.from_view(view, guess) for guess in guesses]

    def play(self, card):
        bits = card_bits(self.rules)
        for row, (hand, legal) in enumerate(zip(self.hands, self.legal(), strict=True)):
            assert self.mover[row] == 4 * row + hand.turn
            assert legal == sum(bits[each.index] for each in hand.legal_cards)
            assert card[row] & legal
            hand.play(DECK[bits.index(card[row])])
        super().play(card)
        assert self.taken.tolist() == [n for hand in self.hands for n in hand.tricks_taken]
        assert self.spades_broken.tolist() == [hand.spades_broken for hand in self.hands]


@given(rules=any_rules(), rng=rngs, cards=st.sampled_from([0, 0, 1, 2, 3, 4, 7, 18, 33, 49]))
@examples(100)
def test_playouts_agree_with_the_engine_card_for_card(rules, rng, cards):
    hand = Hand(rules, Deal.shuffled(rng), rng.choice(list(Seat)))
    while hand.phase is not Phase.PLAY or len(hand.played) < cards:
        random_move(hand, rng)
    view = View.of(hand.view())
    playouts = CheckedPlayouts(view, sample_holdings(view, 10, fit_bids=False))
    play_out(playouts)
    assert all(hand.is_over for hand in playouts.hands)


def test_touching_cards_are_tried_once_unless_the_table_separates_them():
    cards = "3C 4C 6C 7C  4D 8D AD  2H 7H JH  3S 6S 9S"
    view = View.of(scene(cards, played="E: 5C").view())
    assert format_cards(sorted(distinct_cards(view))) == "3C 6C"


def test_bids_what_a_hand_is_worth():
    assert answer(Search(), scene("2C AC  3D AD  AH  7S 8S 9S TS JS QS KS AS", NO_BIDS)) in (10, 11)


def test_finds_a_nil_that_the_book_forbids():
    cards = "2C 3C 4C 5C 6C KC  2D 3D 5D  2H 4H 5H  2S"
    assert answer(Search(), scene(cards, NO_BIDS)) == 0


def test_covers_a_partners_nil():
    assert answer(Search(), scene(BALANCED, (0, 3, 3, 3), "W: 4C 8C 2C")) in ("9C", "KC")


def test_leaves_a_nil_bidder_on_top():
    assert answer(Search(), scene(BALANCED, (3, 0, 3, 3), "W: 4C 2C 8C")) == "3C"


def test_bids_blind_nil_only_when_nothing_else_can_win():
    rules = Rules(blind_nil=True, max_hands=1)
    assert answer(Search(), scene(BALANCED, NO_BIDS, rules=rules)) is False
    assert answer(Search(), scene(BALANCED, NO_BIDS, rules=rules, totals=(0, 170))) is True
