"""Trying the services that a match needs, without ever waiting long for one."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import Final

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from .broker import connect

_PATIENCE_SECONDS: Final = 8
_RETRY_SECONDS: Final = 2

log = logging.getLogger(__name__)


class Probe:
    """A pass is kept for `seconds`. The trial runs in a thread, and one that hangs has failed."""

    def __init__(self, name: str, trial: Callable[[], object], seconds: float) -> None:
        self.name, self._trial, self._seconds = name, trial, seconds
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._started, self._cause = 0.0, ""
        self.has_answered = False

    def passes(self, patience: float = _PATIENCE_SECONDS) -> bool:
        """With less than the whole patience, a trial under way gives the last one's answer."""
        with self._lock:
            age = time.monotonic() - self._started
            is_old = age > (_RETRY_SECONDS if self._cause else self._seconds)
            if self._thread is None or (is_old and not self._thread.is_alive()):
                self._started, age = time.monotonic(), 0
                self._thread = threading.Thread(target=self._try, daemon=True)
                self._thread.start()
            thread = self._thread
        thread.join(max(0, patience - age))
        hangs = thread.is_alive() and time.monotonic() - self._started >= _PATIENCE_SECONDS
        return not (self._cause or hangs)

    def _try(self) -> None:
        try:
            self._trial()
        except Exception as error:  # Each transport and each backend raises errors of its own.
            cause = str(error) or type(error).__name__
            if cause != self._cause:
                log.warning("The %s does not work: %s", self.name, cause)
            self._cause = cause
        else:
            self._cause = ""
        self.has_answered = True


def _try_the_broker() -> None:
    with connect():
        pass


def _try_the_storage() -> None:
    name = default_storage.save(f"archives/probe-{secrets.token_hex(8)}", ContentFile(b"probe"))
    try:
        with default_storage.open(name) as file:
            file.read()
    finally:
        default_storage.delete(name)


BROKER: Final = Probe("broker", _try_the_broker, 3)
STORAGE: Final = Probe("storage", _try_the_storage, 30)
