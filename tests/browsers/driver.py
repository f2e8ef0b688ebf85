"""Playwright itself. A thread can run only one, so browsers that are open together share it."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

# Nothing here is timed: this only bounds the wait for what will never come.
PATIENCE_MS = 60_000

_users = 0
_playwright = None


@contextmanager
def driver():
    """It stops with the last browser, in whatever order they close."""
    global _users, _playwright
    if not _users:
        expect.set_options(timeout=PATIENCE_MS)
        _playwright = sync_playwright().start()
    _users += 1
    try:
        yield _playwright
    finally:
        _users -= 1
        if not _users:
            _playwright.stop()
