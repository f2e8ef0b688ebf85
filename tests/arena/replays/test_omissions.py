"""Whatever shows a note or an error says so where one was dropped."""

import pytest

from spades_arena.replays.private import LIMITS
from tests.arena.browser.viewer.replays import (
    Chatty,
    FailsInHandTwo,
    edited,
    first_pair,
    frames_of,
    played,
)
from tests.commands import arena, arena_json


class SpeaksAtEvenTricks(Chatty):
    def play(self, view):
        return view.legal_cards[0] if view.trick_number % 2 else super().play(view)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return played(tmp_path_factory.mktemp("whole") / "m.json", SpeaksAtEvenTricks, FailsInHandTwo)


@pytest.fixture(scope="module")
def cut(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(LIMITS, "notes", 1500)
        patch.setitem(LIMITS, "errors", 10)
        return played(tmp_path_factory.mktemp("cut") / "m.json", SpeaksAtEvenTricks, FailsInHandTwo)


def frames(replay):
    return [frame for game in first_pair(replay)["games"] for _, frame in frames_of(game)]


def test_the_viewer_marks_exactly_the_decisions_that_lost_something(whole, cut):
    for before, after in zip(frames(whole), frames(cut), strict=True):
        for kind in ("note", "error"):
            assert f"no_{kind}" not in before
            assert (f"no_{kind}" in after) == (kind in before and kind not in after)
    lost = cut.private.a.dropped["notes"] + cut.private.b.dropped["notes"]
    assert sum("This note was dropped" in frame.get("no_note", "") for frame in frames(cut)) == lost


def test_the_transcript_has_a_line_for_each(whole, cut):
    text = arena("replay", "show", cut.path).stdout
    lost = cut.private.a.dropped["notes"] + cut.private.b.dropped["notes"]
    assert text.count("(This note was dropped: the team's notes passed 3 MB.)") == lost
    assert text.count("(This error was dropped") == cut.private.b.dropped["errors"] == 2
    assert "dropped" not in arena("replay", "show", whole.path).stdout


def test_debug_says_so_under_the_old_answer(cut):
    place = ("--game", 2, "--hand", 2, "--trick", 0, "--seat", "E")
    assert "(This note was dropped" in arena("debug", cut.path, "house/novice", *place).stdout
    (answer,) = arena_json("debug", cut.path, "house/novice", "--fault")["answers"]
    assert answer["old"]["omissions"] == [
        "This error was dropped: the team's errors passed 0.5 MB."
    ]


def test_a_replay_with_counts_alone_opens_and_says_what_may_be_missing(cut, tmp_path):
    def forget(match):
        for text in match["private"].values():
            del text["gaps"]

    said = {frame.get("no_note") for frame in frames(edited(cut, tmp_path / "old.json", forget))}
    assert said == {None, "Any note here may have been dropped: the team's notes passed 3 MB."}


def test_a_reader_of_one_partner_is_told_nothing_of_the_other(cut, tmp_path):
    def keep_north_and_east(match):
        text = match["private"]["a"]
        for section in ("notes", "gaps"):
            text[section] = [entry for entry in text[section] if entry["seat"] in "NE"]
        match["private"]["b"] = {}

    own = frames(edited(cut, tmp_path / "own.json", keep_north_and_east))
    assert {frame["seat"] for frame in own if "no_note" in frame} == {"N", "E"}
