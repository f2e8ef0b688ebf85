"""Each starter's rules and sampler, through a probe that takes the place of its strategy.

Asked to bid, a probe plays the deal in `cards` with the moves in `legal_bids`. Asked to play, it
draws as many samples as the number of the `game`. Its note has a line of numbers for each fact.
"""

import json
import re
from collections import Counter
from contextlib import closing
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from spades_arena.bots.sources import UnpackedBots
from spades_arena.bots.starters.catalogue import STARTERS
from spades_arena.bots.starters.files import starter_files
from spades_arena.playing.streams.stream_player import launch
from spades_arena.sandbox.plain import PlainLauncher
from spades_arena.workbench.debugger.players import UntimedPlayer
from spades_engine import (
    DECK,
    Bid,
    Card,
    Deal,
    Hand,
    InvalidDealError,
    Phase,
    Rules,
    Seat,
    parse_cards,
)
from spades_protocol import wire
from spades_protocol.v1 import spades_pb2 as pb
from tests.arena.bots.starters.languages import each, every_built_language
from tests.checkout import ROOT
from tests.commands import arena, arena_json

CASES = [json.loads(line) for line in (ROOT / "engine/cases.jsonl").read_text().splitlines()]
BUILT = [language for language in STARTERS if language != "python"]
BLIND_NIL = 14
PARTS = ("contract", "nil", "new_bags", "penalty", "points", "total", "bags")


@pytest.fixture
def probe(starter, language, tmp_path):
    """A function from rules and a request of one decision to the lines of the note."""
    strategy = starter / STARTERS[language].strategy
    strategy.write_bytes((Path(__file__).parent / "probes" / strategy.name).read_bytes())
    with UnpackedBots() as unpacked:
        channel, process = launch(unpacked.program(str(starter)), PlainLauncher(), tmp_path, None)
        with closing(UntimedPlayer(channel, process)) as player:
            player.greet(pb.Welcome())

            def ask(rules, request):
                # A starter takes a new welcome at any time, which saves a process for each case.
                message = pb.RefereeMessage(welcome=pb.Welcome(rules=wire.encode_rules(rules)))
                channel.send(message.SerializeToString(), needs_reply=False)
                (answer,) = player.ask(request)[0].answers
                lines = answer.note.split("\n")
                return answer.error or [list(map(int, re.findall(r"-?\d+", x))) for x in lines]

            yield ask


def number(move):
    if move == "blind-nil":
        return BLIND_NIL
    return Card(move).index + 1 if move[-1] in "CDHS" else int(Bid(move))


def legal_line(hand):
    """A kit has no step for declining a blind nil: it is one more bid."""
    offer = [BLIND_NIL] * (hand.rewound()._bidding_phase(hand.turn) is Phase.BLIND_NIL)
    bids = [*range(not hand.rules.nil, 14), *offer]
    return [hand.turn, *([card.index + 1 for card in hand.legal_cards] or bids)]


def request_for(case, moves):
    decision = pb.Decision(
        kind=pb.DECISION_KIND_BID,
        dealer=Seat.parse(case["dealer"]),
        cards=[number(card) for held in case["deal"] for card in held.split()],
        legal_bids=map(number, moves),
        **{key: case[key] for key in ("hand", "totals", "bags")},
    )
    return pb.Request(decisions=[decision])


def positions_of(case):
    deal, dealer = Deal(map(parse_cards, case["deal"])), Seat.parse(case["dealer"])
    score = {"number": case["hand"], "totals": case["totals"], "bags": case["bags"]}
    hand = Hand(Rules(**case["rules"]), deal, dealer, **score)
    for *_, move in case["moves"]:
        yield hand.copy()
        hand.move(False if move == "look" else move)


def samples(probe, view, count):
    request = pb.Request()
    wire.add_decision(request, view, count, seed=len(view.played))
    request.decisions[0].kind = pb.DECISION_KIND_CARD
    unseen, *lines = probe(view.rules, request)
    assert [DECK[n - 1] for n in unseen] == list(view.unseen_cards)
    assert len(lines) == 5 * count
    for first in range(0, len(lines), 5):
        holdings = tuple(tuple(DECK[n - 1] for n in line) for line in lines[first : first + 4])
        yield holdings, lines[first + 4]


def check_the_cases(probe):
    for case in CASES:
        moves = [move for *_, move in case["moves"] if move != "look"]
        *steps, ns, ew, ending = probe(Rules(**case["rules"]), request_for(case, moves))
        expected, offer = [], []
        for seat, legal, move in case["moves"]:
            if move == "look":
                offer = [BLIND_NIL]
                continue
            if move == "blind-nil":
                legal, offer = " ".join(map(str, range(14))), [BLIND_NIL]
            expected.append([Seat.parse(seat), *map(number, legal.split()), *offer])
            offer = []
        assert steps == expected
        assert "".join("NESW"[step[0]] for step in [*steps[8::4], ending]) == case["winners"]
        assert [ns, ew] == [[score[part] for part in PARTS] for score in case["scores"]]
        assert ending[1:] == [["NS", "EW", "draw", None].index(case["result"]), BLIND_NIL]


def check_illegal_moves(probe):
    case = CASES[0]
    moves = [move for *_, move in case["moves"]]
    for place, wrong in ((0, "blind-nil"), (4, "AS"), (4, "2C"), (6, "2C")):
        error = probe(Rules(), request_for(case, [*moves[:place], wrong]))
        assert "is not a legal" in error


def check_that_samples_fit(probe):
    rng = Random(1)
    for case in CASES:
        hands = list(positions_of(case))
        for hand in (hands[0], *rng.sample(hands, 6)):
            view = hand.view()
            for holdings, legal in samples(probe, view, 3):
                guess = Hand.from_view(view, holdings)
                assert legal == legal_line(guess)
                assert any(hand._revoked) or not any(guess._revoked)


def check_that_samples_are_fair(probe):
    """In endings, against every way to share the unseen cards that the engine accepts."""
    checked = 0
    for case in CASES[::5]:
        view = list(positions_of(case))[-10].view()
        if view.rules.revoke != "forfeit":
            continue
        fitting = set(layouts(view))
        counts = Counter(holdings for holdings, _ in samples(probe, view, 25 * len(fitting)))
        assert counts.keys() == fitting
        chi_squared = sum((count - 25) ** 2 / 25 for count in counts.values())
        assert chi_squared < len(fitting) + 5 * (2 * len(fitting)) ** 0.5
        checked += len(fitting) > 1
    assert checked > 10


def layouts(view):
    spent = Counter(seat for seat, _ in view.plays)
    first, second, third = (seat for seat in Seat if seat is not view.seat)
    for one in combinations(view.unseen_cards, 13 - spent[first]):
        rest = [card for card in view.unseen_cards if card not in one]
        for two in combinations(rest, 13 - spent[second]):
            three = tuple(card for card in rest if card not in two)
            held = {view.seat: view.cards, first: one, second: two, third: three}
            holdings = tuple(held[seat] for seat in Seat)
            try:
                Hand.from_view(view, holdings)
            except InvalidDealError:
                continue
            yield holdings


@each(*BUILT, in_every_run=("go",))
@pytest.mark.slow
def test_its_kit_keeps_the_rules_and_samples_fairly(probe):
    check_the_cases(probe)
    check_illegal_moves(probe)
    check_that_samples_fit(probe)
    check_that_samples_are_fair(probe)


@every_built_language
def test_its_monte_carlo_example_beats_the_plain_strategy(starter, language, new_starter):
    """The Python starter stands in for the plain one, since both play the same cards."""
    strategy = STARTERS[language].strategy
    (starter / strategy).write_bytes(starter_files(language, monte_carlo=True)[strategy])
    match = arena_json("play", starter, new_starter("python"), "--pairs=20", "--seed=1")
    assert match["faults"] == []
    assert match["elo"]["low"] > 0


@pytest.mark.parametrize("language", BUILT)
def test_the_example_is_one_short_file_in_place_of_the_strategy(tmp_path, language):
    report = arena_json("new", tmp_path, "--language", language, "--monte-carlo")
    plain = starter_files(language)
    changed = [name for name in report["files"] if (tmp_path / name).read_bytes() != plain[name]]
    assert changed == [STARTERS[language].strategy]
    assert len(Path(report["strategy"]).read_text().splitlines()) <= 60


def test_a_python_author_is_sent_to_the_house_bot_that_searches(tmp_path):
    assert "house/search" in arena("new", tmp_path / "bot", "--monte-carlo", status=2).stderr
    assert not (tmp_path / "bot").exists()
