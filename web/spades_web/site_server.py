"""The site's process: gunicorn, on a listening socket whose descriptor is the only argument."""

import os
import signal
import sys
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication
from uvicorn_worker import UvicornWorker

from spades_arena.hosting.supervisor import end_with_parent

from .config.startup import start_django


class _Worker(UvicornWorker):  # type: ignore[misc]
    # The site decides for itself which proxies' headers to believe.
    CONFIG_KWARGS = {
        "loop": "asyncio",
        "http": "spades_web.connections:WatchedConnection",
        "ws": "none",
        "lifespan": "off",
        "proxy_headers": False,
        "access_log": False,
    }

    def init_process(self) -> None:
        """It shares the listening socket, so as an orphan it would keep the port."""
        end_with_parent(signal.SIGKILL)
        if os.getppid() != self.ppid:
            sys.exit()
        os.setsid()  # Linux shares the cores among sessions, and every sandbox is one.
        super().init_process()


class _Site(BaseApplication):  # type: ignore[misc]
    def load_config(self) -> None:
        options: dict[str, Any] = {
            "bind": f"fd://{sys.argv[1]}",
            "workers": settings.ARENA_WEB_PROCESSES,
            "worker_class": _Worker,
            "preload_app": True,
            "graceful_timeout": 2,
            "keepalive": 20,  # Or a guest's next move would often meet its connection closing.
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        from .request_buffer import RequestBuffer

        _ = get_resolver().url_patterns  # Imports the views once, before the processes fork.
        return RequestBuffer(WSGIHandler())


if __name__ == "__main__":
    start_django()
    _Site().run()
