"""Whole tournaments between bots in this process."""

from itertools import combinations

import pytest

from spades_arena import Replay, verify
from spades_arena.pairings.ties import Format
from spades_arena.pairings.tournament import Draw
from spades_arena.referee.in_process import InProcessBot
from spades_arena.referee.settings import MatchSettings
from spades_arena.referee.tournament import LocalTournament
from spades_arena.sandbox.plain import PlainLauncher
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


def played(format, bids, rounds=None, **options):
    draw = Draw(Format(format), len(bids), rounds)
    settings = MatchSettings(2, Rules(max_hands=1), "cup")
    event = LocalTournament([*map(bidding, bids)], draw, settings, PlainLauncher(), **options)
    heard = []
    ties = event.play(1, heard.append)
    assert sorted(map(id, heard)) == sorted(map(id, ties))
    return ties, [row.seed for row in draw.standings([tie.result for tie in ties])]


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("size", [2, 3, 5, 6])
def test_the_strongest_wins_from_the_last_seed(format, size):
    _, order = played(format, range(13, 13 - size, -1))
    assert order[0] == size
    assert sorted(order) == list(range(1, size + 1))


def test_a_round_robin_has_everyone_meet_once_and_ranks_by_strength():
    ties, order = played("round-robin", [9, 7, 11, 8, 10])
    met = [(tie.result.fixture.first, tie.result.fixture.second) for tie in ties if tie.matches]
    assert sorted(met) == list(combinations(range(1, 6), 2))
    assert order == [2, 4, 1, 5, 3]


def test_swiss_plays_the_rounds_that_were_asked_for():
    ties, _ = played("swiss", range(7, 13), rounds=4)
    assert [tie.result.fixture.round for tie in ties] == [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]


def test_a_level_knockout_tie_plays_new_deals_up_to_the_cap_and_goes_to_the_seed(tmp_path):
    (tie,), order = played("single-elimination", [3, 3], extra_pairs=3, folder=tmp_path)
    assert [match.settings.pairs for match in tie.matches] == [2, 1, 1, 1]
    assert (tie.result.wins + tie.result.draws + tie.result.losses, order) == (10, [1, 2])
    assert sorted(tie.replays) == sorted(tmp_path.iterdir())
    replays = [Replay(path) for path in tie.replays]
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
    event = LocalTournament(field, Draw(Format.SINGLE_ELIMINATION, 2), settings, PlainLauncher())
    (tie,) = event.play(1, lambda tie: None)
    assert (len(tie.matches), tie.result.goes_through) == (3, 2)


def test_a_level_league_tie_is_a_draw():
    (tie,), _ = played("round-robin", [3, 3])
    assert (len(tie.matches), tie.result.winner) == (1, None)
