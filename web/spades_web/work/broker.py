"""Waking a worker. A message holds only an id, and losing or repeating one does no harm."""

import logging
from functools import cache
from typing import Any, Final

from celery import Celery
from django.conf import settings
from django.db.models import Q, QuerySet
from django.db.models.functions import Now

from .leases import J, from_now, ready
from .models import Job

VALIDATE: Final = "spades.validate"
PLAY: Final = "spades.play"

log = logging.getLogger(__name__)


def celery_settings() -> dict[str, Any]:
    shared = {
        "task_default_queue": "arena",
        "task_ignore_result": True,
        "task_publish_retry": False,
        # Unacknowledged, a running task fills the worker's one slot, so that it does not reserve
        # a second one that an idle worker could start.
        "task_acks_late": True,
        "worker_prefetch_multiplier": 1,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        "worker_cancel_long_running_tasks_on_connection_loss": False,
    }
    if settings.ARENA_BROKER_URL:
        return shared | {
            "broker_url": settings.ARENA_BROKER_URL,
            "broker_transport_options": {
                "visibility_timeout": settings.ARENA_VISIBILITY_SECONDS,
                "socket_timeout": 10,
                "socket_connect_timeout": 3,
            },
        }
    folder = str(settings.ARENA_DATA / "broker")
    return shared | {
        "broker_url": "filesystem://localhost",
        "broker_transport": "spades_web.work.file_transport:Transport",
        "broker_transport_options": {"folder": folder},
    }


@cache
def _client() -> Celery:
    client = Celery(set_as_current=False)
    client.conf.update(celery_settings())
    return client


def send(task: str, job: Job) -> bool:
    """False if the broker is down. The job is safe in the database, and will be sent again."""
    try:
        with _client().connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            _client().send_task(task, [job.pk], connection=connection)
    except Exception as error:  # Each transport raises errors of its own.
        log.warning("The broker did not take %s: %s", job, error)
        return False
    ready(type(job)).filter(pk=job.pk).update(sent_at=Now())
    return True


def send_waiting(task: str, waiting: QuerySet[J], most: int) -> bool:
    """Send the head of the queue, where no message is out or the last seems lost.

    Only the head, so that a backlog stays in the database, where its order can still change.
    False if the broker is down.
    """
    head = list(waiting.values_list("pk", flat=True)[:most])
    unsent = Q(sent_at=None) | Q(sent_at__lt=from_now(-settings.ARENA_LEASE_SECONDS))
    return all(send(task, job) for job in waiting.filter(unsent, pk__in=head))
