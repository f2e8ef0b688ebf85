import json
import re

import pytest

from spades_arena import play, self_play
from spades_arena.bots.house.players.textbook import Textbook
from tests.checkout import ROOT
from tests.commands import arena, arena_json, write_bot

PAGE = ROOT / "docs" / "coach.md"


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    out = tmp_path_factory.mktemp("coach") / "match.json"
    self_play("house/novice", "house/textbook", pairs=1, seed="coach", out=out)
    return out


def edited(replay, folder, change):
    document = json.loads(replay.read_text())
    change(document)
    (folder / "edited.json").write_text(json.dumps(document))
    return folder / "edited.json"


def test_findings_follow_the_team_as_it_changes_sides(replay):
    report, games = arena_json("replay", "review", replay), json.loads(replay.read_text())["games"]
    places = {(each["team"], each["game"], each["seat"]) for each in report["findings"]}
    assert places == {("a", 1, "N"), ("a", 1, "S"), ("a", 2, "E"), ("a", 2, "W")}
    assert report["figures"]["b"]["hands"] == sum(len(game["hands"]) for game in games)


def test_the_text_has_every_finding_and_the_figures(replay):
    text = arena("replay", "review", replay).stdout
    for each in arena_json("replay", "review", replay)["findings"]:
        assert f"(team a): {each['kind']}\n    {each['why']} Better: {each['better']}." in text
    assert re.search(r"Contracts made +\d+ of \d+", text)


def test_a_team_name_cannot_command_the_terminal_or_forge_a_line(replay, tmp_path):
    path = edited(replay, tmp_path, lambda match: match["teams"].update(a=["\x1b[2J\nX"] * 2))
    assert "\\x1b[2J\\nX" in arena("replay", "review", path).stdout
    assert "\x1b" not in arena("replay", "review", path, "--json").stdout


def test_a_damaged_game_is_named_and_leaves_no_half_document(replay, tmp_path):
    path = edited(replay, tmp_path, lambda match: match["games"][1]["hands"][0]["bids"].pop("N"))
    done = arena("replay", "review", path, "--json", status=1)
    assert done.stdout == ""
    assert "Game 2, hand 1" in done.stderr


def test_a_match_forfeited_in_the_bidding_has_nothing_to_find(tmp_path):
    bot = write_bot(tmp_path / "bot", "def bid(self, view): return 14")
    path = tmp_path / "match.json"
    play(bot, Textbook, pairs=1, seed="coach", sandbox=False, out=path)
    assert "None of the five" in arena("replay", "review", path).stdout
    report = arena_json("replay", "review", path)
    assert (report["findings"], report["figures"]["a"]["bid_error"]) == ([], None)


def test_the_example_in_the_docs_runs(replay, monkeypatch, capsys):
    (source,) = re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.chdir(replay.parent)
    exec(source, {})
    assert "Bid " in capsys.readouterr().out
