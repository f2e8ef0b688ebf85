"""A recorded game with all its hands, and playing it through the engine again."""

from collections.abc import Iterator
from contextlib import contextmanager

from spades_arena.errors import ReplayError
from spades_engine import (
    Card,
    Deal,
    EndReason,
    Game,
    Hand,
    Phase,
    Rules,
    Seat,
    SpadesError,
    format_cards,
)
from spades_engine.hand import Choice

from .records import GameSummary, HandRecord, SeatField, TrickRecord
from .starts import start_hand_from


class GameRecord(GameSummary):
    hands: tuple[HandRecord, ...]
    cpu_us: tuple[dict[SeatField, tuple[int | None, ...]], ...] = ()
    """For each hand and seat, by step: the average CPU time of the decision's request."""
    analysis: object = None
    """In an analysed replay, as it is stored. Only what shows it checks it."""

    def to_game(self, rules: Rules) -> Game:
        """Play the recorded moves through the engine. Raises `ReplayError` at an illegal one."""
        game = new_game(self, rules)
        for recorded in self.hands:
            for _ in retrace_hand(self, game, recorded):
                pass
        finish_game(self, game)
        return game


def new_game(record: GameRecord, rules: Rules) -> Game:
    return Game(rules, record.hands[0].dealer if record.hands else Seat.NORTH)


def finish_game(record: GameRecord, game: Game) -> None:
    """A forfeit is the one ending that the moves do not bring about."""
    winner = record.result.winner
    if record.result.reason is EndReason.FORFEIT and winner is not None and game.result is None:
        game.forfeit(winner.opponents)


def retrace_hand(
    record: GameRecord, game: Game, recorded: HandRecord
) -> Iterator[tuple[Hand, Choice]]:
    """Add a hand to the game, yielding the position and the move before each move is made."""
    where = f"Game {record.number}, hand {len(game.hands) + 1}"
    with _naming(where):
        if game.hands and not game.hands[-1].is_over:
            raise SpadesError("The hand before it is unfinished.")
        deal = Deal(recorded.deal.get(seat, ()) for seat in Seat)
        if recorded.start is not None and game.hands:
            hand = start_hand_from(game, deal, recorded.start.totals, recorded.start.bags)
        else:
            hand = game.start_hand(deal)
        _expect("dealer", recorded.dealer, hand.dealer)

    with _naming(f"{where}, bidding"):
        for _ in recorded.bids:
            bid = recorded.bids.get(hand.turn)
            if bid is None:
                raise SpadesError(f"{hand.turn.name.title()} has no bid.")
            if hand.phase is Phase.BLIND_NIL:
                yield hand, bid.is_blind
                hand.choose_blind_nil(bid.is_blind)
                if bid.is_blind:
                    continue
            yield hand, bid
            hand.bid(bid)
        fault = record.fault
        at_fault = fault is not None and fault.hand == hand.number and fault.phase is Phase.BID
        if at_fault and hand.phase is Phase.BLIND_NIL:
            yield hand, False
            hand.choose_blind_nil(False)

    for number, trick in enumerate(recorded.tricks, 1):
        try:
            yield from _retrace_trick(hand, trick, is_last=number == len(recorded.tricks))
        except SpadesError as error:
            raise ReplayError(f"{where}, trick {number}: {error}") from None


def _retrace_trick(hand: Hand, trick: TrickRecord, *, is_last: bool) -> Iterator[tuple[Hand, Card]]:
    if len(trick.cards) != 4 and not (is_last and 0 < len(trick.cards) < 4):
        raise SpadesError(f"The trick has {len(trick.cards)} cards.")
    _expect("leader", trick.leader, hand.turn)
    for card in trick.cards:
        if card not in hand.legal_cards and card in hand.played:
            raise SpadesError(
                f"{hand.turn.name.title()} played {card}, but it was already played in trick "
                f"{hand.played.index(card) // 4 + 1}."
            )
        yield hand, card
        hand.play(card)
    if trick.winner is not (winner := hand.turn if len(trick.cards) == 4 else None):
        _expect(f"winner of {format_cards(trick.cards)}", trick.winner, winner)


def _expect(what: str, recorded: Seat | None, actual: Seat | None) -> None:
    if recorded is not actual:
        said, true = ("nobody" if s is None else s.name.title() for s in (recorded, actual))
        raise SpadesError(f"The {what} is recorded as {said}, but is {true}.")


@contextmanager
def _naming(where: str) -> Iterator[None]:
    try:
        yield
    except SpadesError as error:
        raise ReplayError(f"{where}: {error}") from None
