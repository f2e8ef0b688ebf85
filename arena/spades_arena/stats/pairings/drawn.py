"""Drawing tables of four bots, each of which plays all three partnerships."""

import random
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import Final, TypeVar

from spades_arena.teams import Team

from .ladder import MATCH_SECONDS, MOST_PAIRS, Contender, choose_opponent

T = TypeVar("T")

_ALL_TABLES_UP_TO: Final = 6
"""Bots. Six make 15 tables, and seven would make 35."""


def partnerships(table: Sequence[T]) -> list[dict[Team, tuple[T, T]]]:
    first, second, third, fourth = table
    return [
        {"a": (first, second), "b": (third, fourth)},
        {"a": (first, third), "b": (fourth, second)},
        {"a": (first, fourth), "b": (second, third)},
    ]


def choose_table(
    subject: Contender,
    contenders: Sequence[Contender],
    games_against: Mapping[int, int],
    due: Collection[int] = (),
) -> list[Contender] | None:
    """For a ladder. `due` are house bots that the subject must meet.

    Other house bots fill the seats that no other owner's bot can take, and the anchor fills any
    that are left.
    """
    table = [subject, *(bot for bot in contenders if bot.id in due)][:4]
    while len(table) < 4:
        owners = {bot.owner for bot in table if not bot.is_house}
        taken = {bot.id for bot in table}
        free = [bot for bot in contenders if bot.id not in taken and bot.owner not in owners]
        if any(not bot.is_house for bot in free):
            free = [bot for bot in free if bot.is_anchor or not bot.is_house]
        anchor = next((bot for bot in contenders if bot.is_anchor), None)
        if (seated := choose_opponent(subject, free, games_against) or anchor) is None:
            return None
        table.append(seated)
    return table


def pairs_for(table: Sequence[Contender]) -> int:
    """For each of its three matches."""
    return max(1, min(MOST_PAIRS // 4, round(MATCH_SECONDS / seconds_a_pair_at(table))))


def seconds_a_pair_at(table: Sequence[Contender]) -> float:
    return sum(bot.seconds_a_game for bot in table)


def draw_tables(size: int, rounds: int | None, seed: str) -> list[list[tuple[int, ...]]]:
    """For a tournament: each round's tables. Numbers from `size` up are house bots that fill in.

    A small field plays every table that there is, unless `rounds` are asked for.
    """
    if size <= 4 or (size <= _ALL_TABLES_UP_TO and rounds is None):
        return [list(combinations(range(max(size, 4)), 4))] * (rounds or 1)
    rng, drawn = random.Random(seed), []
    for _ in range(rounds or size - 1):
        order = [*rng.sample(range(size), size), *range(size, size + -size % 4)]
        drawn.append([tuple(order[start : start + 4]) for start in range(0, len(order), 4)])
    return drawn
