"""Analysing whole replays: in full, with their hands shared out among the cores, or at a glance."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from hashlib import blake2b
from itertools import groupby, islice
from os import PathLike
from pathlib import Path
from typing import Final, TypeAlias

from spades_arena.errors import ReplayError, UsageError
from spades_arena.judge.networks import WEIGHTS
from spades_arena.output_files import check_writable, save
from spades_arena.playing.matches.cores import run_on_cores
from spades_arena.playing.matches.match import MAX_CORES
from spades_arena.playing.referee.settings import check_count
from spades_arena.replays.encoder import to_json
from spades_arena.replays.game_record import GameRecord
from spades_arena.replays.replay import Replay
from spades_arena.replays.writer import replay_lines
from spades_arena.teams import TEAMS
from spades_engine import format_position

from .causes import JudgedGame
from .choices import Chosen, PlayedGame, played_game
from .glances import glance_at
from .grading import grade_move
from .luck import luck_and_skill
from .records import AnalysedGame, Analysis, JudgedDecision, read_analysed_game
from .totals import Seated, Sums, figures_of, gap_of

Progress: TypeAlias = Callable[[int, int], None]
Games: TypeAlias = int | slice | None
"""One game by its number, the first few, or all."""
_Judged: TypeAlias = tuple[int, int, list[JudgedDecision]]
"""A replay's index, a game's number, and the decisions of one hand."""

_METHOD: Final = 2
"""Raise it when the same weights would give another analysis, so that stored ones are redone."""
_GAMES_A_GLANCE: Final = 20
_BLAS_THREADS: Final = "OPENBLAS_NUM_THREADS"


def analyse(
    replay: Replay | str | PathLike[str],
    *,
    game: int | None = None,
    quick: bool = False,
    seed: str = "",
    cores: int = 1,
    out: str | PathLike[str] | None = None,
    on_progress: Progress | None = None,
) -> Analysis:
    """Judge every decision of a replay, or of one game. The result is plain JSON data.

    The same replay and seed give the same analysis on any number of cores. `out` gets a copy of the
    replay with the analysis in it. `on_progress` is called with the hands done and their total.
    With `quick` there are no rollouts, and no need of either `cores` or `on_progress`.
    """
    replay = replay if isinstance(replay, Replay) else Replay(replay)
    if not isinstance(game, int | None):
        raise UsageError(f"game is a number, counted from 1, not {game!r}.")
    if out is not None:
        check_writable(Path(out), "out")
    stream = glanced(replay, game) if quick else judged([replay], game, seed, cores, on_progress)[0]
    games = list(stream)
    if out is not None:
        save_analysed(replay, (each.analysed for each in games), Path(out))
    analysis = joined([each.analysed for each in games], judge_name(seed, quick))
    analysis["decisions"] = [
        decision | {"position": format_position(view), "situation": situation}
        for each in games
        for decision, view, situation, _ in each.explained({})
    ]
    return analysis


def glanced(replay: Replay, game: Games) -> Iterator[JudgedGame]:
    """A few games at a time. A game that has a full analysis in the file keeps that."""
    stream = _played(replay, game)
    while batch := list(islice(stream, _GAMES_A_GLANCE)):
        for played, decisions in zip(batch, glance_at(batch), strict=True):
            glance = _with(played, decisions, judge_name("", quick=True))._replace(is_glanced=True)
            yield _stored(played, judge_name("")) or glance


def judged(
    replays: Sequence[Replay], game: Games, seed: str, cores: int, on_progress: Progress | None
) -> list[Iterator[JudgedGame]]:
    """Each replay's games. One that its file holds this judge's analysis of is not judged again."""
    check_count("cores", cores, 1, MAX_CORES)
    if not isinstance(seed, str):
        raise UsageError(f'A seed is text: write seed="{seed}".')
    judge = judge_name(seed)
    # Every game is played through first, so that a damaged one is refused before the long wait.
    total = sum(1 for _ in _hands_to_judge(replays, game, judge))
    found: dict[tuple[int, int], list[JudgedDecision]] = {}
    done = 0

    def receive(message: _Judged) -> None:
        nonlocal done
        found.setdefault(message[:2], []).extend(message[2])
        done += 1
        if on_progress:
            on_progress(done, total)

    if on_progress:
        on_progress(0, total)
    if shares := min(cores, total):
        task = partial(_judge_share, [replay.path for replay in replays], game, seed, shares)
        with _one_thread_each():
            run_on_cores([partial(task, share) for share in range(shares)], receive)

    def games_of(index: int) -> Iterator[JudgedGame]:
        for played in _played(replays[index], game):
            decisions = found.pop((index, played.record.number), [])
            decisions.sort(key=lambda each: each["hand"])
            yield _stored(played, judge) or _with(played, decisions, judge)

    return list(map(games_of, range(len(replays))))


def joined(games: Sequence[AnalysedGame], judge: str) -> Analysis:
    sums = [Sums(game["account"], game["decisions"]) for game in games]
    return Analysis(
        judge=judge,
        decisions=[decision for game in games for decision in game["decisions"]],
        games=[game["account"] for game in games],
        figures={team: figures_of([Seated(each, team) for each in sums]) for team in TEAMS},
        gap=gap_of([Seated(each, "a") for each in sums]),
    )


def save_analysed(replay: Replay, games: Iterable[AnalysedGame], out: Path) -> None:
    """It is still a replay. `games` come in the file's order, and any other keeps what it had."""
    waiting = iter(games)

    def lines() -> Iterator[bytes]:
        analysed = next(waiting, None)
        for summary, stored in replay.stored_games():
            if analysed and analysed["account"]["game"] == summary.number:
                stored["analysis"], analysed = analysed, next(waiting, None)
            yield to_json(stored)

    save(out, replay_lines(replay.stored_header, lines(), replay.stored_private))


@cache
def judge_name(seed: str, quick: bool = False) -> str:
    """It changes with the weights, the method and the seed."""
    method = f"{_METHOD}, quick" if quick else f"{_METHOD}|{seed}"
    recipe = WEIGHTS.read_bytes() + method.encode(errors="surrogatepass")
    return blake2b(recipe, digest_size=6).hexdigest()


def _played(replay: Replay, game: Games) -> Iterator[PlayedGame]:
    seen = set()
    most = game.stop if isinstance(game, slice) else None
    records: Iterable[GameRecord]
    records = [replay.game(game)] if isinstance(game, int) else islice(replay.games(), most)
    for record in records:
        if record.number in seen:
            raise ReplayError(f"{replay.path} has game {record.number} twice. Save it again.")
        seen.add(record.number)
        yield played_game(record, replay.header)
    if not seen:
        raise ReplayError(f"{replay.path} holds no games. Download or save it again.")


def _with(played: PlayedGame, decisions: list[JudgedDecision], judge: str) -> JudgedGame:
    account = luck_and_skill(played.record, played.game, decisions)
    return JudgedGame(played, AnalysedGame(judge=judge, account=account, decisions=decisions))


def _stored(played: PlayedGame, judge: str) -> JudgedGame | None:
    """None unless it is this judge's, is whole, and is of these very moves."""
    record = played.record
    if isinstance(record.analysis, dict) and record.analysis.get("judge") == judge:
        with suppress(ReplayError, ValueError):
            stored = read_analysed_game(record.analysis, record.number)
            both = zip(played.choices, stored["decisions"], strict=True)
            if stored["account"]["game"] == record.number and all(c.fits(d) for c, d in both):
                return JudgedGame(played, stored)
    return None


def _hands_to_judge(
    replays: Sequence[Replay], game: Games, judge: str
) -> Iterator[tuple[int, list[Chosen]]]:
    for index, replay in enumerate(replays):
        for played in _played(replay, game):
            choices = () if _stored(played, judge) else played.choices
            for _, hand in groupby(choices, lambda chosen: chosen.view.hand_number):
                yield index, list(hand)


def _judge_share(
    paths: Sequence[Path],
    game: Games,
    seed: str,
    shares: int,
    share: int,
    send: Callable[[_Judged], None],
) -> None:
    hands = _hands_to_judge([Replay(path) for path in paths], game, judge_name(seed))
    for replay, choices in islice(hands, share, None, shares):
        decisions = [each.judged(grade_move(each.view, each.move, seed)) for each in choices]
        send((replay, choices[0].game, decisions))


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """For the processes that start meanwhile. The matrices are too small for threads to help."""
    is_set = _BLAS_THREADS in os.environ
    os.environ.setdefault(_BLAS_THREADS, "1")
    try:
        yield
    finally:
        if not is_set:
            del os.environ[_BLAS_THREADS]
