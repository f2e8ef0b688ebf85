import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.bots.house.players.random import RandomBot
from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.playing.referee.outcomes import GameOutcome, tally
from spades_engine import Rules, Seat
from tests.arena.playing.referee.matches import Daring, play
from tests.positions import any_rules
from tests.sizes import examples


def deals(table):
    return [(hand.dealer, hand.deal) for hand in table.game.hands]


def test_the_cards_stay_with_the_seats_and_the_teams_change_sides():
    first, second, third, _ = tables = play(Textbook, RandomBot).tables
    assert [(t.number, t.pair, t.north_south) for t in tables] == [
        (1, 1, "a"),
        (2, 1, "b"),
        (3, 2, "a"),
        (4, 2, "b"),
    ]
    assert deals(first) == deals(second) != deals(third)
    assert first.game.hands[0].played != second.game.hands[0].played


def test_the_deals_depend_on_the_seed_and_not_on_the_bots_or_the_length_of_the_match():
    table = play(pairs=1).tables[0]
    assert deals(table) == deals(play(Textbook, Textbook, pairs=3).tables[0])
    assert deals(table) != deals(play(pairs=1, seed="t").tables[0])


def test_a_bot_against_itself_splits_every_pair():
    outcomes = map(GameOutcome.of, play(pairs=6).tables)
    assert tally(outcomes).samples == (0, 0, 6, 0, 0)


def test_wins_are_counted_for_the_team_on_whichever_side_it_sits():
    outcomes = map(GameOutcome.of, play(RandomBot, Textbook, rules=Rules()).tables)
    assert [(game.winner, game.margin < 0) for game in outcomes] == [("b", True)] * 4


def test_each_seat_is_its_own_process_and_the_second_games_get_fresh_ones():
    players = play(pairs=5, tables=2).players
    assert [f"{p.team}{p.seat}" for p in players] == "aN bE aS bW bN aE bS aW".split()
    for number, player in enumerate(players):
        assert {each.seat for each in player.decisions} == {player.seat} == {player.welcome.seat}
        assert {each.game for each in player.decisions} == set(range(1 + number // 4, 11, 2))
        assert player.closed


@given(rules=any_rules(max_hands=3), tables=st.sampled_from([2, 3, 256]), seed=st.text(max_size=4))
@examples(15)
def test_one_seed_gives_the_same_games_at_any_number_of_tables(rules, tables, seed):
    one, many = (play(Daring, Daring, 4, rules, seed, tables=count) for count in (1, tables))
    assert one.games == many.games


@pytest.mark.parametrize(("pairs", "tables", "most"), [(9, 3, 3), (2, 32, 2)])
def test_a_request_lists_each_table_at_most_once(pairs, tables, most):
    played = play(pairs=pairs, tables=tables)
    lists = [[each.game for each in r.decisions] for p in played.players for r in p.requests]
    assert max(map(len, lists)) == most == played.players[0].welcome.limits.tables
    assert all(len(set(games)) == len(games) for games in lists)


def test_a_forced_card_is_never_asked_for():
    decisions = [each for player in play().players for each in player.decisions]
    assert min(len(each.legal_cards) for each in decisions if each.legal_cards) == 2


def test_no_two_decisions_of_a_process_share_a_random_seed():
    for player in play(Daring, Daring, rules=Rules(blind_nil=True, max_hands=3)).players:
        seeds = [each.seed for each in player.decisions]
        assert len(set(seeds)) == len(seeds) > 0


def test_a_bot_that_asks_is_told_every_hand_and_game_even_the_last():
    heard = []

    class Listener(RandomBot):
        def hand_finished(self, hand):
            heard.append((hand.game_number, hand.seat, hand.played))

        def game_finished(self, game):
            heard.append((game.game_number, game.seat, game.totals))

    played = play(Listener, tables=1)
    for table in played.tables:
        expected = [*(hand.played for hand in table.game.hands), table.game.totals]
        for seat in Seat:
            told = [what for game, whom, what in heard if (game, whom) == (table.number, seat)]
            assert told == (expected if (table.number + seat) % 2 else [])
    assert not any(r.finished_hands for p in played.players if p.team == "b" for r in p.requests)
