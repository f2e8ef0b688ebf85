"""Whole tournaments between bots in this process."""

from itertools import combinations

import pytest

from spades_arena import Replay, verify
from spades_arena.playing.matches.tournament import LocalTournament
from spades_arena.playing.referee.in_process import InProcessBot
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.sandbox.plain import PlainLauncher
from spades_arena.stats.pairings.fixtures import Format
from spades_arena.stats.pairings.schedule import Schedule
from spades_engine import Rules
from spades_protocol import Bot


def bidding(tricks):
    """Every bid here is set, so the bot that bids least wins every game."""

    class Bidder(Bot):
        def bid(self, view):
            return tricks

        def play(self, view):
            return view.legal_cards[0]

    return (InProcessBot(f"bids {tricks}", Bidder),) * 2


def play_out(format, bids, rounds=None, **options):
    schedule = Schedule(Format(format), len(bids), rounds)
    settings = MatchSettings(2, Rules(max_hands=1), "cup")
    event = LocalTournament([*map(bidding, bids)], schedule, settings, PlainLauncher(), **options)
    heard = []
    results = event.play(1, heard.append)
    assert sorted(map(id, heard)) == sorted(map(id, results))
    return results, [row.seed for row in schedule.standings([played.result for played in results])]


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("size", [2, 3, 5, 6])
def test_the_strongest_wins_from_the_last_seed(format, size):
    _, order = play_out(format, range(13, 13 - size, -1))
    assert order[0] == size
    assert sorted(order) == list(range(1, size + 1))


def test_a_round_robin_has_everyone_meet_once_and_ranks_by_strength():
    results, order = play_out("round-robin", [9, 7, 11, 8, 10])
    met = [
        (played.result.fixture.first, played.result.fixture.second)
        for played in results
        if played.matches
    ]
    assert sorted(met) == list(combinations(range(1, 6), 2))
    assert order == [2, 4, 1, 5, 3]


def test_swiss_plays_the_rounds_that_were_asked_for():
    results, _ = play_out("swiss", range(7, 13), rounds=4)
    rounds = [played.result.fixture.round for played in results]
    assert rounds == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]


def test_a_level_knockout_fixture_plays_new_deals_up_to_the_cap_and_goes_to_the_seed(tmp_path):
    (played,), order = play_out("single-elimination", [3, 3], extra_pairs=3, folder=tmp_path)
    assert [match.settings.pairs for match in played.matches] == [2, 1, 1, 1]
    assert (played.result.wins + played.result.draws + played.result.losses, order) == (10, [1, 2])
    assert sorted(played.replays) == sorted(tmp_path.iterdir())
    replays = [Replay(path) for path in played.replays]
    assert len({str(replay.game(1).hands[0].deal) for replay in replays}) == 4
    for replay in replays:
        verify(replay)


def test_extra_pairs_end_as_soon_as_one_bot_leads():
    games = []

    class Tires(Bot):
        """Like its rival until the second extra pair. A game makes an instance for each seat."""

        def __init__(self):
            games.append(self)
            self.tricks = 3 if len(games) <= 12 else 13

        def bid(self, view):
            return self.tricks

        def play(self, view):
            return view.legal_cards[0]

    field = [(InProcessBot("tires", Tires),) * 2, bidding(3)]
    settings = MatchSettings(2, Rules(max_hands=1), "cup")
    event = LocalTournament(
        field, Schedule(Format.SINGLE_ELIMINATION, 2), settings, PlainLauncher()
    )
    (played,) = event.play(1, lambda played: None)
    assert (len(played.matches), played.result.goes_through) == (3, 2)


def test_a_level_league_fixture_is_a_draw():
    (played,), _ = play_out("round-robin", [3, 3])
    assert (len(played.matches), played.result.winner) == (1, None)
