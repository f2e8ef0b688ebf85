"""Each mistake gets one line with its cause and its fix, before any game is played."""

import shlex

import pytest

from tests.arena.replays.stored import STORED
from tests.commands import arena

PLAY = "play house/random house/random"
CUP = "tournament house/random house/random"


@pytest.mark.parametrize(
    ("command", "cause", "fix"),
    [
        ("play nowhere house/random", "nowhere does not exist", "`arena new DIR`"),
        ("play house/random+nowhere house/random", "nowhere does not exist", "A bot is a folder"),
        ("play house/random house/best", "no house bot house/best", "house/textbook"),
        (f"{PLAY} --rules whist", "no rule set 'whist'", "standard, short, classic"),
        (f"{PLAY} --set targt=300", "no option 'targt'", "Did you mean target?"),
        (f"{PLAY} --set target", "not 'target'", "Write OPTION=VALUE"),
        (f"{PLAY} --set target=lots", "not 'lots'", "a whole number from 1"),
        (f"{PLAY} --rules classic --set blind_nil=true", "blind_nil needs nil", "Set nil=true"),
        (f"{PLAY} --set blind_nil_behind=100", "blind_nil is off", "Set blind_nil=true"),
        (f"{PLAY} --pairs 0", "not 0", "pairs must be a whole number from 1"),
        (f"{PLAY} --out nowhere/match.json", "nowhere does not exist", "change --out"),
        (f"{PLAY} --out .", "is a folder", "the name of a file"),
        ("tournament house/random", "not 1", "at least 2 bots"),
        (f"{CUP} --rounds 3", "--rounds is for swiss", "change --format"),
        (f"{CUP} --extra-pairs 3", "is for knockouts", "Drop it"),
        (f"{CUP} --out REPLAY", "cannot be a folder", "Change --out"),
        ("replay show nowhere", "nowhere does not exist", "`arena play --out`"),
        ("replay verify .", "is not a file", "`arena download`"),
        ("replay show REPLAY --game 9", "no game 9", "games 1 to 4"),
        ("replay show REPLAY --game 1 --hand 3", "no hand 3", "hands 1 to 2"),
    ],
)
def test_wrong_use(tmp_path, command, cause, fix):
    words = [STORED if word == "REPLAY" else word for word in shlex.split(command)]
    done = arena(*words, status=2, cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert line.startswith("Error: ")
    assert cause in line
    assert fix in line
    assert (done.stdout, list(tmp_path.iterdir())) == ("", [])


def test_an_unknown_flag_suggests_the_near_one():
    assert "--pairs" in arena(*PLAY.split(), "--pair", 1, status=2).stderr
