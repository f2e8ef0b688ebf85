"""South is to play. Bids are in the order N, E, S, W."""

from spades_arena.bots.house.players.textbook import Textbook
from spades_engine import Rules
from tests.arena.bots.house.scenes import answer, scene

BALANCED = "3C 9C KC  4D 8D AD  2H 7H JH QH  3S 6S 9S"
TWO_TRICKS_WON = "N: AC 2C 4C 5C | N: AH 3H 4H 5H | "
ELEVEN = "3C 9C KC  4D 8D AD  2H QH  3S 6S 9S"


def card(*arguments, **options):
    return answer(Textbook(), scene(*arguments, **options))


# Winning tricks.


def test_the_last_seat_wins_as_cheaply_as_it_can():
    assert card(BALANCED, played="W: 4C 2C 8C") == "9C"


def test_second_hand_plays_low_and_third_hand_high():
    assert card(BALANCED, played="E: 4C") == "3C"
    assert card(BALANCED, played="N: 4C 5C") == "KC"


def test_cashes_an_ace():
    assert card(BALANCED) == "AD"


def test_does_not_lead_a_winner_into_a_ruff():
    played = "S: AD 2C 3D 5D | S:"
    assert card("3C 9C  4D 8D KD  2H 7H JH QH  3S 6S 9S", played=played) == "3C"


def test_ruffs_low_with_the_two_of_diamonds_kept_as_a_high_trump():
    cards = "2D 4D 8D 9D AD  2H 7H 8H JH QH  3S 6S 9S"
    assert card(cards, played="W: AC 2C 8C", rules=Rules(diamond_two_trump=True)) == "3S"


# With a partner.


def test_leaves_the_partners_winning_card_alone():
    assert card(BALANCED, played="W: 4C QC 8C") == "3C"


def test_does_not_beat_a_partners_card_with_its_equal():
    assert card(BALANCED, played="N: QC 5C") == "3C"


def test_does_not_ruff_the_partners_ace():
    assert card("3D 4D 8D 9D AD  2H 7H 8H JH QH  3S 6S 9S", played="N: AC 5C") == "2H"


def test_leads_its_short_suit_to_a_partner_who_bid_high():
    cards = "3C 7C 9C TC  4D KD  2H 7H JH QH  3S 6S 9S"
    assert card(cards, bids=(6, 2, 2, 2)) == "4D"
    assert card(cards, bids=(3, 2, 2, 2)) == "3C"


def test_leads_a_suit_for_the_partner_to_ruff():
    played = "S: AD 3D 2C 5D | S:"
    assert card("3C 9C  4D 8D 9D  2H 7H JH QH  3S 6S 9S", played=played) == "4D"


RUFFED_A_CLUB = "E: AC 2S 2C 3C | S:"


def test_draws_trumps_when_the_side_holds_most():
    cards = "4D 8D AD  2H 7H JH  3S 6S 9S QS KS AS"
    assert card(cards, (3, 1, 7, 1), RUFFED_A_CLUB) == "AS"


def test_keeps_trumps_that_the_partner_needs_for_ruffs():
    played = "E: AC 2S 2C 3C | S: AD 3D 2H 5D | S:"
    assert card("4D 8D  3H 7H JH  3S 6S 9S QS KS AS", (3, 1, 7, 1), played) == "4D"


def test_does_not_draw_trumps_with_few():
    assert card("4D 8D 9D TD AD  2H 7H 8H JH QH  6S AS", played=RUFFED_A_CLUB) == "AD"


def test_long_in_unbroken_spades_it_plays_for_the_ruff_that_breaks_them():
    assert card("3C 7C 9C  4D KD  2H 7H JH  3S 9S QS KS AS", (2, 2, 6, 2)) == "4D"


# Nil.


def test_a_nil_bidder_sheds_the_highest_card_that_loses():
    assert card(BALANCED, (3, 3, 0, 3), "E: KH") == "QH"
    assert card(BALANCED, (3, 3, 0, 3), "E: TH") == "7H"


def test_a_nil_bidder_discards_its_danger_card():
    assert card("2D 3D 4D 5D 6D 7D 8D 9D AD  QH  2S 3S 4S", (3, 3, 0, 3), "E: 5C") == "QH"


def test_covers_a_nil_by_playing_high_before_the_partner():
    assert card(BALANCED, (0, 3, 3, 3), "E: 4C") == "KC"


def test_covers_a_nil_by_overtaking():
    assert card(BALANCED, (0, 3, 3, 3), "W: 4C 8C 2C") == "9C"


def test_covers_a_nil_by_leading_high():
    assert card("3C 9C KC  4D 8D TD  2H 7H JH QH  3S 6S 9S", (0, 3, 3, 3)) == "KC"


def test_covers_a_nil_by_leading_a_suit_on_which_it_can_shed():
    played = "S: AD 3D QC 5D | S:"
    assert card("3C AC  4D 8D 9D  2H 7H JH QH  3S 6S 9S", (0, 3, 3, 3), played) == "4D"


def test_attacks_a_nil_by_leading_low():
    assert card(BALANCED, (3, 3, 3, 0)) == "2H"


def test_ducks_under_a_nil_bidder_and_saves_its_lowest():
    assert card(BALANCED, (3, 0, 3, 3), "E: 9H") == "7H"


def test_does_not_rescue_a_nil_bidder_who_has_yet_to_play():
    assert card(BALANCED, (3, 3, 3, 0), "N: 5C 2C") == "3C"


# Bags.


def test_with_the_contract_made_it_ducks():
    assert card(ELEVEN, (1, 3, 1, 3), TWO_TRICKS_WON + "N: 6C TC") == "9C"


def test_with_the_contract_made_it_leads_to_lose():
    played = "S: AC 2C 4C 5C | S: AH 3H 4H 5H | S:"
    assert card(ELEVEN, (1, 3, 1, 3), played) == "2H"


def test_with_the_contract_made_it_throws_a_winner_away():
    cards = "3D 4D 8D 9D AD  2H 6H 7H  3S 6S 9S"
    assert card(cards, (1, 3, 1, 3), TWO_TRICKS_WON + "N: 6C TC") == "AD"


def test_the_ace_of_spades_makes_a_contract_safe_before_it_is_played():
    cards = ELEVEN.replace("9S", "AS")
    assert card(cards, (1, 3, 2, 3), TWO_TRICKS_WON + "N: 6C TC") == "9C"
    assert card(ELEVEN, (1, 3, 2, 3), TWO_TRICKS_WON + "N: 6C TC") == "KC"


def test_takes_a_trick_to_set_the_opponents():
    assert card(ELEVEN, (1, 5, 1, 5), TWO_TRICKS_WON + "N: 6C TC") == "KC"


def test_at_eight_bags_it_does_not_try_for_a_set():
    assert card(ELEVEN, (1, 5, 1, 5), TWO_TRICKS_WON + "N: 6C TC", bags=(8, 0)) == "9C"


def test_at_eight_bags_it_leaves_the_partners_tricks_to_the_partner():
    played = "S: AC 2C 4C 5C | S: 7H 3H 4H AH | E: 6D"
    assert card(ELEVEN, (2, 3, 1, 3), played, bags=(7, 0)) == "AD"
    assert card(ELEVEN, (2, 3, 1, 3), played, bags=(8, 0)) == "4D"


def test_lets_opponents_who_are_close_to_ten_bags_have_tricks():
    assert card(ELEVEN, (1, 5, 1, 5), TWO_TRICKS_WON + "N: 6C TC", bags=(0, 8)) == "9C"
