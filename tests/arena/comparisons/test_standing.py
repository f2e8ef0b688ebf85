from hypothesis import given
from hypothesis import strategies as st

from spades_arena import GameOutcome, Sprt, Verdict
from spades_arena.comparisons.standing import Scorer
from spades_arena.replays.swings import Swing


def add(scorer, pair, winners, incident=None, lost=()):
    """The incident, if there is one, hit the first game."""
    games = [
        GameOutcome(2 * pair - 1, winners[0], 0, 1, None, incident),
        GameOutcome(2 * pair, winners[1], 0, 1, None, None),
    ]
    scorer.add(pair, games, [Swing(pair, 1, (points, 0)) for points in lost])


def test_wins_that_finish_early_wait_for_the_pair_before_them():
    scorer = Scorer(Sprt(0, 200))
    for pair in range(2, 30):
        add(scorer, pair, "aa")
    assert (scorer.standing.pairs, scorer.standing.verdict) == (0, Verdict.UNDECIDED)
    add(scorer, 1, "bb")
    assert scorer.standing.verdict is Verdict.STRONGER
    assert scorer.standing.tally.samples == (1, 0, 0, 0, 10)
    assert len(scorer.games) == 22


@given(st.lists(st.sampled_from(["aa", "ab", "bb"]), max_size=40), st.randoms())
def test_the_order_of_finishing_changes_nothing(results, rng):
    in_order, shuffled = Scorer(Sprt(0, 200)), Scorer(Sprt(0, 200))
    pairs = list(enumerate(results, 1))
    for scorer in (in_order, shuffled):
        for pair, winners in pairs:
            add(scorer, pair, winners, lost=[-10 * (pair % 3 + 1)])
        rng.shuffle(pairs)
    assert in_order.standing == shuffled.standing


def test_pairs_lost_to_one_crash_are_one_piece_of_evidence():
    scorer = Scorer(Sprt(0, 200))
    for pair in range(1, 17):
        add(scorer, pair, "bb", incident=1)
    assert (scorer.standing.tally.losses, scorer.standing.tally.samples) == (32, (1, 0, 0, 0, 0))
    assert scorer.standing.verdict is Verdict.UNDECIDED


def test_a_teams_third_crash_decides_against_it():
    scorer = Scorer(Sprt())
    for pair, winners in enumerate(["ab", "ba", "ab", "ba"], 1):
        add(scorer, pair, winners, incident=pair)
    assert scorer.standing.verdict is Verdict.UNDECIDED
    add(scorer, 5, "ab", incident=5)
    assert (scorer.standing.verdict, scorer.standing.disqualified) == (Verdict.STRONGER, "b")


def test_only_the_five_worst_deals_are_kept():
    scorer = Scorer(Sprt())
    add(scorer, 1, "ab", lost=[-10, -200, -30, -40])
    add(scorer, 2, "ab", lost=[-100, -20, -50])
    assert [deal.points for deal in scorer.standing.worst_deals] == [-200, -100, -50, -40, -30]
