"""What the viewer is given to draw, checked against the replay that it came from."""

import json

import pytest

from spades_arena.browser.viewer.display import overview, pair_display, pair_displays
from spades_arena.errors import ReplayError, UsageError
from spades_arena.replays.records import Private
from tests.arena.browser.viewer.replays import (
    HOSTILE,
    BidsFourteen,
    Chatty,
    FailsInHandTwo,
    Hostile,
    Revoker,
    edited,
    first_pair,
    frames_of,
    played,
    textbook,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "match.json"


def test_the_overview_has_each_winner_and_no_hands(path):
    replay = played(path, pairs=3)
    match = overview(replay)
    assert match["teams"] == {"a": "ada/one", "b": "bob/two"}
    assert match["winners"] == "".join(game.winning_team or "-" for game in replay.games())
    assert len(json.dumps(match)) < 400


def test_the_frames_are_the_recorded_moves_in_order(path):
    replay = played(path)
    for game, record in zip(first_pair(replay)["games"], replay.games(), strict=True):
        for hand, recorded in zip(game["hands"], record.hands, strict=True):
            frames = hand["frames"]
            orders = [frame["order"] for frame in frames]
            assert orders == sorted(set(orders))
            bids = {frame["seat"]: frame["bid"] for frame in frames if "bid" in frame}
            assert bids == {str(seat): str(bid) for seat, bid in recorded.bids.items()}
            cards = [frame for frame in frames if "played" in frame]
            assert [frame["played"] for frame in cards] == [
                str(card) for trick in recorded.tricks for card in trick.cards
            ]
            winners = [str(trick.winner) for trick in recorded.tricks]
            assert [frame["winning"] for frame in cards[3::4]] == winners
            assert all(frame["played"] in frame["legal"] for frame in cards)
            first_spade = next(frame for frame in cards if frame["played"][1] == "S")
            assert [frame for frame in frames if "breaks" in frame] == [first_spade]


def test_each_line_of_the_score_sheet_adds_up_and_its_moments_are_listed(path):
    replay = played(path, Chatty, textbook, pairs=3, max_hands=12, blind_nil=True)
    kinds = set()
    for pair in pair_displays(replay, replay.private):
        for hand in (hand for game in pair["games"] for hand in game["hands"]):
            listed = {(moment["kind"], moment["side"]) for moment in hand["moments"]}
            kinds |= {kind for kind, _ in listed}
            for side, line in hand["score"].items():
                assert sum(part["points"] for part in line["parts"]) == line["points"]
                assert hand["before"][side]["total"] + line["points"] == line["total"]
                labels = " ".join(part["label"] for part in line["parts"])
                for kind, sign in (("set", "set in"), ("bags", "penalty"), ("nil", "nil")):
                    assert ((kind, side) in listed) == (sign in labels)
    assert kinds == {"set", "nil", "bags", "coach"}


def test_a_note_stands_at_its_decision_and_only_if_the_caller_may_read_it(path):
    replay = played(path, Chatty, Chatty, blind_nil=True)
    for _, frame in frames_of(first_pair(replay)["games"][1]):
        if "seat" not in frame or frame.get("forced"):
            assert "note" not in frame
        elif frame["trick"]:
            assert frame["note"] == f"trick {frame['trick']} of {frame['seat']}"
        else:
            unseen = frame.get("at") == "offer" or frame["bid"] == "blind nil"
            assert frame["note"] == f"{'offer to' if unseen else 'bid of'} {frame['seat']}"
            assert (frame["seat"] in frame.get("unseen", ())) == unseen
    game = pair_display(replay, 1, Private(a=replay.private.a))["games"][1]
    assert {frame["seat"] for _, frame in frames_of(game) if "note" in frame} == {"E", "W"}


def test_control_characters_in_a_note_are_defused(path):
    (_, bid), *_ = frames_of(first_pair(played(path, Hostile, Hostile))["games"][0])[1:]
    assert bid["note"].startswith(HOSTILE)
    assert not {"\x1b", "\u202e"} & set(bid["note"])


def test_the_tables_differ_at_bids_and_at_one_card_but_never_for_one_bot(path):
    for deal in first_pair(played(path, textbook, textbook))["deals"]:
        assert deal == {"swing": 0, "differences": []}
    pair = first_pair(played(path, Chatty, textbook))
    for number, deal in enumerate(pair["deals"]):
        hands = [game["hands"][number] for game in pair["games"]]
        leads = [hand["score"]["NS"]["points"] - hand["score"]["EW"]["points"] for hand in hands]
        assert deal["swing"] == leads[0] - leads[1]
        moves = [{f["order"]: f.get("played", f.get("bid")) for f in h["frames"]} for h in hands]
        for each in deal["differences"]:
            assert each["moves"] == [table[each["order"]] for table in moves]
        assert sum(each["trick"] > 0 for each in deal["differences"]) == 1


@pytest.mark.parametrize(
    ("bot", "hands", "words"),
    [(FailsInHandTwo, 2, "answers with an error"), (BidsFourteen, 1, "makes an illegal move")],
)
def test_a_forfeit_ends_its_hand_without_a_score(path, bot, hands, words):
    replay = played(path, bot)
    assert overview(replay)["forfeits"] == [1, 2]
    game = first_pair(replay)["games"][0]
    hand, last = frames_of(game)[-1]
    assert (hand["number"], hand["score"], last["fault"]) == (hands, None, True)
    assert words in last["text"]
    assert last["error"]
    assert game["outcome"] == "bob/two wins by forfeit."
    assert "error" not in frames_of(pair_display(replay, 1, Private())["games"][0])[-1][1]


def test_a_revoke_that_stands_is_marked(path):
    game = first_pair(played(path, Revoker, revoke="no-score"))["games"][0]
    revokes = [frame for _, frame in frames_of(game) if frame.get("revoke")]
    assert revokes
    assert not any(frame["played"] in frame["legal"] for frame in revokes)
    assert game["hands"][0]["score"]["NS"]["parts"][-1]["label"].startswith("revoked")


def test_the_trump_two_of_diamonds_is_sorted_among_the_spades(path):
    replay = played(path, diamond_two_trump=True)
    assert overview(replay)["extra_trumps"] == ["2D"]
    deal = first_pair(replay)["games"][0]["hands"][0]["deal"]
    (trumps,) = [suits[0] for suits in deal.values() if "2D" in suits[0]]
    assert trumps.index("2D") == ("AS" in trumps)


def test_a_missing_pair_or_game_is_refused(path, tmp_path):
    replay = played(path, pairs=2)
    with pytest.raises(UsageError, match="no pair 3"):
        pair_display(replay, 3, Private())
    gappy = edited(replay, tmp_path / "gappy.json", lambda match: match["games"].pop(1))
    with pytest.raises(ReplayError, match="Game 2 is missing"):
        overview(gappy)
