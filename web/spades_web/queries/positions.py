"""What the judge and the house bots make of a position."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from spades_arena.bots.house.catalogue import HOUSE_BOTS, OWNER
from spades_arena.workbench.analysis.records import name_of
from spades_engine.positions import hand_at, read_fields

from .judging import judges_turn


@dataclass(frozen=True)
class Opinions:
    moves: list[dict[str, Any]]
    """Best first."""
    answers: list[dict[str, Any]]
    """The strongest bot's first."""


@lru_cache(maxsize=512)
def opinions_of(line: str) -> Opinions:
    from spades_arena.workbench.positions.asking import house_opinion
    from spades_arena.workbench.positions.values import values_at

    hand = hand_at(read_fields(line))
    bots = list(HOUSE_BOTS.values())[::-1] if len(hand.legal_cards) != 1 else []
    with judges_turn():
        values = values_at(hand.view())
        answers = [(f"{OWNER}/{bot.name}", house_opinion(bot, hand)) for bot in bots]
    moves: list[dict[str, Any]] = [
        {"move": name_of(value.move), "value": value} for value in values
    ]
    return Opinions(
        moves,
        [
            {"bot": bot, "note": answer.note}
            | next(each for each in moves if each["value"].move is answer.move)
            for bot, answer in answers
        ],
    )
