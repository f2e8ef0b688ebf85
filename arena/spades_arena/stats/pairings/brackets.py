"""The bracket of a knockout: who comes to each slot, and from where."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from .fixtures import Fixture, FixtureResult

Part = Literal["winners", "losers", "final"]


class Source(NamedTuple):
    """A seed, or the winner or the loser of an earlier slot."""

    kind: Literal["seed", "winner", "loser"]
    number: int


@dataclass(frozen=True)
class Slot:
    number: int
    round: int
    part: Part
    sources: tuple[Source, Source]
    is_decider: bool = False
    """A second final, played only if the first gave the unbeaten entrant its first loss."""


@lru_cache(maxsize=32)
def bracket(size: int, lives: int) -> tuple[Slot, ...]:
    """For the next power of two. The seeds beyond `size` are empty, so the top seeds get byes."""
    slots: list[Slot] = []

    def meet(part: Part, a: Source, b: Source, is_decider: bool = False) -> int:
        after = max((slots[s.number].round for s in (a, b) if s.kind != "seed"), default=0)
        slots.append(Slot(len(slots), after + 1, part, (a, b), is_decider))
        return len(slots) - 1

    def halve(part: Part, field: Sequence[Source]) -> list[int]:
        return [meet(part, a, b) for a, b in zip(field[::2], field[1::2], strict=True)]

    order = [1]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    unbeaten = [Source("seed", seed) for seed in order]
    beaten: list[Source] = []
    flipped = False
    while len(unbeaten) > 1:
        played = halve("winners", unbeaten)
        unbeaten = [Source("winner", slot) for slot in played]
        dropping = [Source("loser", slot) for slot in played]
        if lives == 2 and beaten:
            # Dropping into the other half puts off a second meeting.
            flipped = not flipped
            survivors = [Source("winner", slot) for slot in halve("losers", beaten)]
            arrivals = zip(survivors, dropping[::-1] if flipped else dropping, strict=True)
            beaten = [Source("winner", meet("losers", a, b)) for a, b in arrivals]
        else:
            beaten = dropping
    if lives == 2:
        final = meet("final", unbeaten[0], beaten[0])
        meet("final", Source("winner", final), Source("loser", final), is_decider=True)
    return tuple(slots)


def occupant(source: Source, size: int, results: Mapping[int, FixtureResult]) -> int | None:
    """None if nobody comes from there, or nobody has yet. `results` are by slot."""
    if source.kind == "seed":
        return source.number if source.number <= size else None
    result = results.get(source.number)
    if result is None:
        return None
    return result.goes_through if source.kind == "winner" else result.beaten


def fixtures(size: int, lives: int, results: Sequence[FixtureResult], round: int) -> list[Fixture]:
    by_slot = {result.fixture.slot: result for result in results}
    found = []
    for slot in (slot for slot in bracket(size, lives) if slot.round == round):
        seeds = [occupant(source, size, by_slot) for source in slot.sources]
        if slot.is_decider and sum(result.beaten == seeds[1] for result in results) == lives:
            continue
        if any(seeds):
            found.append(Fixture.of(round, slot.number, *seeds))
    return found
