"""An engine game as the JSON of a replay."""

import json
from collections.abc import Mapping
from typing import Any, Final

from spades_arena.teams import Team
from spades_engine import DECK, Game, Hand, Score, Seat, Side

from .faults import Fault
from .starts import carries_on

FORMAT: Final = "spades-replay"
VERSION: Final = 1

# The lines that frame the games, which let a replay be read and rewritten as a stream.
GAMES_OPEN: Final = b',"games":[\n'
GAMES_CLOSE: Final = b'],"private":'

_CARDS: Final = tuple(map(str, DECK))
_SEATS: Final = tuple(map(str, Seat))


def to_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), check_circular=False).encode()


def encode_game(
    game: Game, pair: int, north_south: Team, fault: Fault | None, extra: Mapping[str, object]
) -> dict[str, Any]:
    result = game.result
    assert result is not None
    record: dict[str, Any] = {
        "pair": pair,
        "north_south": north_south,
        "hands": list(map(_encode_hand, game.hands, [None, *game.hands])),
        "result": {
            "winner": None if result.winner is None else str(result.winner),
            "reason": result.reason.value,
        },
    }
    if fault is not None:
        record["fault"] = fault.encode()
    return record | dict(extra)


def _encode_hand(hand: Hand, last: Hand | None) -> dict[str, Any]:
    view = hand.view()
    played = [_CARDS[card.index] for card in view.played]
    leaders = [_SEATS[seat] for seat in view.leaders]
    winners = [*leaders[1:], _SEATS[hand.turn] if hand.is_over else None]
    record: dict[str, Any] = {
        "dealer": _SEATS[hand.dealer],
        "deal": {
            seat: [_CARDS[card.index] for card in reversed(cards)]
            for seat, cards in zip(_SEATS, hand.deal, strict=True)
        },
        "bids": {
            seat: str(bid) if bid.is_nil else int(bid)
            for seat, bid in zip(_SEATS, view.bids, strict=True)
            if bid is not None
        },
        "tricks": [
            {"leader": leaders[n >> 2], "cards": played[n : n + 4], "winner": winners[n >> 2]}
            for n in range(0, len(played), 4)
        ],
    }
    if last is not None and not carries_on(last, hand):
        record["start"] = {"totals": hand.totals, "bags": hand.bags}
    if hand.is_over:
        record["score"] = dict(zip(map(str, Side), map(encode_score, hand.scores()), strict=True))
    return record


def encode_score(score: Score) -> dict[str, int]:
    return {
        "points": score.points,
        "total": score.total,
        "bags": score.bags,
        "contract": score.contract,
        "nil": score.nil,
        "new_bags": score.new_bags,
        "penalty": score.penalty,
        "revoked": score.revoked,
    }
