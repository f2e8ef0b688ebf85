"""Finding the line that a Python bot was on when it ran out of time."""

import posixpath
import re
from typing import Final

from spades_arena.sandbox.mounts import BOT_FOLDER
from spades_arena.sandbox.process import BotProcess
from spades_arena.sandbox.program import PACKAGES_FOLDER, Program
from spades_protocol.stack_dump import STACK_SIGNALS

_SECONDS_TO_ANSWER: Final = 1
_HEADING: Final = "Stack (most recent call first):\n"
_FRAME: Final = re.compile(r'^  File "(.{1,500})", line (\d+) in (.{1,500})$', re.MULTILINE)


def stop_at_its_line(process: BotProcess, program: Program) -> str:
    """End the bot. The result is a sentence on its innermost line of its own, if it tells one."""
    if not any(
        process.tree.signal_pythons(number) and process.has_ended(within=_SECONDS_TO_ANSWER)
        for number in STACK_SIGNALS
    ):
        return ""
    for file, line, function in _FRAME.findall(process.output.text().partition(_HEADING)[2]):
        for folder in (BOT_FOLDER, program.folder.resolve()):
            file = posixpath.normpath(file).removeprefix(f"{folder}/")
        if not file.startswith(("/", "<", f"{PACKAGES_FOLDER}/")):
            return f"It was at line {line} of {file}, in {function}."
    return ""
