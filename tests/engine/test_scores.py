import pytest

from spades_engine import Bid, Rules, score_side


def score(bids, tricks, rules=None, **before):
    return score_side(rules or Rules(blind_nil=True), [Bid(bid) for bid in bids], tricks, **before)


@pytest.mark.parametrize(
    ("bags", "bids", "tricks", "points", "bags_after"),
    [
        (0, (3, 2), (4, 1), 50, 0),
        (0, (4, 4), (5, 5), 82, 2),
        (0, (2, 2), (2, 1), -40, 0),
        (9, (2, 2), (3, 3), -58, 1),
        (9, (1, 1), (7, 6), -169, 0),
        (0, ("nil", 4), (0, 4), 140, 0),
        (0, ("nil", 4), (1, 3), -139, 1),
        (0, ("nil", "nil"), (2, 0), 2, 2),
        (0, ("blind-nil", 3), (0, 5), 232, 2),
        (0, ("blind-nil", 3), (1, 3), -169, 1),
    ],
)
def test_rulings(bags, bids, tricks, points, bags_after):
    result = score(bids, tricks, bags=bags)
    assert (result.points, result.bags) == (points, bags_after)


def test_the_parts_are_given_one_by_one():
    result = score(("nil", 4), (1, 5), total=120, bags=8)
    assert (result.contract, result.nil, result.new_bags, result.penalty) == (40, -100, 2, -100)
    assert (result.points, result.total, result.bags) == (-158, -38, 0)


def test_a_contract_over_thirteen_cannot_be_made():
    assert score((7, 7), (7, 6)).points == -140


def test_bags_carry_over_when_the_total_is_negative():
    result = score((2, 2), (3, 2), total=-57, bags=3)
    assert (result.total, result.bags) == (-16, 4)


@pytest.mark.parametrize(
    ("tricks", "points", "bags"), [((1, 3), -60, 0), ((2, 3), -59, 1), ((1, 2), -140, 0)]
)
def test_a_failed_nil_may_help_the_contract(tricks, points, bags):
    result = score(("nil", 4), tricks, Rules(failed_nil_helps=True))
    assert (result.points, result.bags) == (points, bags)


@pytest.mark.parametrize(
    ("bids", "tricks", "points"),
    [
        ((3, 2), (5, 3), 0),
        ((3, 2), (1, 1), -50),
        (("nil", 4), (0, 4), 0),
        (("nil", 4), (1, 5), -100),
        (("nil", 4), (0, 3), -40),
        (("nil", "nil"), (0, 2), -100),
    ],
)
def test_a_revoke_cancels_gains_and_bags_but_not_losses(bids, tricks, points):
    result = score(bids, tricks, bags=9, revoked=True)
    assert (result.points, result.bags) == (points, 9)
