"""Storing each upload's fingerprint, and queuing a job for any that lacks one."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q

from spades_arena.hosting.jobs.specs import FingerprintReport
from spades_arena.stats.agreement import ALIKE, STARTER, agreements, can_be_compared

from ..models.bots import Version
from ..models.fingerprints import (
    Fingerprint,
    ReferenceFingerprints,
    positions_key,
    reference_answers,
    references_key,
)
from ..models.jobs import UNFINISHED, JobStatus
from ..queries.versions import accepted_uploads
from .leases import Lease


def store_fingerprint(version: Version, report: FingerprintReport) -> None:
    """It also sets `plays_like`, on this object too."""
    if report.references:
        answers = {"answers": report.references}
        ReferenceFingerprints.objects.get_or_create(key=references_key(), defaults=answers)
        for earlier in Fingerprint.objects.filter(key=positions_key()).select_related("version"):
            _name_its_like(earlier.version, earlier.answers, report.references)
    found = {"key": positions_key(), "answers": report.answers, "files": report.files}
    Fingerprint.objects.update_or_create(
        version=version, defaults=found | {"status": JobStatus.FINISHED}
    )
    if references := reference_answers():
        _name_its_like(version, report.answers, references)
    else:
        _ask_for_references()


def _name_its_like(version: Version, answers: str, references: Mapping[str, str]) -> None:
    others = {name: each for name, each in references.items() if name != STARTER}
    if others and can_be_compared(answers):
        shares = agreements([answers], list(others.values()))[0]
        like = list(others)[shares.argmax()] if shares.max() >= ALIKE else ""
        if like != version.plays_like:
            version.plays_like = like
            version.save(update_fields=["plays_like"])
            version.renewals.update(plays_like=like)


def _ask_for_references() -> None:
    """They come with any fingerprint that is a job of its own, so have one made again."""
    if not Fingerprint.objects.filter(status__in=UNFINISHED).exists():
        latest = Fingerprint.objects.order_by("-pk").values_list("pk", flat=True)[:1]
        Fingerprint.objects.filter(pk__in=list(latest)).update(
            status=JobStatus.QUEUED, sent_at=None
        )


@transaction.atomic
def record_fingerprint(lease: Lease[Fingerprint], report: FingerprintReport) -> None:
    lease.finish()
    store_fingerprint(lease.job.version, report)


def queue_missing_fingerprints() -> None:
    """For uploads from before an upgrade, or before the secret key changed. The newest go first."""
    Fingerprint.objects.filter(~Q(key=positions_key()) | Q(status=JobStatus.FAILED)).delete()
    if not reference_answers():
        _ask_for_references()
    lacking = accepted_uploads().filter(fingerprint=None).order_by("-pk")
    Fingerprint.objects.bulk_create(
        (Fingerprint(version=version, key=positions_key()) for version in lacking),
        ignore_conflicts=True,
    )
