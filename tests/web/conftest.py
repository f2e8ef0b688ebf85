import pytest

from spades_web.actions.setup import prepare
from spades_web.config.sign_in import mail_server
from tests.campus import Mailbox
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


@pytest.fixture
def mailbox(settings, monkeypatch):
    """The site is set up to send to it. It is not listening yet."""
    box = Mailbox()
    for name, value in box.env.items():
        monkeypatch.setenv(name, value)
    settings.ARENA_PUBLIC_URL, settings.SENDS_MAIL = "http://testserver", True
    for name, value in mail_server(settings.ARENA_PUBLIC_URL).items():
        setattr(settings, name, value)
    return box


@pytest.fixture
def mail(mailbox):
    with mailbox.listening():
        yield mailbox
