"""Each log is a real compiler's, shortened."""

import pytest

from spades_arena.hosting.toolchains.failures import explain
from spades_arena.hosting.toolchains.languages import LANGUAGES
from spades_arena.sandbox.program import BuildLimits

LOGS = {
    "cpp": (
        "In file included from src/main.cc:3:\n"
        "src/view.h:9:7: warning: unused variable 'n' [-Wunused-variable]\n"
        "src/my strategy.cc:21:24: error: 'emperor' was not declared in this scope\n",
        "src/my strategy.cc, line 21: error: 'emperor' was not declared in this scope",
    ),
    "go": ("# bot\n./strategy.go:30:20: undefined: emperor\n", "strategy.go, line 30: undefined"),
    "rust": (
        "warning: unused import\n --> src/main.rs:1:5\n"
        "error[E0425]: cannot find value `emperor`\n  --> src/strategy.rs:20:5\n",
        "src/strategy.rs, line 20: error[E0425]: cannot find value `emperor`",
    ),
    "java": (
        "[ERROR] COMPILATION ERROR : \n[ERROR] src/main/java/bot/A.java:[25,40] cannot find symbol",
        "src/main/java/bot/A.java, line 25: cannot find symbol",
    ),
    "javascript": ("a.ts(3,4): error TS2304: Cannot find name", "a.ts, line 3: error TS2304"),
}


@pytest.mark.parametrize("language", LOGS)
def test_the_first_error_is_given_with_its_file_and_line(language):
    log, place = LOGS[language]
    reason = explain("exited with status 1", log, LANGUAGES[language], BuildLimits(), [])
    assert reason.startswith(f"The build failed at {place}")
    assert "no network" not in reason


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ('npm warn old\nnpm error Missing script: "build"', 'npm error Missing script: "build"'),
        ("   Compiling thiserror v2\nerror: no bin target", "error: no bin target"),
        ("[INFO] Scanning\n[ERROR] Unknown phase", "[ERROR] Unknown phase"),
        ("-- Detecting\nCMake Error at CMakeLists.txt:4 (a):\n  No", "CMake Error at CMakeLists"),
        ("make: *** No rule to make target 'a'.  Stop.", "make: *** No rule"),
        ("", "sh exited with status 2."),
    ],
)
def test_an_error_with_no_place_is_given_in_the_tools_own_words(said, words):
    log = f"$ sh build.sh\n{said}\nsh exited with status 2.\n"
    reason = explain("exited with status 1", log, LANGUAGES["cpp"], BuildLimits(), [])
    assert reason.startswith(f"The build failed. {words}")
