from django.db import models


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    FINISHED = "finished"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (Status.QUEUED, Status.RUNNING)


class Job(models.Model):
    """A row that a worker must act on. `leases` holds every change of its status."""

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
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

    class Meta:
        abstract = True


class Worker(models.Model):
    name = models.CharField(max_length=120, unique=True)
    report = models.JSONField(help_text="Its platform, runtimes, packages and sandbox.")
    runs_uploads = models.BooleanField()
    is_running = models.BooleanField(default=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
