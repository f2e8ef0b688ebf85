"""Every file that a row names is there, and is the one that the row describes."""

import gzip
import json
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from django.core.files import File

from spades_arena.errors import ReplayError
from spades_arena.replays.replay import Replay
from spades_arena.replays.verification import verify
from spades_arena.stats.tallies import Tally

from ...config.storage import fetch, hash_of
from ...models.bots import Version
from ...models.matches import Match, MatchKind


def check_archive(version: Version) -> Iterator[str]:
    if version.is_erased:
        return
    yield from _check_file(f"The archive of {version}", version.archive, version.sha256)
    if version.program:
        yield from _check_file(f"The build of {version}", version.program, version.program_sha256)


def _check_file(what: str, name: str, sha256: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            with fetch(name, Path(folder, "archive")).open("rb") as file:
                if hash_of(File(file)) != sha256:
                    yield f"{what}, {name}, has changed."
        except FileNotFoundError as error:
            yield f"{what} is lost: {error}"


def check_replay(number: int) -> Iterator[str]:
    match = Match.objects.get(pk=number)
    if not match.replay:
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "replay.json.gz")
        try:
            replay = Replay(fetch(match.replay, copy))
            verify(replay)
            yield from _compare(match, replay)
            json.loads(gzip.decompress(fetch(match.private_text, copy).read_bytes()))
        except FileNotFoundError as error:
            if Match.objects.filter(pk=number, replay=match.replay).exists():  # Or just pruned.
                yield f"The replay of {match} is lost: {error}"
        except ReplayError as error:
            cause = str(error).replace(str(copy), match.replay)
            yield f"The replay of {match} does not verify: {cause}"
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
            yield f"The bots' text of {match}, {match.private_text}, is damaged."


def _compare(match: Match, replay: Replay) -> Iterator[str]:
    header, is_a_table = replay.header, match.kind == MatchKind.TABLE
    teams = {"a": list(header.teams.a), "b": list(header.teams.b)}
    if match.redactions.exists():
        teams = match.teams
    if (header.match_id, header.seed, header.rules, teams) != (
        *(None if is_a_table else match.pk, match.seed, match.rules, match.teams),
    ):
        yield f"The replay of {match} is of another match."
        return
    games = list(replay.summaries())
    shown = [(game.winning_team, game.fault and game.fault.kind) for game in games]
    if shown != [(game["winner"], game["fault"] and game["fault"]["kind"]) for game in match.games]:
        yield f"{match} has other winners or faults than its replay."
        return
    if is_a_table:
        return
    half_points = {"a": 2, None: 1, "b": 0}
    pairs = (
        (sum(half_points[g.winning_team] for g in pair), {g.incident for g in pair} - {None})
        for pair in zip(games[::2], games[1::2], strict=True)
    )
    if Tally.of_pairs(pairs, wins=0, draws=0, losses=0).samples != match.tally.samples:
        yield f"{match} counts its pairs otherwise than its replay."
