"""The viewer's names for things. They are spelled out, since a screen reader speaks them."""

from collections.abc import Mapping
from typing import Final

from spades_arena.replays.faults import FaultKind
from spades_engine import Bid, Card, EndReason, GameResult, Rank, Rules, Seat, Side

SIDE_NAMES: Final = {Side.NS: "North-South", Side.EW: "East-West"}

FAULTS: Final = {
    FaultKind.ILLEGAL_MOVE: "makes an illegal move",
    FaultKind.ERROR: "answers with an error",
    FaultKind.CRASH: "crashes",
    FaultKind.TIMEOUT: "runs out of time",
    FaultKind.PROTOCOL: "breaks the protocol",
}


def seat_name(seat: Seat) -> str:
    return seat.name.title()


def card_name(card: Card) -> str:
    rank = card.rank.name.lower() if card.rank >= Rank.JACK else card.rank + 2
    return f"the {rank} of {card.suit.name.lower()}"


def bid_name(bid: Bid) -> str:
    return str(bid).replace("-", " ")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def outcome(result: GameResult, names: Mapping[Side, str], rules: Rules) -> str:
    limit = f"at the limit of {counted(rules.max_hands, 'hand')}"
    if result.winner is None:
        return f"The game is drawn {limit}."
    if result.reason is EndReason.LOSING_SCORE:
        loser = names[result.winner.opponents]
        return f"{loser} falls to {rules.losing_score}. {names[result.winner]} wins."
    how = {
        EndReason.TARGET: f"by reaching {rules.target}",
        EndReason.MAX_HANDS: limit,
        EndReason.FORFEIT: "by forfeit",
    }
    return f"{names[result.winner]} wins {how[result.reason]}."
