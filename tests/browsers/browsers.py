"""The browsers, as a fixture's parameters. Each is a function that opens one."""

import pytest

from tests.browsers.chromium import chromium
from tests.browsers.firefox import firefox

BROWSERS = [
    pytest.param(chromium, id="chromium"),
    pytest.param(firefox, id="firefox", marks=pytest.mark.full),
]
