"""The broker wakes workers. A message holds only an id, so losing or repeating one is harmless."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Final

from celery import Celery
from django.conf import settings
from kombu import Connection

VALIDATE: Final = "spades.validate"
ANALYSE: Final = "spades.analyse"
FINGERPRINT: Final = "spades.fingerprint"
PLAY: Final = "spades.play"
"""A message that an earlier release left in the broker names its task by these."""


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
        "broker_transport": "spades_web.config.file_transport:Transport",
        "broker_transport_options": {"folder": folder},
    }


@cache
def _client() -> Celery:
    client = Celery(set_as_current=False)
    client.conf.update(celery_settings())
    return client


@contextmanager
def connect() -> Iterator[Connection]:
    with _client().connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        yield connection


def publish(task: str, job_id: int) -> None:
    with connect() as connection:
        _client().send_task(task, [job_id], connection=connection)
