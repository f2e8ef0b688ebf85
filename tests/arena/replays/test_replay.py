import gzip
import json

import pytest

from spades_arena.errors import ReplayError, UsageError
from spades_arena.replays import replay as replay_module
from spades_arena.replays.replay import Replay
from spades_arena.replays.verification import Verified, verify
from spades_engine import Rules, Seat
from tests.arena.replays.stored import REMOVED, STORED, altered, document, in_lines, written


def test_a_replay_of_the_first_release_opens_and_verifies():
    replay = Replay(STORED)
    assert replay.header.rules == Rules(blind_nil=True, max_hands=2)
    assert replay.header.teams["b"] == ("house/textbook@1",) * 2
    assert verify(replay) == Verified(games=4, hands=7)
    assert replay.game(2).hands[1].bids[Seat.EAST].is_blind
    assert (replay.game(3).fault.kind, replay.game(3).winning_team) == ("error", "b")
    assert replay.private["a"].notes[0].text == "counting 4"
    assert [each.result for each in replay.summaries()] == [each.result for each in replay.games()]


LAYOUTS = {
    "as written": in_lines,
    "one line": lambda match: json.dumps(match).encode(),
    "indented and sorted": lambda match: json.dumps(match, indent=2, sort_keys=True).encode(),
    "gzipped under a plain name": lambda match: gzip.compress(in_lines(match)),
    "byte order mark": lambda match: b"\xef\xbb\xbf" + in_lines(match),
    "Windows line ends": lambda match: in_lines(match).replace(b"\n", b"\r\n"),
    "UTF-16 from PowerShell": lambda match: in_lines(match).decode().encode("utf-16"),
    "no last line end": lambda match: in_lines(match).rstrip(),
    "one game over two lines": lambda match: in_lines(match).replace(b',"fault"', b',\n"fault"'),
    "two games on one line": lambda match: in_lines(match).replace(b"},\n", b"},", 1),
    "a blank line": lambda match: in_lines(match).replace(b"},\n", b"},\n\n", 1),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_of_the_same_json_reads_alike(tmp_path, layout):
    replay, stored = Replay(written(tmp_path, document(), LAYOUTS[layout])), Replay(STORED)
    games = list(stored.games())
    assert (replay.header, replay.private) == (stored.header, stored.private)
    assert list(replay.games()) == [replay.game(number) for number in (1, 2, 3, 4)] == games
    assert replay.as_json() == document()


def test_the_arenas_layout_is_never_read_whole(tmp_path, monkeypatch):
    assert in_lines(document()) == STORED.read_bytes()
    monkeypatch.setattr(replay_module, "_MAX_BYTES", STORED.stat().st_size // 2)
    assert verify(Replay(STORED)).games == 4
    assert Replay(STORED).as_json(4)["games"] == document()["games"][3:]
    with pytest.raises(ReplayError, match="too large to read unless it has one game on each line"):
        Replay(written(tmp_path, document(), LAYOUTS["indented and sorted"]))


def test_keys_from_a_later_release_are_ignored(tmp_path):
    match = document()
    hand = match["games"][0]["hands"][0]
    for part in (match, match["games"][0], hand, hand["tricks"][0], hand["score"]["NS"]):
        part["later"] = {"key": 1}
    assert verify(Replay(written(tmp_path, match))).games == 4


def test_only_the_keys_needed_to_referee_it_are_required(tmp_path):
    match = {
        key: document()[key] for key in ("format", "version", "seed", "rules", "teams", "games")
    }
    for game in match["games"]:
        del game["cpu_us"]
    match["games"][0]["hands"][0]["score"]["NS"] = {"points": 60, "total": 60, "bags": 0}
    assert verify(Replay(written(tmp_path, match))).games == 4


def test_names_and_seeds_that_were_not_utf_8_on_the_command_line_are_read(tmp_path):
    match = altered(("teams", "a", 0), "caf\udce9") | {"seed": "\udcff"}
    header = Replay(written(tmp_path, match)).header
    assert (header.teams.a[0], header.seed) == ("caf\udce9", "\udcff")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("format",), "other", "is not a replay"),
        (("version",), 2, "version 2, and this arena reads version 1. Upgrade"),
        (("version",), REMOVED, "is damaged: its version is missing or not a number"),
        (("version",), True, "is damaged: its version is missing or not a number"),
        (("seed",), REMOVED, "in the header, seed: Field required"),
        (("rules", "nil"), False, "blind_nil needs nil"),
        (("games",), 7, 'it has no list of "games"'),
        (
            ("games", 1, "hands", 0, "tricks", 2, "cards", 3),
            "1X",
            "game 2, hand 1, trick 3, card 4",
        ),
        (("games", 0, "hands", 1, "bids", "N"), 0, "hand 2, bids, N: '0' is not a bid"),
        (("private", "a", "notes", 0, "seat"), "Q", "'Q' is not a seat"),
    ],
)
def test_damage_is_named_with_its_place(tmp_path, path, value, message):
    with pytest.raises(ReplayError) as refusal:
        verify(Replay(written(tmp_path, altered(path, value))))
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"<html>404</html>", id="a web page"),
        pytest.param(b"\x00\xff" * 50, id="binary"),
        pytest.param(b"[" * 100_000, id="deep"),
        pytest.param(b"9" * 100_000, id="a huge number"),
        pytest.param(STORED.read_bytes()[:-2], id="the last brace missing"),
        pytest.param(STORED.read_bytes() + b"more", id="more after the end"),
        pytest.param(STORED.read_bytes() + b"\n" * 5000 + b"more", id="more, far after the end"),
        pytest.param(STORED.read_bytes().replace(b"},\n", b"}\n", 1), id="a comma missing"),
        pytest.param(STORED.read_bytes().replace(b"},\n", b"},,\n", 1), id="a comma too many"),
        pytest.param(STORED.read_bytes()[:-2] + b',"seed":"x","y":{}}', id="a second seed"),
        pytest.param(gzip.compress(STORED.read_bytes(), mtime=0)[:-9], id="gzip cut short"),
    ],
)
def test_a_file_that_is_not_one_whole_document_is_damaged(tmp_path, content):
    with pytest.raises(ReplayError, match=r"match\.json is damaged: .* Download or save it again"):
        verify(Replay(written(tmp_path, content, bytes)))


@pytest.mark.parametrize("number", [0, -1, 5, 10**30])
def test_a_game_that_is_not_there_is_wrong_use(number):
    with pytest.raises(UsageError, match="has games 1 to 4"):
        Replay(STORED).game(number)
