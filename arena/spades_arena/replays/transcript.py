"""A replay as text for people to read."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spades_arena.teams import TEAMS, team_name
from spades_arena.text.printable import one_line, printable
from spades_arena.text.rule_flags import describe_rules
from spades_engine import (
    Card,
    EndReason,
    Hand,
    Score,
    Seat,
    Side,
    Suit,
    format_cards,
)

from .decisions import RetracedGame, is_forced
from .game_record import GameRecord
from .omissions import omission
from .records import Header, Private

_ENDINGS = {
    EndReason.TARGET: "by reaching the target",
    EndReason.LOSING_SCORE: "as the other side fell to the losing score",
    EndReason.MAX_HANDS: "at the limit of hands",
    EndReason.FORFEIT: "by forfeit",
}


def header_lines(header: Header) -> Iterator[str]:
    for team in TEAMS:
        yield f"Team {team}: {one_line(team_name(header.teams[team]))}"
    yield f"Rules:  {describe_rules(header.rules)}"
    yield f"Seed:   {one_line(header.seed)}"
    if header.scores_from:
        yield {
            "first-game": "Each pair's second game starts every hand from the first game's score.",
            "other-match": "Each game starts every hand from the score of another replay's game.",
        }[header.scores_from]


def holding(cards: Iterable[Card]) -> str:
    """Spades first, each suit from the top."""
    ordered = sorted(cards, reverse=True)
    suits = (format_cards(card for card in ordered if card.suit is suit) for suit in reversed(Suit))
    return "  ".join(filter(None, suits))


def game_lines(
    header: Header, record: GameRecord, private: Private, only_hand: int | None = None
) -> Iterator[str]:
    names = {side: one_line(team_name(header.teams[record.team_at(side)])) for side in Side}
    game = record.to_game(header.rules)
    notes = _notes(header, record, private)
    yield ""
    yield f"Game {record.number} (pair {record.pair}): NS {names[Side.NS]}, EW {names[Side.EW]}"
    for hand in game.hands:
        if only_hand in (None, hand.number):
            yield from _hand_lines(hand, [note for note in notes if note.hand == hand.number])

    yield ""
    if fault := record.fault:
        yield (
            f"  Fault: {fault.kind} by {fault.seat.name.title()} "
            f"at hand {fault.hand}, trick {fault.trick}."
        )
        text = private[record.team_at(fault.seat.side)]
        errors = [error.text for error in text.errors if error.game == record.number]
        for error in errors:
            yield from (f"    {line}" for line in printable(error).splitlines())
        if game.hands and not errors:
            missing = omission(text, "errors", record.number, game.hands[-1], fault.seat)
            yield from [f"    ({missing})"] if missing else ()
    winner = record.result.winner
    outcome = "a draw" if winner is None else f"{winner} ({names[winner]}) won"
    totals = f"NS {game.totals[0]}, EW {game.totals[1]}"
    yield f"  Result: {outcome} {_ENDINGS[record.result.reason]}. {totals}."


class _Note(NamedTuple):
    hand: int
    trick: int
    lines: list[str]


def _notes(header: Header, record: GameRecord, private: Private) -> list[_Note]:
    """The game's notes, and then a word for each that was dropped."""
    kept = [n for team in TEAMS for n in private[team].notes if n.game == record.number]
    notes = [
        _Note(n.hand, n.trick, [f"{n.seat}> {line}" for line in printable(n.text).splitlines()])
        for n in kept
    ]
    if not any(private[team].dropped.get("notes") for team in TEAMS):
        return notes
    noted = {(n.hand, n.trick, n.phase, n.seat) for n in kept}

    def check(hand: Hand) -> None:
        seat, text = hand.turn, private[record.team_at(hand.turn.side)]
        if is_forced(hand) or (hand.number, hand.trick_number, hand.phase, seat) in noted:
            return
        if missing := omission(text, "notes", record.number, hand, seat):
            notes.append(_Note(hand.number, hand.trick_number, [f"{seat}  ({missing})"]))

    retraced = RetracedGame(record, header)
    for hand, _ in retraced.moves():
        check(hand)
    for last in retraced.game.hands[-1:]:
        if record.fault and not last.is_over and last.turn is record.fault.seat:
            check(last)
    return notes


def _hand_lines(hand: Hand, notes: list[_Note]) -> Iterator[str]:
    def notes_at(trick: int) -> Iterator[str]:
        return (f"        {line}" for note in notes if note.trick == trick for line in note.lines)

    yield ""
    yield f"  Hand {hand.number}, dealt by {hand.dealer.name.title()}"
    for seat in Seat:
        bid = hand.bids[seat]
        did = "no bid" if bid is None else f"bid {bid}, took {hand.tricks_taken[seat]}"
        yield f"    {seat}  {holding(hand.deal[seat]):<41}  {did}"
    yield from notes_at(0)

    unfinished = [hand.trick] if len(hand.played) % 4 else []
    for number, trick in enumerate((*hand.tricks, *unfinished), 1):
        plays = "  ".join(f"{seat}:{card}" for seat, card in trick.plays)
        yield f"    {number:>2}. {plays}" + (
            f"  -> {trick.winner}" if len(trick.cards) == 4 else ""
        )
        yield from notes_at(number)
    if hand.is_over:
        for side, score in zip(Side, hand.scores(), strict=True):
            yield f"    {side} {score.points:+} ({arithmetic(score)}), " + (
                f"total {score.total}, bags {score.bags}"
            )
    elif hand.trick_number and not unfinished:
        yield from notes_at(hand.trick_number)


def arithmetic(score: Score) -> str:
    parts = {
        "contract": score.contract,
        "nil": score.nil,
        "bags": score.new_bags,
        "bag penalty": score.penalty,
    }
    words = [f"{name} {points:+}" for name, points in parts.items() if points]
    return ", ".join(words + ["revoked"] * score.revoked) or "nothing"
