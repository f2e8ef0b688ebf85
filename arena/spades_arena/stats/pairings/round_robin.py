"""Everyone meets everyone once."""

from .fixtures import Fixture


def round_count(size: int) -> int:
    return size - 1 + size % 2


def fixtures(size: int, round: int) -> list[Fixture]:
    """The circle method: the top seed stays put and the rest turn. The top two meet last."""
    places = size + size % 2
    turning = [2 + (n - round + 1) % (places - 1) for n in range(places - 1)]
    circle = [seed if seed <= size else None for seed in (1, *turning)]
    return [Fixture.of(round, n, circle[n], circle[-1 - n]) for n in range(places // 2)]
