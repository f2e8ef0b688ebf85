import json
from pathlib import Path

import pytest

import spades_arena
from spades_arena import Replay, ReplayError, UsageError, analyse
from spades_arena.browser.viewer.display import pair_display
from spades_arena.text.printable import one_line
from spades_arena.workbench.analysis import replays
from spades_engine import Hand, Seat
from spades_protocol import sample_holdings
from tests.arena.browser.viewer.replays import (
    BidsFourteen,
    Chatty,
    FailsInHandTwo,
    Revoker,
    edited,
    first_pair,
    frames_of,
    played,
)
from tests.commands import arena, arena_json

HOSTILE = "eve/\x1b[31m@1"
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("analysis")]


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    """Two games of one hand: the replay, its analysis, its analysed copy and the progress told."""
    folder, progress = tmp_path_factory.mktemp("analysis"), []
    replay = played(folder / "match.json", b=Chatty, names=("ada/one@1", "bob/two@1"), max_hands=1)
    out = folder / "analysed.json.gz"
    analysis = analyse(replay, out=out, on_progress=lambda *counts: progress.append(counts))
    return replay, analysis, Replay(out), progress


def assert_adds_up(analysis, replay):
    assert json.loads(json.dumps(analysis, allow_nan=False)) == analysis
    for account, record in zip(analysis["games"], replay.games(), strict=True):
        result = {"a": 1, None: 0.5, "b": 0}[record.winning_team]
        assert account["chances"][-1] == result
        assert len(account["chances"]) == len(record.hands)
        assert account["start"] + account["luck"] + account["skill"] == pytest.approx(result)
    for team, figures in analysis["figures"].items():
        cost = sum(each["cost"] for each in analysis["decisions"] if each["team"] == team)
        assert figures["cost_a_game"] == pytest.approx(cost / len(analysis["games"]), abs=1e-6)
        assert sum(figures["by_kind"].values()) == pytest.approx(figures["cost_a_game"], abs=1e-6)


def test_every_choice_is_judged_in_order_and_the_figures_add_up(match):
    replay, analysis, _, progress = match
    assert [
        (each["game"], each["hand"], each["trick"], each["seat"], each["team"], str(each["move"]))
        for each in analysis["decisions"]
    ] == [
        (v.game_number, v.hand_number, v.trick_number, str(v.seat), each.team, str(each.move))
        for each in spades_arena.decisions(replay)
        if (v := each.view)
    ]
    assert_adds_up(analysis, replay)
    a, b = (analysis["figures"][team]["cost_a_game"] for team in "ab")
    assert sum(game["skill"] for game in analysis["games"]) / 2 == pytest.approx(b - a, abs=1e-4)
    assert progress == [(0, 2), (1, 2), (2, 2)]


def test_an_analysed_file_is_still_a_replay_and_is_not_judged_again(match, monkeypatch):
    replay, analysis, analysed, _ = match
    assert spades_arena.verify(analysed).hands == 2
    assert analysed.private == replay.private
    monkeypatch.setattr(replays, "grade_move", lambda *_: pytest.fail("judged again"))
    assert analyse(analysed) == analysis
    with pytest.raises(pytest.fail.Exception):
        analyse(analysed, seed="another")


def test_the_viewer_shows_an_analysis_from_the_file_or_from_the_caller(match):
    replay, analysis, analysed, _ = match
    shown = first_pair(analysed)
    assert shown == pair_display(replay, 1, replay.private, json.loads(json.dumps(analysis)))
    assert "analysis" not in first_pair(replay)["games"][0]
    game, decisions = shown["games"][0], [d for d in analysis["decisions"] if d["game"] == 1]
    assert game["analysis"]["chances"][1:] == analysis["games"][0]["chances"]
    assert [
        (frame["seat"], frame["judged"]["cost"])
        for _, frame in frames_of(game)
        if "judged" in frame
    ] == [(each["seat"], each["cost"]) for each in decisions]
    grades = [each["grade"] for each in decisions if each["grade"]]
    moments = [moment["kind"] for moment in game["hands"][0]["moments"]]
    assert grades
    assert [kind for kind in moments if kind not in ("set", "nil", "bags")] == grades


def test_a_damaged_analysis_is_named(match, tmp_path):
    def damage(document):
        document["games"][0]["analysis"] = {"judge": "x", "account": {}, "decisions": []}

    with pytest.raises(ReplayError, match=r"analysis of game 1 is damaged \(account\.game"):
        first_pair(edited(match[0], tmp_path / "damaged.json", damage))


def test_the_terminal_leads_with_the_costliest_decision(match):
    _, analysis, analysed, _ = match
    text = arena("replay", "analyse", analysed.path, "--team", "b", "--top", 2).stdout
    graded = [each for each in analysis["decisions"] if each["team"] == "b" and each["grade"]]
    worst = max(graded, key=lambda each: each["cost"])
    first, second = text.split("\n2. ")
    assert first.startswith("The costliest decisions of bob/two@1:")
    assert f"That cost {worst['cost']:.1%}" in " ".join(first.split())
    assert "BOT --game {game} --hand 1 --trick {trick} --seat {seat}".format(**worst) in first
    assert "<- to move" in first
    assert "\n3. " not in second
    for words in ("whether to bid nil", "Points a hand that bob/two@1 gained", "Skill"):
        assert words in second


def test_json_has_one_teams_decisions_of_one_game_under_either_spelling(match):
    _, analysis, analysed, _ = match
    found = arena_json("replay", "analyze", analysed.path, "--game", 2, "--team", "a")
    wanted = [each for each in analysis["decisions"] if (each["game"], each["team"]) == (2, "a")]
    assert found["decisions"] == [{"replay": str(analysed.path), **each} for each in wanted]
    assert [game["game"] for game in found["games"]] == [2]
    first = arena_json("replay", "analyse", analysed.path, "--first", 1)
    assert [game["game"] for game in first["games"]] == [1]
    assert found["figures"]["a"]["cost_a_game"] == pytest.approx(sum(d["cost"] for d in wanted))


def test_replays_are_added_up_for_the_bot_that_is_in_them_all(match, tmp_path):
    _, analysis, analysed, _ = match
    other = tmp_path / "other.json"
    teams = {"a": [HOSTILE] * 2, "b": ["ada/one@2"] * 2}
    other.write_text(json.dumps(analysed.as_json() | {"teams": teams}))
    found = arena_json("replay", "analyse", analysed.path, other, "--by-opponent")["subject"]
    costs = [analysis["figures"][team]["cost_a_game"] for team in "ab"]
    assert found["teams"] == ["a", "b"]
    assert found["figures"]["cost_a_game"] == pytest.approx(sum(costs) / 2, abs=1e-6)
    by_opponent = {
        name: each["figures"]["cost_a_game"] for name, each in found["opponents"].items()
    }
    assert by_opponent == {"bob/two@1": costs[0], one_line(HOSTILE): costs[1]}
    assert found["gap"]["total"]["points"] == pytest.approx(0)
    text = arena("replay", "analyse", analysed.path, other, "--by-opponent").stdout
    assert "by opponent" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--game", 9], "There is no game 9"),
        (["--game", 1, "--first", 1], "Drop one"),
        (["--cores", 0], "cores must be a whole number"),
        (["--out", "nowhere/out.json"], "does not exist"),
        (["other.json", "--out", "out.json"], "--out saves one replay"),
    ],
)
def test_wrong_use_is_explained(match, arguments, cause):
    assert cause in arena("replay", "analyse", match[0].path, *arguments, status=2).stderr


def test_a_seed_is_text(match):
    with pytest.raises(UsageError, match="A seed is text"):
        analyse(match[0], seed=1)


@pytest.mark.parametrize("forfeiter", [BidsFourteen, FailsInHandTwo])
def test_a_forfeit_counts_as_skill(tmp_path, forfeiter):
    replay = played(tmp_path / "match.json", forfeiter, losing_score=None)
    analysis = analyse(replay)
    assert_adds_up(analysis, replay)
    if forfeiter is BidsFourteen:
        assert [game["luck"] for game in analysis["games"]] == [0, 0]
        assert analysis["gap"] == {}


@pytest.mark.full
def test_every_rule_option_is_analysed_alike_on_two_cores(tmp_path):
    options = {
        **dict.fromkeys(["blind_nil", "failed_nil_helps", "diamond_two_trump"], True),
        "low_club_opening": True,
        "revoke": "no-score",
        "spades_broken_by": "ruff",
    }
    replay = played(tmp_path / "match.json", Revoker, max_hands=1, **options)
    analysis = analyse(replay)
    assert_adds_up(analysis, replay)
    assert {each["phase"] for each in analysis["decisions"]} == {"blind-nil", "bid", "play"}
    assert analyse(replay, cores=2) == analysis


def test_changing_the_hidden_cards_changes_no_judgement_of_that_seat(match, tmp_path):
    replay, analysis, _, _ = match
    choice = next(each for each in spades_arena.decisions(replay) if each.view.trick_number > 5)
    view = choice.view
    guess = Hand.from_view(view, sample_holdings(view, 1, fit_bids=False)[0])
    assert guess.deal != choice.position.deal

    def redeal(document):
        del document["games"][1:]
        (hand,) = document["games"][0]["hands"]
        hand["deal"] = {str(seat): list(map(str, guess.deal[seat])) for seat in Seat}
        del hand["tricks"][5:], hand["score"]
        document["games"][0]["result"] = {"winner": "NS", "reason": "forfeit"}

    def of_the_seat(found):
        place = 1, str(view.seat)
        return [
            d for d in found["decisions"] if (d["game"], d["seat"]) == place and d["trick"] <= 5
        ]

    again = of_the_seat(analyse(edited(replay, tmp_path / "redealt.json", redeal)))
    assert len(again) > 3
    assert again == of_the_seat(analysis)


@pytest.mark.full
def test_the_first_releases_replay_is_analysed():
    replay = Replay(Path(__file__).parents[2] / "replays/version-1.json")
    assert_adds_up(analyse(replay), replay)
