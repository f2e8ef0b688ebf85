from hypothesis import given
from hypothesis import strategies as st

from spades_arena import GameOutcome, Sprt, Verdict
from spades_arena.playing.referee.outcomes import tally
from spades_arena.replays.swings import Swing
from spades_arena.workbench.comparisons.pair_counter import PairCounter
from spades_arena.workbench.comparisons.pairs import PlayedPair
from spades_arena.workbench.comparisons.plan import Method, Plan
from spades_engine import Rules


def new_counter(test):
    return PairCounter(Plan((), (), method=Method.PAIRS), Rules(), test)


def add(counter, pair, winners, incident=None, lost=(), last_pair_hit=0):
    """The incident, if there is one, hit the first game."""
    games = [
        GameOutcome(2 * pair - 1, winners[0], 0, 1, None, incident),
        GameOutcome(2 * pair, winners[1], 0, 1, None, None),
    ]
    swings = [Swing(pair, 1, (points, 0)) for points in lost]
    counter.add(PlayedPair(pair, tuple(games), swings, last_pair_hit))


def test_wins_that_finish_early_wait_for_the_pair_before_them():
    counter = new_counter(Sprt(0, 200))
    for pair in range(2, 30):
        add(counter, pair, "aa")
    assert (counter.standing.pairs, counter.standing.verdict) == (0, Verdict.UNDECIDED)
    add(counter, 1, "bb")
    assert counter.standing.verdict is Verdict.STRONGER
    assert counter.standing.tally.samples == (1, 0, 0, 0, 10)
    assert len(counter.games[0]) == 22


@given(st.lists(st.sampled_from(["aa", "ab", "bb"]), max_size=40), st.randoms())
def test_the_order_of_finishing_changes_nothing(results, rng):
    in_order, shuffled = new_counter(Sprt(0, 200)), new_counter(Sprt(0, 200))
    pairs = list(enumerate(results, 1))
    for counter in (in_order, shuffled):
        for pair, winners in pairs:
            add(counter, pair, winners, lost=[-10 * (pair % 3 + 1)])
        rng.shuffle(pairs)
    assert in_order.standing == shuffled.standing


def test_pairs_lost_to_one_crash_are_one_piece_of_evidence():
    counter = new_counter(Sprt(0, 200))
    for pair in range(1, 17):
        add(counter, pair, "bb", incident=1, last_pair_hit=16)
    assert (counter.standing.tally.losses, counter.standing.tally.samples) == (32, (1, 0, 0, 0, 0))
    assert counter.standing.verdict is Verdict.UNDECIDED


@given(st.permutations(["bb", "ba", "ba", "ba"]))
def test_pairs_hit_by_one_crash_count_at_their_mean_as_in_a_match(results):
    counter = new_counter(Sprt())
    for pair, winners in enumerate(results, 1):
        add(counter, pair, winners, incident=1, last_pair_hit=4)
        assert counter.standing.tally == tally(counter.games[0])
    assert counter.standing.tally.samples == (0, 0, 1, 0, 0)


def test_no_verdict_rests_on_part_of_the_pairs_that_a_crash_hit():
    clean, crashed = new_counter(Sprt(0, 200)), new_counter(Sprt(0, 200))
    while clean.standing.verdict is Verdict.UNDECIDED:
        add(clean, clean.standing.pairs + 1, "aa")
    enough = clean.standing.pairs
    for pair in range(1, enough):
        add(crashed, pair, "aa")
    for pair, winners in enumerate(["aa"] + 8 * ["bb"], enough):
        add(crashed, pair, winners, incident=2 * enough - 1, last_pair_hit=enough + 8)
        assert crashed.standing.verdict is Verdict.UNDECIDED
    assert crashed.standing.tally.samples == (1, 0, 0, 0, enough - 1)


def test_a_teams_third_crash_decides_against_it():
    counter = new_counter(Sprt())
    for pair, winners in enumerate(["ab", "ba", "ab", "ba"], 1):
        add(counter, pair, winners, incident=pair)
    assert counter.standing.verdict is Verdict.UNDECIDED
    add(counter, 5, "ab", incident=5)
    assert (counter.standing.verdict, counter.standing.disqualified) == (Verdict.STRONGER, "b")


def test_only_the_five_worst_deals_are_kept():
    counter = new_counter(Sprt())
    add(counter, 1, "ab", lost=[-10, -200, -30, -40])
    add(counter, 2, "ab", lost=[-100, -20, -50])
    assert [deal.points for deal in counter.standing.worst_deals] == [-200, -100, -50, -40, -30]
