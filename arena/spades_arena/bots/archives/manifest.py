"""Reading bot.toml."""

from __future__ import annotations

import math
import posixpath
import re
import tomllib
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any, Final

from spades_arena.errors import ArchiveError
from spades_arena.sandbox.platforms import PROCESSORS, SYSTEMS, platform_name
from spades_arena.text.decoding import decoded
from spades_protocol.params import Value

from ..requirements.declared import problem_with_requirement

MANIFEST: Final = "bot.toml"
MAX_MANIFEST_BYTES: Final = 64 * 1024
_MAX_WORDS: Final = 256

_EXAMPLES: Final = {
    "name": '"mybot"',
    "ladder": '"open"',
    "run": '["python", "bot.py"]',
    "build": '["go", "build", "-o", "bot"]',
    "include": '["bot.py", "data/*"]',
    "requirements": '["scipy"]',
}
_TARGET_KEYS: Final = ("build", "run", "include")
_PLATFORMS: Final = [f"{system}-{processor}" for system in SYSTEMS for processor in PROCESSORS]


@dataclass(frozen=True)
class Manifest:
    name: str | None = None
    ladder: str | None = None
    run: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    requirements: tuple[str, ...] | None = None
    params: tuple[tuple[str, Value], ...] = ()
    targets: dict[str, dict[str, Any]] = field(default_factory=dict)

    def on(self, platform: str) -> Manifest:
        """With that platform's `[target]` applied."""
        return replace(self, **self.targets.get(platform, {}))


def read_manifest(data: bytes) -> Manifest:
    if len(data) > MAX_MANIFEST_BYTES:
        raise ArchiveError(f"{MANIFEST} is over {MAX_MANIFEST_BYTES // 1024} KB. Shorten it.")
    text = decoded(MANIFEST, data, ArchiveError)
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MAX_WORDS:  # tomllib takes quadratic memory over a dotted key.
            raise ArchiveError(f"{MANIFEST}, line {number}: this line is too long. Break it up.")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _syntax_error(text, str(error)) from None
    return _Reader(text).manifest(table)


def _syntax_error(text: str, message: str) -> ArchiveError:
    lines = text.rstrip("\n").split("\n")
    found = re.search(r"\(at line (\d+)", message)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()
    hint = f"Write TOML, as in: run = {_EXAMPLES['run']}"
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        hint = 'Use straight quotes (").'
    elif re.search(r"[^\S \t]|[\u200b-\u200d\ufeff]", lines[number - 1]):
        hint = "The line has a non-breaking or invisible space, as pasted text may. Type it again."
    elif "\\" in line:
        hint = "Write paths with /."
    problem = message.partition(" (at ")[0][:200]
    return ArchiveError(f"{MANIFEST}, line {number}: {problem}, in {line[:80]!r}. {hint}")


class _Reader:
    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")

    def manifest(self, table: dict[str, Any]) -> Manifest:
        targets = table.pop("target", {})
        params = self._params(table.pop("params", {}))
        values = self._values(table, (*_EXAMPLES, "params", "target"), "")
        if not isinstance(targets, dict):
            raise self._error("target", "", "write a target as a table: [target.linux-x86_64]")
        by_platform = {}
        for name, overrides in targets.items():
            if platform_name(name) not in _PLATFORMS or not isinstance(overrides, dict):
                raise self._error(name, "", _unknown("target", name, _PLATFORMS))
            by_platform[platform_name(name)] = self._values(overrides, _TARGET_KEYS, name)
        return Manifest(**values, params=params, targets=by_platform)

    def _params(self, table: object) -> tuple[tuple[str, Value], ...]:
        if not isinstance(table, dict) or len(table) > _MAX_WORDS:
            advice = f"write up to {_MAX_WORDS} parameters, each on a line under [params]"
            raise self._error("params", "", f"{advice}: depth = 3")
        for name, value in table.items():
            if problem := _problem_with_param(name, value, list(table)):
                raise self._error(name, "params", problem)
        return tuple(table.items())

    def _values(self, table: dict[str, Any], keys: tuple[str, ...], target: str) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, value in table.items():
            if key not in keys:
                problem = _unknown("key", key, list(keys))
                if key in _EXAMPLES:
                    problem = f"{key} belongs above the first [target] line."
                raise self._error(key, target, problem)
            is_text = key in ("name", "ladder")
            words = [value] if is_text else value
            if (
                not isinstance(words, list)
                or not all(map(_is_word, words))
                or (key == "run" and not words)
            ):
                kind = "text in quotes" if is_text else "a list of texts in quotes"
                raise self._error(key, target, f"{key} must be {kind}: {key} = {_EXAMPLES[key]}")
            if len(words) > _MAX_WORDS:
                raise self._error(key, target, f"{key} has over {_MAX_WORDS} items. Shorten it.")
            for word in words:
                if objection := _problem_with(key, word):
                    raise self._error(key, target, objection)
            if key == "include":
                words = [posixpath.normpath(word.replace("\\", "/")) for word in words]
                words = ["*" if word == "." else word for word in words]
            values[key] = value if is_text else tuple(words)
        return values

    def _error(self, key: str, target: str, problem: str) -> ArchiveError:
        """tomllib keeps no positions, so the key is looked for, from its table's header on."""
        number = self._line_of(key, self._line_of(target, 1) if target else 1)
        return ArchiveError(f"{MANIFEST}, line {number}: {problem}")

    def _line_of(self, key: str, first: int) -> int:
        written = re.compile(rf"""(^|[\[.{{,])\s*["']?{re.escape(key)}["']?\s*[=.\]]""")
        for number, line in enumerate(self._lines[first - 1 :], first):
            if not line.lstrip().startswith("#") and written.search(line):
                return number
        return first


def _is_word(value: object) -> bool:
    return isinstance(value, str) and value != "" and "\0" not in value


def _problem_with(key: str, word: str) -> str | None:
    if key == "include":
        parts = word.replace("\\", "/").split("/")
        if parts[0] == "" or ".." in parts or ":" in parts[0]:
            return f"the pattern {word!r} leads outside the bot's folder."
        if any("**" in part and part != "**" for part in parts):
            return f"in the pattern {word!r}, ** must stand alone between slashes."
    return problem_with_requirement(word) if key == "requirements" else None


def _problem_with_param(name: str, value: object, names: list[str]) -> str | None:
    if name in _EXAMPLES and isinstance(value, list):
        return f"{name} belongs above the [params] line."
    if not re.fullmatch(r"[A-Za-z]\w{0,63}", name, re.ASCII):
        return f"{name[:80]!r} must be up to 64 letters, digits and underscores, from a letter."
    if [each.lower() for each in names].count(name.lower()) > 1:
        return f"{name} differs from another parameter only in letter case."
    is_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    if not is_number and not (isinstance(value, str) and "\0" not in value):
        return f"{name} must be a number, true, false or text in quotes."
    return None


def _unknown(kind: str, name: str, known: list[str]) -> str:
    close = get_close_matches(name.lower(), known, 1)
    guess = f" Did you mean {close[0]}?" if close else ""
    return f"there is no {kind} {name[:80]!r}.{guess} The {kind}s here are: {', '.join(known)}."
