"""The job that tries an upload."""

from collections.abc import Callable
from dataclasses import replace

from ..errors import ArchiveError
from ..sandbox.platforms import Platform
from ..validation.imports import import_warnings
from ..validation.steps import ValidationResult
from ..validation.trial import validate
from .specs import ValidationJob
from .workspace import open_launcher, unpack


def run_validation(job: ValidationJob, progress: Callable[[str], None]) -> ValidationResult:
    launcher = open_launcher(job.sandbox)
    try:
        program = unpack(job.bot, job.sandbox)
        result = validate(program, launcher, job.rules, job.clock, progress)
    except ArchiveError as error:
        return ValidationResult("start", str(error))
    return replace(result, warnings=import_warnings(program, Platform.here()))
