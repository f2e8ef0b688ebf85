"""Opening a replay as a user does, and reading the viewer."""

import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browsers.hosts import on_plain_host
from tests.commands import ARENA, arena


@contextmanager
def served(replay):
    """Over plain HTTP on a host that the browser does not trust, which gives a page the least."""
    command = [*ARENA, "replay", "view", replay.path, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield on_plain_host(server.stdout.readline().strip())
        finally:
            server.terminate()


def exported(replay, *options):
    page = replay.path.with_suffix(".html")
    arena("replay", "view", replay.path, "--out", page, *options)
    return page.as_uri()


def visit(page, address):
    page.goto(address)
    expect(page.locator(".v-stage")).to_be_visible()


def assert_at(page, fragment):
    """A function, since the page's policy refuses the `eval` that an expression would need."""
    page.wait_for_function("fragment => location.hash === fragment", arg=f"#{fragment}")


def holding(page, seat):
    return page.locator(f".v-seat[data-seat={seat}] .v-holding").first
