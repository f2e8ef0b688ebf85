"""Reading a replay: a game at a time as the arena lays it out, or whole if it was reformatted."""

from __future__ import annotations

import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BufferedIOBase
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, Final, TypeVar

from pydantic import BaseModel, ValidationError

from spades_arena.errors import ReplayError, UsageError

from .encoder import FORMAT, GAMES_CLOSE, GAMES_OPEN, VERSION
from .game_record import GameRecord
from .records import GameSummary, Header, Private

_MAX_BYTES: Final = 256 * 1024 * 1024
"""The most that is read at once, so that a small gzip cannot fill the memory."""

_SPACE: Final = b" \t\r\n"

_Model = TypeVar("_Model", bound=BaseModel)


class _OtherLayoutError(Exception):
    """The file is not one game to a line. It may still be good JSON."""


class Replay:
    """A replay file, gzipped or not. Everything here raises `ReplayError` for a damaged one."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        if not self.path.is_file():
            problem = "is not a file" if self.path.exists() else "does not exist"
            raise UsageError(
                f"{self.path} {problem}. Get a replay from `arena play --out` or `arena download`."
            )
        try:
            with self._open() as file:
                document = _read_header(file)
        except _OtherLayoutError:
            document = self._document
        self.stored_header = {k: v for k, v in document.items() if k not in ("games", "private")}
        if document.get("format") != FORMAT:
            raise ReplayError(f'{self.path} is not a replay: its "format" is not "{FORMAT}".')
        if type(version := document.get("version")) is not int:
            raise self._damaged("its version is missing or not a number")
        if version != VERSION:
            raise ReplayError(
                f"{self.path} is a replay of version {str(version)[:20]}, and this arena reads "
                f"version {VERSION}. Upgrade the arena."
            )
        self.header = self._validate(Header, document, "the header")

    def games(self) -> Iterator[GameRecord]:
        for number, game in enumerate(self._raw_games(), 1):
            yield self._validate(GameRecord, game, f"game {number}")

    def summaries(self) -> Iterator[GameSummary]:
        return (summary for summary, _ in self.stored_games())

    def stored_games(self) -> Iterator[tuple[GameSummary, dict[str, Any]]]:
        """Each also as the JSON that it is in the file, for a copy that adds to it."""
        for number, game in enumerate(self._raw_games(), 1):
            yield self._validate(GameSummary, game, f"game {number}"), game

    def game(self, number: int) -> GameRecord:
        """One game, by its number from 1, without decoding those before it."""
        return self._validate(GameRecord, self._raw_game(number), f"game {number}")

    @cached_property
    def private(self) -> Private:
        """The bots' own text. A server includes only that of the caller's bots."""
        return self._validate(Private, self._raw_private, "private")

    @property
    def stored_private(self) -> dict[str, Any]:
        """As JSON, which is checked no further. It takes a tenth of the time of `private`."""
        if not isinstance(self._raw_private, dict):
            _ = self.private
        return dict(self._raw_private)

    def as_json(self, game: int | None = None, hand: int | None = None) -> dict[str, Any]:
        """The document as it is stored, or with only one game, or only one hand of it."""
        games = list(self._raw_games()) if game is None else [self._raw_game(game)]
        # Damage is refused here as it is everywhere else.
        for number, each in enumerate(games, game or 1):
            self._validate(GameRecord, each, f"game {number}")
        _ = self.private
        if hand is not None:
            by_hand = ("hands", "cpu_us")
            games = [
                each | {key: each[key][hand - 1 : hand] for key in by_hand if key in each}
                for each in games
            ]
        return self.stored_header | {"games": games, "private": self._raw_private}

    def _raw_game(self, number: int) -> Any:
        for game in self._raw_games(skip=number - 1) if 1 <= number <= sys.maxsize else ():
            return game
        count = sum(1 for _ in self._raw_games())
        raise UsageError(f"There is no game {number}: {self.path} has games 1 to {count}.")

    @cached_property
    def _raw_private(self) -> Any:
        try:
            with self._open() as file:
                _read_header(file)
                *_, last = (line for line in _read_lines(file) if line.startswith(GAMES_CLOSE))
            document = _decode(b"{" + last.removeprefix(b"],"))
        except _OtherLayoutError:
            document = self._document
        else:
            # Other readers would take the last of two equal keys, and this one the first.
            if repeated := sorted(document.keys() & {"games", *self.stored_header}):
                raise self._damaged(f"it has the key {repeated[0][:40]!r} twice")
        return document.get("private", {})

    def _raw_games(self, skip: int = 0) -> Iterator[Any]:
        try:
            with self._open() as file:
                _read_header(file)
                for line in islice(_read_lines(file), skip, None):
                    if not line.startswith(GAMES_CLOSE):
                        yield _decode(line.rstrip(_SPACE).removesuffix(b","))
                        skip += 1
        except _OtherLayoutError:
            games = self._document.get("games")
            if not isinstance(games, list):
                raise self._damaged('it has no list of "games"') from None
            yield from map(_unpacked, games[skip:])

    @cached_property
    def _document(self) -> dict[str, Any]:
        with self._open() as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise self._damaged("it is too large to read unless it has one game on each line")
        try:
            document = json.loads(data, object_hook=_packed)
        except MemoryError:
            raise self._damaged("it holds more than there is memory for") from None
        except json.JSONDecodeError as error:
            raise self._damaged(
                f"it is cut short or is not JSON (line {error.lineno}, column {error.colno})"
            ) from None
        except (ValueError, RecursionError):
            raise self._damaged("it is not JSON") from None
        if not isinstance(document, dict):
            return {}
        return {key: each if key == "games" else _unpacked(each) for key, each in document.items()}

    @contextmanager
    def _open(self) -> Iterator[BufferedIOBase]:
        try:
            with self.path.open("rb") as file:
                # By content, since browsers unzip a download and keep its name, or the reverse.
                yield gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self._damaged("its gzip data is cut short or corrupt") from None
        except OSError as error:
            raise ReplayError(f"Could not read {self.path}: {error.strerror}.") from None

    def _validate(self, model: type[_Model], value: object, where: str) -> _Model:
        try:
            return model.model_validate(value)
        except ValidationError as error:
            first = error.errors()[0]
            problem = first["msg"].removeprefix("Value error, ").rstrip(".")
            raise self._damaged(f"in {_place(where, first['loc'])}: {problem}") from None

    def _damaged(self, cause: str) -> ReplayError:
        return ReplayError(f"{self.path} is damaged: {cause}. Download or save it again.")


def _packed(value: dict[str, Any]) -> Any:
    """A game takes many times the room as objects, so each is kept as text until it is read."""
    is_game = "north_south" in value and "hands" in value and "format" not in value
    return (
        json.dumps(value, separators=(",", ":"), default=json.loads).encode() if is_game else value
    )


def _unpacked(value: Any) -> Any:
    return json.loads(value if type(value) is bytes else json.dumps(value, default=json.loads))


def _place(where: str, location: tuple[int | str, ...]) -> str:
    """("hands", 0, "tricks", 2) reads as "hand 1, trick 3"."""
    words = [where]
    for part in location:
        if isinstance(part, int):
            words[-1] = f"{words[-1].removesuffix('s')} {part + 1}"
        else:
            words.append(part[:40])
    return ", ".join(words)


def _decode(data: bytes) -> dict[str, Any]:
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        raise _OtherLayoutError from None
    if not isinstance(value, dict):
        raise _OtherLayoutError
    return value


def _read_header(file: BufferedIOBase) -> dict[str, Any]:
    line = file.readline(1024 * 1024)
    if not line.endswith(GAMES_OPEN):
        raise _OtherLayoutError
    return _decode(line.removesuffix(GAMES_OPEN) + b"}")


def _read_lines(file: BufferedIOBase) -> Iterator[bytes]:
    """Each game's line and then the last line, checking the punctuation between them."""
    more_to_come = None
    while line := file.readline(_MAX_BYTES):
        if line.startswith(GAMES_CLOSE):
            if more_to_come or file.read(1) or not line.rstrip().endswith(b"}}"):
                break
            yield line
            return
        # Lines are skipped by count without being decoded, so each must hold just one game.
        is_one_game = line.startswith(b'{"pair"') and line.count(b'"north_south"') == 1
        if more_to_come is False or not is_one_game:
            break
        more_to_come = line.rstrip().endswith(b",")
        yield line
    raise _OtherLayoutError
