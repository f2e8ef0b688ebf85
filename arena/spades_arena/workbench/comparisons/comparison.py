"""A whole comparison: pairs on every core until the test stops them."""

import secrets
import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Final

import platformdirs

from spades_arena.errors import UsageError
from spades_arena.output_files import check_writable
from spades_arena.playing.matches.cores import run_on_cores
from spades_arena.playing.matches.match import share_out
from spades_arena.playing.matches.result import MatchResult, recording
from spades_arena.playing.referee.settings import MatchSettings
from spades_arena.sandbox.interrupts import interrupts_held
from spades_arena.sandbox.process import Launcher
from spades_arena.stats.sprt import Sprt, Verdict

from .pair_counter import PairCounter
from .pairs import Horizon, PlayedPair, play_pairs
from .plan import Method, Plan
from .result import Standing, TellingHand

MAX_PAIRS: Final = 5000
TABLES: Final = 16
"""Fewer than in a match, since the games in progress when the test stops are wasted."""
_FEWEST_TABLES: Final = 4
_KEPT_REPLAYS: Final = 5


@dataclass(frozen=True)
class Comparison:
    settings: MatchSettings
    standing: Standing
    matches: tuple[MatchResult, ...]
    """The pairs that were counted. Their CPU times and decisions include those that were not.

    Against a field there are two matches for each opponent: the new bot's, then the old bot's.
    """
    interrupted: bool
    replay: Path | None
    """Against a field, the folder that holds `replays`."""
    replays: tuple[Path, ...]
    hands_played: int
    """Every hand that was dealt at any table, whether it was counted or not."""
    doubt: str = ""
    """Why a comparison by hands was set aside for one by pairs."""

    @property
    def match(self) -> MatchResult:
        return self.matches[0]

    @property
    def has_field(self) -> bool:
        return len(self.matches) > 1

    def replays_of(self, hand: TellingHand) -> tuple[Path, ...]:
        """Against a field, the new bot's table and the old bot's are in two files."""
        first = 2 * (hand.opponent or 0)
        return self.replays[first : first + 2]


class _DecidedError(Exception):
    pass


def run_comparison(
    plan: Plan,
    settings: MatchSettings,
    launcher: Launcher,
    test: Sprt,
    *,
    cores: int = 1,
    out: Path | None = None,
    on_pair: Callable[[Standing], None] = lambda standing: None,
) -> Comparison:
    """`settings.pairs` is the most to play. Ctrl-C ends it early."""

    def attempt(plan: Plan) -> tuple[Comparison, str]:
        counter = PairCounter(plan, settings.rules, test)
        return play_until_decided(
            plan, settings, launcher, counter, cores, out, on_pair
        ), counter.doubt()

    first, doubt = attempt(plan)
    if not doubt or first.interrupted:
        return first
    second, _ = attempt(replace(plan, method=Method.PAIRS))
    return replace(second, hands_played=first.hands_played + second.hands_played, doubt=doubt)


def play_until_decided(
    plan: Plan,
    settings: MatchSettings,
    launcher: Launcher,
    counter: PairCounter,
    cores: int = 1,
    out: Path | None = None,
    on_pair: Callable[[Standing], None] = lambda standing: None,
) -> Comparison:
    """Until the counter has a verdict, or the pairs run out."""
    planned, files = plan.matches(settings), _replay_files(plan, out)
    shares = share_out(settings.pairs, cores)
    horizon, at_once = _new_horizon(len(shares)), _FEWEST_TABLES * len(shares)
    horizon.value, hands, interrupted = counter.horizon(at_once), 0, False
    with ExitStack() as stack:
        recorders = [
            stack.enter_context(
                recording(each.lineup, each.settings, launcher, file, each.scores_from)
            )
            for each, file in zip(planned, files or [None] * len(planned), strict=True)
        ]

        def receive(pair: PlayedPair | int) -> None:
            nonlocal hands
            if isinstance(pair, int):
                hands += pair
                return
            with interrupts_held():
                for place, game in enumerate(pair.games):
                    recorders[place // 2].usage.merge(pair.usage[place])
                    recorders[place // 2].add_game(game.number, pair.lines[place])
                counter.add(pair)
            on_pair(counter.standing)
            if counter.standing.verdict is not Verdict.UNDECIDED:
                raise _DecidedError
            horizon.value = max(horizon.value, counter.horizon(at_once))

        setups = [recorder.setup for recorder in recorders]
        tasks = [partial(play_pairs, setups, pairs, horizon, bool(files)) for pairs in shares]
        try:
            run_on_cores(tasks, receive)
        except _DecidedError:
            pass
        except KeyboardInterrupt:
            interrupted = counter.standing.verdict is Verdict.UNDECIDED
        matches = tuple(
            each.finish(games) for each, games in zip(recorders, counter.games, strict=True)
        )
    if not counter.standing.pairs:
        out, files = None, ()
    return Comparison(settings, counter.final_standing(), matches, interrupted, out, files, hands)


def _new_horizon(cores: int) -> Horizon:
    if cores == 1:
        return SimpleNamespace(value=0)
    from multiprocessing import get_context

    horizon: Horizon = get_context("spawn").RawValue("i")
    return horizon


def _replay_files(plan: Plan, out: Path | None) -> tuple[Path, ...]:
    if out is None or not plan.field:
        return (out,) if out else ()
    out.mkdir(parents=True, exist_ok=True)
    numbers = range(1, len(plan.field) + 1)
    return tuple(out / f"{bot}-against-{n}.json.gz" for n in numbers for bot in ("new", "old"))


def check_replay_path(out: Path, *, folder: bool, option: str = "--out") -> None:
    if folder and out.exists() and not out.is_dir():
        raise UsageError(f"{out} is a file. Against a field, give {option} the name of a folder.")
    check_writable(out / "replay" if folder and out.exists() else out, option)


def new_replay_path(*, folder: bool = False) -> Path:
    """In the cache, where it cannot be packed with a bot. Only the latest few are kept."""
    cache = platformdirs.user_cache_path("spades-arena") / "comparisons"
    cache.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):  # Another comparison is clearing up too.
        saved = [*cache.glob("[!.]*.json.gz"), *cache.glob("field-*")]
        saved.sort(key=lambda path: -path.stat().st_mtime)
        for old in saved[_KEPT_REPLAYS - 1 :]:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    name = secrets.token_hex(3)
    return cache / (f"field-{name}" if folder else f"{name}.json.gz")
