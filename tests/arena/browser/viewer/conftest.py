import pytest

from tests.browsers.browsers import BROWSERS


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    with request.param() as browser:
        yield browser
