import pytest

from spades_web.upkeep.preparing import prepare
from tests.web.cast import add_worker


@pytest.fixture(autouse=True)
def new_server(db):
    """The open ladder, the house bots, and one worker on the register."""
    prepare()
    add_worker()
