"""All that a rating needs to know of the games among four bots with drawn partners.

The totals are whole numbers that add up, so a ladder keeps one list for each four and never reads
its matches again. The list has each bot's wins, draws, losses and forfeits, and then the sums over
the samples of every product of two *counts*. A sample is the pairs whose luck is shared: a deal's
three, or all that one crash hit. Its counts are a 1, the games played out in each partnership, team
a's half points from those, and each place's forfeits. Zeros at the end of a list are left off.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import zip_longest
from typing import Final, TypeAlias

import numpy as np

from ..pairings.drawn import partnerships
from .fit import Floats
from .partnerships import MixedMatch, culprit, points_of_a

Four: TypeAlias = tuple[int, ...]
"""The bots' ids, in order."""

PLACES: Final = np.array([[*teams["a"], *teams["b"]] for teams in partnerships(range(4))])
"""For each partnership, which of the four has each place."""
PLAYED, HALF_POINTS, FORFEITS, COUNTS = 1, 4, 7, 19
"""Where each kind of count begins, and how many there are."""

_RECORDS: Final = 16
_PRODUCTS: Final = np.tril_indices(COUNTS)
_ONE_GAME_ONLY: Final = ("illegal-move", "error")


def totals_of(matches: Iterable[MixedMatch]) -> dict[Four, list[int]]:
    tables: dict[tuple[Hashable, Four], list[MixedMatch]] = defaultdict(list)
    for match in matches:
        tables[match.table, tuple(sorted(match.bots))].append(match)
    found: dict[Four, list[int]] = {}
    for (_, four), table in tables.items():
        found[four] = added(found.get(four, ()), _of_one_table(table))
    return found


def added(totals: Sequence[int], more: Sequence[int], times: int = 1) -> list[int]:
    sums = [old + times * new for old, new in zip_longest(totals, more, fillvalue=0)]
    while sums and not sums[-1]:
        sums.pop()
    return sums


def _of_one_table(matches: Sequence[MixedMatch]) -> list[int]:
    crashed = {
        number // 2
        for match in matches
        for number, game in enumerate(match.games)
        if game["fault"] and game["fault"]["kind"] not in _ONE_GAME_ONLY
    }
    records = [0] * _RECORDS
    samples: dict[int, list[int]] = defaultdict(lambda: [1] + [0] * (COUNTS - 1))
    for match in matches:
        in_order = sorted(range(4), key=match.bots.__getitem__)
        for place in match.places:
            record, first = match.record(place), 4 * in_order.index(place)
            own = record.wins, record.draws, record.losses, len(match.faults(place))
            records[first : first + 4] = map(sum, zip(records[first:], own, strict=False))
        # The totals put the first of the four in team a, wherever it sat.
        partnership, is_turned = in_order.index(in_order[0] ^ 1) - 1, in_order[0] >= 2
        places = PLACES[partnership].tolist()
        for number, game in enumerate(match.games):
            counts = samples[-1 if number // 2 in crashed else number // 2]
            if (blamed := culprit(game)) is not None:
                counts[FORFEITS + 4 * partnership + places.index(in_order.index(blamed))] += 1
            else:
                counts[PLAYED + partnership] += 1
                counts[HALF_POINTS + partnership] += round(2 * abs(is_turned - points_of_a(game)))
    rows = np.array(list(samples.values()), dtype=np.int64).reshape(-1, COUNTS)
    return [*records, *(rows.T @ rows)[_PRODUCTS].tolist()]


def records_in(totals: Iterable[tuple[Four, Sequence[int]]]) -> dict[int, list[int]]:
    """Each bot's wins, draws, losses and forfeits."""
    found: dict[int, list[int]] = defaultdict(lambda: [0] * 4)
    for four, numbers in totals:
        for n, count in enumerate(numbers[:_RECORDS]):
            found[four[n // 4]][n % 4] += count
    return found


def products_in(totals: Sequence[Sequence[int]]) -> Floats:
    """A square of sums for each list. Its first row, the products with 1, sums the counts."""
    flat = np.zeros((len(totals), _RECORDS + len(_PRODUCTS[0])))
    for row, numbers in zip(flat, totals, strict=True):
        row[: len(numbers)] = numbers
    squares = np.zeros((len(totals), COUNTS, COUNTS))
    squares[:, *_PRODUCTS] = squares[:, *_PRODUCTS[::-1]] = flat[:, _RECORDS:]
    return squares
