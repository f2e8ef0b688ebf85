"""Finding a visitor's submissions, and saying how far one has come."""

from django.db.models import QuerySet

from spades_arena.validation.steps import STEPS

from ..accounts.access import Visitor
from ..accounts.models import User
from ..refusals import MissingError
from ..work.fleet import live_workers
from ..work.models import Status
from .models import Submission


def submissions_for(visitor: Visitor) -> QuerySet[Submission]:
    related = Submission.objects.select_related("version__bot__owner", "ladder", "tournament")
    submissions = related.order_by("-pk")
    if not isinstance(visitor, User):
        return submissions.none()
    return submissions if visitor.is_staff else submissions.filter(version__bot__owner=visitor)


def find_submission(number: int, visitor: Visitor) -> Submission:
    submission = submissions_for(visitor).filter(pk=number).first()
    if submission is None:
        raise MissingError(f"You have no submission {number}.")
    return submission


def queue_position(submission: Submission) -> int | None:
    """1 is next. Matches are not counted, since a free worker always takes an upload first."""
    if submission.status != Status.QUEUED:
        return None
    return Submission.objects.filter(status=Status.QUEUED, pk__lt=submission.pk).count() + 1


def describe_progress(submission: Submission) -> str:
    if submission.status == Status.RUNNING:
        return f"Checking that {STEPS.get(submission.progress, STEPS['start'])}"
    if submission.status != Status.QUEUED:
        return ""
    waiting = "Waiting for a worker" if live_workers().exists() else "No worker is running yet"
    return f"{waiting}: number {queue_position(submission)} in the queue"
