"""Saying why a build failed, from how it ended and from its log."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Final

from spades_arena.sandbox.process import describe_status
from spades_arena.sandbox.program import BuildLimits

from .languages import Language

# As gcc, Go, Maven and tsc write it. rustc puts it after an arrow, beneath the message.
_PLACE: Final = re.compile(
    r"(?:\[ERROR\] | *(?P<arrow>--> ))?(?:\./)?(?P<file>[^\s:][^:]*\.\w+)"
    r"[:(]\[?(?P<line>\d+)(?:[:,]\d+)?[\])]?:? *(?P<message>.*)"
)
_NO_ERROR: Final = re.compile(
    r"warning|note:|required from|included from|^ +from |^\[INFO|^CMake ", re.I
)
_COMPLAINT: Final = re.compile(
    r"^(npm (error|ERR!)|\[(ERROR|FATAL)\]|CMake Error|\w*Error\b)|\berror(\[\w+\])?:"
    r"|undefined reference|multiple definition|cannot find -l"
)
_QUOTED_LINES: Final = 6


def explain(
    ending: str, log: str, language: Language, limits: BuildLimits, causes: Sequence[str]
) -> str:
    if not ending.startswith(describe_status(1)):
        return f"The build {ending}."
    if re.search("no space left on device", log, re.I):
        return f"The build needed more than the {limits.disk_mb} MB of disk that it may use."
    if limit := ending.removeprefix(describe_status(1)):
        return f"The build failed{limit}."
    lines = [_first_error(log) or f"The build failed. {_last_words(log)}", *causes]
    if re.search(language.no_library, log):
        lines.append(
            "A build has no network, and the server has only the starter's libraries. "
            + language.how_to_carry
        )
    return "\n".join(lines)


def _last_words(log: str) -> str:
    """The last line is our own. If it only says how a tool ended, the tool is quoted instead."""
    *said, ours = [line[:1000] for line in log.splitlines() if line.strip()] or [""]
    said = [line[:300] for line in said if not line.startswith("$ ")]
    if not said or not re.search(r" exited with status \d+\.$", ours):
        return ours
    first = next((at for at, line in enumerate(said) if _COMPLAINT.search(line)), -_QUOTED_LINES)
    return "\n".join(said[first:][:_QUOTED_LINES])


def _first_error(log: str) -> str:
    for above, line in pairwise(["", *(each[:400] for each in log.splitlines())]):
        if not (found := _PLACE.fullmatch(line)):
            continue
        message = above if found["arrow"] else found["message"]
        is_error = (
            above.startswith("error")
            if found["arrow"]
            else not _NO_ERROR.search(line.partition("error:")[0])
        )
        if is_error and message:
            return f"The build failed at {found['file']}, line {found['line']}: {message}"
    return ""
