"""Which bots of a contest play alike. It is for staff alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Final

import numpy as np

from spades_arena.stats.agreement import ALIKE, STARTER, agreements, can_be_compared

from ..models.bots import Version
from ..models.fingerprints import Fingerprint, positions_key, reference_answers
from ..models.ladders import Ladder
from ..models.tournaments import Tournament
from .seeds import choose_field

_NEAREST: Final = 3
"""How many pairs are listed for each bot."""


@dataclass(frozen=True)
class Player:
    """An upload, or else a house bot or the judge."""

    name: str
    answers: str
    version: Version | None = None
    is_starter: bool = False

    def __str__(self) -> str:
        return str(self.version or self.name)

    @property
    def arrival(self) -> float:
        return self.version.uploaded_at.timestamp() if self.version else 0


@dataclass(frozen=True)
class AlikePair:
    bot: Player
    other: Player
    """The one that was there first."""
    agreement: float

    @property
    def is_alike(self) -> bool:
        return self.agreement >= ALIKE

    @property
    def are_starters(self) -> bool:
        return self.bot.is_starter and self.other.is_starter

    @property
    def is_same_archive(self) -> bool:
        one, two = self.bot.version, self.other.version
        return bool(one and two and one.sha256 == two.sha256)

    @property
    def identical_files(self) -> list[str]:
        one, two = self.bot.version, self.other.version
        ours, theirs = (one.fingerprint.files, two.fingerprint.files) if one and two else ({}, {})
        return [path for digest, path in ours.items() if digest in theirs]


def counted_versions(contest: Ladder | Tournament) -> list[Version]:
    """One for each bot that is in the contest, or ever was on the ladder."""
    if isinstance(contest, Ladder):
        chosen = Version.objects.filter(pk__in=contest.enrolments.values("version"))
        return list(chosen.select_related("bot__owner"))
    seeded = contest.entrants.exclude(seed=None).select_related("version__bot__owner")
    return [each.version for each in seeded or choose_field(contest) if each.version]


class Similarity:
    """Each counted version against every version of the others' bots, since its source may be old.

    Only the uploads before `until` are looked at, and with `labels`, only those are counted.
    """

    def __init__(
        self,
        contest: Ladder | Tournament,
        labels: Iterable[str] | None = None,
        until: datetime | None = None,
    ) -> None:
        counted = [each for each in counted_versions(contest) if not each.bot.owner.is_house]
        versions = Version.objects.filter(bot__in=[each.bot_id for each in counted])
        if until:
            versions = versions.filter(uploaded_at__lte=until)
        known = list(versions.select_related("bot__owner", "fingerprint").order_by("uploaded_at"))
        if labels is not None:
            wanted = set(labels)
            counted = [each for each in known if str(each) in wanted]
        references = reference_answers()
        starter, key = references.get(STARTER), positions_key()
        uploads = {
            each.pk: Player(str(each.bot), answers, each, answers == starter)
            for each in known
            if can_be_compared(answers := _answers_of(each, key))
        }
        players = {each: uploads.get(each.renews_id or each.pk) for each in counted}
        self._counted = {str(version): player for version, player in players.items() if player}
        self._others = [Player(*each) for each in references.items()]
        self._others += uploads.values()
        self.not_compared = [version for version, player in players.items() if not player]

    @property
    def starters(self) -> list[Player]:
        return [player for player in self._counted.values() if player.is_starter]

    @cached_property
    def _shares(self) -> np.ndarray:
        """A row for each counted version.

        It is -1 for an owner's own bots, and between an untouched starter and any other player.
        """
        sides = list(self._counted.values()), self._others
        if not self._counted:
            return np.zeros((0, len(self._others)))
        shares = agreements(*([each.answers for each in side] for side in sides))
        owners = [[each.version.bot.owner_id if each.version else 0 for each in s] for s in sides]
        starters = [[each.is_starter for each in side] for side in sides]
        shares[np.equal.outer(*owners) | np.not_equal.outer(*starters)] = -1
        return shares

    @property
    def usual_agreement(self) -> float | None:
        """The median for two people's uploads, leaving out untouched starters."""
        rows = [not each.is_starter for each in self._counted.values()]
        columns = [bool(each.version) for each in self._others]
        shares = self._shares[np.ix_(rows, columns)]
        return float(np.median(shares[shares >= 0])) if (shares >= 0).any() else None

    def _nearest_to(self, row: int, most: int) -> Iterator[tuple[Player, float]]:
        """A version of each of so many bots. Of equals, the earliest comes first."""
        shares, seen = self._shares[row], set[str]()
        for column in np.argsort(-shares, kind="stable"):
            other = self._others[column]
            if len(seen) == most or shares[column] < 0:
                return
            if other.name not in seen:
                seen.add(other.name)
                yield other, round(float(shares[column]), 3)

    def pairs(self) -> list[AlikePair]:
        """The most alike first. Two bots come once, by their closest and earliest versions."""
        found = [
            AlikePair(player, other, share)
            if other.arrival <= player.arrival
            else AlikePair(other, player, share)
            for row, player in enumerate(self._counted.values())
            for other, share in self._nearest_to(row, 1 if player.is_starter else _NEAREST)
        ]
        found.sort(key=lambda pair: (-pair.agreement, pair.are_starters, pair.other.arrival))
        once: dict[frozenset[str], AlikePair] = {}
        for pair in found:
            once.setdefault(frozenset((pair.bot.name, pair.other.name)), pair)
        return list(once.values())

    def nearest_matches(self) -> dict[str, tuple[str, float]]:
        """By the counted version's label."""
        nearest = {
            label: (str(other), share)
            for row, label in enumerate(self._counted)
            for other, share in self._nearest_to(row, 1)
        }
        starters = (label for label, player in self._counted.items() if player.is_starter)
        return nearest | dict.fromkeys(starters, ("untouched starter", 1.0))


def _answers_of(version: Version, key: str) -> str:
    found: Fingerprint | None = getattr(version, "fingerprint", None)
    return found.answers if found and found.key == key else ""
