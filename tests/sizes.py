"""A random test tries a few cases in `make test`, and all of them in `make test-full`."""

import pytest
from hypothesis import settings

ALL_EXAMPLES, FEW_EXAMPLES = 100, 15


def examples(count):
    """Hypothesis's settings for `count` examples in a full run, and its share of them otherwise."""
    return settings(max_examples=max(3, count * settings.default.max_examples // ALL_EXAMPLES))


def quick_and_full(name, quick, full):
    return pytest.mark.parametrize(name, [quick, pytest.param(full, marks=pytest.mark.full)])


def slow(*values):
    """A case that `make test` leaves to `make test-slow`."""
    return pytest.param(*values, marks=pytest.mark.slow)
