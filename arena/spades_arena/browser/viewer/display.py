"""From a replay to the JSON that the viewer draws. Every rule is applied here and none there."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Literal, TypeVar

from spades_arena.errors import ReplayError, UsageError
from spades_arena.replays.decisions import is_forced
from spades_arena.replays.game_record import GameRecord, finish_game, new_game, retrace_hand
from spades_arena.replays.omissions import omission
from spades_arena.replays.records import GameSummary, Header, PositionedText, Private
from spades_arena.replays.replay import Replay
from spades_arena.replays.seeds import step_of
from spades_arena.replays.swings import swings
from spades_arena.teams import TEAMS, team_name
from spades_arena.text.printable import one_line, printable
from spades_arena.text.rule_flags import describe_rules
from spades_arena.workbench.analysis.records import (
    AnalysedGame,
    Analysis,
    by_game,
    read_analysed_game,
)
from spades_arena.workbench.coach import Coach, Finding
from spades_engine import DECK, Hand, Seat, Side, Suit, format_position
from spades_engine.scores import BAG_LIMIT

from .differences import differences
from .frames import Frame, frames, sorted_cards
from .judgements import Judgements, judged
from .moments import moments
from .ownership import own_team
from .score_sheet import score_line
from .words import outcome

__all__ = ["overview", "pair_display", "pair_displays"]

_Game = TypeVar("_Game", bound=GameSummary)


def overview(replay: Replay) -> dict[str, Any]:
    """The match as a whole. `winners` has a character for each game: a, b, or - for a draw."""
    header, rules = replay.header, replay.header.rules
    results = [(game.winning_team, game.fault) for game in _in_order(replay.summaries())]
    if not results:
        raise ReplayError(f"{replay.path} holds no games. Download or save it again.")
    return {
        "teams": {team: one_line(team_name(header.teams[team])) for team in TEAMS},
        "rules": describe_rules(rules),
        "target": rules.target,
        "losing_score": rules.losing_score,
        "bag_limit": BAG_LIMIT,
        "extra_trumps": [str(card) for card in DECK if rules.suit_of(card) is not card.suit],
        "winners": "".join(winner or "-" for winner, _ in results),
        "forfeits": [number for number, (_, fault) in enumerate(results, 1) if fault],
    }


def pair_display(
    replay: Replay, pair: int, private: Private, analysis: Analysis | None = None
) -> dict[str, Any]:
    """Both games of a pair. Notes and errors come only from `private`, never from the file.

    A game that `analysis` does not cover is shown with its own, if the replay is an analysed one.
    """
    games = []
    for number in (2 * pair - 1, 2 * pair):
        try:
            games.append(replay.game(number))
        except UsageError:
            break
    if not games:
        raise UsageError(f"This match has no pair {pair}.")
    analysed = by_game(analysis) if analysis else {}
    return _pair(replay.header, list(_in_order(games, 2 * pair - 1)), private, analysed)


def pair_displays(replay: Replay, private: Private) -> Iterator[dict[str, Any]]:
    """Every pair, in one pass over the file."""
    stream = _in_order(replay.games())
    while games := list(islice(stream, 2)):
        yield _pair(replay.header, games, private, {})


def _in_order(games: Iterable[_Game], first: int = 1) -> Iterator[_Game]:
    for number, game in enumerate(games, first):
        if game.number != number:
            raise ReplayError(
                f"Game {number} is missing or out of order: game {game.number} is in its place. "
                "The viewer needs the replay as it was saved."
            )
        yield game


def _pair(
    header: Header,
    records: Sequence[GameRecord],
    private: Private,
    analysed: Mapping[int, AnalysedGame],
) -> dict[str, Any]:
    tables = [_Table(header, record, private, analysed.get(record.number)) for record in records]
    points = {swing.hand: swing.points for swing in swings(records)}
    is_duplicate = len(tables) == 2 and not header.fresh_deals
    both = zip(tables[0].hands, tables[1].hands, strict=False) if is_duplicate else ()
    return {
        "pair": records[0].pair,
        "own_team": own_team(header, private),
        "games": [table.as_dict() for table in tables],
        "deals": [
            {"swing": points.get(number), "differences": list(differences(*hands))}
            for number, hands in enumerate(both, 1)
        ],
    }


class _Table:
    """One game, played through again, with everything that is attached to its decisions."""

    def __init__(
        self, header: Header, record: GameRecord, private: Private, analysed: AnalysedGame | None
    ) -> None:
        self._header, self._record, self._private = header, record, private
        self._game = game = new_game(record, header.rules)
        self.hands: list[list[Frame]] = []
        for recorded in record.hands:
            moves = [(hand.copy(), move) for hand, move in retrace_hand(record, game, recorded)]
            self.hands.append(list(frames(moves, game.hands[-1], record.fault)))
        finish_game(record, game)

        if analysed is None and record.analysis is not None:
            analysed = read_analysed_game(record.analysis, record.number)
        self._judgements = Judgements(analysed) if analysed else None
        # An analysis quotes the coach where the coach is right, and so takes its place.
        reviewed = [] if analysed else game.hands
        found = Coach().review(reviewed, game=record.number, north_south=record.north_south)
        self._findings = {(each.hand, each.trick, each.seat): each for each in found}
        self._notes: dict[tuple[int, int, Seat], str] = {}
        self._errors: dict[tuple[int, int, Seat], str] = {}
        for side in Side:
            text = private[record.team_at(side)]
            self._notes |= self._by_decision(text.notes, side)
            self._errors |= self._by_decision(text.errors, side)

    def _by_decision(
        self, entries: Iterable[PositionedText], side: Side
    ) -> dict[tuple[int, int, Seat], str]:
        return {
            (entry.hand, step_of(entry.phase, entry.trick), entry.seat): printable(entry.text)
            for entry in entries
            if entry.game == self._record.number and entry.seat.side is side
        }

    def as_dict(self) -> dict[str, Any]:
        record, result = self._record, self._game.result
        if result is None:
            raise ReplayError(
                f"Game {record.number}: It has a result, but the play had not ended it."
            )
        bots = {side: self._header.teams[record.team_at(side)] for side in Side}
        names = {side: one_line(team_name(bots[side])) for side in Side}
        return {
            "number": record.number,
            "teams": {str(side): record.team_at(side) for side in Side},
            "bots": {str(seat): one_line(bots[seat.side][seat // 2]) for seat in Seat},
            "outcome": outcome(result, names, self._header.rules),
            "hands": [self._hand(frames) for frames in self.hands],
        } | ({"analysis": self._judgements.as_dict()} if self._judgements else {})

    def _hand(self, frames: Sequence[Frame]) -> dict[str, Any]:
        hand = frames[-1].after
        findings = {
            frame.place.order: finding
            for frame in frames
            if frame.move is not None
            and frame.seat is not None
            and (finding := self._findings.get((hand.number, frame.place.trick, frame.seat)))
        }
        decisions = {
            frame.place.order: decision
            for frame in frames
            if self._judgements and (decision := self._judgements.of(frame))
        }
        return {
            "number": hand.number,
            "dealer": str(hand.dealer),
            "deal": {str(seat): _suits(hand, seat) for seat in Seat},
            "before": {str(s): {"total": hand.totals[s], "bags": hand.bags[s]} for s in Side},
            "score": {str(side): score_line(hand, side) for side in Side} if hand.is_over else None,
            "frames": [
                frame.as_dict()
                | self._attached(frame, findings.get(order := frame.place.order))
                | ({"judged": judged(decisions[order])} if order in decisions else {})
                for frame in frames
            ],
            "moments": list(moments(frames, findings, decisions)),
        }

    def _attached(self, frame: Frame, finding: Finding | None) -> dict[str, Any]:
        if frame.seat is None:
            return {}
        hand, step = frame.before.number, step_of(frame.before.phase, frame.place.trick)
        decision = hand, step, frame.seat
        attached: dict[str, Any] = {"error": self._errors.get(decision) if frame.is_fault else None}
        # A process can crash while another seat is to move at this table.
        if frame.seat is frame.before.turn:
            times = self._record.cpu_us[hand - 1 : hand]
            steps = times[0].get(frame.seat, ()) if times else ()
            attached |= {
                "cpu_us": steps[step] if step < len(steps) else None,
                "note": self._notes.get(decision),
                "line": None if is_forced(frame.before) else format_position(frame.before.view()),
                "finding": finding and {"why": finding.why, "better": finding.better},
            }
            if not attached["note"] and not is_forced(frame.before):
                attached["no_note"] = self._omission("notes", frame.before, frame.seat)
        if frame.is_fault and not attached["error"]:
            attached["no_error"] = self._omission("errors", frame.before, frame.seat)
        return {key: value for key, value in attached.items() if value is not None}

    def _omission(self, section: Literal["notes", "errors"], hand: Hand, seat: Seat) -> str | None:
        text = self._private[self._record.team_at(seat.side)]
        return omission(text, section, self._record.number, hand, seat) or None


def _suits(hand: Hand, seat: Seat) -> list[list[str]]:
    """A holding by the suits that its cards count as, trumps first."""
    return [
        sorted_cards(hand, (card for card in hand.deal[seat] if hand.rules.suit_of(card) is suit))
        for suit in reversed(Suit)
    ]
