from pathlib import Path

import pytest


@pytest.fixture(params=["4a8f2cb", "2e63cf7"])
def release(request):
    """The folder of what a release stored, named for its commit."""
    return Path(__file__).parent / request.param
