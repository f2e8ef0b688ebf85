from dataclasses import replace

import numpy as np
from hypothesis import given

from spades_arena.judge.card_features import choices_in
from spades_arena.judge.playouts import SEAT, Playouts
from spades_arena.judge.scoring import number_of
from spades_arena.judge.slots import card_at, cards_in, holding_of, slots_of
from spades_engine import Deal, Hand, Phase, Seat
from tests.positions import any_rules, random_move, rngs
from tests.sizes import examples


def side_by_side(rules, rng, count):
    """Yield the engine's hands and the arrays before each random move, and at the end."""
    dealer, score = rng.choice(list(Seat)), {"totals": (120, -30), "bags": (8, 2)}
    hands = [Hand(rules, Deal.shuffled(rng), dealer, **score) for _ in range(count)]
    deals = np.stack([[holding_of(cards, rules) for cards in hand.deal] for hand in hands], axis=2)
    playouts = Playouts.dealt(rules, deals, dealer, number=1, **score)
    while not playouts.is_over:
        yield hands, playouts
        moves = []
        for hand in hands:
            seat = hand.turn
            random_move(hand, rng)
            if hand.bids[seat] is None:
                random_move(hand, rng)
            is_bid = playouts.is_bidding
            moves.append(
                number_of(hand.bids[seat]) if is_bid else slots_of(rules)[hand.played[-1].index]
            )
        playouts.move(np.array(moves, np.int16))
    yield hands, playouts


@given(rules=any_rules(), rng=rngs)
@examples(100)
def test_the_arrays_agree_with_the_engine_on_every_turn_card_and_score(rules, rng):
    for hands, playouts in side_by_side(replace(rules, revoke="forfeit"), rng, 6):
        if playouts.is_over:
            break
        assert playouts.seats[playouts.place, SEAT].tolist() == [hand.turn for hand in hands]
        if playouts.is_bidding:
            offered = [hand.phase is Phase.BLIND_NIL for hand in hands]
            assert playouts.offers_blind_nil().tolist() == offered
        else:
            legal = [cards_in(held, rules) for held in playouts.legal_cards().T]
            assert legal == [list(hand.legal_cards) for hand in hands]
    totals, bags = playouts.scores()
    assert totals.T.tolist() == [[score.total for score in hand.scores()] for hand in hands]
    assert bags.T.tolist() == [[score.bags for score in hand.scores()] for hand in hands]


@given(rules=any_rules(), rng=rngs)
@examples(40)
def test_a_choice_stands_for_the_legal_cards_that_nothing_in_play_separates(rules, rng):
    for (hand,), playouts in side_by_side(rules, rng, 1):
        if playouts.is_bidding or playouts.is_forced:
            continue
        view, runs = hand.view(), {}
        rivals = [*view.unseen_cards, *filter(None, [view.trick.winning_card])]
        for card in sorted(view.legal_cards, key=rules.strength):
            suit = [rival for rival in rivals if rules.suit_of(rival) is rules.suit_of(card)]
            above = sum(rules.strength(rival) > rules.strength(card) for rival in suit)
            runs.setdefault((rules.suit_of(card), above), []).append(card)
        choices = choices_in(playouts)
        found = {
            card_at(slot, rules): equals.bit_count()
            for slot, equals in zip(choices.slots.tolist(), choices.equals.tolist(), strict=True)
        }
        assert found == {run[0]: len(run) for run in runs.values()}
