"""Decisions and moves as plain bytes, for a bot that asks for them. spades.proto has the layout."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from struct import Struct
from typing import Final, TypeAlias, TypeVar

from spades_engine import BLIND_NIL, DECK, Bid, Card, Hand, Phase, Rules, Seat
from spades_engine.hand import seen_by_mover

from .constants import MAX_DECISIONS
from .v1.spades_pb2_numbers import DecisionKind
from .view import View

_T = TypeVar("_T")

PHASES: Final = {kind: Phase(word.replace("card", "play")) for kind, word in DecisionKind.items()}
"""By `DecisionKind`."""
KINDS: Final = {phase: kind for kind, phase in PHASES.items()}

IN_FULL: Final = 0
"""In place of a move: the next `Answer` has it. A card's move is its value, from 1 to 52."""
FIRST_BID: Final = 64
FIRST_CHOICE: Final = 80

_HEADING: Final = Struct("<BIHB4s2i2BH")
"""What stays the same from a hand's first card to its last, so each end works it out once."""
_DECISION: Final = Struct(f"<{_HEADING.size}sQB?QQ4s14p53p")
DECISION_BYTES: Final = _DECISION.size

_SEATS: Final = tuple(Seat)
_BIDS: Final = tuple(map(Bid, range(14)))
_BID_CODES: Final = (*_BIDS, BLIND_NIL, None)
_BLIND: Final = 14
_NOT_BID: Final = 15
_PLAY: Final = Phase.PLAY  # Reading a member from its enum is slow before Python 3.12.

_Heading: TypeAlias = tuple[
    int, int, Phase, Seat, tuple[Bid, ...], tuple[Bid | None, ...], tuple[int, ...], tuple[int, ...]
]


class HandPacker:
    """Packs each decision of one hand, as that hand is played."""

    __slots__ = ("_game", "_hand", "_heading_of_play")

    def __init__(self, hand: Hand, game: int) -> None:
        self._hand = hand
        self._game = game
        self._heading_of_play = b""

    def decision(self, seed: int) -> bytes:
        heading = self._heading_of_play or self._heading()
        return _DECISION.pack(heading, seed, *seen_by_mover(self._hand))

    def _heading(self) -> bytes:
        hand, legal = self._hand, self._hand.legal_bids
        bids = [
            _NOT_BID if bid is None else _BLIND if bid is BLIND_NIL else bid for bid in hand.bids
        ]
        offered = (2 << legal[-1]) - (1 << legal[0]) if legal else 0
        heading = _HEADING.pack(
            *(KINDS[hand.phase], self._game, hand.number, hand.dealer, bytes(bids)),
            *(*hand.totals, *hand.bags, offered),
        )
        if hand.phase is _PLAY:
            self._heading_of_play = heading
        return heading


class _Holdings(dict[int, tuple[Card, ...]]):
    """One suit's cards by their 13 bits. A bot meets few of the sets, so each is made when met."""

    def __init__(self, suit: int) -> None:
        super().__init__({0: ()})
        self._cards = DECK[13 * suit : 13 * suit + 13]

    def __missing__(self, bits: int) -> tuple[Card, ...]:
        top = bits.bit_length() - 1
        cards = self[bits] = (*self[bits ^ 1 << top], self._cards[top])
        return cards


_CLUBS, _DIAMONDS, _HEARTS, _SPADES = map(_Holdings, range(4))


def _cards(mask: int) -> tuple[Card, ...]:
    if mask < 0x2000:
        return _CLUBS[mask]
    minors, majors = mask & 0x3FFFFFF, mask >> 26
    if not majors:
        return _CLUBS[minors & 0x1FFF] + _DIAMONDS[minors >> 13]
    high = _HEARTS[majors] if majors < 0x2000 else _HEARTS[majors & 0x1FFF] + _SPADES[majors >> 13]
    return _CLUBS[minors & 0x1FFF] + _DIAMONDS[minors >> 13] + high if minors else high


def looked_up(table: Sequence[_T], keys: Sequence[int]) -> tuple[_T, ...]:
    if len(keys) > 1:
        return itemgetter(*keys)(table)  # type: ignore[no-any-return]
    return (table[keys[0]],) if keys else ()


@lru_cache(maxsize=4)
def _bids_in(mask: int) -> tuple[Bid, ...]:
    return tuple(bid for bid in _BIDS if mask >> bid & 1)


@lru_cache(maxsize=4 * MAX_DECISIONS)
def _read_heading(data: bytes) -> _Heading:
    kind, game, hand, dealer, bids, ns, ew, ns_bags, ew_bags, offered = _HEADING.unpack(data)
    made = looked_up(_BID_CODES, bids)
    totals, bags = (ns, ew), (ns_bags, ew_bags)
    return game, hand, PHASES[kind], _SEATS[dealer], _bids_in(offered), made, totals, bags


def unpacked_views(data: bytes, rules: Rules, budget_ms: int, reserve_ms: int) -> list[View]:
    """`budget_ms` is for each."""
    views = []
    for record in _DECISION.iter_unpack(data):
        heading, seed, seat, broken, held, legal, taken, leaders, played = record
        game, hand, phase, dealer, legal_bids, bids, totals, bags = _read_heading(heading)
        cards = _cards(held)
        view = View(
            rules, hand, phase, _SEATS[seat], dealer, cards,
            cards if legal == held else _cards(legal), legal_bids, bids,
            looked_up(DECK, played), looked_up(_SEATS, leaders), tuple(taken), totals, bags, broken,
            game, seed, budget_ms, reserve_ms,
        )  # fmt: skip
        views.append(view)
    return views
