import json
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_engine import Deal, Hand, Phase, Rules, Seat
from spades_protocol import View
from tests.arena.bots.house.games import house_bot, move, play_game
from tests.positions import any_rules, random_move, rngs
from tests.sizes import examples, slow

ASK_THE_ARCHIVE = """
import importlib, json, pickle, sys
name, class_name = sys.argv[1:]
bot = getattr(importlib.import_module("players." + name), class_name)
answers = [str(bot().decide(view)) for view in pickle.load(sys.stdin.buffer)]
print(json.dumps({"answers": answers, "modules": list(sys.modules)}))
"""


@pytest.mark.parametrize("name", ["random", "novice", "textbook"])
@given(rules=any_rules(), seed=st.integers(0, 2**32))
@examples(60)
def test_plays_legally_under_any_rules(name, rules, seed):
    assert play_game(name, "random", seed, rules).result is not None


@pytest.mark.slow
@given(rules=any_rules(max_hands=1), seed=st.integers(0, 2**32))
@examples(25)
def test_search_plays_legally_under_any_rules(rules, seed):
    assert play_game("search", "random", seed, rules).result is not None


@pytest.mark.parametrize(
    ("name", "hands"), [("novice", 100), ("textbook", 100), ("search", 12), slow("champion", 30)]
)
def test_plays_legally_against_revokes_and_wild_bids(name, hands):
    @given(rules=any_rules(), rng=rngs)
    @examples(hands)
    def check(rules, rng):
        hand = Hand(replace(rules, revoke="no-score"), Deal.shuffled(rng), Seat.WEST)
        while not hand.is_over:
            if hand.turn is Seat.SOUTH:
                legal = hand.legal_cards
                move(hand, house_bot(name))
                assert not legal or hand.played[-1] in legal
            elif hand.phase is Phase.BID:
                hand.bid(rng.choice(hand.legal_bids))
            elif hand.trick_number > 1 and hand.trick.cards:
                hand.play(rng.choice(hand.cards_of(hand.turn)))
            else:
                random_move(hand, rng)

    check()


@pytest.mark.slow
@pytest.mark.parametrize("name", HOUSE_BOTS)
def test_its_archive_answers_alike_in_a_fresh_process_and_in_another_order(name, tmp_path):
    for path, content in HOUSE_BOTS[name].files().items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    rng, views = Random(5), []
    hand = Hand(Rules(blind_nil=True), Deal.shuffled(rng), Seat.WEST)
    while not hand.is_over:
        views.append(View.of(hand.view(), seed=rng.getrandbits(64)))
        random_move(hand, rng)

    done = subprocess.run(
        [sys.executable, "-c", ASK_THE_ARCHIVE, name, HOUSE_BOTS[name].class_name],
        input=pickle.dumps(views[::-1]),
        cwd=tmp_path,
        env={**os.environ, "PYTHONHASHSEED": "99"},
        capture_output=True,
        check=True,
    )
    there, bot = json.loads(done.stdout), house_bot(name)
    assert there["answers"][::-1] == [str(bot.decide(view)) for view in views]
    borrowed = {each.split(".")[1] for each in there["modules"] if each.startswith("spades_arena.")}
    assert borrowed == ({"judge"} if name == "champion" else set())
    assert ("numpy" in there["modules"]) == (name in ("search", "champion"))
