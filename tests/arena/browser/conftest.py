import pytest

from tests.browsers.chromium import chromium, watched_page


@pytest.fixture(scope="module")
def browser():
    """For one module only: while Playwright runs, so does an event loop in this thread, and
    Django then refuses to use its database."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with watched_page(browser) as page:
        yield page
