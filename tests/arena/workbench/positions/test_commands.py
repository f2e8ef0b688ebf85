"""`arena ask` and `arena test`."""

from collections import Counter

import pytest

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_arena.judge import move_values
from spades_arena.workbench.positions.suites import add_to_suite, read_suite
from tests.commands import arena, arena_json, write_bot

OPENING = "seat=S dealer=E cards=AS,KS,7S,4S,AH,9H,3H,KD,8D,2D,QC,6C,5C"
THIRD = "seat=S dealer=W cards=7S,4S,AH,9H,3H,KD,8D,2D,AC,QC,6C,5C,2C bids=N3,E3,S4,W2 played=KC,4C"
FORCED = THIRD.replace("QC,6C,5C,2C", "QD,6D,5D,3D")
BLIND = "blind_nil=true seat=E dealer=N"
SUITE = f"""# The plain bot bids 3, declines a blind nil and plays its lowest card.

{OPENING} best=3, 4 theme=Bids
{THIRD} avoid=AC theme=cards
{BLIND} best=look theme=bids
"""


@pytest.fixture
def bot(tmp_path):
    return write_bot(tmp_path / "bot")


def test_ask_gives_each_bots_move_and_the_value_of_every_move(tmp_path):
    bot = write_bot(tmp_path, "def play(self, view): print('top!'); return view.legal_cards[-1]")
    found = arena_json("ask", THIRD.lower(), bot, "house/textbook")
    assert found["position"] == THIRD
    assert {each["move"] for each in found["moves"]} == {"AC", "QC", "6C", "5C", "2C"}
    costs = {each["move"]: each["cost"] for each in found["moves"]}
    assert found["moves"][0]["cost"] == 0 < costs["AC"]
    own, house = found["answers"]
    assert (own["bot"], own["move"], own["note"]) == (str(bot), "AC", "top!")
    assert (house["move"], "Its aim is" in house["note"]) == ("2C", True)


def test_ask_draws_a_line_that_was_not_quoted():
    said = arena("ask", *OPENING.replace(",", ", ").split(), "house/textbook").stdout
    assert f"Position {OPENING}\n" in said
    assert "South    no bid yet  <- to move" in said
    assert "house/textbook: 4" in said


def test_ask_refuses_an_impossible_position_and_reports_a_failing_bot(tmp_path):
    assert "AS is there twice" in arena("ask", OPENING.replace("KS", "AS"), status=2).stderr
    failing = write_bot(tmp_path / "one", "def bid(self, view): raise ValueError('no idea')")
    dying = write_bot(tmp_path / "two", before="sys.exit('no start')")
    first, second = arena_json("ask", OPENING, failing, dying, status=1)["answers"]
    assert (first["move"], first["fault"], second["fault"]) == (None, "error", "crash")
    assert "no idea" in first["error"]
    assert "no start" in second["error"]


def test_a_forced_card_is_not_asked(bot):
    assert "forced" in arena_json("ask", FORCED, bot)["answers"][0]["note"]


def test_a_bots_own_positions_are_the_default_and_a_failure_is_status_1(bot):
    (bot / "positions.txt").write_text(SUITE)
    assert arena("test", bot).stdout.endswith("Passed 3 of 3 positions (100%).\n")
    (bot / "positions.txt").write_text(
        SUITE.replace("avoid=AC", "best=5♣ 6c") + f"{OPENING} avoid=3"
    )
    found = arena_json("test", bot, status=1)
    assert [(each["line"], each["move"]) for each in found["failures"]] == [(4, "2C"), (6, 3)]
    assert found["themes"]["bids"] == {"positions": 2, "passed": 2}
    said = arena("test", bot, "--theme=Cards", status=1).stdout
    assert "line 4 (cards): it chose 2C, but the answer is 5C or 6C." in said
    assert f"arena ask '{THIRD}'" in said


def test_a_crash_fails_one_position_and_the_others_are_still_asked(tmp_path):
    bot = write_bot(tmp_path, "def bid(self, view): os._exit(7)")
    (suite := tmp_path / "suite.txt").write_text(SUITE)
    found = arena_json("test", bot, suite, status=1)
    assert [(each["line"], each["fault"]) for each in found["failures"]] == [(3, "crash")]
    suite.write_text(f"{OPENING} best=4\n" * 50)
    faults = Counter(each["fault"] for each in arena_json("test", bot, suite, status=1)["failures"])
    assert faults == {"crash": 3, None: 47}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (OPENING, "needs best="),
        (f"{THIRD} best=AH", "best= has AH, which is not legal"),
        (f"{THIRD} best=AC avoid=AC", "leaves no move"),
        (f"{OPENING} best=blind-nil", "not legal"),
        (f"{BLIND} best=3", "blind-nil or look"),
        (f"{FORCED} best=AC", "AC is forced"),
        (f"{THIRD.replace('KC', 'AC')} best=2C", "AC has been played"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    (tmp_path / "mine.txt").write_text(f"{SUITE}{line}\n")
    refusal = arena("test", "house/random", "mine.txt", cwd=tmp_path, status=2).stderr
    assert "mine.txt, line 6: " in refusal
    assert cause in refusal


def test_a_suite_that_is_missing_or_empty_is_never_a_pass(bot):
    assert "nothing.txt is not a file" in arena("test", bot, "nothing.txt", status=2).stderr
    assert "themes are: bags, bids" in arena("test", bot, "--theme=luck", status=2).stderr
    (bot / "positions.txt").write_text("# To do\n")
    assert "There is no position" in arena("test", bot, status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_suite_is_read_and_added_to_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "positions.txt"
    path.write_text(SUITE.strip(), encoding, newline="\r\n")
    later = OPENING.replace("5C", "4C")
    assert add_to_suite(path, [f"{OPENING} avoid=1", f"{later} avoid=1", f"{later} avoid=2"]) == 1
    assert [case.line for case in read_suite(str(path))] == [3, 4, 5, 6]
    assert path.read_text().startswith(SUITE)


def test_the_judges_suite_has_every_theme_and_no_position_twice():
    cases = read_suite("judge")
    themes = ("bids", "nil", "covering", "setting", "bags", "trumps", "endgame")
    assert Counter(case.theme for case in cases) == dict.fromkeys(themes, 36)
    assert len({(case.hand.view().cards, case.hand.played) for case in cases}) == len(cases)


@pytest.mark.parametrize("count", [3, pytest.param(5, marks=pytest.mark.full)])
def test_the_judges_suite_puts_the_house_bots_in_their_order(count):
    bots = list(HOUSE_BOTS)[:count]
    scores = [arena_json("test", f"house/{name}", status=1)["passed"] for name in bots]
    assert scores == sorted(set(scores))


@pytest.mark.full
def test_on_other_guesses_the_judge_still_passes_its_suite():
    for case in read_suite("judge"):
        assert case.passes(move_values(case.hand.view(), 150, seed=1)[0].move), case.line
