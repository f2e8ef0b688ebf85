"""The languages that have a starter."""

from dataclasses import dataclass
from typing import Final

from spades_arena.errors import UsageError


@dataclass(frozen=True)
class Starter:
    strategy: str
    """The file that an author edits."""
    needs: str = ""
    """What its build needs. Empty if it has no build."""


STARTERS: Final = {
    "python": Starter("bot.py"),
    "javascript": Starter("strategy.js", "Node.js 18 or later, with npm"),
    "go": Starter("strategy.go", "Go 1.24 or later"),
    "rust": Starter("src/strategy.rs", "Rust 1.88 or later"),
    "java": Starter("src/main/java/bot/Strategy.java", "a JDK, 17 or later, and Maven"),
    "cpp": Starter("src/strategy.cc", "make, a C++17 compiler, and gRPC (the Makefile lists it)"),
}

_OTHER_NAMES: Final = {
    "py": "python",
    "js": "javascript",
    "node": "javascript",
    "golang": "go",
    "c++": "cpp",
}


def language_named(name: str) -> str:
    """The key in `STARTERS`, from any usual spelling."""
    language = _OTHER_NAMES.get(name.lower(), name.lower())
    if language not in STARTERS:
        raise UsageError(
            f"There is no starter for {name!r}. The languages are: {', '.join(STARTERS)}."
        )
    return language
