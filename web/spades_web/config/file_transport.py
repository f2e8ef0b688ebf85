"""A filesystem transport for Celery that is safe for several processes.

kombu's shows a message before it is written, and a worker that reads the empty file dies. It also
moves each message through the system's temporary folder, and keeps bindings in files with the
same race. Here a message appears by a rename, is taken by a rename, and bindings stay in memory.
"""

import json
import os
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual


class Channel(virtual.Channel):
    @property
    def _folder(self) -> Path:
        client: Any = self.connection.client
        return Path(client.transport_options["folder"])

    def _put(self, queue: str, message: Any, **_: Any) -> None:
        folder, name = self._folder, f"{time.time_ns()}_{uuid.uuid4().hex}"
        folder.mkdir(exist_ok=True)
        partial = folder / f"{name}.partial"
        try:
            partial.write_text(json.dumps(message))
            partial.rename(folder / f"{name}.{queue}.msg")
        finally:
            partial.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in sorted(self._folder.glob(f"*.{queue}.msg")):
            taken = message.with_suffix(f".taken-{os.getpid()}")
            # Another worker was first, or a power cut emptied it. The scheduler sends it again.
            with suppress(OSError, ValueError):
                try:
                    return json.loads(message.rename(taken).read_text())
                finally:
                    taken.unlink(missing_ok=True)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(list(self._folder.glob(f"*.{queue}.msg")))


class Transport(virtual.Transport):
    driver_type = driver_name = "filesystem"
    Channel = Channel
    polling_interval = 0.05
