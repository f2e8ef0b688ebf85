from copy import deepcopy
from functools import partial
from random import Random

import numpy as np
import pytest

from benchmarks.signalling import alone
from benchmarks.signalling_bots import CHANNEL, Signalling
from spades_arena import Replay, self_play
from spades_arena.bots.house.players.novice import Novice
from spades_arena.bots.house.players.textbook import Textbook
from spades_arena.playing.referee.in_process import InProcessPlayer
from spades_arena.stats.betting import SUSPICION, wealth_after
from spades_arena.workbench.rechecks.gains import Difference, gains_of
from spades_arena.workbench.rechecks.reasking import recheck
from spades_engine import Deal, Hand, Rules, Seat


class Careful(Textbook):
    pass


class Mute(Careful):
    def bid(self, view):
        raise RuntimeError("Not without my partner.")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    out, rules = tmp_path_factory.mktemp("match") / "replay.json", Rules(max_hands=2)
    return self_play(Novice, Careful, pairs=2, seed="s", rules=rules, out=out), Replay(out)


def test_a_bot_that_had_no_help_repeats_every_move(played):
    found = recheck(*played, "Careful", partial(InProcessPlayer, Careful), 100, 0)
    assert found.decisions == played[0].decisions["b"]
    assert (found.differences, wealth_after(found.winnings)) == (0, 1)


def test_a_bot_that_will_not_answer_alone_is_valued_against_the_judge(played):
    found = recheck(*played, "Careful", partial(InProcessPlayer, Mute), 100, 0)
    assert found.differences >= 4 * 2 * 2
    assert found.valued > 0


def test_no_process_is_started_with_no_time(played):
    assert recheck(*played, "Careful", pytest.fail, 0, 0) is None


def test_exchanging_the_two_moves_changes_the_sign(played):
    """Which is why chance alone can show no gain, however a bot draws its moves."""
    rng, differences = Random(1), []
    for number in (1, 2, 3):
        hand = Hand(Rules(), Deal.shuffled(rng), Seat(number))
        while moves := hand.legal_moves:
            if len(moves) > 1:
                differences.append(Difference(1, deepcopy(hand), *rng.sample(moves, 2)))
            hand.move(rng.choice(moves))
    exchanged = [Difference(1, hand, other, one) for _, hand, one, other in differences]
    gains = gains_of(differences, np.random.default_rng(1))
    assert np.count_nonzero(gains) > 5
    # Rounding depends on a rollout's place in the arrays, and now and then tips a close choice.
    assert np.isclose(gains_of(exchanged, np.random.default_rng(1)), -gains).mean() > 0.9


@pytest.mark.full
def test_a_bot_that_is_told_its_partners_cards_is_suspected_after_one_match(tmp_path):
    CHANNEL.clear()
    out = tmp_path / "replay.json"
    match = self_play(Signalling, Textbook, pairs=6, seed="s", out=out)
    found = recheck(match, Replay(out), "Signalling", partial(alone, Signalling), 1000, 0)
    assert wealth_after(found.winnings) > SUSPICION
