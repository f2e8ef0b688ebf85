"""Skipping for a missing program, which is allowed only on a user's machine."""

import os

import pytest


def require(present, what):
    if present:
        return
    if os.environ.get("CI") or os.environ.get("ARENA_TEST_STRICT"):
        pytest.fail(f"This test needs {what}.")
    pytest.skip(f"needs {what}")
