"""The quick analysis, costs by cause, saved blunders, and what `arena debug` makes of changes."""

from functools import partial

import pytest

import spades_arena
from benchmarks import planted_rules
from spades_arena import Replay, analyse, self_play
from spades_arena.judge import Appraisal
from spades_arena.workbench.analysis.par import BID_PAR, CARD_PAR
from spades_arena.workbench.analysis.records import name_of
from spades_arena.workbench.analysis.situations import situation_of
from spades_arena.workbench.analysis.tags import tags_in
from spades_arena.workbench.positions.suites import read_suite
from spades_engine import Rules, parse_position
from tests.arena.browser.viewer.replays import BidsFourteen, FailsInHandTwo, Revoker, played
from tests.arena.workbench.analysis.test_replays import assert_adds_up
from tests.commands import arena, arena_json, write_bot

pytestmark = pytest.mark.xdist_group("causes")
HELD = "cards=7S,AH,3H,KD,8D,2D,AC,QC,6C,5C,2C"
TWO_TRICKS = "played=KH,4H,9H,2H,QH,5H,TH,6H"


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    """Six games of house/textbook that bids nil on any weak hand, and tags its rules."""
    out = tmp_path_factory.mktemp("causes") / "match.json"
    bot = partial(planted_rules.Planted, "hopeful-nil")
    self_play(bot, "house/textbook", pairs=3, seed="causes", out=out)
    return out


def quick(path, *flags):
    return arena_json("replay", "analyse", path, "--quick", *flags)


@pytest.mark.parametrize(
    "options",
    [
        {},
        dict.fromkeys(
            ["blind_nil", "failed_nil_helps", "diamond_two_trump", "low_club_opening"], True
        ),
    ],
)
def test_a_glance_at_many_games_is_the_judges_first_opinion_of_each_view(tmp_path, options):
    out, rules = (
        tmp_path / "match.json",
        Rules(max_hands=3, target=2000, losing_score=None, **options),
    )
    self_play("house/novice", "house/textbook", pairs=1, rules=rules, seed="1", out=out)
    analysis = analyse(out, quick=True)
    assert_adds_up(analysis, Replay(out))
    for found, each in zip(analysis["decisions"], spades_arena.decisions(out), strict=True):
        assert parse_position(found["position"]) == each.position.view()
        if each.view.legal_cards or each.view.hand_number < 3:
            costs = {name_of(value.move): value.cost for value in Appraisal(each.view).values}
            assert found["cost"] == pytest.approx(costs[name_of(each.move)], abs=2e-5)
            assert all(
                v["cost"] == pytest.approx(costs[v["move"]], abs=2e-5) for v in found["values"]
            )


@pytest.mark.parametrize(
    "bot", [BidsFourteen, FailsInHandTwo, pytest.param(Revoker, marks=pytest.mark.full)]
)
def test_forfeits_and_revokes_are_glanced_at(tmp_path, bot):
    replay = played(tmp_path / "match.json", bot, max_hands=2 - (bot is Revoker), revoke="no-score")
    assert_adds_up(analyse(replay, quick=True), replay)
    assert "all decisions" in arena("replay", "analyse", replay.path, "--quick").stdout


@pytest.mark.parametrize(("by", "top"), [("situation", "bidding nil"), ("note", "#hopeful-nil")])
def test_the_rows_add_up_and_the_bad_rule_is_on_top(match, by, top):
    found = quick(match, "--by", by, "--team", "a")
    causes, total = found["subject"]["causes"], found["subject"]["total"]
    assert causes[0]["name"] == top
    assert sum(row["chance"] for row in causes) == pytest.approx(total["chance"])
    assert sum(row["count"] for row in causes) == total["count"] == len(found["decisions"])
    assert all(row["low"] <= row["chance"] <= row["high"] for row in (*causes, total))
    own = [d["cost"] for d in found["decisions"] if top in (d["situation"], *d.get("tags", ()))]
    assert causes[0]["chance"] == pytest.approx(sum(own) / 6)
    said = arena("replay", "analyse", match, "--quick", "--by", by, "--top", 0).stdout
    assert said.splitlines()[2].startswith(top)


def test_what_really_happened_counts_each_nil_and_set(match):
    counts = dict.fromkeys(["nils made", "nils set", "contracts set"], 0)
    for record in Replay(match).games():
        for hand in record.hands:
            for seat, bid in hand.bids.items():
                if record.team_at(seat) == "a" and bid.is_nil:
                    is_set = any(trick.winner is seat for trick in hand.tricks)
                    counts["nils set" if is_set else "nils made"] += 1
            ours = next(score for side, score in hand.score.items() if record.team_at(side) == "a")
            counts["contracts set"] += ours.contract < 0
    made, failed, sets, balance = quick(match)["subject"]["results"]
    assert {row["name"]: row["count"] for row in (made, failed, sets)} == counts
    assert made["chance"] > 0 > max(failed["chance"], sets["chance"])
    assert quick(match, "--team=b")["subject"]["results"][-1]["chance"] == pytest.approx(
        -balance["chance"]
    )


@pytest.mark.parametrize(
    ("line", "situation"),
    [
        ("bids=N3,E3,Snil,W2", "on nil"),
        ("bids=N3,E3,S3,Wnil", "opponent on nil"),
        ("bids=Nnil,E3,S3,W2", "partner is winning the trick"),
        ("bids=N1,E3,S1,W2", "contract made"),
        ("bids=N1,E3,S1,W2 bags=8,0", "eight bags or more"),
        ("bids=N3,E3,S3,W2 score=440,0", "last hand"),
        ("bids=N3,E5,S3,W5", "opponents near a set"),
        ("bids=N6,E1,S6,W1", "contract near a set"),
        ("bids=N7,E1,S7,W1", "contract lost"),
    ],
)
def test_a_situation_is_the_first_that_fits(line, situation):
    view = parse_position(f"dealer=W {HELD} {TWO_TRICKS},KC,4C {line}")
    assert situation_of(view, "2C", "2C") == situation


@pytest.mark.parametrize(
    ("note", "tags"),
    [
        ("thinking\n#Cover-Nil then #duck, #duck", ["#cover-nil", "#duck"]),
        ("trick #3 in C#", ["trick #_ in C#"]),
        ("ducking with 10H, 4C at -0.5\nmore", ["ducking with _ at _"]),
        ("rule: cover2", ["rule: cover2"]),
        ("\x1b[2J", ["\\x1b[2J"]),
        (" \n", ["(no note)"]),
    ],
)
def test_a_note_gives_its_tags_or_else_its_shape(note, tags):
    assert tags_in(note) == tags


def test_without_notes_it_says_so(match):
    refusal = arena("replay", "analyse", match, "--by=note", "--team=b", status=2).stderr
    assert "this team left none. Try --team a." in refusal
    warning = arena("replay", "analyse", match, "--quick", "--cause=luck", "--first=1").stderr
    assert "No row by situation is 'luck'" in warning


@pytest.mark.slow
def test_saved_blunders_fail_the_bot_that_made_them_and_are_saved_once(match, tmp_path):
    bot = write_bot(tmp_path / "bot", "def bid(self, view): return 0")
    command = "replay", "analyse", match, "--quick", "--cause=Bidding-Nil", "--top=1", "--save", bot
    assert "Added 1 of the 1 surest blunders" in arena(*command).stdout
    assert "Added 0 of the 1" in arena(*command).stdout
    (case,) = read_suite(str(bot / "positions.txt"))
    assert (case.theme, case.passes(0)) == ("bidding-nil", False)
    assert "Passed 0 of 1" in arena("test", bot, status=1).stdout
    assert "Passed 1 of 1" in arena("test", "house/champion", bot / "positions.txt").stdout


@pytest.mark.slow
def test_debug_says_what_the_changes_gain_once_the_replay_is_analysed(match, tmp_path):
    analysed = tmp_path / "analysed.json.gz"
    decisions = quick(match, "--out", analysed)["decisions"]
    assert spades_arena.verify(Replay(analysed)).games == 6
    found = arena_json("debug", analysed, "house/textbook", "--team=a")
    judged = {each["position"]: each for each in decisions}
    for change in found["changes"]:
        old = judged[change["position"]]
        costs = {each["move"]: each["cost"] for each in old["values"]}
        assert change["gain"] == pytest.approx(old["cost"] - costs[change["new"]["move"]])
    gain = found["gain"]
    assert gain["total"] == pytest.approx(sum(each["gain"] for each in found["changes"]))
    assert gain["total"] == pytest.approx(6 * gain["a_game"])
    assert gain["better"] > gain["worse"]
    assert "In all they gain" in arena("debug", analysed, "house/textbook", "--team=a").stdout
    assert (
        "first run: arena replay analyse"
        in arena("debug", match, "house/novice", "--game=1").stdout
    )


def test_one_game_is_analysed_without_reading_the_others_or_any_note(match, tmp_path):
    header, *games, _ = match.read_text().splitlines(keepends=True)
    unreadable = '{"pair":1,"north_south":"a","hands":7},\n'
    path = tmp_path / "large.json"
    path.write_text(
        "".join([header, *[unreadable] * 5, games[5], '],"private":{"a":{"notes":7}}}\n'])
    )
    assert "Game 6, hand" in arena("replay", "analyse", path, "--quick", "--game=6").stdout


@pytest.mark.full
def test_the_top_row_names_nine_of_ten_planted_rules(tmp_path):
    rows = {name: planted_rules.top_rows(name, tmp_path, "test") for name in planted_rules.PLANTS}
    assert sum(rows[name][0] == each.situation for name, each in planted_rules.PLANTS.items()) >= 9
    assert sum(note == f"#{name}" for name, (_, note) in rows.items()) >= 9


@pytest.mark.full
def test_par_is_what_house_textbook_loses_with_this_judge(tmp_path):
    assert planted_rules.measured_par(tmp_path, 300) == pytest.approx(BID_PAR | CARD_PAR, rel=0.02)
