import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError

from spades_arena.stats.tallies import Tally
from spades_web.actions import results
from spades_web.actions.ladders import change_ladder
from spades_web.actions.leases import LeaseLostError, claim
from spades_web.actions.ratings import refit_changed
from spades_web.actions.reruns import cancel
from spades_web.actions.submissions import record_validation, submit
from spades_web.config.storage import StorageError
from spades_web.models.entries import Entry
from spades_web.models.jobs import ready
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_web.models.ratings import Meeting
from spades_web.queries.audit import audit
from spades_web.refusals import RefusedError
from spades_workers.job_runner import JobRunner
from tests.commands import write_bot
from tests.web.cast import PASSED, accepted, archive, person, played, queued, report, version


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
        patch.setattr(results, "note_conduct", lose_the_database)
        with pytest.raises(OperationalError):
            report(lease, "aaab")
    assert (Match.objects.get().status, Meeting.objects.count()) == ("running", 0)
    report(lease, "aaab")
    assert (Meeting.objects.get().tally.games, files()) == (4, names(lease))


def test_the_files_of_an_attempt_that_died_are_removed_by_the_next(lease, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(results, "mark_changed", lose_the_database)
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


def test_four_pairs_that_one_crash_hit_are_one_sample_on_the_ladder(tmp_path, sandbox):
    """It wins the first games, since its opponent bids 13, and dies in the second games."""
    Ladder.objects.update(rule_options={"max_hands": 1})
    dies = "def bid(self, view): return os.abort() if view.seat in Side.EW.seats else 1"
    sources = {
        "ada": write_bot(tmp_path / "ada", dies, "from spades_engine import Side"),
        "bob": write_bot(tmp_path / "bob", "def bid(self, view): return 13"),
    }
    versions = []
    for owner, folder in sources.items():
        upload = submit(person(owner), archive({"bot.py": (folder / "bot.py").read_text()}), "bot")
        record_validation(claim([upload], "w1"), PASSED)
        versions.append(upload.version)
    runner = JobRunner()
    runner.name, runner.runs_uploads, runner.scratch = "w1", True, tmp_path
    runner.play(queued(*versions, pairs=4).pk)
    assert Meeting.objects.get().tally == Tally(4, 0, 4, (0, 0, 1, 0, 0))
    refit_changed()
    assert audit().faults == []


def test_a_house_bots_timeout_on_a_tight_clock_is_not_rated_and_pauses_it():
    open_ladder, bot = Ladder.objects.get(), accepted("ada/bot")
    change_ladder(open_ladder, {"decision_ms": 1, "reserve_ms": 0})
    assert played(bot, version("house/search"), "bb", fault="timeout").rated
    assert not played(version("house/search"), bot, "bb", fault="timeout").rated
    assert Meeting.objects.get().tally.games == 2
    assert "clock" in Entry.objects.get(bot__name="search").pause_reason
    change_ladder(open_ladder, {"decision_ms": 20})
    assert Entry.objects.get(bot__name="search").state == "active"
    played(version("house/textbook"), bot, "bb", fault="timeout")
    assert Ladder.objects.get().paused


@pytest.mark.parametrize(
    ("change", "fix"),
    [
        ({"startup_ms": 1}, "at least 1,000 ms"),
        ({"description": "x" * 5001}, "Shorten it to 5,000"),
    ],
)
def test_a_ladder_past_a_limit_is_refused_unless_it_was_stored_so(change, fix):
    with pytest.raises(RefusedError, match=fix):
        change_ladder(Ladder.objects.get(), change)
    Ladder.objects.update(**change)
    change_ladder(Ladder.objects.get(), {"name": "Renamed"})
    assert Ladder.objects.get().name == "Renamed"
