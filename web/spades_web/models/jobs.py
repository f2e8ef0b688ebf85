"""The queue of record, and the workers' register."""

from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.db import models
from django.db.models import DateTimeField, Expression, ExpressionWrapper, Q, QuerySet
from django.db.models.functions import Now


class JobStatus(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    FINISHED = "finished"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (JobStatus.QUEUED, JobStatus.RUNNING)
MOST_FAILURES = 3


def request_key_field() -> "models.CharField[str | None, str | None]":
    """It tells a request that was sent twice from a new one. See `actions/request_keys.py`."""
    return models.CharField(max_length=64, null=True, unique=True, editable=False)


class Job(models.Model):
    """A row that a worker must act on. `actions/leases.py` holds its steps."""

    status = models.CharField(max_length=10, choices=JobStatus, default=JobStatus.QUEUED)
    priority = models.SmallIntegerField(default=0, help_text="Higher goes first.")
    attempt = models.PositiveIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    last_failure = models.TextField(blank=True)
    needs_sandbox = models.BooleanField(default=True)
    worker = models.CharField(max_length=120, blank=True)
    progress = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    not_before = models.DateTimeField(null=True, blank=True)
    sent_at = models.DateTimeField(null=True, blank=True)
    lease_until = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    request_key = request_key_field()

    class Meta:
        abstract = True

    @property
    def must_be_kept(self) -> bool:
        """Whether it is tried again however often the arena fails it."""
        return False


class Worker(models.Model):
    name = models.CharField(max_length=120, unique=True)
    report = models.JSONField(help_text="Its platform, runtimes, packages and sandbox.")
    runs_uploads = models.BooleanField()
    is_running = models.BooleanField(default=True)
    seen_at = models.DateTimeField()

    class Meta:
        app_label = "work"

    def __str__(self) -> str:
        return self.name


J = TypeVar("J", bound=Job)


def from_now(seconds: float) -> Expression:
    return ExpressionWrapper(Now() + timedelta(seconds=seconds), output_field=DateTimeField())


def ready(model: type[J]) -> QuerySet[J]:
    """The jobs that may be claimed now, the most urgent first."""
    due = Q(not_before=None) | Q(not_before__lte=Now())
    return model._default_manager.filter(due, status=JobStatus.QUEUED).order_by("-priority", "pk")


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(
        is_running=True, seen_at__gt=from_now(-settings.ARENA_LEASE_SECONDS)
    )
