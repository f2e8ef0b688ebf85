import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError

from spades_web.ladders.models import Meeting
from spades_web.matches import recording
from spades_web.matches.models import Match
from spades_web.matches.overruling import cancel
from spades_web.storage import StorageError
from spades_web.work.leases import LeaseLostError, claim, ready
from tests.web.cast import queued, report, version


@pytest.fixture
def lease(settings, tmp_path):
    options = settings.STORAGES["default"]["OPTIONS"] | {"location": tmp_path}
    own = settings.STORAGES["default"] | {"OPTIONS": options}
    settings.STORAGES = settings.STORAGES | {"default": own}
    return claim([queued(version("house/novice"), version("house/textbook"))], "w1")


def files():
    return sorted(default_storage.listdir("replays/0")[1])


def names(lease):
    return [f"{lease.job.pk}-{lease.job.attempt}{kind}.json.gz" for kind in ("", ".private")]


def lose_the_database(*_):
    raise OperationalError


def test_a_result_that_is_reported_twice_counts_once_and_keeps_its_files(lease):
    report(lease, "aaab")
    with pytest.raises(LeaseLostError):
        report(lease, "aaab")
    assert Meeting.objects.get().tally.games == 4
    assert files() == names(lease)


def test_a_cancelled_match_takes_no_result_and_leaves_no_files(lease):
    cancel(lease.job)
    with pytest.raises(LeaseLostError):
        report(lease, "aaab")
    assert (Meeting.objects.count(), files()) == (0, [])


def test_a_result_is_counted_whole_or_not_at_all(lease, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(recording, "note_conduct", lose_the_database)
        with pytest.raises(OperationalError):
            report(lease, "aaab")
    assert (Match.objects.get().status, Meeting.objects.count()) == ("running", 0)
    report(lease, "aaab")
    assert (Meeting.objects.get().tally.games, files()) == (4, names(lease))


def test_the_files_of_an_attempt_that_died_are_removed_by_the_next(lease, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(recording, "mark_changed", lose_the_database)
        with pytest.raises(OperationalError):
            report(lease, "aaab")
    lease.fail("Gone.")
    second = claim(ready(Match), "w2")
    report(second, "aaab")
    assert files() == names(second)


def test_a_replay_that_cannot_be_saved_whole_leaves_nothing(lease, tmp_path):
    (tmp_path / "replays" / "0" / names(lease)[1] / "in the way").mkdir(parents=True)
    with pytest.raises(StorageError):
        report(lease, "aaab")
    assert (Match.objects.get().status, files()) == ("running", [])
