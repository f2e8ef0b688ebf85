"""Hands a second, against OpenSpiel's.

A machine's speed drifts, so the yardstick is run in short turns throughout each measure.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Final

from spades_arena.bots.sources import UnpackedBots
from spades_arena.playing.matches.match import play_match
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.sandbox.process import Launcher

from .measures import Measure, Target
from .random_hands import PlayHand, in_openspiel, in_the_engine

_HANDS_A_TURN: Final = 250
_SECONDS_BETWEEN_TURNS: Final = 0.5


class _Turns:
    def __init__(self, players: Mapping[str, PlayHand], clock: Callable[[], float]) -> None:
        self._players, self._clock = players, clock
        self._hands = 0
        self.seconds = dict.fromkeys(players, 0.0)
        for play in players.values():
            play()

    def take(self) -> None:
        self._hands += _HANDS_A_TURN
        for name, play in self._players.items():
            started = self._clock()
            for _ in range(_HANDS_A_TURN):
                play()
            self.seconds[name] += self._clock() - started

    def rates(self) -> dict[str, float]:
        return {name: self._hands / seconds for name, seconds in self.seconds.items()}


def engine_rate(hands: int, clock: Callable[[], float]) -> Measure:
    turns = _Turns({"arena": in_the_engine(), **in_openspiel()}, clock)
    for _ in range(0, hands, _HANDS_A_TURN):
        turns.take()
    return _compared("engine", turns.rates(), Target.at_least_one_in(1))


def match_rate(
    name: str,
    settings: MatchSettings,
    target: Target,
    launcher: Launcher,
    out: Path,
    clock: Callable[[], float],
) -> tuple[Measure, int]:
    """From packing the bot to saving the replay. Also gives the number of hands."""
    turns = _Turns(in_openspiel(), clock)
    started = last_turn = clock()
    turns.take()

    def take_a_turn(_: object) -> None:
        nonlocal last_turn
        if clock() - last_turn >= _SECONDS_BETWEEN_TURNS:
            turns.take()
            last_turn = clock()

    with UnpackedBots() as unpacked:
        team = unpacked.team("house/random")
        match = play_match({"a": team, "b": team}, settings, launcher, out=out, on_game=take_a_turn)
    seconds = clock() - started - sum(turns.seconds.values())
    hands = sum(game.hands for game in match.games)
    return _compared(name, {"arena": hands / seconds, **turns.rates()}, target), hands


def _compared(name: str, rates: dict[str, float], target: Target) -> Measure:
    ours = rates["arena"]
    summary = f"{ours:,.0f} hands a second"
    if "openspiel" not in rates:
        return Measure(name, None, target, summary, rates)
    usual, shuffled = rates["openspiel"], rates["openspiel_shuffled"]
    summary += f", {_share(ours / usual)} OpenSpiel's {usual:,.0f}"
    summary += f" ({_share(ours / shuffled)} its {shuffled:,.0f} from a shuffled pack)"
    return Measure(name, ours / usual, target, summary, rates)


def _share(ratio: float) -> str:
    return f"{ratio:.2f} x" if ratio >= 0.5 else f"1/{1 / ratio:.3g} of"
