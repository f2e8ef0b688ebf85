"""The Celery app. Django must be started before this is imported."""

from celery import Celery, signals
from django.db import close_old_connections

from spades_web.work.broker import PLAY, VALIDATE, celery_settings

from .attending import Attendant

app = Celery("spades_workers")
app.conf.update(celery_settings())
attendant = Attendant()


@signals.setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """Any receiver of this signal stops Celery from setting up logs of its own."""


@app.task(name=VALIDATE)
def validate(submission_id: int) -> None:
    """Uploads are taken in the order that they came, so the id itself is not needed."""
    close_old_connections()
    attendant.validate_waiting()


@app.task(name=PLAY)
def play(match_id: int) -> None:
    """Uploads go first, whatever the order of the broker's messages."""
    close_old_connections()
    attendant.validate_waiting()
    attendant.play(match_id)
