"""Putting every choice of a match before the coach."""

from collections.abc import Iterable, Iterator

from spades_arena.teams import TEAMS, Team, team_at
from spades_engine import Card, Hand, Seat, SeatView, Side, Suit, Trick
from spades_engine.hand import Choice

from .bids import bid_advice
from .figures import Figures
from .findings import Advice, Finding, Mistake
from .plays import card_advice


class Coach:
    """Give it a match one game at a time. It keeps only the figures, so any length will do."""

    def __init__(self) -> None:
        self.figures: dict[Team, Figures] = {team: Figures() for team in TEAMS}

    def review(self, hands: Iterable[Hand], *, game: int, north_south: Team) -> list[Finding]:
        """The findings in a game's hands, in the order of play. The last may be unfinished."""
        teams = [team_at(side, north_south) for side in Side]
        findings = []
        for hand in hands:
            for view, (kind, why, better) in _mistakes(hand):
                place = game, hand.number, view.trick_number, view.seat
                findings.append(Finding(kind, teams[view.side], *place, why, better))
            if hand.is_over:
                for side in Side:
                    self.figures[teams[side]].add(hand, side)
        return findings


def advice_on(view: SeatView, move: Choice) -> Advice | None:
    """It has none on a blind nil, which is bid with no cards to count."""
    if isinstance(move, bool):
        return None
    return card_advice(view, move) if isinstance(move, Card) else bid_advice(view, move)


def _mistakes(hand: Hand) -> Iterator[tuple[SeatView, Advice]]:
    """What happened next may excuse a choice, by showing that it cost nothing. It never accuses."""
    tricks = hand.tricks
    told_about_trumps: set[Seat] = set()
    again = hand.rewound()
    for move in hand.history:
        view = again.view()
        again.move(move)
        advice = advice_on(view, move)
        if advice is None:
            continue
        if advice.kind is Mistake.NEEDLESS_BAG:
            number = view.trick_number
            if number > len(tricks) or tricks[number - 1].winner is not view.seat:
                continue
        elif advice.kind is Mistake.UNDRAWN_TRUMPS:
            ruff = _next_ruffed_winner(view, tricks)
            if ruff is None or view.seat in told_about_trumps:
                continue
            told_about_trumps.add(view.seat)
            number, card = ruff
            advice = advice._replace(why=f"{advice.why} {card} was then ruffed at trick {number}.")
        yield view, advice


def _next_ruffed_winner(view: SeatView, tricks: tuple[Trick, ...]) -> tuple[int, Card] | None:
    """The first top card of a side suit that this side loses to a trump, and the trick's number."""
    rules = view.rules
    unplayed = {*view.cards, *view.unseen_cards, *view.trick.cards}
    for number, trick in enumerate(tricks[view.trick_number - 1 :], view.trick_number):
        suit = [card for card in unplayed if rules.suit_of(card) is trick.suit]
        top = max(suit, key=rules.strength)
        was_ours = any(trick.card_of(seat) is top for seat in view.side.seats)
        if was_ours and trick.suit is not Suit.SPADES and trick.winner not in view.side.seats:
            return number, top
        unplayed.difference_update(trick.cards)
    return None
