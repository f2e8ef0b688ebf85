"""Analysing whole replays, with their hands shared out among the cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from hashlib import blake2b
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

from spades_arena.errors import ReplayError, UsageError
from spades_arena.judge.networks import WEIGHTS
from spades_arena.output_files import check_writable, save
from spades_arena.playing.matches.cores import run_on_cores
from spades_arena.playing.matches.match import MAX_CORES
from spades_arena.playing.referee.settings import check_count
from spades_arena.replays.decisions import RetracedGame, is_forced
from spades_arena.replays.encoder import to_json
from spades_arena.replays.game_record import GameRecord
from spades_arena.replays.replay import Replay
from spades_arena.replays.writer import replay_lines
from spades_arena.teams import TEAMS, Team
from spades_engine import SeatView
from spades_engine.hand import Choice

from .grading import grade_move
from .luck import luck_and_skill
from .records import AnalysedGame, Analysis, JudgedDecision, by_game, read_analysed_game
from .totals import Seated, figures_of, gap_of

Progress: TypeAlias = Callable[[int, int], None]
Games: TypeAlias = int | slice | None
"""One game by its number, the first few, or all."""

_METHOD: Final = 2
"""Raise it when the same weights would give another analysis, so that stored ones are redone."""
_BLAS_THREADS: Final = "OPENBLAS_NUM_THREADS"


class _Choice(NamedTuple):
    view: SeatView
    move: Choice
    team: Team


class _Hand(NamedTuple):
    replay: int
    game: int
    choices: list[_Choice]


def analyse(
    replay: Replay | str | PathLike[str],
    *,
    game: int | None = None,
    seed: str = "",
    cores: int = 1,
    out: str | PathLike[str] | None = None,
    on_progress: Progress | None = None,
) -> Analysis:
    """Judge every decision of a replay, or of one game. The result is plain JSON data.

    The same replay and seed give the same analysis on any number of cores. `out` gets a copy of the
    replay with the analysis in it. `on_progress` is called with the hands done and their total.
    """
    replay = replay if isinstance(replay, Replay) else Replay(replay)
    if not isinstance(game, int | None):
        raise UsageError(f"game is a number, counted from 1, not {game!r}.")
    if out is not None:
        check_writable(Path(out), "out")
    (analysis,) = analyse_all([replay], game, seed, cores, on_progress)
    if out is not None:
        save_analysed(replay, analysis, Path(out))
    return analysis


def analyse_all(
    replays: Sequence[Replay], game: Games, seed: str, cores: int, on_progress: Progress | None
) -> list[Analysis]:
    """A game that its file holds this judge's analysis of is not judged again."""
    check_count("cores", cores, 1, MAX_CORES)
    if not isinstance(seed, str):
        raise UsageError(f'A seed is text: write seed="{seed}".')
    judge = judge_name(seed)
    # Every game is played through first, so that a damaged one is refused before the long wait.
    total = sum(1 for _ in _hands_to_judge(replays, game, judge))
    judged: dict[tuple[int, int], list[JudgedDecision]] = {}
    done = 0

    def receive(message: tuple[int, int, list[JudgedDecision]]) -> None:
        nonlocal done
        judged.setdefault(message[:2], []).extend(message[2])
        done += 1
        if on_progress:
            on_progress(done, total)

    if on_progress:
        on_progress(0, total)
    shares = max(min(cores, total), 1)
    task = partial(_judge_share, [replay.path for replay in replays], game, seed, shares)
    with _one_thread_each():
        run_on_cores([partial(task, share) for share in range(shares)], receive)

    def analysed(index: int, record: GameRecord) -> AnalysedGame:
        if stored := _stored(record, judge):
            return stored
        decisions = sorted(judged.get((index, record.number), ()), key=lambda each: each["hand"])
        account = luck_and_skill(record, record.to_game(replays[index].header.rules), decisions)
        return AnalysedGame(judge=judge, account=account, decisions=decisions)

    return [
        joined([analysed(index, record) for record in _records(replay, game)], judge)
        for index, replay in enumerate(replays)
    ]


def joined(games: Sequence[AnalysedGame], judge: str) -> Analysis:
    return Analysis(
        judge=judge,
        decisions=[decision for game in games for decision in game["decisions"]],
        games=[game["account"] for game in games],
        figures={team: figures_of([Seated(game, team) for game in games]) for team in TEAMS},
        gap=gap_of([Seated(game, "a") for game in games]),
    )


def save_analysed(replay: Replay, analysis: Analysis, out: Path) -> None:
    """It is still a replay. A game outside this analysis keeps any that it had."""
    document, analysed = replay.as_json(), by_game(analysis)
    games, private = document.pop("games"), document.pop("private")
    for game, summary in zip(games, replay.summaries(), strict=True):
        if summary.number in analysed:
            game["analysis"] = analysed[summary.number]
    save(out, replay_lines(document, map(to_json, games), private))


@cache
def judge_name(seed: str) -> str:
    """It changes with the weights, the method and the seed."""
    recipe = WEIGHTS.read_bytes() + f"{_METHOD}|{seed}".encode(errors="surrogatepass")
    return blake2b(recipe, digest_size=6).hexdigest()


def _records(replay: Replay, game: Games) -> Iterator[GameRecord]:
    seen = set()
    most = game.stop if isinstance(game, slice) else None
    for record in [replay.game(game)] if isinstance(game, int) else islice(replay.games(), most):
        if record.number in seen:
            raise ReplayError(f"{replay.path} has game {record.number} twice. Save it again.")
        seen.add(record.number)
        yield record
    if not seen:
        raise ReplayError(f"{replay.path} holds no games. Download or save it again.")


def _stored(record: GameRecord, judge: str) -> AnalysedGame | None:
    if isinstance(record.analysis, dict) and record.analysis.get("judge") == judge:
        with suppress(ReplayError):
            stored = read_analysed_game(record.analysis, record.number)
            numbers = {each["game"] for each in (stored["account"], *stored["decisions"])}
            return stored if numbers == {record.number} else None
    return None


def _hands_to_judge(replays: Sequence[Replay], game: Games, judge: str) -> Iterator[_Hand]:
    for index, replay in enumerate(replays):
        for record in _records(replay, game):
            if _stored(record, judge):
                continue
            hands: dict[int, list[_Choice]] = {}
            for hand, move in RetracedGame(record, replay.header).moves():
                # With one legal card the referee moves, unless revokes stand and it was one.
                if not is_forced(hand) or move not in hand.legal_cards:
                    choice = _Choice(hand.view(), move, record.team_at(hand.turn.side))
                    hands.setdefault(hand.number, []).append(choice)
            yield from (_Hand(index, record.number, choices) for choices in hands.values())


def _judge_share(
    paths: Sequence[Path],
    game: Games,
    seed: str,
    shares: int,
    share: int,
    send: Callable[[tuple[int, int, list[JudgedDecision]]], None],
) -> None:
    hands = _hands_to_judge([Replay(path) for path in paths], game, judge_name(seed))
    for replay, number, choices in islice(hands, share, None, shares):
        decisions = [
            JudgedDecision(
                game=number,
                hand=view.hand_number,
                trick=view.trick_number,
                seat=str(view.seat),
                phase=view.phase.value,
                team=team,
                **grade_move(view, move, seed),
            )
            for view, move, team in choices
        ]
        send((replay, number, decisions))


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
