"""The gap in points by source, as `arena play` and `arena replay analyse` both report it."""

from collections.abc import Iterator, Mapping

from spades_arena.stats.point_sources import Gap


def gap_lines(name: str, gaps: Mapping[str, Gap]) -> Iterator[str]:
    has_intervals = gaps["total"].low is not None
    yield f"Points a hand that {name} gained, by source{' (95% intervals)' * has_intervals}:"
    for source, (points, low, high) in gaps.items():
        interval = f"  ({low:+.1f} to {high:+.1f})" if has_intervals else ""
        yield f"  {source:<9} {points:+7.1f}{interval}"
