from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_engine import (
    BLIND_NIL,
    Card,
    Deal,
    Game,
    Phase,
    Rules,
    Seat,
    SpadesError,
    format_position,
    parse_position,
)
from tests.positions import any_rules, random_move, rngs
from tests.sizes import examples

OPENING = "seat=S dealer=E cards=AS,KS,7S,4S,AH,9H,3H,KD,8D,2D,QC,6C,5C"
HELD = "cards=7S,4S,AH,TH,3H,KD,8D,2D,AC,QC,6C,5C,2C"
THIRD = f"score=120,-40 bags=3,8 seat=S dealer=W {HELD} bids=N3,Enil,S4,W2 played=KC,4C"
BIDS = "dealer=W bids=N3,E3,S4,W2"


@examples(40)
@given(any_rules(max_hands=2), rngs)
def test_every_decision_of_a_game_reads_back_exactly(rules, rng):
    game = Game(rules, rng.choice(list(Seat)))
    while game.result is None:
        hand = game.start_hand(Deal.shuffled(rng))
        while not hand.is_over:
            line = format_position(hand.view())
            assert parse_position(line) == hand.view(), line
            may_revoke = rules.revoke == "no-score" and not rules.is_opening(hand.trick_number)
            if may_revoke and hand.trick.cards and rng.random() < 0.15:
                hand.play(rng.choice(hand.cards_of(hand.turn)))
            else:
                random_move(hand, rng)


@pytest.mark.parametrize("line", [OPENING, THIRD, f"rules=short blind_nil=true hand=4 {OPENING}"])
def test_a_line_is_printed_as_it_was_written(line):
    assert format_position(parse_position(line)) == line


def test_a_view_has_what_follows_from_the_line():
    view = parse_position(THIRD)
    assert (view.totals, view.bags, view.bids) == ((120, -40), (3, 8), (3, 0, 4, 2))
    assert [str(card) for card in view.legal_cards] == ["2C", "5C", "6C", "QC", "AC"]
    assert view.trick.winner is Seat.NORTH
    assert view.would_win(Card("AC"))


def test_with_no_cards_a_blind_nil_is_on_offer():
    offered = parse_position("blind_nil=true dealer=N bids=Eblind-nil")
    assert (offered.phase, offered.seat, offered.bids[1]) == (
        Phase.BLIND_NIL,
        Seat.SOUTH,
        BLIND_NIL,
    )
    assert parse_position(f"blind_nil=true {OPENING}").phase is Phase.BID
    assert offered.rules == Rules(blind_nil=True)


@pytest.mark.parametrize(
    "typed",
    [
        THIRD.lower(),
        THIRD.upper(),
        THIRD.replace("TH", "10h"),
        THIRD.replace(",", ", "),
        THIRD.replace(",", " "),
        THIRD.replace(",", ";"),
        THIRD.replace("=", " = "),
        THIRD.replace(" ", ",\t"),
        THIRD.replace("AH,TH,3H", "A♥,10♥\ufe0f,♡3").replace("KC,4C", "♣K 4♣"),
        THIRD.replace("-40", "\N{MINUS SIGN}40"),
        THIRD.replace("seat=S ", "").replace("=W", "=West"),
        THIRD.replace("N3,Enil,S4,W2", "West 2, south:4, E0, n3"),
        " ".join(reversed(THIRD.split())),
        f'  "{THIRD}"\r\n',
        f"rules=Standard {THIRD} avoid=AC theme=cover # seat=N",
    ],
)
def test_it_may_be_typed_as_people_do(typed):
    assert format_position(parse_position(typed)) == THIRD


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "A position is a line of KEY=VALUE"),
        ("AS KS 7S", "'AS KS 7S' is not"),
        ("x" * 3000, "at most 2000 characters"),
        (f"{OPENING} card=AS", "Did you mean cards?"),
        (f"{OPENING} seat=N", "seat= is given twice"),
        (OPENING.replace("dealer=E", ""), "does not say who dealt"),
        (OPENING.replace("=E", "=X"), "'X' is not a seat"),
        (OPENING.replace("=E", "=N"), "it is East's turn, not South's"),
        (OPENING.replace("5C", "1C"), "'1C' is not a card"),
        (OPENING.replace("5C", "AS"), "AS is there twice"),
        (OPENING.replace(",5C", ""), "South should hold 13 cards here, not 12"),
        ("seat=S dealer=E", "Add cards="),
        (f"{OPENING} score=120", "two numbers"),
        (f"{OPENING} bags=10,0", "from 0 to 9"),
        (f"{OPENING} hand=51", "from 1 to 50"),
        (f"{OPENING} score=510,20", "the game is already over"),
        (f"{OPENING} rules=long", "no rule set 'long'"),
        (f"{OPENING} target=soon", "target must be a whole number"),
        (THIRD.replace("Enil", "E14"), "'14' is not a bid"),
        (THIRD.replace("N3,Enil,S4,W2", "3,0,4,2"), "Write the seat and then the bid"),
        (THIRD.replace("Enil", "N2"), "North has two bids"),
        (THIRD.replace("Enil,", ""), "East has no bid"),
        (f"rules=classic {THIRD}", "East bid nil. Legal: 1 to 13"),
        (THIRD.replace("Enil", "Eblind-nil"), "East bid blind nil, but is not offered it"),
        (THIRD.replace("KC,4C", "KC,2C"), "2C has been played, so take it out"),
        (THIRD.replace("KC,4C", "KC"), "it is East's turn"),
        (
            f"{BIDS} {HELD.replace('3H,', '')} played=KC,4C,3H,3C,9C,7C",
            "In trick 1 South played 3H, but clubs were led, and it held 2C",
        ),
        (
            f"{BIDS} {HELD.replace(',2C', '')} played=KC,4D,2C,3C,9C,7C",
            "In trick 1 East played 4D, but clubs were led, and it held 7C",
        ),
        (f"{BIDS} {HELD} played=KS,2S", "No deal fits"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(line, cause):
    with pytest.raises(SpadesError) as refusal:
        parse_position(line)
    assert cause in str(refusal.value)


def test_three_voids_leave_no_place_for_the_rest_of_a_suit():
    line = "dealer=E bids=S3,W3,N3,E3 cards=7S,4S,AH,TH,3H,KD,8D,2D,QC,6C,5C,2C played=AC,2H,4H,5H"
    with pytest.raises(SpadesError, match="may still hold clubs have no room"):
        parse_position(line)
    assert parse_position(f"revoke=no-score {line}").tricks_taken == (0, 0, 1, 0)


@examples(300)
@given(rngs, st.text("NESWACDHKQT0123456789,=♠# -", max_size=3))
def test_a_damaged_line_is_refused_or_is_a_position(rng: Random, text):
    line = rng.choice([OPENING, THIRD, f"{THIRD},2C,3C,9C,7C".replace(",2C ", " ")])
    at = rng.randrange(len(line))
    try:
        view = parse_position(line[:at] + text + line[at + rng.randrange(4) :])
    except SpadesError:
        return
    assert parse_position(format_position(view)) == view
