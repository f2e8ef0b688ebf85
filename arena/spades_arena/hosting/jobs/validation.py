"""The job that tries an upload."""

from collections.abc import Callable

from spades_arena.errors import ArchiveError
from spades_arena.playing.validation.steps import ValidationResult
from spades_arena.playing.validation.validate import validate_bot
from spades_arena.sandbox.platforms import Platform

from .specs import ValidationJob
from .workspace import new_folder, open_launcher, open_stored


def run_validation(job: ValidationJob, progress: Callable[[str], None]) -> ValidationResult:
    launcher = open_launcher(job.sandbox)
    try:
        with open_stored(job.bot, job.sandbox) as bundle:
            program = bundle.unpack(new_folder(), job.bot.label)
            return validate_bot(
                bundle, program, Platform.here(), launcher, job.rules, job.clock, progress
            )
    except ArchiveError as error:
        return ValidationResult("start", str(error))
