"""What the counted pairs of a comparison come to."""

from __future__ import annotations

from dataclasses import dataclass

from spades_arena.replays.swings import Swing
from spades_arena.stats.sprt import Sprt, Verdict
from spades_arena.stats.tallies import Tally
from spades_arena.teams import Team

from .followed_games import Source
from .plan import Method


@dataclass(frozen=True)
class TellingHand:
    """`chance` is what the new bot gained by the source in that hand, of the chance of winning."""

    opponent: int | None
    """Its place in the field, from 0."""
    game: int
    hand: int
    chance: float


@dataclass(frozen=True)
class Share:
    """One source's part of the difference, in Elo, with half the width of its 95% interval."""

    source: Source
    elo: float
    margin: float
    hands: int
    """In how many it changed the chance of winning."""
    best: TellingHand | None
    worst: TellingHand | None


@dataclass(frozen=True)
class Opponent:
    """How the two bots did against one of the field, in Elo."""

    new: float
    old: float
    elo: tuple[float, float, float]


@dataclass(frozen=True)
class Standing:
    """What is known after some pairs. The new bot is team a."""

    test: Sprt
    method: Method = Method.PAIRS
    pairs: int = 0
    tally: Tally = Tally()  # noqa: RUF009 - It is frozen.
    """The new bot's real games. A game that followed another's score is not one."""
    verdict: Verdict = Verdict.UNDECIDED
    evidence: float = 0.0
    elo: tuple[float, float, float] = Tally().elo_difference()
    """The new bot's lead, and the low and high ends of a 95% interval."""
    disqualified: Team | None = None
    """The team whose third crash, timeout or protocol fault ended the test, as it would a match."""
    worst_deals: tuple[Swing, ...] = ()
    sources: tuple[Share, ...] = ()
    """By hands only, and only at the end."""
    opponents: tuple[Opponent, ...] = ()
    """Against a field only, and only at the end."""
