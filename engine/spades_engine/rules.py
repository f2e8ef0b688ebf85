"""The options of a game, and the named rule sets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from types import MappingProxyType
from typing import Any, Final, Literal

from . import options, ranking
from .cards import Card, Suit
from .errors import InvalidRulesError


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A valid combination of options. The defaults are the `standard` rules."""

    target: int = options.number(500, 1, 1_000_000)
    losing_score: int | None = options.number(-200, -1_000_000, -1, or_none=True)
    nil: bool = options.switch(True)
    blind_nil: bool = options.switch(False)
    blind_nil_behind: int = options.number(0, 0, 1_000_000)
    failed_nil_helps: bool = options.switch(False)
    spades_broken_by: Literal["any", "ruff"] = options.one_of("any", "ruff")
    revoke: Literal["forfeit", "no-score"] = options.one_of("forfeit", "no-score")
    diamond_two_trump: bool = options.switch(False)
    low_club_opening: bool = options.switch(False)
    max_hands: int = options.number(50, 1, 1000)

    def __post_init__(self) -> None:
        for option in fields(self):
            options.check(option, getattr(self, option.name))
        if self.blind_nil and not self.nil:
            raise InvalidRulesError(
                "blind_nil needs nil, which is off. Set nil=true, or blind_nil=false."
            )
        if self.blind_nil_behind and not self.blind_nil:
            raise InvalidRulesError(
                "blind_nil_behind says who is offered blind nil, but blind_nil is off. "
                "Set blind_nil=true, or blind_nil_behind=0."
            )

    @classmethod
    def named(cls, name: str) -> Rules:
        """One of `RULE_SETS`."""
        if name not in RULE_SETS:
            raise InvalidRulesError(options.unknown("rule set", name, RULE_SETS))
        return RULE_SETS[name]

    def with_options(self, changes: Mapping[str, object]) -> Rules:
        """A copy with some options changed. A value may be text, such as "300" or "true"."""
        known = {option.name: option for option in fields(self)}
        values: dict[str, Any] = {}
        for name, value in changes.items():
            if name not in known:
                raise InvalidRulesError(options.unknown("option", name, known))
            values[name] = options.read(known[name], value)
        return replace(self, **values)

    def as_dict(self) -> dict[str, Any]:
        """Every option, as JSON would hold it."""
        return asdict(self)

    @property
    def _ranking(self) -> ranking.Ranking:
        return ranking.DIAMOND_TWO_TRUMP if self.diamond_two_trump else ranking.PLAIN

    def is_opening(self, trick_number: int) -> bool:
        """Whether that trick is the one in which each seat must play its lowest club."""
        return self.low_club_opening and trick_number == 1

    def suit_of(self, card: Card) -> Suit:
        """The suit that a card counts as in play."""
        return self._ranking.suit_of[card.index]

    def is_trump(self, card: Card) -> bool:
        return self.suit_of(card) is Suit.SPADES

    def strength(self, card: Card) -> int:
        """Of two cards that count as one suit, the one with more strength wins."""
        return self._ranking.strength[card.index]


RULE_SETS: Final[Mapping[str, Rules]] = MappingProxyType(
    {
        "standard": Rules(),
        "short": Rules(target=300),
        "classic": Rules(losing_score=None, nil=False, spades_broken_by="ruff", revoke="no-score"),
    }
)
