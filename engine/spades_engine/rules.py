"""The options of a game, and the named rule sets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from types import MappingProxyType
from typing import Any, Final, Literal

from . import options, ranking
from .cards import Card, Suit
from .errors import InvalidRulesError


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A valid combination of options. The defaults are the `standard` rules."""

    target: int = 500
    losing_score: int | None = -200
    nil: bool = True
    blind_nil: bool = False
    blind_nil_behind: int = 0
    failed_nil_helps: bool = False
    spades_broken_by: Literal["any", "ruff"] = "any"
    revoke: Literal["forfeit", "no-score"] = "forfeit"
    diamond_two_trump: bool = False
    low_club_opening: bool = False
    max_hands: int = 50

    def __post_init__(self) -> None:
        for name, value in self.as_dict().items():
            options.check(name, value)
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
        values: dict[str, Any] = {name: options.read(name, changes[name]) for name in changes}
        return replace(self, **values)

    def as_dict(self) -> dict[str, Any]:
        """Every option, as JSON would hold it."""
        return asdict(self)

    @property
    def _ranking(self) -> ranking.Ranking:
        return ranking.DIAMOND_TWO_TRUMP if self.diamond_two_trump else ranking.PLAIN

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
