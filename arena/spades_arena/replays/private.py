"""Collecting the text that a team's bots produce, which only their owner may read."""

from __future__ import annotations

import json
import sys
from typing import Any, Final, Literal, TypeAlias

from spades_engine import Phase

from .allowance import Allowance, Entry
from .encoder import to_json
from .gaps import Gaps
from .seeds import step_of

Section: TypeAlias = Literal["notes", "errors", "logs"]

# In bytes of JSON, and under 5 MB together. Each has its own limit, so that a talkative bot's
# notes cannot crowd out the traceback of its last game.
LIMITS: Final[dict[Section, int]] = {"notes": 3_000_000, "errors": 500_000, "logs": 1_450_000}


class TextSource:
    """A game, as a place where text is written. It knows how much each seat has written there."""

    def __init__(self, game: int) -> None:
        self._game = game
        self._count = 0
        self._written: dict[tuple[Section, str], int] = {}

    def next_entry(self, section: Section, fields: dict[str, Any]) -> Entry:
        seat, decision = fields["seat"], None
        if section != "logs":
            decision = fields["hand"], step_of(Phase(fields["phase"]), fields["trick"])
        offset = self._written.get((section, seat), 0)
        entry = Entry(offset, self._game, self._count, seat, decision, to_json(fields))
        self._written[section, seat] = offset + entry.size
        self._count += 1
        return entry


class PrivateText:
    """Either partner may turn out to be quiet, so until the end each has a whole limit's room."""

    def __init__(self) -> None:
        self._partners = {
            section: (Allowance(limit), Allowance(limit)) for section, limit in LIMITS.items()
        }
        self._gaps = Gaps()

    def add(self, section: Section, fields: dict[str, Any], source: TextSource) -> None:
        entry = source.next_entry(section, fields)
        self._gaps.add(section, self._partners[section][entry.seat in "SW"].add(entry))

    def merge(self, other: PrivateText) -> None:
        self._gaps.merge(other._gaps)
        for section, partners in self._partners.items():
            for ours, theirs in zip(partners, other._partners[section], strict=True):
                self._gaps.add(section, ours.merge(theirs))

    def encode(self, last_game: int = sys.maxsize) -> dict[str, Any]:
        """In the order of the games, however they were spread over tables."""
        gaps = Gaps()
        gaps.merge(self._gaps)
        sections: dict[str, Any] = {}
        for section, limit in LIMITS.items():
            offered = [
                [entry for entry in partner if section == "logs" or entry.game <= last_game]
                for partner in self._partners[section]
            ]
            kept: list[Entry] = []
            for own, partners in (offered, offered[::-1]):
                share = Allowance(max(limit // 2, limit - sum(entry.size for entry in partners)))
                for entry in own:
                    gaps.add(section, share.add(entry))
                kept += share
            if kept:
                kept.sort(key=lambda entry: (entry.game, entry.serial))
                sections[section] = json.loads(b"[%s]" % b",".join(entry.json for entry in kept))
        return sections | gaps.encode(last_game)
