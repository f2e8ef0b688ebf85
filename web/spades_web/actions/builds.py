"""Recording the build of an upload that is source. Its validation follows, on the same lease."""

from pathlib import Path

from django.core.files import File
from django.db import transaction

from spades_arena.hosting.toolchains.build import BuildResult
from spades_arena.playing.validation.steps import ValidationResult
from spades_arena.text.printable import printable

from ..models.bots import Version
from ..models.submissions import BUILD_STEP, Submission
from .leases import Lease
from .submissions import record_validation
from .versions import stored_archive


def show_build(lease: Lease[Submission], log: str) -> None:
    lease.renew(BUILD_STEP, build_log=printable(log))


def record_build(lease: Lease[Submission], result: BuildResult, program: Path) -> None:
    """Only the lease's holder gets this far, so a version has one program however often it ran."""
    if result.reason:
        with transaction.atomic():
            show_build(lease, result.log)
            record_validation(lease, ValidationResult(BUILD_STEP, result.reason))
        return
    version = lease.job.version
    with (
        program.open("rb") as file,
        stored_archive(File(file), program.name) as stored,
        transaction.atomic(),
    ):
        lease.renew("", build_log=printable(result.log), priority=0)
        Version.objects.filter(pk=version.pk).update(
            program=stored.name, program_size=stored.size, program_sha256=stored.sha256
        )
    version.refresh_from_db()
