"""Who plays whom in a comparison, and how its hands are weighed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from spades_arena.playing.matches.params import Partners
from spades_arena.playing.matches.setup import Lineup
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.replays.starts import ScoresFrom


class Method(StrEnum):
    HANDS = "hands"
    """Both tables play each hand from one score, and it counts by the chance of winning."""
    PAIRS = "pairs"
    """Both tables play whole games, and only who won them counts."""


@dataclass(frozen=True)
class PlannedMatch:
    lineup: Lineup
    settings: MatchSettings
    scores_from: ScoresFrom | None


@dataclass(frozen=True)
class Plan:
    """With no `field`, the two bots play each other."""

    new: Partners
    old: Partners
    field: Sequence[Partners] = ()
    method: Method = Method.HANDS

    def matches(self, settings: MatchSettings) -> list[PlannedMatch]:
        """Against a field there are two for each opponent: the new bot's, then the old bot's."""
        by_hands = self.method is Method.HANDS
        if not self.field:
            lineup: Lineup = {"a": self.new, "b": self.old}
            return [PlannedMatch(lineup, settings, "first-game" if by_hands else None)]
        matches = []
        for number, opponent in enumerate(self.field, 1):
            # Deals of its own, or the samples of different opponents would not be independent.
            own = replace(settings, seed=f"{settings.seed}/against-{number}")
            matches.append(PlannedMatch({"a": self.new, "b": opponent}, own, None))
            scores_from: ScoresFrom | None = "other-match" if by_hands else None
            matches.append(PlannedMatch({"a": self.old, "b": opponent}, own, scores_from))
        return matches
