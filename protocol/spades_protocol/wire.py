"""The referee's side of the messages: from the engine's types to those of the protobuf library."""

from collections.abc import Sequence
from typing import Final

from spades_engine import DECK, GameResult, Hand, Rules, SeatView

from .fields import bytes_field
from .packed import DECISION_BYTES, FIRST_BID, FIRST_CHOICE, KINDS
from .raw_messages import NOT_BID, blind_nils, view_bytes
from .v1 import spades_pb2 as pb

CARDS: Final = {card.index + 1: card for card in DECK}
"""Each card by its value on the wire."""

_CARD: Final = pb.DECISION_KIND_CARD


def encode_rules(rules: Rules) -> pb.Rules:
    options = rules.as_dict()
    options |= {name: _enum(name, word) for name, word in options.items() if isinstance(word, str)}
    return pb.Rules(**options)


def _enum(kind: str, word: str) -> str:
    return f"{kind}_{word}".upper().replace("-", "_")


def add_decision(request: pb.Request, view: SeatView, game: int, seed: int) -> None:
    decision = request.decisions.add()
    decision.MergeFromString(view_bytes(view, game))
    decision.kind = _CARD if view.legal_cards else KINDS[view.phase]  # type: ignore[assignment]
    decision.seat = view.seat  # type: ignore[assignment]
    decision.spades_broken = view.spades_broken
    decision.seed = seed


def request_bytes(request: pb.Request) -> bytes:
    """As a `RefereeMessage`."""
    return bytes_field(pb.RefereeMessage.REQUEST_FIELD_NUMBER, request.SerializeToString())


def kinds_in(request: pb.Request) -> Sequence[int]:
    """The `DecisionKind` of each decision, packed or not."""
    return request.packed_decisions[::DECISION_BYTES] or [each.kind for each in request.decisions]


def unpacked_move(move: int) -> pb.Answer:
    """A byte that stands for nothing is taken for a card, and so is refused as one."""
    if FIRST_BID <= move <= FIRST_BID + 13:
        return pb.Answer(bid=move - FIRST_BID)
    if FIRST_CHOICE <= move <= FIRST_CHOICE + 1:
        return pb.Answer(blind_nil=move > FIRST_CHOICE)
    return pb.Answer(card=move)  # type: ignore[arg-type]


def encode_finished_hand(hand: Hand, game: int, scored: Hand | None = None) -> pb.FinishedHand:
    scores = (scored or hand).scores()
    return pb.FinishedHand(
        game=game,
        points=[score.points for score in scores],
        totals=[score.total for score in scores],
        bags=[score.bags for score in scores],
        hand=hand.number,
        dealer=hand.dealer,  # type: ignore[arg-type]
        bids=[NOT_BID if bid is None else bid for bid in hand.bids],
        blind_nils=blind_nils(hand.bids),  # type: ignore[arg-type]
        played=[card.index + 1 for card in hand.played],  # type: ignore[misc]
        leaders=hand.view().leaders,  # type: ignore[arg-type]
        tricks_taken=hand.tricks_taken,
    )


def encode_finished_game(result: GameResult, totals: Sequence[int], game: int) -> pb.FinishedGame:
    return pb.FinishedGame(
        game=game,
        winner=None if result.winner is None else (pb.SIDE_NS, pb.SIDE_EW)[result.winner],
        reason=_enum("end_reason", result.reason),
        totals=totals,
    )
