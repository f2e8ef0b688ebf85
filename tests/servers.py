"""A real `arena serve`, for tests that use it from outside."""

import os
import re
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager, suppress

import httpx
import psutil

from tests.commands import ARENA, arena

PATIENCE = 240
"""Seconds before a wait gives up. It ends a broken run; it is not a measure of speed."""


def wait_for(what, condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}.\n{explain()}"
        time.sleep(0.1)
    return found


def is_alive(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Server:
    def __init__(self, folder, *flags, env=None, command=ARENA):
        self.folder, self.data, self._flags, self._command = folder, folder / "data", flags, command
        self.env = {"ARENA_DATA": str(self.data), "ARENA_WEB_PROCESSES": "1", **(env or {})}
        self.port = 0
        self.process = None
        folder.mkdir(parents=True, exist_ok=True)

    def start(self):
        with (self.folder / "log").open("w") as log:
            self.process = psutil.Popen(
                [*self._command, "serve", "--port", str(self.port), *map(str, self._flags)],
                env=os.environ | self.env,
                cwd=self.folder,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

        def address():
            assert self.process.poll() is None, self.log()
            return re.search(r"is at (http://[^/]+:(\d+))/", self.log())

        found = self.wait_for("the address", address)
        self.port = int(found[2])
        self.url = f"http://127.0.0.1:{self.port}" if "--public-url" in self._flags else found[1]
        return self

    __enter__ = start

    def __exit__(self, *_):
        self.stop()

    def stop(self, how=signal.SIGINT):
        """Returns the exit status and every process that it had started."""
        family = []
        if self.process.poll() is None:
            family = self.process.children(recursive=True)
            self.process.send_signal(how)
        return self.process.wait(PATIENCE), family

    def log(self):
        return (self.folder / "log").read_text()

    def wait_for(self, what, condition):
        return wait_for(what, condition, self.log)

    def request(self, method, route, token=None, **options):
        headers = {"Authorization": f"Token {token}"} if token else {}
        return httpx.request(
            method,
            f"{self.url}/api/v1/{route}",
            headers=headers,
            trust_env=False,
            timeout=PATIENCE,
            **options,
        )

    def get(self, route, token=None):
        return self.request("GET", route, token).raise_for_status().json()

    def admin(self, *arguments, **options):
        return arena("admin", *arguments, env=self.env, **options)

    def add_user(self, name, *flags):
        return self.admin("adduser", name, *flags).stdout.splitlines()[-1]

    def as_user(self, token):
        """The environment for client commands."""
        return {"ARENA_URL": self.url, "ARENA_TOKEN": token}

    def use_short_games(self, *more):
        """Call it before the first start."""
        self.admin("ladder", "open", "--set", "max_hands=2", *more)
        return self

    @contextmanager
    def ladder_playing(self):
        """For a ladder that is paused, since a busy one would take a core from the other tests."""

        def set_paused(paused):
            with (
                closing(sqlite3.connect(self.data / "arena.sqlite3", timeout=PATIENCE)) as rows,
                rows,
            ):
                rows.execute("UPDATE ladders_ladder SET paused = ? WHERE slug = 'open'", [paused])

        set_paused(False)
        try:
            yield
        finally:
            set_paused(True)
