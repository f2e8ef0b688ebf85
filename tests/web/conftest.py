import pytest

from spades_web.actions.setup import prepare
from tests.web.cast import add_worker


@pytest.fixture(scope="session")
def prepared(django_db_setup, django_db_blocker):
    """Once, since each test runs in a transaction that puts the database back as it was."""
    with django_db_blocker.unblock():
        prepare()


@pytest.fixture(autouse=True)
def new_server(prepared, db):
    """The open ladder, the house bots, and one worker on the register."""
    add_worker()
