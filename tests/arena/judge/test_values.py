from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.judge import Appraisal, chance_after, move_values, play_out, quick_move
from spades_arena.judge.guesses import guess
from spades_arena.judge.layouts import Layouts
from spades_arena.judge.slots import cards_in
from spades_engine import Card, Deal, Hand, Phase, Rules, Seat
from tests.arena.bots.house.games import house_bot, move
from tests.arena.bots.house.scenes import scene
from tests.arena.judge.positions import wild_position
from tests.positions import any_rules, rngs
from tests.sizes import examples, quick_and_full


@given(rules=any_rules(), rng=rngs, moves=st.integers(0, 55))
@examples(80)
def test_every_legal_move_has_a_value_and_the_best_comes_first(rules, rng, moves):
    view = wild_position(rules, rng, moves).view()
    values = move_values(view, 4)
    legal = view.legal_cards or view.legal_bids or (False, True)
    assert sorted(value.move for value in values) == sorted(legal)
    assert (values[0].cost, values[0].error, values[0].points) == (0, 0, 0)
    assert all(0 <= value.cost <= 1 and 0 <= value.chance <= 1 for value in values)
    assert quick_move(view) in legal


@pytest.mark.slow
def test_the_seed_decides_the_values_and_more_guesses_make_them_surer():
    view = wild_position(Rules(), Random(3), 36).view()
    assert move_values(view, 10, seed=1) == move_values(view, 10, seed=1)
    assert move_values(view, 10, seed=1) != move_values(view, 10, seed=2)
    assert move_values(view, 300)[-1].error < move_values(view, 10)[-1].error


def minimax(hand, side):
    if hand.is_over:
        return chance_after(hand, side)
    choose = max if hand.turn.side is side else min
    return choose(minimax(after(hand, card), side) for card in hand.legal_cards)


def after(hand, card):
    hand = hand.copy()
    hand.play(card)
    return hand


def endings(count, cards_played):
    """Positions of `textbook`'s play that have a choice in them, each with all its layouts."""
    rng, bot = Random(cards_played), house_bot("textbook")
    while count:
        hand = Hand(Rules(), Deal.shuffled(rng), Seat.WEST, totals=(300, 280), bags=(7, 4))
        while len(hand.played) < cards_played:
            move(hand, bot)
        view = hand.view()
        if len(view.legal_cards) > 1:
            count -= 1
            layouts = Layouts(view).count
            guessed = guess(view, layouts, np.random.default_rng(0))
            worlds = [
                Hand.from_view(
                    view, [set(cards_in(h, view.rules)) - set(view.played) for h in deal]
                )
                for deal in np.moveaxis(guessed.deals, 2, 0)
            ]
            yield view, worlds, guessed.weights


@quick_and_full("count", 4, 100)
def test_the_values_of_the_last_choice_of_a_hand_are_the_exact_ones(count):
    """The last seat of trick 12 decides the hand, so no player's skill enters the truth."""
    for view, worlds, weights in endings(count, 47):
        for value in move_values(view, len(worlds)):
            exact = weights @ [minimax(after(world, value.move), view.side) for world in worlds]
            assert value.chance == pytest.approx(exact, abs=1e-5)
            assert value.error == 0


def lowest_equal(view, card):
    """The judge plays out one card of a run, and the quick player may answer the others unalike."""
    rivals = [*view.unseen_cards, *([view.trick.winning_card] if view.trick.cards else [])]
    return min(
        own
        for own in view.legal_cards
        if own.suit is card.suit and not any(own < rival < card for rival in rivals)
    )


@pytest.mark.parametrize("cards_played", [42, 44, 45])
@quick_and_full("count", 1, 25)
def test_an_ending_is_valued_as_the_engine_scores_every_layout(count, cards_played):
    for view, worlds, weights in endings(count, cards_played):
        for value in move_values(view, len(worlds)):
            finished = play_out(after(world, lowest_equal(view, value.move)) for world in worlds)
            exact = weights @ [chance_after(hand, view.side) for hand in finished]
            assert value.chance == pytest.approx(exact, abs=1e-5)


def test_a_revoke_can_be_priced_where_it_stands():
    cards = "AS KS QS JS AH 8H 4H AD 7D 3D 9C 6C 2C"
    hand = scene(cards, (2, 2, 6, 2), "E: 5C", Rules(revoke="no-score"))
    appraisal = Appraisal(hand.view())
    appraisal.try_out([Card("3D")], 20)
    assert appraisal.values[-1].move is Card("3D")
    assert appraisal.values[-1].points > 25
    with pytest.raises(ValueError, match="3D is not among South's legal moves"):
        Appraisal(replace(hand.view(), rules=Rules())).try_out([Card("3D")], 20)


def test_a_seat_that_is_not_to_move_has_nothing_to_judge():
    hand = Hand(Rules(blind_nil=True), Deal.shuffled(Random(0)), Seat.WEST)
    with pytest.raises(ValueError, match="East has no decision"):
        Appraisal(hand.view(Seat.EAST))


@given(rules=any_rules(), rng=rngs)
@examples(20)
@pytest.mark.slow
def test_hands_at_any_stage_are_played_out_as_copies(rules, rng):
    hands = [wild_position(rules, rng, moves) for moves in (1, 40, 40, 56)]
    before = [hand.played for hand in hands]
    finished = play_out(hands)
    assert [hand.played for hand in hands] == before
    assert all(hand.is_over for hand in finished)
    assert [
        done.played[: len(cards)] for done, cards in zip(finished, before, strict=True)
    ] == before


def test_a_play_out_follows_the_policy_that_it_is_given():
    def lowest(view):
        return {Phase.BLIND_NIL: False, Phase.BID: 2}.get(view.phase, *view.legal_cards[:1])

    (done,) = play_out([Hand(Rules(blind_nil=True), Deal.shuffled(Random(0)), Seat.WEST)], lowest)
    assert done.bids == (2, 2, 2, 2)
    assert done.played[0] is done.deal[Seat.NORTH][0]


@pytest.mark.slow
def test_the_arrays_play_a_hand_as_each_seat_would_from_its_own_view():
    """So the quick player takes no look at the other seats' cards in a play-out."""
    hand = wild_position(Rules(), Random(8), 0)
    (together,), (alone,) = play_out([hand]), play_out([hand], quick_move)
    assert (together.bids, together.played) == (alone.bids, alone.played)
