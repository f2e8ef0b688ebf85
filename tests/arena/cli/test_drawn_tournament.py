import pytest

from spades_arena.replays.replay import Replay
from tests.commands import arena, arena_json, write_bot

DRAWN = ("--partners", "drawn", "--seed", "1")


@pytest.mark.slow
def test_house_bots_fill_the_table_and_a_forfeit_is_only_its_own_bots(tmp_path):
    rash = write_bot(tmp_path / "rash", "def bid(self, view): return 14")
    short = ("--pairs=1", "--set=max_hands=1", "--out", tmp_path / "out")
    report = arena_json("tournament", rash, "house/random", *DRAWN, *short)
    rows = {row["bot"]: row for row in report["standings"]}
    assert list(rows)[-1] == str(rash)
    assert rows.keys() - {str(rash)} == {"house/random", "house/textbook", "house/novice"}
    assert [row["forfeits"] for row in rows.values()] == [0, 0, 0, 6]
    assert [row["losses"] for row in rows.values()] == [0, 0, 0, 6]
    headers = [Replay(match["replay"]).header for match in report["matches"]]
    assert len({header.seed for header in headers}) == 1
    assert len({header.teams.a for header in headers}) == 3


@pytest.mark.full
@pytest.mark.parametrize(
    ("order", "pairs"),
    [("textbook novice novice random", 100), ("search textbook textbook novice", 24)],
    ids=["quick", "search"],
)
def test_real_house_bots_come_out_in_their_order(order, pairs):
    """Neighbours only. Beside both search and random, the two between them seldom decide a game."""
    bots = [f"house/{name}" for name in order.split()]
    report = arena_json("tournament", *sorted(bots), *DRAWN, f"--pairs={pairs}", "--rules=short")
    print(*report["standings"], sep="\n")
    assert [row["bot"] for row in report["standings"]] == bots


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--format=swiss"], "drop --format swiss"), (["house/novice+house/random"], "is a team")],
)
def test_what_makes_no_sense_with_drawn_partners_is_refused(words, cause):
    assert cause in arena("tournament", "house/random", *words, *DRAWN, status=2).stderr
