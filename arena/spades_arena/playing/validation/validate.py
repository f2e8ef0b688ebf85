"""A whole validation: the trial, and what the bot's files say about it."""

from collections.abc import Callable
from dataclasses import replace

from spades_arena.bots.archives.bundle import Bundle
from spades_arena.sandbox.platforms import Platform
from spades_arena.sandbox.process import Launcher
from spades_arena.sandbox.program import Program
from spades_engine import Rules

from ..referee.settings import Clock
from .imports import import_warnings
from .spellings import Spellings
from .steps import ValidationResult
from .trial import validate


def validate_bot(
    bundle: Bundle,
    program: Program,
    platform: Platform,
    launcher: Launcher,
    rules: Rules,
    clock: Clock,
    on_step: Callable[[str], None],
) -> ValidationResult:
    """`program` is the bundle unpacked, and `platform` is the server's."""
    spellings = Spellings(program)
    # Read before the trial: with no sandbox, a bot can change its own files.
    warnings = [*bundle.warnings(), *spellings.in_sources(), *import_warnings(program, platform)]
    result = validate(program, launcher, rules, clock, on_step)
    causes = spellings.in_failure(f"{result.reason}\n{result.output}")
    return replace(
        result,
        reason="\n".join([result.reason, *causes]),
        warnings=tuple(each for each in (*result.warnings, *warnings) if each not in causes),
    )
