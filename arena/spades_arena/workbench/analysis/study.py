"""What is kept of some replays' games as they are judged: their sums, and the costliest moves."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from spades_arena.errors import UsageError
from spades_arena.replays.replay import Replay
from spades_arena.teams import TEAMS, Team

from .causes import Explained, JudgedGame
from .records import AnalysedGame, Split
from .tags import Tags
from .totals import Seated, causes_of

Listener: TypeAlias = Callable[[Replay, AnalysedGame, list[Explained]], None]


class Study:
    """Each replay has a subject: the team that the figures are for, or None if that is unclear.

    `costliest` keeps `most` of the subjects' graded decisions, of the `cause` if there is one.
    """

    def __init__(
        self,
        replays: Sequence[Replay],
        subjects: Sequence[Team | None],
        split: Split,
        cause: str | None,
        most: int,
    ) -> None:
        self.replays, self.split, self.cause, self._most = replays, split, cause, most
        self.is_one_sided = any(subjects)
        self.subjects: dict[Replay, Team] = {
            replay: team or "a" for replay, team in zip(replays, subjects, strict=True)
        }
        self.games: list[tuple[Replay, Seated]] = []
        self.costliest: list[tuple[Replay, Explained]] = []
        self._tags: dict[Replay, dict[Team, Tags]] = {}
        for replay, team in self.subjects.items() if split == "note" else ():
            self._tags[replay] = {team: Tags(replay.private[team])}
        if self._tags and not any(r.private[team].notes for r, team in self.subjects.items()):
            other = [t for t in TEAMS if replays[0].private[t].notes]
            advice = f"Try --team {other[0]}." if other else "Have the bot note its #rule first."
            raise UsageError(f"--by note needs notes, and this team left none. {advice}")

    @property
    def seated(self) -> list[Seated]:
        return [seated for _, seated in self.games]

    def add(self, replay: Replay, game: JudgedGame, listener: Listener | None) -> AnalysedGame:
        subject, explained = self.subjects[replay], list(game.explained(self._tags.get(replay, {})))
        self.games.append((replay, Seated(game.summed(explained), subject, replay)))
        self.costliest += [
            (replay, each)
            for each in explained
            if each.decision["grade"]
            and (each.decision["team"] == subject or not self.is_one_sided)
            and (self.cause is None or _plain(self.cause) in map(_plain, each.rows(self.split)))
        ]
        self.costliest.sort(key=lambda each: -each[1].decision["cost"])
        del self.costliest[self._most :]
        if listener:
            listener(replay, game.analysed, explained)
        return game.analysed

    def check(self) -> Iterator[str]:
        """Once all are added: what a reader should know before believing the report."""
        for replay, tags in self._tags.items():
            if dropped := sum(replay.private[team].dropped.get("notes", 0) for team in tags):
                yield (
                    f"{replay.path} had no room for {dropped:,} notes, so their costs are under "
                    '"(no note)". Write shorter notes, or play fewer games in one replay.'
                )
        if self.cause is not None:
            names = [row["name"] for row in causes_of(self.seated, self.split, 40)]
            if not self.costliest and _plain(self.cause) not in map(_plain, names):
                yield f"No row by {self.split} is {self.cause!r}. They are: {', '.join(names)}."


def _plain(name: str) -> str:
    """A row may be typed with or without its # and its hyphens."""
    return re.sub(r"[\s#_-]+", " ", name.lower()).strip()
