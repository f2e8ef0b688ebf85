import pytest

from spades_engine import Side
from tests.arena.bots.house.games import play_game, play_pairs


def lower_bound_of_share(a, b, pairs):
    """Wilson's 95% bound on the share of games that `a` wins, with a pair as one trial."""
    wins = sum(game.result.winner is side for game, side in play_pairs(a, b, range(pairs)))
    share, z = wins / (2 * pairs), 1.96
    margin = z * (share * (1 - share) / pairs + z**2 / (4 * pairs**2)) ** 0.5
    return (share + z**2 / (2 * pairs) - margin) / (1 + z**2 / pairs)


@pytest.mark.parametrize(
    ("a", "b", "elo", "pairs"),
    [
        ("novice", "random", 200, 40),
        pytest.param("textbook", "novice", 100, 50, marks=pytest.mark.full),
        pytest.param("search", "textbook", 100, 30, marks=pytest.mark.full),
        pytest.param("champion", "search", 0, 40, marks=pytest.mark.full),
    ],
)
def test_each_rung_beats_the_one_below(a, b, elo, pairs):
    assert lower_bound_of_share(a, b, pairs) > 1 / (1 + 10 ** (-elo / 400))


@pytest.mark.full
def test_textbook_makes_its_contracts_and_nils_against_itself():
    hands = [hand for seed in range(70) for hand in play_game("textbook", "textbook", seed).hands]
    contracts = [hand.scores()[side].contract > 0 for hand in hands for side in Side]
    nils = [
        taken == 0
        for hand in hands
        for bid, taken in zip(hand.bids, hand.tricks_taken, strict=True)
        if bid.is_nil
    ]
    assert len(nils) >= 50
    assert sum(contracts) / len(contracts) >= 0.80
    assert sum(nils) / len(nils) >= 0.65
