"""Each round, entrants meet others on about the same points whom they have not met."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final

from .fixtures import Fixture, FixtureResult

_BYE: Final = 0
# Each outweighs any sum of the ones below it.
_REPEAT: Final = 10**15
_POINTS: Final = 10**7


def usual_rounds(size: int) -> int:
    """Enough to leave only one entrant unbeaten."""
    return (size - 1).bit_length()


def fixtures(
    order: Sequence[int], points: Mapping[int, float], results: Sequence[FixtureResult], round: int
) -> list[Fixture]:
    """`order` is the entrants who are still playing, from the top of the standings."""
    if round == 1:
        half = len(order) // 2
        pairs = list(zip(order[:half], order[half:], strict=False))
        pairs += [(order[-1], _BYE)] * (len(order) % 2)
    else:
        pairs = _cheapest_pairs(order, points, results, round)
    return [Fixture.of(round, n, a or None, b or None) for n, (a, b) in enumerate(pairs)]


def _cheapest_pairs(
    order: Sequence[int], points: Mapping[int, float], results: Sequence[FixtureResult], round: int
) -> list[tuple[int, int]]:
    import networkx

    met = Counter(frozenset((r.fixture.first, r.fixture.second or _BYE)) for r in results)
    # The bye stands below the last entrant, so it goes to the lowest who has not had one.
    entrants = [*order, *[_BYE] * (len(order) % 2)]
    # A stretch this long can always be paired within itself with no repeat (by Dirac's theorem),
    # so looking further would only slow a large field.
    reach = 4 * round + 4
    graph: networkx.Graph[int] = networkx.Graph()
    for upper, a in enumerate(entrants):
        for lower, b in enumerate(entrants[upper + 1 : upper + reach], upper + 1):
            half_points = int(2 * (points[a] - points.get(b, 0)))
            cost = _REPEAT * met[frozenset((a, b))] + _POINTS * half_points**2
            graph.add_edge(upper, lower, weight=cost + (lower - upper) ** 2)
    matched = sorted(sorted(pair) for pair in networkx.min_weight_matching(graph))
    return [(entrants[upper], entrants[lower]) for upper, lower in matched]
