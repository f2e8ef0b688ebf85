"""Writing a `Decision` as bytes, in half the time that building it takes.

A packed list of numbers below 128 is its tag, its length, and a byte for each number. Lists that
may hold larger ones change only between hands, so protobuf writes those and they are remembered.
"""

from functools import lru_cache
from typing import Final

from spades_engine import BLIND_NIL, Bid, Seat, SeatView

from .v1 import spades_pb2 as pb

NOT_BID: Final = -1

_LENGTH_FOLLOWS: Final = 2
_LISTS: Final = ("cards", "legal_cards", "played", "legal_bids", "leaders", "tricks_taken")
_TEMPLATE: Final = b"%b" + b"".join(
    b"%c%%c%%b" % (pb.Decision.DESCRIPTOR.fields_by_name[name].number << 3 | _LENGTH_FOLLOWS)
    for name in _LISTS
)
_PLUS_ONE: Final = bytes(range(1, 256)) + b"\0"


def view_bytes(view: SeatView, game: int) -> bytes:
    """Every field but `kind`, `seat`, `spades_broken` and `seed`."""
    bids = view.bids
    # Blind nil equals nil, so the cache could not tell them apart by the bids alone.
    blind = blind_nils(bids) if view.rules.blind_nil else ()
    held = bytes([card.index for card in view.cards]).translate(_PLUS_ONE)
    legal = bytes([card.index for card in view.legal_cards]).translate(_PLUS_ONE)
    played = bytes([card.index for card in view.played]).translate(_PLUS_ONE)
    return _TEMPLATE % (
        _settled(game, view.hand_number, view.dealer, bids, blind, view.totals, view.bags),
        len(held), held,
        len(legal), legal,
        len(played), played,
        len(view.legal_bids), bytes(view.legal_bids),
        len(view.leaders), bytes(view.leaders),
        4, bytes(view.tricks_taken),
    )  # fmt: skip


def blind_nils(bids: tuple[Bid | None, ...]) -> tuple[int, ...]:
    return tuple([seat for seat, bid in enumerate(bids) if bid is BLIND_NIL])


@lru_cache(maxsize=2048)
def _settled(
    game: int,
    hand: int,
    dealer: Seat,
    bids: tuple[Bid | None, ...],
    blind: tuple[pb.Seat, ...],
    totals: tuple[int, ...],
    bags: tuple[int, ...],
) -> bytes:
    return pb.Decision(
        game=game,
        hand=hand,
        dealer=dealer,  # type: ignore[arg-type]
        bids=[NOT_BID if bid is None else bid for bid in bids],
        blind_nils=blind,
        totals=totals,
        bags=bags,
    ).SerializeToString()
