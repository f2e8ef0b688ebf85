"""Asking a bot some decisions of a finished match again, in the time that is allowed for it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from random import Random
from typing import Final

from spades_arena.playing.matches.result import MatchResult
from spades_arena.playing.referee.player import Player
from spades_arena.playing.referee.referee import welcome
from spades_arena.playing.referee.seated_player import SeatedPlayer
from spades_arena.replays.replay import Replay
from spades_arena.stats.betting import winnings_on
from spades_arena.teams import TEAMS, Team, team_at
from spades_engine import Seat
from spades_engine.hand import Choice

from ..debugger.answers import Question
from ..debugger.debugger import moves_given
from ..debugger.scripts import Script, Scripts
from ..debugger.selection import Scope, Selection
from .records import Example, RecheckResult

_SECONDS_TO_START: Final = 0.3
_SECONDS_TO_ASK_A_GAME: Final = 0.03
"""The referee's own, for one seat."""
_SECONDS_TO_VALUE: Final = 0.011
_LEAST_SECONDS: Final = 1.2
_MOST_VALUED: Final = 1000
_EXAMPLES: Final = 3
_BET_BY_TRICK: Final = (0.5, *[0.3] * 7, 0.55, 0.55, 1, 1, 1, 1)
"""The bid comes first. Late in a hand, hidden cards decide more and luck less."""


def recheck(
    match: MatchResult,
    replay: Replay,
    label: str,
    start_player: Callable[[], Player],
    seconds: float,
    memory_mb: int,
    on_reply: Callable[[], None] = lambda: None,
) -> RecheckResult | None:
    """None if there is no time for one. Short allowances are gathered by lot into useful ones."""
    rng = Random(f"{match.settings.seed}/{label}")
    teams = [team for team in TEAMS if label in match.teams[team]]
    a_game = _SECONDS_TO_ASK_A_GAME + match.cpu_seconds[teams[0]] / (2 * len(match.games))
    # The rest is for valuing. A bot that thinks for longer tends to differ more.
    with_valuing = 1.5 * a_game + 10 * _SECONDS_TO_VALUE
    least = _SECONDS_TO_START + max(_LEAST_SECONDS, with_valuing)
    if rng.random() * least >= seconds:
        return None
    seconds = max(seconds, least) - _SECONDS_TO_START
    games = round(seconds / with_valuing)

    asked: list[tuple[Question, Choice | None]] = []
    for seat, scripts in _chosen(match, replay, label, games, rng):
        with closing(start_player()) as player:
            seated = SeatedPlayer(player, welcome(match.settings, seat, memory_mb))
            for answered in moves_given(seated, scripts, match.settings.tables):
                asked.append(answered)
                on_reply()
    differing = [(question, move) for question, move in asked if move != question.old.move]
    most = min(int(games * (with_valuing - a_game) / _SECONDS_TO_VALUE), _MOST_VALUED)
    valued = _valued(rng.sample(differing, min(most, len(differing))), rng) if differing else []
    return RecheckResult(
        len(asked),
        len(differing),
        len(valued),
        sum(each.gain for each in valued),
        winnings_on((each.gain, _BET_BY_TRICK[each.trick]) for each in valued),
        sorted(valued, key=lambda each: -each.gain)[:_EXAMPLES],
    )


def _chosen(
    match: MatchResult, replay: Replay, label: str, count: int, rng: Random
) -> Iterator[tuple[Seat, Iterator[Script]]]:
    """So many games, of as few seats as will do. A seat never meets a deal twice."""
    places: list[tuple[Team, Seat]] = [
        (team, seat) for team in TEAMS for seat in Seat if match.teams[team][seat // 2] == label
    ]
    for team, seat in rng.sample(places, len(places)):
        # A game that was forfeited gained nothing, and its fault would only come again.
        numbers = [
            game.number
            for game in match.games
            if not game.fault and team_at(seat.side, TEAMS[1 - game.number % 2]) == team
        ]
        if numbers := sorted(rng.sample(numbers, min(count, len(numbers)))):
            count -= len(numbers)
            selection = Selection(replay, team, Scope(), list(map(replay.game, numbers)))
            yield seat, Scripts(selection, lead_up=True).of(seat)


def _valued(differing: Sequence[tuple[Question, Choice | None]], rng: Random) -> list[Example]:
    """The judge moves for a bot that did not, so that failing when alone hides nothing."""
    import numpy as np  # Most bots never differ, and so never wait for these to load.

    from spades_arena.judge import quick_move

    from ..analysis.records import name_of
    from .gains import Difference, gains_of

    differences = []
    for question, move in differing:
        hand, made = question.position, question.old.move
        alone = move if move in hand.legal_moves else quick_move(hand.view())
        # A revoke is no use of hidden cards that rollouts could value.
        if made is not None and alone is not None and made in hand.legal_moves and made != alone:
            differences.append(Difference(question.game, hand, made, alone))
    gains = gains_of(differences, np.random.default_rng(rng.getrandbits(64))).tolist()
    return [
        Example(
            *(game, hand.number, hand.trick_number, str(hand.turn)),
            *(str(name_of(made)), str(name_of(alone)), round(gain, 1)),
        )
        for (game, hand, made, alone), gain in zip(differences, gains, strict=True)
    ]
