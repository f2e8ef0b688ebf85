"""The comparison by hands, on bots that play in this process."""

import json
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_arena import Method, Replay, ReplayError, Sprt, Verdict, compare, self_play, verify
from spades_arena.browser.viewer.display import pair_displays
from spades_arena.judge import chance_of_winning
from spades_arena.playing.referee.table import Table
from spades_arena.workbench.comparisons.followed_games import Result, ScoreLine, Source
from spades_arena.workbench.comparisons.win_chances import WinChances, after
from spades_engine import Deal, Hand, Rules, Seat
from tests.arena.playing.referee.matches import Daring
from tests.arena.workbench.comparisons.cast import SHORT, Counter
from tests.positions import any_rules, play_out, rngs
from tests.sizes import examples

NEVER_ENDS = Sprt(-0.01, 0.01)
BOLD = partial(Counter, 0.6)


def played(new, old, pairs, rules=SHORT, seed="s", **more):
    return compare(new, old, test=NEVER_ENDS, max_pairs=pairs, rules=rules, seed=seed, **more)


def test_bots_that_play_alike_differ_by_exactly_nothing_and_waste_no_hand():
    found = compare(Counter, Counter, rules=SHORT, seed="s")
    standing = found.standing
    assert (standing.verdict, standing.pairs) == (Verdict.NOT_STRONGER, 57)
    assert standing.elo[1] < standing.elo[0] == 0
    assert not any(share.hands for share in standing.sources)
    assert found.hands_played == sum(game.hands for game in found.match.games)
    assert standing.tally == found.match.tally
    assert standing.tally.games == 57


@pytest.mark.parametrize("method", Method)
def test_hands_played_counts_every_hand_that_was_dealt(monkeypatch, method):
    dealt, deal = set(), Table.deal

    def watch(table):
        deal(table)
        dealt.add((table.number, table.hand.number))

    monkeypatch.setattr(Table, "deal", watch)
    found = compare(
        BOLD, Counter, test=Sprt(0, 400), rules=SHORT, seed="s", tables=3, method=method
    )
    counted = sum(game.hands for game in found.match.games)
    # The first hand of a pair is dealt for both tables when one of them is free.
    assert counted <= found.hands_played <= len(dealt) <= found.hands_played + 3


class Shaky(Daring):
    def bid(self, view):
        return None if view.rng.random() < 0.02 else max(super().bid(view) - 1, view.legal_bids[0])


@given(any_rules(max_hands=4), st.text(max_size=3), st.booleans())
@examples(25)
def test_any_rules_give_replays_that_verify_and_parts_that_add_up(tmp_path, rules, seed, field):
    out = tmp_path / ("field" if field else "r.json")
    found = played(Shaky, Daring, 3, rules, seed, against=[Daring] * field, out=out)
    for replay in map(Replay, found.replays):
        assert verify(replay).games == 6
        assert len(list(pair_displays(replay, replay.private))) == 3
    games = [game.to_game(rules) for path in found.replays for game in Replay(path).games()]
    leads, follows = (games[:6], games[6:]) if field else (games[::2], games[1::2])
    for lead, follow in zip(leads, follows, strict=True):
        for one, two in zip(lead.hands, follow.hands, strict=False):
            assert (one.totals, one.bags, one.deal) == (two.totals, two.bags, two.deal)
    assert np.isfinite([*found.standing.elo, found.standing.evidence]).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda document, hand: document.pop("scores_from"), "follows no other table"),
        (lambda document, hand: hand["start"].update(bags=[0, 10]), "start, bag 2"),
        (lambda document, hand: hand.pop("start"), "Game 2, hand 2"),
    ],
)
def test_a_start_that_was_tampered_with_does_not_verify(tmp_path, change, cause):
    played(partial(Counter, 1), Counter, 1, Rules(max_hands=2), out=tmp_path / "r.json")
    document = json.loads((tmp_path / "r.json").read_text())
    change(document, document["games"][1]["hands"][1])
    (tmp_path / "r.json").write_text(json.dumps(document))
    with pytest.raises(ReplayError, match=cause):
        verify(Replay(tmp_path / "r.json"))


class Bookkeeper(Counter):
    """It keeps the score for itself, and fails if the referee's is another."""

    totals, hands = (0, 0), 0

    def hand_finished(self, hand):
        self.totals = tuple(map(sum, zip(self.totals, hand.points, strict=True)))
        self.hands += 1

    def bid(self, view):
        assert (self.totals, self.hands + 1) == (view.totals, view.hand_number)
        return super().bid(view)


def test_a_bot_that_remembers_is_told_a_score_that_adds_up_at_both_tables():
    found = played(partial(Bookkeeper, 0.6), Counter, 8)
    assert found.match.faults("a") == []
    assert found.standing == played(BOLD, Counter, 8).standing


class Auditor(Counter):
    def hand_finished(self, hand):
        side = hand.seat.side
        made = sum(hand.tricks_taken[seat] - hand.bids[seat] for seat in side.seats) >= 0
        assert made or hand.points[side] < 0
        assert not made or hand.points[side] % 10 == sum(
            hand.tricks_taken[seat] - hand.bids[seat] for seat in side.seats
        )


@pytest.mark.slow
def test_a_bot_that_cannot_follow_is_compared_by_whole_games():
    found = compare(partial(Auditor, 0.6), Counter, test=Sprt(0, 100), rules=SHORT, seed="s")
    assert found.standing.method is Method.PAIRS
    assert "takes its score from the other" in found.doubt
    assert found.match.faults("a") == []
    assert found.hands_played > sum(game.hands for game in found.match.games) + 16 * 2


class Nils(Counter):
    def bid(self, view):
        return 0 if view.hand_number == 2 else super().bid(view)


class Ducks(Counter):
    def play(self, view):
        return view.legal_cards[0] if view.trick_number < 7 else super().play(view)


class Fails(Counter):
    def bid(self, view):
        return None if view.hand_number == 2 else super().bid(view)


@pytest.mark.parametrize(
    ("new", "source"),
    [(partial(Counter, 3), "bids"), (Nils, "nils"), (Ducks, "play"), (Fails, "forfeits")],
)
def test_a_difference_is_put_down_to_its_source(new, source):
    shares = played(new, Counter, 5).standing.sources
    assert {share.source for share in shares if share.hands} - {Source.BAGS} == {source}
    if source != "play":
        (share,) = (share for share in shares if share.source == source)
        assert share.elo < 0
        assert share.worst.chance < 0


class Reckless(Counter):
    """It wins points early, and throws away the games that it is about to win."""

    def bid(self, view):
        return 13 if view.totals[view.side] >= view.rules.target - 45 else super().bid(view)


class Resigns(Counter):
    def bid(self, view):
        is_lost = view.totals[view.side.opponents] >= view.totals[view.side] + 100
        return 13 if is_lost else super().bid(view)


@pytest.mark.full
@pytest.mark.parametrize(
    ("new", "old", "field"),
    [
        (BOLD, Counter, None),
        (Reckless, Counter, None),
        (partial(Counter, -0.7), Resigns, None),
        (Shaky, Daring, None),
        (Reckless, Counter, BOLD),
    ],
)
def test_the_elo_is_that_of_real_games(new, old, field):
    def real(a, b):
        elo, low, _ = self_play(
            a, b, pairs=800, rules=SHORT, seed="r", tables=128
        ).tally.elo_difference()
        return np.array([elo, elo - low])

    elo, low, _ = played(new, old, 300, tables=64, against=[field] if field else []).standing.elo
    reals = [real(new, field), real(old, field)] if field else [real(new, old), (0, 0)]
    margin = np.linalg.norm([elo - low, reals[0][1], reals[1][1]])
    assert elo == pytest.approx(reals[0][0] - reals[1][0], abs=1.3 * margin)


@given(any_rules(), rngs)
@examples(40)
def test_a_result_moves_a_score_as_the_engine_does(rules, rng):
    totals, bags = (rng.randint(-99, 99), 7), (rng.randrange(10), 9)
    hand = play_out(Hand(rules, Deal.shuffled(rng), Seat.NORTH, totals=totals, bags=bags), rng)
    scores = hand.scores()
    result = [score.contract + score.nil for score in scores] + [s.new_bags for s in scores]
    moved = after(np.array([*totals, *bags, 1, 0]), np.array(result))
    assert list(moved) == [*(s.total for s in scores), *(s.bags for s in scores), 2, 1]


def test_chances_come_from_the_bots_own_hands_and_then_from_the_judge():
    start, behind = ScoreLine(0, 0, 0, 0, 1, 0), np.array([[300], [400], [0], [0], [9], [1]])
    steady = [(start, Result(50, 50, 0, 0))]
    assert WinChances(Rules(), steady, symmetric=True).chances(behind, 0) == 0
    assert (
        WinChances(Rules(), [(start, Result(90, 10, 0, 0))], symmetric=False).chances(behind, 0)
        == 1
    )

    far = Rules(target=2000)
    judged = chance_of_winning(far, (1500, 1600), (0, 0), Seat.EAST, hand_number=33)
    assert WinChances(far, steady, symmetric=True).chances(behind, 0) == pytest.approx(judged)
