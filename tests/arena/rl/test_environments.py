import pickle
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from spades_arena import UsageError, rl
from spades_arena.judge import chance_of_winning
from spades_engine import Deal, Hand, Phase, Rules, Seat
from spades_protocol import sample_holdings
from spades_protocol.encoding import ACTIONS, LAYOUT, SIZE, action_mask, action_of, encode, move_of
from spades_protocol.view import View

VARIED = Rules(
    target=150,
    blind_nil=True,
    failed_nil_helps=True,
    spades_broken_by="ruff",
    revoke="no-score",
    diamond_two_trump=True,
    low_club_opening=True,
    max_hands=3,
)
TASKS = [
    {},
    {"rules": VARIED, "episode": "game", "reward": "chance"},
    {"rules": "classic", "reward": "result", "render_mode": "ansi"},
]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("task", TASKS)
def test_pettingzoos_own_tests_pass(task):
    api_test(rl.env(**task), num_cycles=60)
    seed_test(lambda: rl.env(**task), num_cycles=60)


@pytest.mark.parametrize("task", TASKS)
def test_gymnasiums_own_check_passes(task):
    check_env(rl.learner_env(**task))


def play_out(env, seed):
    """Each agent's rewards added up, and the last view."""
    rng, earned = Random(seed), dict.fromkeys(env.possible_agents, 0.0)
    env.reset(seed=seed)
    first = env.view()
    for agent in env.agent_iter():
        seen, reward, is_over, _, info = env.last()
        assert not info
        assert is_over or seen["action_mask"].sum() > 1
        earned[agent] += reward
        env.step(None if is_over else rng.choice(seen["action_mask"].nonzero()[0]))
    return list(earned.values()), first


@pytest.mark.parametrize("seed", range(4))
def test_the_three_rewards_tell_of_the_same_game(seed):
    (points, first), (results, _), (chances, _) = (
        play_out(rl.env(VARIED, episode="game", reward=reward), seed)
        for reward in ("points", "result", "chance")
    )
    assert points == [points[0], -points[0]] * 2
    assert results == list(np.sign(points))
    before = chance_of_winning(VARIED, (0, 0), (0, 0), first.dealer)
    assert before + chances[0] == pytest.approx((results[0] + 1) / 2)


def test_an_illegal_action_forfeits_and_a_wrong_argument_is_named():
    env = rl.env(reward="result")
    mover = env.agent_selection
    env.step(0)
    assert (env.rewards[mover], all(env.terminations.values())) == (-1, True)
    assert "is to bid" in env.infos[mover]["fault"]
    with pytest.raises(ValueError, match="from 0 to 67"):
        rl.env().step(-1)
    with pytest.raises(UsageError, match="reward must be one of"):
        rl.env(reward="wins")


def test_a_learner_that_copies_the_book_beats_random_opponents():
    env, book, total = rl.learner_env(opponents="house/random"), rl.house_bot("house/textbook"), 0
    for seed in range(10):
        env.reset(seed=seed)
        is_over = False
        while not is_over:
            view = View.of(env._current.hand.view())
            assert view.seat is Seat.SOUTH
            _, reward, is_over, *_ = env.step(action_of(book.decide(view), view.phase))
            total += reward
    assert total > 200


@pytest.mark.parametrize("rules", [Rules(), VARIED])
def test_the_observation_follows_from_the_seats_view_and_its_marks_are_true(rules):
    rng = Random(1)
    hand = Hand(rules, Deal.shuffled(rng), Seat.WEST)
    while not hand.is_over:
        view, seen = hand.view(), encode(hand.view())
        assert [action_mask(hand.view(seat)).any() for seat in Seat] == [
            s is hand.turn for s in Seat
        ]
        assert set(seen[LAYOUT["cards"]].nonzero()[0]) == {card.index for card in view.cards}
        assert seen[LAYOUT["played"]].sum() + seen[LAYOUT["trick"]].sum() == len(view.played)
        for place, suit in zip(*seen[LAYOUT["voids"]].reshape(4, 4).nonzero(), strict=True):
            assert suit not in map(rules.suit_of, hand.cards_of(Seat((hand.turn + place) % 4)))
        if view.phase is Phase.PLAY:
            other = Hand.from_view(view, sample_holdings(View.of(view), 1)[0])
            assert (encode(other.view()) == seen).all()
        action = rng.choice(action_mask(view).nonzero()[0])
        move = move_of(action)
        assert action_of(move, view.phase) == action
        hand.move(move)
    assert encode(hand.view())[LAYOUT["voids"]].any()


def test_the_layout_is_the_one_that_trained_weights_rely_on():
    assert (SIZE, ACTIONS) == (646, 68)
    starts = [0, 52, 260, 468, 484, 544, 600, 604, 608, 611, 612, 632, 639]
    assert [part.start for part in LAYOUT.values()] == starts


@pytest.mark.parametrize("wrap", [np.int64, np.array, lambda a: np.array([a]), lambda a: [[a]]])
def test_an_action_may_be_a_batch_of_one(wrap):
    learner, agents = rl.learner_env(), rl.env()
    seen, _ = learner.reset(seed=1)
    assert learner.step(wrap(seen["action_mask"].argmax()))[2:] == (False, False, {})
    agents.step(wrap(agents.last()[0]["action_mask"].argmax()))
    assert not any(agents.terminations.values())


@pytest.mark.parametrize("action", [np.array([53, 54]), np.array([]), 53.5, "53", None])
def test_anything_but_one_whole_number_is_no_action(action):
    with pytest.raises(ValueError, match="An action is a whole number"):
        move_of(action)


def test_the_action_space_samples_from_either_mask_and_is_saved_as_gymnasiums_own():
    env = rl.learner_env()
    seen, _ = env.reset(seed=1)
    for space in (env.action_space, rl.env().action_space("seat_0")):
        for mask in (env.action_masks(), seen["action_mask"]):
            assert mask[space.sample(mask)]
        assert b"spades" not in pickle.dumps(space)
        assert pickle.loads(pickle.dumps(space)) == space
