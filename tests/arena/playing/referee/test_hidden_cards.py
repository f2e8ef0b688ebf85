"""Exchanging two hidden cards between other seats never changes a byte that a seat is sent.

A match is played in which the watched seat gives up each game part of the way through a hand, so
that some cards are never shown. Two of those are exchanged in each such hand, and the other seats
repeat their moves. The watched seat must be sent the same stream, from its welcome to its end.
"""

from functools import partial
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.playing.referee.referee import Referee
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.playing.referee.table import Table
from spades_arena.replays.seeds import SeededDeals
from spades_engine import Hand, InvalidDealError, Phase, Rules, Seat
from tests.arena.playing.referee.matches import Daring, PackedWitness, Witness
from tests.positions import any_rules, rngs
from tests.sizes import examples

PAIRS, TABLES = 10, 6


class Watched(Daring):
    def play(self, view):
        may_give_up = view.hand_number > 1 or view.game_number % 4 == 1
        return None if may_give_up and view.rng.random() < 0.25 else super().play(view)

    def hand_finished(self, hand):
        """Having this method puts the reports into the stream too."""


class Repeater(Daring):
    """Its bids are by the decision's seed alone, so only its cards need a script."""

    def __init__(self, tables):
        self.tables = tables

    def play(self, view):
        hands = self.tables[view.game_number].game.hands
        return hands[view.hand_number - 1].played[len(view.played)]


def play_watching(watched, others, rules, seed, witness):
    tables, players = [], {}

    def start(team, seat):
        players[seat] = (witness if seat is watched else Witness)(
            Watched if seat is watched else others, team, seat
        )
        return players[seat]

    referee = Referee(MatchSettings(PAIRS, rules, seed, TABLES), start, tables.append)
    referee.play_half(range(1, PAIRS + 1), "a")
    messages = [players[watched].welcome, *players[watched].requests]
    return {table.number: table for table in tables}, [m.SerializeToString() for m in messages]


def exchanges(hand, watched, rng):
    """Deals that differ by two hidden cards, in which the same cards can be played."""
    swaps = [
        {mine: yours, yours: mine}
        for one, other in combinations(set(Seat) - {watched}, 2)
        for mine, yours in product(hand.cards_of(one), hand.cards_of(other))
    ]
    for swap in rng.sample(swaps, min(len(swaps), 12)):
        holdings = [[swap.get(card, card) for card in hand.cards_of(seat)] for seat in Seat]
        try:
            yield Hand.from_view(hand.view(watched), holdings).deal
        except InvalidDealError:
            continue


def forced_cards(hand, deal):
    """Whether each card played was forced, had this been the deal; None if one was not offered."""
    again = Hand(hand.rules, deal, hand.dealer)
    while again.phase is not Phase.PLAY:
        again.bid(1) if again.phase is Phase.BID else again.choose_blind_nil(False)
    forced = []
    for card in hand.played:
        forced.append(len(again.legal_cards) == 1)
        if forced[-1] and card not in again.legal_cards:
            return None
        again.play(card)
    return forced


def most_telling_exchange(hand, watched, rng):
    """One that changes which cards were forced, if there is one: that is what could leak."""
    chosen, before = None, forced_cards(hand, hand.deal)
    for deal in exchanges(hand, watched, rng):
        if (forced := forced_cards(hand, deal)) is not None:
            chosen = deal
            if forced != before:
                break
    return chosen


def streams(rules, rng, witness=Witness):
    watched, seed = rng.choice(list(Seat)), str(rng.random())
    tables, first = play_watching(watched, Daring, rules, seed, witness)
    exchanged = {
        (table.pair, table.hand.number): deal
        for table in tables.values()
        if (deal := most_telling_exchange(table.hand, watched, rng))
    }
    deal = SeededDeals.deal
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SeededDeals, "deal", lambda self, *at: exchanged.get(at) or deal(self, *at))
        again, second = play_watching(watched, partial(Repeater, tables), rules, seed, witness)
    for number, table in tables.items():
        assert again[number].hand.played == table.hand.played
    assert any(again[number].hand.deal != table.hand.deal for number, table in tables.items())
    return first, second


@given(any_rules(max_hands=2), rngs, st.sampled_from([PackedWitness, Witness]))
@examples(30)
def test_a_seat_is_sent_the_same_bytes_whoever_holds_the_hidden_cards(rules, rng, witness):
    first, second = streams(rules, rng, witness)
    assert first == second


def leaks():
    return any(first != second for first, second in (streams(Rules(), Random(n)) for n in range(5)))


def test_the_comparison_catches_forced_cards_that_do_not_wait_for_the_sweep(monkeypatch):
    apply = Table.apply

    def hurry(table, *answer):
        apply(table, *answer)
        while len(table.hand.legal_cards) == 1:
            table.hand.play(table.hand.legal_cards[0])

    monkeypatch.setattr(Table, "apply", hurry)
    assert leaks()


def test_the_comparison_catches_a_field_that_depends_on_another_seats_cards(monkeypatch):
    add_decision = Table.add_decision

    def tell(table, request):
        add_decision(table, request)
        request.decisions[-1].bags[0] = hash(table.hand.cards_of(table.hand.turn.left)) % 10

    monkeypatch.setattr(Table, "add_decision", tell)
    assert leaks()
