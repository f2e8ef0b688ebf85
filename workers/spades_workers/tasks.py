"""A Celery task for each kind of job. Django must be started before this is imported."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from celery import Celery, signals
from django.db import close_old_connections

from spades_web.config.broker import ANALYSE, FINGERPRINT, PLAY, VALIDATE, celery_settings

from .job_runner import JobRunner
from .lease_keeper import OUTAGE

app = Celery("spades_workers")
app.conf.update(celery_settings())
runner = JobRunner()
log = logging.getLogger(__name__)


@signals.setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """Any receiver of this signal stops Celery from setting up logs of its own."""


@contextmanager
def _database() -> Iterator[None]:
    close_old_connections()
    try:
        yield
    except OUTAGE as error:
        log.warning("The database is out of reach. The job will be sent again: %s", error)


@app.task(name=VALIDATE)
def validate(submission_id: int) -> None:
    """Uploads are taken in the order that they came, so the id itself is not needed."""
    with _database():
        runner.validate_waiting()


@app.task(name=PLAY)
def play(match_id: int) -> None:
    """Uploads go first, whatever the order of the broker's messages."""
    with _database():
        runner.validate_waiting()
        runner.play(match_id)
        runner.validate_waiting()
        runner.analyse_one()


@app.task(name=ANALYSE)
def analyse(analysis_id: int) -> None:
    with _database():
        runner.validate_waiting()
        runner.analyse_one()


@app.task(name=FINGERPRINT)
def fingerprint(fingerprint_id: int) -> None:
    with _database():
        runner.validate_waiting()
        runner.fingerprint_one()
