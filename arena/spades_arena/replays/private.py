"""Collecting the text that a team's bots produce, which only their owner may read."""

from collections import Counter
from typing import Any, Final, Literal, TypeAlias

from .encoder import to_json

Section: TypeAlias = Literal["notes", "errors", "logs"]

# In bytes of JSON, and under 5 MB together. Each has its own share, so that a talkative bot's
# notes cannot crowd out the traceback of its last game.
_SHARES: Final[dict[Section, int]] = {"notes": 3_000_000, "errors": 500_000, "logs": 1_450_000}


class PrivateText:
    def __init__(self) -> None:
        self.entries: dict[Section, list[dict[str, Any]]] = {section: [] for section in _SHARES}
        self._room = dict(_SHARES)
        self._dropped: Counter[Section] = Counter()

    def add(self, section: Section, entry: dict[str, Any]) -> None:
        if self._room[section] > 0:
            self._room[section] -= len(to_json(entry)) + 1
        if self._room[section] > 0:
            self.entries[section].append(entry)
        else:
            self._dropped[section] += 1

    def merge(self, other: "PrivateText") -> None:
        for section, entries in other.entries.items():
            for entry in entries:
                self.add(section, entry)
        self._dropped += other._dropped

    def encode(self) -> dict[str, Any]:
        """In the order of the games, however they were spread over tables."""
        sections: dict[str, Any] = {
            section: sorted(entries, key=lambda entry: entry.get("game", 0))
            for section, entries in self.entries.items()
            if entries
        }
        return sections | ({"dropped": dict(self._dropped)} if self._dropped else {})
