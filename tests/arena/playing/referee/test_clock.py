"""The clock's bookkeeping, with players that state the time that they took."""

import pytest

from spades_arena.errors import UsageError
from spades_arena.playing.referee.settings import Clock, MatchSettings
from spades_engine import Seat
from tests.arena.playing.referee.matches import Witness, play


def taking(*milliseconds):
    """Players whose North takes these times over its first requests, and then none."""

    class Timed(Witness):
        def ask(self, request):
            reply, _ = super().ask(request)
            is_slow = self.seat is Seat.NORTH and request.id <= len(milliseconds)
            return reply, milliseconds[request.id - 1] / 1000 if is_slow else 0.0

    return Timed


def test_by_default_each_decision_grants_50_ms_and_each_table_2_s_of_reserve():
    player = play(pairs=8, tables=5).players[0]
    assert (player.welcome.limits.decision_ms, player.welcome.limits.reserve_ms) == (50, 10_000)
    for number, request in enumerate(player.requests, 1):
        budget = 50 * max(len(request.decisions), 1)
        assert (request.id, request.budget_ms, request.reserve_ms) == (number, budget, 10_000)


def test_time_over_the_budget_drains_the_reserve_and_unused_time_refills_it_to_its_cap():
    north, east, *_ = play(pairs=1, player=taking(50, 175, 0, 25)).players
    reserves = [request.reserve_ms for request in north.requests[:8]]
    assert reserves == [2000, 2000, 1875, 1925, 1950, 2000, 2000, 2000]
    assert {request.reserve_ms for request in east.requests} == {2000}


def test_a_ladders_own_clock_is_the_one_stated():
    request = play(pairs=1, clock=Clock(7, 30)).players[0].requests[0]
    assert (request.budget_ms, request.reserve_ms) == (7, 30)


def test_a_requests_time_is_recorded_beside_its_decisions():
    times = play(pairs=1, player=taking(12)).tables[0].encode()["cpu_us"][0]
    assert (times["N"][:2], times["E"][:2], times["N"][14]) == ([None, 12_000], [None, 0], None)


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: Clock(decision_ms=0), "decision_ms"),
        (lambda: Clock(reserve_ms=-1), "reserve_ms"),
        (lambda: MatchSettings(0), "pairs"),
        (lambda: MatchSettings(1, tables=257), "tables"),
    ],
)
def test_impossible_terms_are_refused(make, name):
    with pytest.raises(UsageError, match=f"{name} must be a whole number from"):
        make()


def test_a_match_given_no_seed_gets_128_secret_bits():
    first, second = (bytes.fromhex(MatchSettings(1).seed) for _ in range(2))
    assert len(first) == 16
    assert first != second
