"""The rule options, all the way from the welcome to the replay."""

import pytest
from hypothesis import given

from spades_arena.bots.house.players.random import RandomBot
from spades_arena.replays.transcript import game_lines
from spades_arena.replays.verification import verify
from spades_engine import Phase, Rules, Seat
from spades_protocol.messages import Welcome
from spades_protocol.v1 import spades_pb2 as pb
from tests.arena.playing.referee.matches import Daring, play
from tests.positions import any_rules, rngs
from tests.sizes import examples


def summary(game):
    return repr([(hand.bids, hand.played, hand.scores()) for hand in game.hands]), game.result


@given(any_rules(max_hands=4), rngs)
@examples(60)
def test_any_valid_rules_reach_the_bots_and_the_replay(tmp_path_factory, rules, rng):
    played = play(Daring, Daring, 1, rules, str(rng.random()))
    assert not played.faults
    assert {Welcome(each.welcome.SerializeToString()).rules for each in played.players} == {rules}
    replay = played.replay(tmp_path_factory.mktemp("options") / "match.json")
    assert replay.header.rules == rules
    assert verify(replay).games == 2
    for record, table in zip(replay.games(), played.tables, strict=True):
        assert summary(record.to_game(rules)) == summary(table.game)
        assert "Result:" in list(game_lines(replay.header, record, replay.private))[-1]


class Revoker(RandomBot):
    def play(self, view):
        others = [card for card in view.cards if card not in view.legal_cards]
        return (others if others and view.trick.cards else view.legal_cards)[0]


def test_under_forfeit_a_revoke_loses_the_game_and_is_explained():
    played = play(Revoker)
    assert [fault.kind for fault in played.faults.values()] == ["illegal-move"] * 4
    assert all(" were led. Legal: " in error["text"] for error in played.private["a"]["errors"])


def test_under_no_score_a_revoke_stands_and_the_side_gains_nothing(tmp_path):
    played = play(Revoker, rules=Rules(revoke="no-score", max_hands=2))
    assert not played.faults
    for record in played.replay(tmp_path / "match.json").games():
        for hand in record.hands:
            for side, score in hand.score.items():
                assert score.revoked is (record.team_at(side) == "a")
                assert not score.revoked or (score.points <= 0 and score.bags == 0)


@pytest.mark.parametrize("takes", [True, False])
def test_before_the_blind_nil_choice_a_seat_has_been_sent_none_of_its_cards(takes):
    bot = type("Chooser", (RandomBot,), {"blind_nil": lambda self, view: takes})
    played = play(bot, bot, rules=Rules(blind_nil=True, max_hands=2))
    for player in played.players:
        by_hand = {}
        for decision in player.decisions:
            by_hand.setdefault((decision.game, decision.hand), []).append(decision)
        for offer, following, *_ in by_hand.values():
            assert offer.kind == pb.DECISION_KIND_BLIND_NIL
            assert [*offer.cards, *offer.legal_cards, *offer.played] == []
            assert following.kind == (pb.DECISION_KIND_CARD if takes else pb.DECISION_KIND_BID)
    assert all(bid.is_blind is takes for bid in played.tables[0].hand.bids)


def test_only_a_side_that_trails_by_enough_is_offered_blind_nil():
    played = play(pairs=6, rules=Rules(blind_nil=True, blind_nil_behind=50, max_hands=4))
    decisions = [each for player in played.players for each in player.decisions]

    def places(kind, trails_by=-(10**6)):
        return {
            (each.game, each.hand, each.seat)
            for each in decisions
            if each.kind == kind
            and each.totals[1 - each.seat % 2] - each.totals[each.seat % 2] >= trails_by
        }

    assert places(pb.DECISION_KIND_BLIND_NIL) == places(pb.DECISION_KIND_BID, 50) != set()


@pytest.mark.parametrize("phase", [Phase.BLIND_NIL, Phase.BID, Phase.PLAY])
@pytest.mark.parametrize("seat", Seat)
def test_a_forfeit_at_any_kind_of_decision_leaves_a_replay_that_verifies(tmp_path, phase, seat):
    class Quitter(RandomBot):
        def decide(self, view):
            quits = (view.hand_number, view.seat, view.phase) == (2, seat, phase)
            return None if quits else super().decide(view)

    played = play(Quitter, Quitter, 1, Rules(blind_nil=True, low_club_opening=True))
    assert {(f.hand, f.seat, f.phase) for f in played.faults.values()} == {(2, seat, phase)}
    assert verify(played.replay(tmp_path / "match.json")).hands == 4
