import numpy as np
import pytest

from benchmarks.coverage import ANCHOR, DrawnLeague
from spades_arena.stats.pairings.drawn import draw_tables, partnerships
from spades_arena.stats.ratings.drawn_fit import fit_drawn
from spades_arena.stats.ratings.partnerships import MixedMatch
from spades_arena.stats.ratings.table_totals import added, records_in, totals_of


@pytest.fixture
def league():
    return DrawnLeague(np.random.default_rng(1), 6, 0.0).at_random(60, 8)


def records(matches):
    return records_in(totals_of(matches).items())


def forfeit(place):
    return {"winner": "ba"[place // 2], "fault": {"kind": "crash", "seat": "NS"[place % 2]}}


def test_every_two_bots_of_a_table_are_partners_once():
    teams = [frozenset(team) for match in partnerships("wxyz") for team in match.values()]
    assert len(set(teams)) == 6


def test_the_ratings_find_each_bots_own_strength(league):
    fitted = league.fit()
    assert fitted.elo[ANCHOR] == 1500
    assert (np.abs(fitted.elo - league.truth) <= 1.5 * fitted.margins).all()
    assert 20 < fitted.margins[1:].min() <= fitted.margins.max() < 90


def test_a_forfeit_lowers_the_bot_at_fault_and_moves_nobody_else(league):
    before, counted = league.fit(), records(league.matches)
    league.matches.append(MixedMatch("more", (1, 2, 3, 4), [forfeit(1)] * 100))
    after, recounted = league.fit(), records(league.matches)
    assert after.elo[2] < before.elo[2] - 20
    assert np.delete(after.elo, 2) == pytest.approx(np.delete(before.elo, 2), abs=0.01)
    assert recounted[1] == counted[1]
    assert recounted[2][2:] == [counted[2][2] + 100, 100]


def test_forfeiting_every_lost_game_gains_nothing(league):
    def resigning(match):
        if 1 not in match.bots:
            return match
        resigned = forfeit(match.bots.index(1))
        games = [resigned if g["winner"] == resigned["winner"] else g for g in match.games]
        return MixedMatch(match.table, match.bots, games)

    honest = league.fit()
    cunning = fit_drawn(honest.ids, totals_of(map(resigning, league.matches)), ANCHOR)
    assert cunning.elo[1] < honest.elo[1] + honest.margins[1] / 2


def test_with_no_games_nothing_is_known_and_with_no_anchor_the_mean_is_1500(league):
    assert fit_drawn([0, 1], {}, 0).margins == pytest.approx([0, 1176], abs=1)
    assert fit_drawn(range(6), totals_of(league.matches), None).elo.mean() == pytest.approx(1500)


@pytest.mark.parametrize("size", range(1, 12))
def test_a_tournament_seats_every_bot_equally_often(size):
    tables = [table for each in draw_tables(size, None, "seed") for table in each]
    assert all(len(set(table)) == 4 for table in tables)
    assert len({sum(bot in table for table in tables) for bot in range(size)}) == 1


def test_totals_add_up_table_by_table_wherever_the_bots_sat():
    league = DrawnLeague(np.random.default_rng(2), 4, 0.0, crashes=True).at_random(10, 3)
    running = []
    for start in range(0, 30, 3):
        running = added(running, totals_of(league.matches[start : start + 3])[0, 1, 2, 3])
    turned = [
        MixedMatch(
            each.table,
            (*each.bots[2:], *each.bots[:2]),
            [game | {"winner": {"a": "b", "b": "a"}.get(game["winner"])} for game in each.games],
        )
        for each in league.matches
    ]
    assert totals_of(league.matches) == totals_of(turned) == {(0, 1, 2, 3): running}
    assert added(running, running, -1) == []
