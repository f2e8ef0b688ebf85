import pytest

from spades_engine import (
    BLIND_NIL,
    Card,
    Hand,
    IllegalMoveError,
    InvalidDealError,
    Phase,
    Rules,
    Suit,
    format_cards,
)
from tests.positions import E, N, S, W, deal, play_out, position

MIXED = deal(
    north="2C 3C AC  3D 4D 5D  2H 3H 4H  2S 3S 4S AS",
    east="4C 5C 6C 7C 8C 9C  6D 7D 8D  9H KH  5S KS",
    south="TC JC QC KC  2D 9D TD JD QD KD AD  6S 7S",
    west="5H 6H 7H 8H TH JH QH AH  8S 9S TS JS QS",
)
ONE_SUIT_EACH = deal()  # Clubs to North, diamonds to East, hearts to South, spades to West.


def legal(hand):
    return format_cards(hand.legal_cards)


def refusal(move, *arguments):
    with pytest.raises(IllegalMoveError) as caught:
        move(*arguments)
    return str(caught.value)


def test_bidding_and_the_lead_start_on_the_dealers_left():
    hand = position(MIXED, bids=(1, 0, 13, 4), dealer=E)
    assert (hand.bids, hand.turn, hand.phase) == ((13, 4, 1, 0), S, Phase.PLAY)


def test_illegal_bids_are_explained():
    assert refusal(position(MIXED, ()).bid, 14) == "North bid 14. Legal: nil (0), or 1 to 13."
    assert refusal(position(MIXED, (), rules=Rules(nil=False)).bid, 0) == (
        "North bid nil. Legal: 1 to 13."
    )
    assert "bid blind-nil" in refusal(position(MIXED, ()).bid, BLIND_NIL)


def test_moves_out_of_phase_are_refused():
    assert refusal(position(MIXED, ()).play, Card("2C")) == "North played 2C, but is to bid."
    assert refusal(position(MIXED).bid, 3) == "North bid, but is to play a card."
    assert refusal(play_out(position(MIXED)).play, Card("2C")) == "The hand is over."


def test_a_seat_follows_suit_if_it_can():
    hand = position(MIXED, played="2H")
    assert refusal(hand.play, Card("4C")) == "East played 4C, but hearts were led. Legal: 9H KH."
    assert refusal(hand.play, Card("AH")).startswith("East played AH, but does not hold it.")
    hand.play(Card("9H"))
    assert hand.legal_cards == MIXED[S]


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("2C 9C KC AH", S), ("2H KH AD 5H", E), ("2H KH 6S AH", S), ("AC 4C TC 8S", W)],
)
def test_the_highest_trump_or_card_of_the_suit_led_wins_and_leads(trick, winner):
    hand = position(MIXED, played=trick)
    assert (hand.tricks[0].winner, hand.turn, hand.tricks_taken[winner]) == (winner, winner, 1)


def test_spades_are_led_only_once_broken():
    assert "but spades are not broken" in refusal(position(MIXED).play, Card("AS"))
    assert Card("7S") in position(MIXED, played="2H KH 6S AH").legal_cards


@pytest.mark.parametrize(("broken_by", "broken"), [("any", True), ("ruff", False)])
def test_a_leader_with_only_spades_leads_one(broken_by, broken):
    hand = position(ONE_SUIT_EACH, played="2S", dealer=S, rules=Rules(spades_broken_by=broken_by))
    assert hand.spades_broken is broken


def test_a_ruff_breaks_spades_under_the_ruff_rule():
    assert position(MIXED, played="2H KH 6S", rules=Rules(spades_broken_by="ruff")).spades_broken


def test_a_revoke_may_stand_at_the_price_of_the_sides_score():
    hand = position(MIXED, (1, 1, 1, 1), "2H", Rules(revoke="no-score"))
    assert legal(hand) == "9H KH"
    hand.play(Card("5S"))
    north_south, east_west = play_out(hand).scores()
    assert (east_west.revoked, east_west.points, east_west.bags) == (True, 0, 0)
    assert not north_south.revoked


def test_only_a_revoke_stands_under_no_score():
    hand = position(MIXED, rules=Rules(revoke="no-score"))
    assert "not broken" in refusal(hand.play, Card("AS"))
    assert "does not hold it" in refusal(hand.play, Card("AH"))


def test_the_two_of_diamonds_may_be_a_spade_between_the_ace_and_the_king():
    rules = Rules(diamond_two_trump=True)
    two = Card("2D")
    assert (two.suit, rules.suit_of(two)) == (Suit.DIAMONDS, Suit.SPADES)
    assert two not in position(MIXED, played="3D 6D", rules=rules).legal_cards
    assert two not in position(MIXED, dealer=E, rules=rules).legal_cards
    assert position(MIXED, played="2H KH 2D", rules=rules).spades_broken

    broken = "2H KH 6S AH "
    assert legal(position(MIXED, played=broken + "2D", rules=rules)) == "8S 9S TS JS QS"
    assert position(MIXED, played=broken + "2D QS 2S KS", rules=rules).turn is S
    assert position(MIXED, played=broken + "2D QS AS KS", rules=rules).turn is N


def test_the_low_club_opening_is_forced_and_won_by_the_highest_club():
    hand = position(ONE_SUIT_EACH, dealer=S, rules=Rules(low_club_opening=True))
    assert "lowest club" in refusal(hand.play, Card("AS"))
    for card in ("2S", "2C", "2D", "2H"):
        assert legal(hand) == card
        hand.play(Card(card))
    assert (hand.turn, hand.spades_broken, hand.tricks[0].suit) == (N, False, Suit.CLUBS)


def test_a_trump_two_is_not_the_lowest_diamond_in_the_opening():
    rules = Rules(low_club_opening=True, diamond_two_trump=True)
    assert legal(position(ONE_SUIT_EACH, played="2C", rules=rules)) == "3D"


def test_a_seat_sees_no_card_until_it_has_answered_the_offer_of_blind_nil():
    hand = Hand(Rules(blind_nil=True), MIXED, W)
    assert (hand.phase, hand.view().cards, hand.view(E).cards) == (Phase.BLIND_NIL, (), ())
    hand.choose_blind_nil(False)
    assert (hand.phase, hand.view().cards) == (Phase.BID, MIXED[N])
    hand.bid(3)
    hand.choose_blind_nil(True)
    assert (hand.bids[E].is_blind, hand.turn, hand.view(E).cards) == (True, S, MIXED[E])


@pytest.mark.parametrize(
    ("totals", "offered"), [((0, 100), True), ((1, 100), False), ((100, 0), False)]
)
def test_blind_nil_may_be_kept_for_a_side_that_trails(totals, offered):
    hand = Hand(Rules(blind_nil=True, blind_nil_behind=100), MIXED, W, totals=totals)
    assert (hand.phase is Phase.BLIND_NIL) is offered


def test_a_view_describes_the_trick_under_way():
    view = position(MIXED, (3, 0, 4, 2), "2C 9C KC AH 9D 5H").view()
    assert (view.seat, view.trick_number, view.contract(view.side)) == (N, 2, 7)
    assert view.trick.plays == ((S, Card("9D")), (W, Card("5H")))
    assert (view.trick.winner, view.tricks[0].winning_card) == (S, Card("KC"))
    assert (view.would_win(Card("5D")), view.would_win(Card("2S"))) == (False, True)
    assert len(view.unseen_cards) == 52 - 12 - 6


def test_a_guess_that_contradicts_the_play_is_refused():
    hand = position(MIXED, played="2C 9C KC AH")
    north, east, south, west = (hand.cards_of(seat) for seat in (N, E, S, W))
    with pytest.raises(InvalidDealError, match="West played AH, but clubs were led"):
        Hand.from_view(hand.view(), [north, west, south, east])
    with pytest.raises(InvalidDealError, match="South must keep"):
        Hand.from_view(hand.view(), [south, east, north, west])


def test_the_opening_falls_back_on_diamonds_then_hearts_then_spades():
    cards = deal(
        north="AD 2H 3H 4H 5H 6H 7H 2S 3S 4S 5S 6S 7S",
        east="8H 9H TH JH QH KH AH 8S 9S TS JS QS KS",
    )
    hand = position(cards, played="AD 8H 2C", rules=Rules(low_club_opening=True))
    assert legal(hand) == "2D"


def test_a_revoke_that_stands_can_win_the_trick():
    hand = position(MIXED, played="2H 5S 9D AH", rules=Rules(revoke="no-score"))
    assert (hand.turn, hand.spades_broken) == (E, True)


def test_nobody_passes_and_a_contract_may_exceed_thirteen():
    hand = position(MIXED, bids=(13, 1))
    assert hand.legal_bids == tuple(range(14))
    assert "North bid None." in refusal(position(MIXED, ()).bid, None)


def test_no_cards_are_exchanged_after_a_blind_nil():
    hand = Hand(Rules(blind_nil=True), MIXED, W)
    for _ in range(4):
        hand.choose_blind_nil(True)
    assert hand.phase is Phase.PLAY
    assert [hand.cards_of(seat) for seat in (N, E, S, W)] == list(MIXED)
