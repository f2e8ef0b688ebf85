"""What a trial's CPU times say about a full game."""

from spades_arena.playing.referee.settings import Clock
from spades_arena.playing.validation.pace import Pace, TimedRequest


def pace_of(*, bid_ms, card_ms, loading_ms=0):
    """Two hands of one process, each a bid and ten cards."""
    cards = [TimedRequest(0, 1, card_ms / 1000, False)] * 20
    first = TimedRequest(1, 1, (loading_ms + bid_ms) / 1000, True)
    return Pace.of([first, TimedRequest(1, 1, bid_ms / 1000, False), *cards], Clock())


def test_80_ms_a_decision_runs_out_in_the_seventh_hand():
    pace = pace_of(bid_ms=80, card_ms=80)
    assert "80.0 ms of CPU time for a decision on average, of a budget of 50 ms" in str(pace)
    assert "will run out after about 7 hands" in pace.warnings()[0]


def test_loading_a_model_at_the_first_request_is_not_held_against_every_hand():
    pace = pace_of(bid_ms=5, card_ms=5, loading_ms=1500)
    assert (pace.decision_ms, pace.slowest_ms, pace.warnings()) == (5, 1505, ())


def test_slow_bids_count_in_every_hand():
    assert pace_of(bid_ms=880, card_ms=0).decision_ms == 80


def test_a_bot_close_to_its_budget_is_warned_of_slower_machines():
    assert "90% of its budget" in pace_of(bid_ms=45, card_ms=45).warnings()[0]
