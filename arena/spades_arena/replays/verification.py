"""Refereeing a replay again, from its seed to its results."""

from dataclasses import dataclass

from spades_arena.errors import ReplayError
from spades_engine import EndReason, Game, Hand, Rules, Seat, Side, format_cards

from .encoder import encode_score
from .faults import FaultKind
from .game_record import GameRecord, finish_game, retrace_hand
from .records import HandRecord
from .replay import Replay
from .seeds import SeededDeals


@dataclass(frozen=True)
class Verified:
    games: int
    hands: int


def verify(replay: Replay) -> Verified:
    """Raises `ReplayError`, naming the first thing that is wrong."""
    games = hands = 0
    last = None
    for games, record in enumerate(replay.games(), 1):
        if record.number != games:
            raise ReplayError(
                f"Game {games} is missing or out of order: in its place is pair {record.pair} "
                f"with team {record.north_south} as NS."
            )
        deals = replay.header.deals_of(record.north_south)
        game = _verify_game(record, replay.header.rules, deals)
        if replay.header.scores_from != "other-match":
            follows = replay.header.scores_from == "first-game" and games % 2 == 0
            _verify_starts(record, game, last.hands if last and follows else [])
        last = game
        hands += len(record.hands)
    expected = 2 * (replay.header.pairs or max(1, (games + 1) // 2))
    if games != (expected := 1 if replay.header.single_game else expected):
        raise ReplayError(f"The match has {expected} games, but the replay holds {games}.")
    _ = replay.private  # Reading it finds damage at the end of the file.
    return Verified(games, hands)


def _verify_game(record: GameRecord, rules: Rules, deals: SeededDeals) -> Game:
    game = Game(rules, deals.first_dealer(record.pair))
    for number, recorded in enumerate(record.hands, 1):
        where = f"Game {record.number}, hand {number}"
        deal = deals.deal(record.pair, number)
        for seat in Seat:
            held = set(recorded.deal.get(seat, ()))
            if held != set(deal[seat]):
                extra, missing = held - set(deal[seat]), set(deal[seat]) - held
                raise ReplayError(
                    f"{where}: The deal does not follow from the seed. {seat.name.title()} has "
                    f"{format_cards(sorted(extra)) or 'nothing'} in place of "
                    f"{format_cards(sorted(missing)) or 'nothing'}."
                )
        for _ in retrace_hand(record, game, recorded):
            pass
        _verify_score(where, recorded, game.hands[-1])
    finish_game(record, game)
    _verify_result(record, game)
    return game


def _verify_starts(record: GameRecord, game: Game, leads: list[Hand]) -> None:
    """`leads` are the hands whose scores the game has to start its own from."""
    for recorded, hand in zip(record.hands, game.hands, strict=True):
        where = f"Game {record.number}, hand {hand.number}"
        if hand.number <= len(leads):
            lead = leads[hand.number - 1]
            if (hand.totals, hand.bags) != (lead.totals, lead.bags):
                raise ReplayError(f"{where}: It does not start from the first game's score.")
        elif recorded.start is not None:
            raise ReplayError(f"{where}: It has a start of its own, but follows no other table.")


def _verify_score(where: str, recorded: HandRecord, hand: Hand) -> None:
    if not hand.is_over:
        if recorded.score is not None:
            raise ReplayError(f"{where}: It has a score, but only {len(hand.played)} cards.")
        return
    for side, score in zip(Side, hand.scores(), strict=True):
        if recorded.score is None or side not in recorded.score:
            raise ReplayError(f"{where}: The score of {side} is missing.")
        for part, actual in encode_score(score).items():
            said = getattr(recorded.score[side], part)
            if said is not None and said != actual:
                raise ReplayError(
                    f"{where}: The score of {side} has {part} {said}, but the play gives {actual}."
                )


def _verify_result(record: GameRecord, game: Game) -> None:
    where, said, actual = f"Game {record.number}", record.result, game.result
    if actual is None:
        raise ReplayError(f"{where}: It has a result, but the play had not ended it.")
    if (said.winner, said.reason) != (actual.winner, actual.reason):
        raise ReplayError(
            f"{where}: The result is recorded as winner {said.winner} by {said.reason}, "
            f"but the play gives winner {actual.winner} by {actual.reason}."
        )
    fault = record.fault
    if (fault is not None) != (actual.reason is EndReason.FORFEIT):
        raise ReplayError(f"{where}: A game has a fault if, and only if, it was forfeited.")
    if fault is None:
        return
    if fault.seat.side is actual.winner:
        raise ReplayError(f"{where}: {actual.winner} won by forfeit, but the fault is theirs.")
    last = game.hands[-1] if game.hands else None
    position = last and (last.number, last.trick_number, last.phase)
    if (fault.hand, fault.trick, fault.phase) != position:
        raise ReplayError(
            f"{where}: The fault is at hand {fault.hand}, trick {fault.trick}, "
            "which is not where the play stops."
        )
    # A lost process forfeits every game in progress, whoever is to move there.
    to_move = game.hands[-1].turn
    if fault.kind in (FaultKind.ILLEGAL_MOVE, FaultKind.ERROR) and fault.seat is not to_move:
        raise ReplayError(
            f"{where}: The fault is {fault.seat.name.title()}'s {fault.kind}, "
            f"but {to_move.name.title()} was to move."
        )
