import pytest

from spades_engine import Game, GameResult, Hand, IllegalMoveError, Rules, Side
from tests.positions import N, W, deal, play_out

WEST_TAKES_ALL = deal()


def after_hand(totals, **options):
    """North-South lose 20, and East-West win 130."""
    game = Game(Rules(**options), W)
    hand = Hand(game.rules, WEST_TAKES_ALL, W, totals=totals)
    game.hands.append(hand)
    for bid in (1, 1, 1, 12):
        hand.bid(bid)
    play_out(hand)
    return game


@pytest.mark.parametrize(
    ("before", "options", "result"),
    [
        ((0, 369), {}, None),
        ((0, 370), {}, GameResult(Side.EW, "target")),
        ((560, 380), {}, GameResult(Side.NS, "target")),
        ((530, 380), {}, None),
        ((-179, 0), {}, None),
        ((-180, 0), {}, GameResult(Side.EW, "losing-score")),
        ((-180, 370), {}, GameResult(Side.EW, "target")),
        ((-180, -330), {}, None),
        ((-900, 0), {"losing_score": None}, None),
        ((0, 0), {"max_hands": 1}, GameResult(Side.EW, "max-hands")),
        ((150, 0), {"max_hands": 1}, GameResult(None, "max-hands")),
        ((530, 380), {"max_hands": 1}, GameResult(None, "max-hands")),
    ],
)
def test_how_a_game_ends(before, options, result):
    assert after_hand(before, **options).result == result


def test_the_deal_moves_clockwise_and_totals_carry_on():
    hand = after_hand((10, 20)).start_hand(WEST_TAKES_ALL)
    assert (hand.number, hand.dealer, hand.totals) == (2, N, (-10, 150))


def test_a_forfeit_ends_the_game_whatever_the_score():
    game = after_hand((0, 0))
    game.forfeit(Side.EW)
    assert game.result == GameResult(Side.NS, "forfeit")
    with pytest.raises(IllegalMoveError, match="over"):
        game.start_hand(WEST_TAKES_ALL)
