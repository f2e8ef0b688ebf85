"""The site's process: gunicorn, on a listening socket whose descriptor is the only argument."""

import sys
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from .config.startup import start_django


class _Site(BaseApplication):  # type: ignore[misc]
    def load_config(self) -> None:
        options: dict[str, Any] = {
            "bind": f"fd://{sys.argv[1]}",
            "workers": settings.ARENA_WEB_PROCESSES,
            "worker_class": "gthread",
            "threads": 8,
            "preload_app": True,
            "graceful_timeout": 2,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        _ = get_resolver().url_patterns  # Imports the views once, before the processes fork.
        return WSGIHandler()


if __name__ == "__main__":
    start_django()
    _Site().run()
