from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from spades_arena.errors import UsageError
from spades_arena.stats.pairings.fixtures import Fixture, FixtureResult, Format
from spades_arena.stats.pairings.schedule import Schedule

sizes = st.integers(2, 33)
seeds = st.integers(0, 10**6)
KNOCKOUTS = [Format.SINGLE_ELIMINATION, Format.DOUBLE_ELIMINATION]


def by_chance(seed):
    rng = Random(seed)
    return lambda fixture: rng.choice([(2, 0, 0), (1, 0, 1), (0, 0, 2), (1, 1, 0)])


def by_seed(fixture):
    return 2, 0, 0


def play(schedule, games, leaving=None):
    """`leaving` maps a seed to the round before which it withdraws."""
    results, round = [], 0
    while True:
        round += 1
        gone = {seed for seed, when in (leaving or {}).items() if when <= round}
        fixtures = schedule.next_round(results, gone)
        if not fixtures:
            return results
        seated = [seed for f in fixtures for seed in (f.first, f.second) if seed]
        assert len(seated) == len(set(seated)), "somebody plays twice in a round"
        assert {f.round for f in fixtures} == {round}
        for f in fixtures:
            absent = gone & {f.first, f.second}
            played = games(f) if f.second and not absent else ()
            results.append(FixtureResult(f, *played, absent=absent))


def meetings(results):
    return Counter((r.fixture.first, r.fixture.second) for r in results if r.fixture.second)


def byes(results):
    return Counter(r.fixture.first for r in results if r.fixture.second is None)


@given(st.sampled_from(Format), sizes, seeds, st.dictionaries(sizes, st.integers(1, 6)))
def test_every_tournament_ends_with_each_entrant_ranked_once(format, size, seed, leaving):
    schedule = Schedule(format, size)
    results = play(schedule, by_chance(seed), leaving)
    table = schedule.standings(results)
    assert [row.rank for row in table] == list(range(1, size + 1))
    assert sorted(row.seed for row in table) == list(range(1, size + 1))
    assert meetings(results).total() <= schedule.most_fixtures
    assert table == schedule.standings(results[::-1])


def table_when_the_last_seed_wins_every_game(format, size):
    schedule = Schedule(format, size)
    results = play(schedule, lambda fixture: (0, 0, 2) if fixture.second == size else (2, 0, 0))
    return schedule.standings(results)


@given(st.sampled_from(Format), sizes)
def test_an_entrant_that_wins_every_game_comes_first(format, size):
    assume((format, size) != (Format.SWISS, 5))
    assert table_when_the_last_seed_wins_every_game(format, size)[0].seed == size


def test_in_a_swiss_of_five_the_byes_can_keep_two_unbeaten_entrants_apart():
    table = table_when_the_last_seed_wins_every_game(Format.SWISS, 5)
    assert [(row.seed, row.points, row.losses) for row in table[:2]] == [(1, 3, 0), (5, 3, 0)]


@given(sizes, seeds)
def test_in_a_round_robin_everyone_meets_everyone_once(size, seed):
    results = play(Schedule(Format.ROUND_ROBIN, size), by_chance(seed))
    assert meetings(results) == Counter(combinations(range(1, size + 1), 2))
    assert byes(results) == Counter(range(1, size + 1) if size % 2 else ())


@given(sizes, seeds)
def test_swiss_repeats_no_meeting_and_no_bye(size, seed):
    rounds = max((size - 1).bit_length(), min(size // 2, 7))
    results = play(Schedule(Format.SWISS, size, rounds), by_chance(seed))
    assert len(results) == rounds * ((size + 1) // 2)
    assert max((meetings(results) + byes(results)).values()) == 1


def test_swiss_opens_with_the_top_half_against_the_bottom_and_then_pairs_equals():
    results = play(Schedule(Format.SWISS, 8), by_seed)
    assert list(meetings(results[:4])) == [(1, 5), (2, 6), (3, 7), (4, 8)]
    assert list(meetings(results[4:8])) == [(1, 2), (3, 4), (5, 6), (7, 8)]


def test_swiss_pairs_around_an_entrant_that_withdrew():
    results = play(Schedule(Format.SWISS, 6), by_seed, leaving={1: 2})
    assert all(r.fixture.first != 1 for r in results if r.fixture.round > 1)


def test_swiss_has_no_more_rounds_than_there_are_opponents():
    assert len(play(Schedule(Format.SWISS, 2, swiss_rounds=5), by_seed)) == 1


@given(st.sampled_from(KNOCKOUTS), sizes, seeds)
def test_all_but_the_champion_lose_all_their_lives(format, size, seed):
    schedule = Schedule(format, size)
    results = play(schedule, by_chance(seed))
    champion, *rest = schedule.standings(results)
    lost = Counter(result.beaten for result in results)
    assert lost[champion.seed] < schedule.lives
    assert champion.out_in_round is None
    assert all(lost[row.seed] == schedule.lives for row in rest)
    assert rest[0].seed == results[-1].beaten


@given(st.sampled_from(KNOCKOUTS), sizes)
def test_byes_go_to_the_top_seeds_and_the_top_two_meet_in_the_final(format, size):
    results = play(Schedule(format, size), by_seed)
    first_byes = byes(r for r in results if r.fixture.round == 1)
    assert sorted(first_byes) == list(range(1, 2 ** (size - 1).bit_length() - size + 1))
    assert (results[-1].fixture.first, results[-1].fixture.second) == (1, 2)


def test_the_unbeaten_finalist_must_be_beaten_twice():
    scores = iter([(2, 0, 0), (0, 0, 2), (0, 0, 2)])
    schedule = Schedule(Format.DOUBLE_ELIMINATION, 2)
    results = play(schedule, lambda fixture: next(scores))
    assert [result.goes_through for result in results] == [1, 2, 2]
    assert [row.seed for row in schedule.standings(results)] == [2, 1]


def test_a_level_knockout_fixture_plays_on_to_the_cap_and_then_the_higher_seed_goes_through():
    level = FixtureResult(Fixture.of(1, 0, 2, 1), 3, 0, 3)
    knockout = Schedule(Format.SINGLE_ELIMINATION, 2)
    assert knockout.wants_another_pair(level, 4, 5)
    assert not knockout.wants_another_pair(level, 5, 5)
    assert not Schedule(Format.SWISS, 2).wants_another_pair(level, 0, 5)
    assert level.goes_through == 1


def test_an_entrant_that_withdraws_loses_a_fixture_that_it_led():
    assert FixtureResult(Fixture.of(1, 0, 1, 2), 2, 0, 0, absent={1}).goes_through == 2


def test_a_round_robin_tie_break_is_the_meeting_before_the_share_of_games():
    scores = {(1, 2): (4, 0, 6), (2, 3): (6, 0, 4), (2, 4): (0, 0, 10), (3, 4): (6, 0, 4)}
    schedule = Schedule(Format.ROUND_ROBIN, 4)
    table = schedule.standings(
        play(schedule, lambda f: scores.get((f.first, f.second), (10, 0, 0)))
    )
    assert [(row.seed, row.points) for row in table] == [(2, 2), (1, 2), (3, 1), (4, 1)]


def test_one_bot_is_no_tournament():
    with pytest.raises(UsageError, match="at least 2"):
        Schedule(Format.SWISS, 1)
