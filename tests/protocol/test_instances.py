"""One instance for each game, the reports that it gets, and the hook for whole lists."""

from random import Random

import pytest

from spades_engine import EndReason, GameResult, Side
from spades_protocol import Bot, wire
from spades_protocol.responder import hello_for
from spades_protocol.v1 import spades_pb2 as pb
from tests.positions import deal, play_out, position
from tests.protocol.requests import BID, CARD, Plain, Seated

HAND = wire.encode_finished_hand(play_out(position(deal())), 1)
GAME = wire.encode_finished_game(GameResult(Side.EW, EndReason.TARGET), (0, 500), 1)


class Counter(Bot):
    asked = 0

    def bid(self, view):
        self.asked += 1
        return self.asked


def bids(answers):
    return [answer.error or answer.bid for answer in answers]


@pytest.mark.parametrize("factory", [Counter, lambda: Counter()])
def test_what_a_bot_keeps_on_self_belongs_to_one_game(factory):
    seat = Seated(factory)
    seat.ask({1: BID, 3: BID})
    seat.ask({3: BID})
    assert bids(seat.ask({5: BID, 3: BID, 1: BID})) == [1, 3, 2]


def test_an_instance_is_let_go_when_its_game_ends():
    seat = Seated(Counter)
    seat.ask({1: BID})
    assert bids(seat.ask({1: BID}, finished_games=[GAME])) == [1]


def test_an_error_in_one_game_leaves_the_others_answered():
    class Fragile(Bot):
        def bid(self, view):
            return 6 // (view.game_number - 1)

    failed, *others = bids(Seated(Fragile).ask({1: BID, 2: BID, 3: BID}))
    assert "ZeroDivisionError" in failed
    assert others == [6, 3]


def test_the_random_generator_follows_from_the_decisions_seed():
    class Chancer(Bot):
        def bid(self, view):
            return view.rng.getrandbits(15) + view.rng.getrandbits(15)

    rng = Random(77)
    expected = rng.getrandbits(15) + rng.getrandbits(15)
    assert bids(Seated(Chancer).ask({1: BID, 2: BID}, seed=77)) == [expected] * 2


def test_finished_hands_are_asked_for_only_by_a_bot_that_may_listen():
    listener = type("Listener", (Plain,), {"hand_finished": lambda self, hand: None})
    factories = Plain, listener, lambda: listener()
    asks = [pb.Hello.FromString(hello_for(factory)).report_hands for factory in factories]
    assert asks == [False, True, True]


def test_reports_reach_their_games_instance_before_its_next_decision():
    class Listener(Counter):
        def hand_finished(self, hand):
            self.asked = hand.tricks_taken[3] - 1

    seat = Seated(Listener)
    seat.ask({1: BID, 2: BID})
    assert bids(seat.ask({1: BID, 2: BID}, finished_hands=[HAND])) == [13, 2]


def test_the_last_hand_is_reported_before_the_game():
    heard = []

    class Listener(Plain):
        def hand_finished(self, hand):
            heard.append((self, hand.hand_number))

        def game_finished(self, game):
            heard.append((self, game.winner))

    Seated(Listener).ask({}, finished_hands=[HAND], finished_games=[GAME])
    bot = heard[0][0]
    assert heard == [(bot, 1), (bot, Side.EW)]


class Deaf(Plain):
    def hand_finished(self, hand):
        raise KeyError("no hands")

    def game_finished(self, game):
        raise KeyError("no games")


def test_an_exception_in_a_report_is_the_error_of_that_games_next_decision():
    failed, other = bids(Seated(Deaf).ask({1: BID, 2: BID}, finished_hands=[HAND]))
    assert ("no hands" in failed, other) == (True, 3)


def test_exceptions_after_a_games_last_decision_go_to_the_log(capsys):
    Seated(Deaf).ask({}, finished_hands=[HAND], finished_games=[GAME])
    log = capsys.readouterr().err
    assert "KeyError: 'no hands'" in log
    assert "KeyError: 'no games'" in log


def batch_bot(decide_all):
    return Seated(type("Batch", (Counter,), {"decide_all": staticmethod(decide_all)}))


def test_the_list_hook_gets_the_whole_request_with_each_games_instance():
    calls = []

    def decide_all(bots, views):
        calls.append(dict(zip((view.game_number for view in views), bots, strict=True)))
        views[-1].note("last")
        return [view.legal_cards[-1] if view.legal_cards else 4 for view in views]

    seat = batch_bot(decide_all)
    first, second = seat.ask({1: BID, 3: CARD})
    seat.ask({3: CARD})
    assert (first.bid, first.note, second.card, second.note) == (4, "", 13, "last")
    assert calls[0][1] is not calls[0][3]
    assert calls[1:] == [{3: calls[0][3]}]


@pytest.mark.parametrize(
    ("decide_all", "error"),
    [
        (lambda bots, views: [3], "decide_all() returned 1 moves for 2 decisions."),
        (lambda bots, views: None, "decide_all() returned None for 2 decisions."),
        (lambda bots, views: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_failure_of_the_list_hook_is_the_error_of_every_decision(decide_all, error):
    answers = batch_bot(decide_all).ask({1: BID, 2: BID})
    assert [error in answer.error for answer in answers] == [True, True]


def test_one_bad_move_in_the_list_costs_only_its_own_game():
    good, bad = bids(batch_bot(lambda bots, views: [3, None]).ask({1: BID, 2: BID}))
    assert (good, "returned None" in bad) == (3, True)
