"""A downloaded match, from the side of the bot that it was chosen for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from spades_arena.teams import TEAMS, Team, other_team, team_name
from spades_arena.text.printable import one_line

_IN_PLAY: Final = ("active", "paused")


@dataclass(frozen=True)
class SavedMatch:
    match: dict[str, Any]
    """As the server lists it."""
    file: Path
    team: Team = "a"
    version: str | None = None
    """As in `ada/finesse@3`. None if no bot was named."""
    in_play: tuple[str, ...] = ()
    """The bot's version on the match's ladder now; for a tournament's match, on any ladder."""

    @classmethod
    def of(
        cls, match: dict[str, Any], file: Path, bot: str | None, entries: Sequence[Any]
    ) -> SavedMatch:
        """`bot` is `owner/name`, perhaps with a version. `entries` are its places on ladders."""
        seated = [
            (team, label)
            for team in TEAMS
            for label in match["teams"][team]
            if bot and bot.lower() in (label.lower(), label.lower().partition("@")[0])
        ]
        if not seated:
            return cls(match, file)
        # If two of its versions met, the loser is the one to study.
        team, version = min(seated, key=lambda each: match["wins"][each[0]])
        in_play = {
            f"{version.partition('@')[0]}@{entry['version']}": None
            for entry in entries
            if entry["state"] in _IN_PLAY and match["ladder"] in (None, entry["ladder"])
        }
        return cls(match, file, team, version, tuple(in_play))

    @property
    def is_replaced(self) -> bool:
        return bool(self.in_play) and self.version not in self.in_play

    def _name(self, team: Team) -> str:
        return team_name(self.match["teams"][team])

    def _score(self) -> dict[str, int]:
        wins = self.match["wins"]
        return {
            "wins": wins[self.team],
            "losses": wins[other_team(self.team)],
            "draws": self.match["draws"],
        }

    def as_json(self) -> dict[str, Any]:
        return {
            "match": self.match["id"],
            "file": str(self.file),
            "team": self.team,
            "version": self.version or self._name(self.team),
            "opponent": self._name(other_team(self.team)),
            "score": self._score(),
            "in_play": self.version in self.in_play if self.in_play else None,
        }

    def sentence(self) -> str:
        wins, losses, draws = self._score().values()
        verb = "beat" if wins > losses else "lost to" if wins < losses else "tied with"
        return one_line(
            f"Match {self.match['id']}: {self._name(self.team)} {verb} "
            f"{self._name(other_team(self.team))}, {wins} - {losses}"
            f"{f' with {draws} drawn' if draws else ''}."
        )


def version_warnings(saved: Sequence[SavedMatch]) -> Iterator[str]:
    replaced: dict[tuple[str | None, tuple[str, ...]], list[str]] = {}
    for each in saved:
        if each.is_replaced:
            replaced.setdefault((each.version, each.in_play), []).append(str(each.match["id"]))
    for (version, in_play), ids in replaced.items():
        yield one_line(
            f"Warning: {version} played {'matches' if ids[1:] else 'match'} {', '.join(ids)}, and "
            f"is not the version in play. To get only the one in play, use --bot {in_play[0]}"
        )
    versions = list(dict.fromkeys(each.version for each in saved if each.version))
    if len(versions) > 1 and not replaced:
        yield one_line(
            f"Warning: these matches were played by different versions: {', '.join(versions)}. "
            f"To pick one, use --bot {versions[0]}"
        )
