import pytest

import spades_arena as arena
from spades_arena import Replay, UsageError, decisions, self_play
from spades_arena.bots.house.players.random import RandomBot
from spades_arena.bots.house.players.textbook import Textbook
from spades_engine import RULE_SETS, Phase, Rules, Seat, Side


def key(view):
    return view.game_number, view.hand_number, view.trick_number, view.phase, view.seat


@pytest.mark.parametrize(
    "rules",
    [
        RULE_SETS["classic"].with_options({"max_hands": 3}),
        Rules(max_hands=3, blind_nil=True, low_club_opening=True, diamond_two_trump=True),
    ],
    ids=["classic", "variations"],
)
def test_a_replay_gives_back_exactly_what_the_bots_were_asked_and_answered(rules, tmp_path):
    asked = {}

    class Witness(RandomBot):
        def blind_nil(self, view):
            return view.rng.random() < 0.3

        def decide(self, view):
            asked[key(view)] = view, (move := super().decide(view))
            return move

    self_play(Witness, pairs=2, rules=rules, seed="asked", out=tmp_path / "r.json")
    found = list(decisions(tmp_path / "r.json"))
    assert len(found) == len(asked) > 100
    assert {key(each.view): (each.view, each.move) for each in found} == asked


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    out = tmp_path_factory.mktemp("replay") / "r.json"
    team = "house/textbook+house/novice"
    self_play(team, "house/random", pairs=1, rules=Rules(max_hands=2), seed="d", out=out)
    return Replay(out)


def test_forced_cards_are_left_out_unless_they_are_asked_for(replay):
    everything = list(decisions(replay, forced=True))
    assert len(everything) == 56 * sum(len(game.hands) for game in replay.games())
    assert list(decisions(replay)) == [d for d in everything if len(d.view.legal_cards) != 1]


def test_a_decision_knows_its_bot_and_what_came_of_it(replay):
    found = list(decisions(replay, team="a"))
    assert {(str(d.view.seat), d.bot) for d in found} == {
        *((seat, "house/textbook@1") for seat in "NE"),
        *((seat, "house/novice@1") for seat in "SW"),
    }
    for each in found:
        game = replay.game(each.view.game_number)
        assert each.won == (game.winning_team == "a")
        assert each.points == game.hands[each.view.hand_number - 1].score[each.view.side].points


def test_playing_on_from_a_position_spoils_no_later_decision(replay):
    untouched = list(decisions(replay))
    for each, expected in zip(decisions(replay), untouched, strict=True):
        assert each == expected
        assert each.position.cards_of(each.view.seat) == each.view.cards
        if each.view.phase is Phase.PLAY:
            each.position.play(each.view.legal_cards[-1])


def test_a_hand_that_a_forfeit_cut_short_has_no_points(tmp_path):
    class Quitter(RandomBot):
        def play(self, view):
            raise RuntimeError

    self_play(Quitter, "house/random", pairs=1, out=tmp_path / "r.json")
    found = {(d.view.phase, d.points, d.won) for d in decisions(tmp_path / "r.json", team="a")}
    assert found == {(Phase.BID, None, False)}


def test_a_team_is_a_or_b(replay):
    with pytest.raises(UsageError, match='team must be "a", "b" or None'):
        next(decisions(replay, team="NS"))


def test_fresh_deals_leave_no_game_a_copy_and_the_replay_is_sound(tmp_path):
    def bids(**options):
        out, views = tmp_path / "games.json", []

        class Watched(Textbook):
            def bid(self, view):
                views.append(view)
                return super().bid(view)

        arena.self_play(Watched, pairs=2, rules=Rules(max_hands=2), seed="s", out=out, **options)
        assert arena.verify(arena.Replay(out)).games == 4
        rows = list(arena.decisions(out, phase="bid"))
        assert {(v.seed, v.cards) for v in views} == {(r.view.seed, r.view.cards) for r in rows}
        return rows

    assert len({row.view.cards for row in bids()}) == 16
    rows = bids(fresh_deals=True)
    assert len({row.view.cards for row in rows}) == len(rows) == 32
    assert sum(row.tricks for row in rows[:4]) == 13


def test_team_at_takes_a_seat_or_a_side_and_nothing_else(tmp_path):
    arena.self_play("house/random", pairs=1, rules=Rules(max_hands=1), out=tmp_path / "a.json")
    first, second = arena.Replay(tmp_path / "a.json").games()
    assert ["".join(map(game.team_at, Seat)) for game in (first, second)] == ["abab", "baba"]
    assert first.team_at(Side.EW) == "b"
    with pytest.raises(TypeError, match="a Side or a Seat"):
        first.team_at("N")
    with pytest.raises(arena.UsageError, match="phase must be"):
        next(arena.decisions(tmp_path / "a.json", phase="bids"))
