"""Which of a replay's decisions to ask again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from spades_arena.bots.house.catalogue import OWNER
from spades_arena.errors import UsageError
from spades_arena.replays.game_record import GameRecord
from spades_arena.replays.replay import Replay
from spades_arena.sandbox.program import Program
from spades_arena.teams import TEAMS, Team
from spades_engine import Hand, Seat


@dataclass(frozen=True)
class Scope:
    """Which decisions are meant. A part that is None stands for all."""

    game: int | None = None
    hand: int | None = None
    trick: int | None = None
    seat: Seat | None = None

    @property
    def is_exact(self) -> bool:
        return None not in (self.game, self.hand, self.trick, self.seat)

    def holds(self, position: Hand) -> bool:
        return (
            self.hand in (None, position.number)
            and self.trick in (None, position.trick_number)
            and self.seat in (None, position.turn)
        )


@dataclass(frozen=True)
class Selection:
    replay: Replay
    team: Team
    scope: Scope
    chosen_games: Sequence[GameRecord] | None = None
    only_faults: bool = False
    places: tuple[int, ...] = (0, 1)
    """Which of the team's two bots."""

    def games(self, seat: Seat) -> Iterable[GameRecord]:
        """Those in which the team held this seat."""
        if self.scope.seat not in (None, seat) or seat // 2 not in self.places:
            return ()
        games = self.replay.games() if self.chosen_games is None else self.chosen_games
        return (game for game in games if game.team_at(seat.side) == self.team)


def select(replay: Replay, scope: Scope, team: Team | None, guess: Team | None) -> Selection:
    """`team` is the user's word, and `guess` is used if neither that nor the place settles it."""
    if scope.game is None:
        return Selection(replay, team or guess or "a", scope)
    record = replay.game(scope.game)
    if scope.hand is not None and scope.hand > len(record.hands):
        raise UsageError(
            f"There is no hand {scope.hand}: game {scope.game} has hands 1 to {len(record.hands)}."
        )
    if scope.seat is not None:
        seated = record.team_at(scope.seat.side)
        if team not in (None, seated):
            raise UsageError(
                f"In game {scope.game}, {scope.seat.name.title()} is team {seated}. Drop --team."
            )
        team = seated
    return Selection(replay, team or guess or "a", scope, [record])


def select_fault(
    replay: Replay, game: int | None, team: Team | None, guess: Team | None
) -> Selection | None:
    """The first fault, the guessed team's for choice. A crash brings its whole pending list."""
    first: dict[Team, GameRecord] = {}
    for record in replay.games() if game is None else [replay.game(game)]:
        if record.fault is not None:
            first.setdefault(record.team_at(record.fault.seat.side), record)
    team = team or (guess if guess in first else next(iter(first), None))
    if team not in first:
        return None
    games = [first[team]]
    if (incident := first[team].incident) is not None:
        games = [each for each in replay.games() if each.incident == incident and each.pending]
    if not games:
        return None
    return Selection(replay, team, Scope(), games, only_faults=True)


def guess_team(replay: Replay, bots: Sequence[Program]) -> Team | None:
    """The one team that these bots could be a version of, by the first sign that tells."""
    header = replay.header
    hashes, names = {bot.content_hash for bot in bots}, {_bare(bot.label) for bot in bots}
    signs: list[Callable[[Team], object]] = [
        lambda team: header.hashes and hashes & set(header.hashes[team]),
        lambda team: names & set(map(_bare, header.teams[team])),
        lambda team: any(not label.startswith(f"{OWNER}/") for label in header.teams[team]),
        # A server gives out only the text of the caller's own bots.
        lambda team: replay.private[team].notes or replay.private[team].errors,
    ]
    for sign in signs:
        if len(showing := [team for team in TEAMS if sign(team)]) == 1:
            return showing[0]
    return None


def without_the_partner(selection: Selection, bots: Sequence[Program]) -> Selection:
    """One bot is not asked the decisions of a different bot that was its partner."""
    header, team = selection.replay.header, selection.team
    if len(set(bots)) != 1 or selection.scope.seat is not None:
        return selection
    same_files = (
        [each == bots[0].content_hash for each in header.hashes[team]] if header.hashes else []
    )
    same_name = [_bare(each) == _bare(bots[0].label) for each in header.teams[team]]
    for sign in (same_files, same_name):
        if sum(sign) == 1:
            return replace(selection, places=(sign.index(True),))
    return selection


def _bare(label: str) -> str:
    """`ada/finesse@3` is `finesse`."""
    return label.rpartition("/")[2].partition("@")[0]
