"""Everything random in a match, derived from its seed. docs/replay.md specifies it."""

from hashlib import blake2b
from typing import Final

from spades_arena.teams import Team
from spades_engine import Deal, Phase, Seat
from spades_engine.deals import numbered_deal

STEPS: Final = 15
_ENDINGS: Final = [[f"{seat}:{step}".encode() for step in range(STEPS)] for seat in "NESW"]


def step_of(phase: Phase, trick: int) -> int:
    """Which of a seat's decisions in a hand: 0 is blind nil, 1 the bid, and 2 to 14 its cards."""
    return 1 + trick if trick or phase is not Phase.BLIND_NIL else 0


class HandSeeds:
    """The seeds of one hand's decisions. The start of their message is hashed only once."""

    __slots__ = ("_keyed",)

    def __init__(self, keyed: blake2b) -> None:
        self._keyed = keyed

    def of(self, seat: Seat, step: int) -> int:
        digest = self._keyed.copy()
        digest.update(_ENDINGS[seat][step])
        return int.from_bytes(digest.digest()[-7:]) & (2**53 - 1)


class SeededDeals:
    """Bots see decision seeds, so those come from another key than the deals do."""

    def __init__(self, seed: str) -> None:
        secret = seed.encode(errors="surrogatepass")
        self._cards = blake2b(key=blake2b(b"cards:" + secret).digest())
        self._decisions = blake2b(key=blake2b(b"decisions:" + secret).digest())

    def first_dealer(self, pair: int) -> Seat:
        return Seat(_draw(self._cards, f"dealer:{pair}") % 4)

    def deal(self, pair: int, hand: int) -> Deal:
        # A shuffle takes 226 of the number's 512 bits, so the remainders have no usable bias.
        return numbered_deal(_draw(self._cards, f"deal:{pair}:{hand}"))

    def decision_seed(self, pair: int, hand: int, seat: Seat, step: int) -> int:
        return self.decision_seeds(pair, hand).of(seat, step)

    def decision_seeds(self, pair: int, hand: int) -> HandSeeds:
        keyed = self._decisions.copy()
        keyed.update(f"{pair}:{hand}:".encode())
        return HandSeeds(keyed)


def seed_of_deals(seed: str, north_south: Team, *, fresh_deals: bool) -> str:
    """With fresh deals, a pair's second game has a seed of its own."""
    return f"{seed}/second games" if fresh_deals and north_south == "b" else seed


def _draw(keyed: blake2b, message: str) -> int:
    digest = keyed.copy()
    digest.update(message.encode())
    return int.from_bytes(digest.digest(), "big")
