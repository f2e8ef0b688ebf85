"""The job that tries an upload."""

from collections.abc import Callable

from spades_arena.errors import ArchiveError
from spades_arena.playing.validation.steps import ValidationResult
from spades_arena.playing.validation.validate import validate_bot
from spades_arena.sandbox.platforms import Platform

from .fingerprint import run_fingerprint
from .specs import ValidationJob, ValidationReport
from .workspace import open_launcher, open_stored, program_of


def run_validation(job: ValidationJob, progress: Callable[[str], None]) -> ValidationReport:
    launcher = open_launcher(job.sandbox)
    try:
        with open_stored(job.bot, job.sandbox) as bundle:
            program = program_of(job.bot, bundle)
            result = validate_bot(
                bundle, program, Platform.here(), launcher, job.rules, job.clock, progress
            )
    except ArchiveError as error:
        return ValidationReport(ValidationResult("start", str(error)))
    fingerprint = run_fingerprint(job.if_it_passes, progress) if result.passed else None
    return ValidationReport(result, fingerprint)
