from pathlib import Path

import pytest

from tests.commands import arena, arena_json, write_bot

SHORT = ("--pairs", 1, "--set", "max_hands=1", "--seed", "cup")


@pytest.mark.slow
@pytest.mark.usefixtures("house_in_process")
def test_a_knockout_on_two_cores_outlasts_a_bot_that_crashes(tmp_path):
    write_bot(tmp_path / "crasher", before="sys.exit(3)")
    write_bot(tmp_path / "greedy", "def bid(self, view): return 13")
    field = ("crasher", "greedy", "./crasher", "house/textbook")
    options = ("--format", "single-elimination", "--cores", 2, "--out", "cup/replays", *SHORT)
    report = arena_json("tournament", *field, *options, cwd=tmp_path)
    assert [(row["rank"], row["bot"], row["forfeits"]) for row in report["standings"]] == [
        (1, "house/textbook", 0),
        (2, "greedy", 0),
        (3, "crasher", 2),
        (4, "./crasher", 2),
    ]
    assert [(each["round"], each["winner"]) for each in report["ties"]] == [(1, 4), (1, 2), (2, 4)]
    (final,) = report["ties"][-1]["replays"]
    assert Path(final) == Path("cup/replays/round-2-seeds-2-4.json.gz")
    arena("replay", "verify", final, cwd=tmp_path)


@pytest.mark.usefixtures("house_in_process")
def test_the_report_gives_faults_extra_pairs_byes_and_the_table(tmp_path):
    write_bot(tmp_path / "broken", "def bid(self, view): raise KeyError('oops')")
    options = ("--format", "single-elimination", "--extra-pairs", 1, *SHORT)
    field = ("house/textbook", "house/textbook", "broken")
    text = arena("tournament", *field, *options, cwd=tmp_path).stdout
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert "KeyError: 'oops'" in lines
    assert "1 house/textbook bye" in lines
    assert "2 house/textbook 2 - 2 house/textbook 1 extra pair, through on seed" in lines
    assert "3 broken 3 0 0 0 2 2" in lines
