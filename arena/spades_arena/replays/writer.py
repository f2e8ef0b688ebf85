"""Writing a replay without holding its games in memory."""

import gzip
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO

from .encoder import FORMAT, GAMES_CLOSE, GAMES_OPEN, VERSION, to_json


class GameBuffer:
    """Games finish in any order. They wait here, on disk, to be written in the replay's."""

    def __init__(self, folder: Path) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._places: dict[int, int] = {}

    def add(self, number: int, line: bytes) -> None:
        self._places[number] = self._file.tell()
        self._file.write(line + b"\n")

    def lines(self) -> Iterator[bytes]:
        for number in sorted(self._places):
            self._file.seek(self._places[number])
            yield self._file.readline()[:-1]

    def close(self) -> None:
        self._file.close()


def replay_lines(
    header: Mapping[str, object], games: Iterable[bytes], private: Mapping[str, object]
) -> Iterator[bytes]:
    yield to_json({"format": FORMAT, "version": VERSION, **header})[:-1] + GAMES_OPEN
    waiting = None
    for game in games:
        if waiting is not None:
            yield waiting + b",\n"
        waiting = game
    if waiting is not None:
        yield waiting + b"\n"
    yield _last_line(private)


def _last_line(private: Mapping[str, object]) -> bytes:
    return GAMES_CLOSE + to_json({"a": {}, "b": {}, **private}) + b"}\n"


def with_analyses(lines: Iterable[bytes], analyses: Mapping[int, object]) -> Iterator[bytes]:
    """The lines of a replay that was written here, in which game n is n lines after the first."""
    for number, line in enumerate(lines):
        if number in analyses and line.startswith(b"{"):
            game, _, end = line.rpartition(b"}")
            yield game + b',"analysis":' + to_json(analyses[number]) + b"}" + end
        else:
            yield line


def with_private(stored: IO[bytes], private: Mapping[str, object]) -> Iterator[bytes]:
    """The lines of a gzipped replay that was written here, with other text under `private`."""
    with gzip.GzipFile(fileobj=stored, mode="rb") as lines:
        for line in lines:
            yield _last_line(private) if line.startswith(GAMES_CLOSE) else line
