"""A judged game's costs by cause: the situation of each decision, and the tags of its note."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from spades_arena.judge.worth import chance_a_point
from spades_arena.teams import Team
from spades_engine import SeatView

from .choices import PlayedGame
from .luck import nils_and_sets
from .par import BID_PAR, CARD_PAR
from .records import AnalysedGame, JudgedDecision, Split
from .situations import situation_of
from .tags import Tags
from .totals import Sums


class Explained(NamedTuple):
    decision: JudgedDecision
    view: SeatView
    situation: str
    tags: list[str]

    def rows(self, split: Split) -> list[str]:
        """The names that its cost is counted under."""
        if split == "note":
            return self.tags
        if split == "situation":
            return [self.situation]
        return [name] if (name := self.decision[split]) else []


class JudgedGame(NamedTuple):
    """Its decisions and its choices are in step."""

    played: PlayedGame
    analysed: AnalysedGame
    is_glanced: bool = False

    def explained(self, tags: Mapping[Team, Tags]) -> Iterator[Explained]:
        for decision, chosen in zip(self.analysed["decisions"], self.played.choices, strict=True):
            situation = situation_of(chosen.view, decision["move"], decision["best"])
            own = tags.get(chosen.team)
            yield Explained(decision, chosen.view, situation, own.of(decision) if own else [])

    def summed(self, explained: list[Explained]) -> Sums:
        account = self.analysed["account"]
        sums = Sums(account, (each.decision for each in explained), has_par=self.is_glanced)
        # What a point was worth in each hand.
        slopes = chance_a_point(np.array([account["start"], *account["chances"]])).tolist()
        has_nil = self.played.game.rules.nil
        bid_par = {name: par for name, par in BID_PAR.items() if has_nil or "nil" not in name}
        for decision, view, situation, tags in explained:
            team, cost, points = decision["team"], decision["cost"], decision["points"]
            slope = slopes[view.hand_number - 1]
            par = slope * CARD_PAR.get(situation, 0)
            sums.add(team, "situation", situation, cost, points).par += par
            for name, each in bid_par.items() if view.legal_bids else ():
                sums.named(team, "situation", name).par += slope * each
                par += slope * each
            for tag in tags:
                sums.add(team, "note", tag, cost, points).par += par
        for side, event, chance, points in nils_and_sets(self.played.game):
            sums.add(self.played.record.team_at(side), "event", event, chance, points)
        return sums
