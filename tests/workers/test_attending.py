"""A worker's handling of its jobs, with real job processes."""

import errno
import os

import psutil
import pytest
from django.core.files.storage import default_storage

from spades_arena.errors import HostError
from spades_web.ladders.models import Ladder
from spades_web.matches.models import Match
from spades_web.matches.overruling import cancel
from spades_web.submissions.following import describe_progress
from spades_web.submissions.models import Submission
from spades_web.submissions.submitting import submit
from spades_workers.attending import Attendant
from spades_workers.scratch import scratch_folder
from tests.operating.services import running
from tests.web.cast import accepted, archive, person, queued, version


@pytest.fixture
def attendant(tmp_path, sandbox):
    Ladder.objects.update(rule_options={"max_hands": 1})
    attendant = Attendant()
    attendant.name, attendant.runs_uploads, attendant.scratch = "w1", True, tmp_path
    return attendant


def against_the_anchor(first):
    return queued(first, version("house/textbook"), pairs=1)


def referees():
    return running("spades_arena.jobs", psutil.Process().children())


def test_uploads_are_validated_in_order_ahead_of_a_backlog(attendant, monkeypatch):
    from spades_workers import app

    match = against_the_anchor(version("house/novice"))
    uploads = [submit(person("ada"), archive(), name) for name in ("one", "two")]
    assert describe_progress(uploads[1]) == "Waiting for a worker: number 2 in the queue"
    monkeypatch.setattr(app, "attendant", attendant)
    monkeypatch.setattr(app, "close_old_connections", lambda: None)  # The test is a transaction.
    app.play(match.pk)
    jobs = [*Submission.objects.order_by("pk"), Match.objects.get()]
    assert [job.status for job in jobs] == ["finished"] * 3
    assert jobs[0].finished_at < jobs[1].finished_at < jobs[2].finished_at


def test_the_referee_has_no_credentials_and_ends_when_its_match_is_cancelled(
    attendant, monkeypatch, settings
):
    monkeypatch.setenv("DATABASE_URL", "postgres://canary")
    settings.ARENA_LEASE_SECONDS = 2
    match, environments = against_the_anchor(version("house/novice")), []

    def cancel_once_it_runs():
        if not environments and referees():
            environments.append(referees()[0].environ())
            cancel(match)
        return False

    attendant.stopping = cancel_once_it_runs
    attendant.play(match.pk)
    assert "TMPDIR" in environments[0]
    assert "canary" not in str(environments)
    assert (Match.objects.get().status, Match.objects.get().replay) == ("cancelled", "")
    assert not referees()
    assert not list(attendant.scratch.iterdir())


def test_a_referee_that_is_killed_is_no_bots_loss(attendant):
    match = against_the_anchor(version("house/novice"))
    attendant.stopping = lambda: any(referee.kill() for referee in referees())
    attendant.play(match.pk)
    match.refresh_from_db()
    assert (match.status, match.failures, match.games) == ("queued", 1, [])
    assert "SIGKILL" in match.last_failure


def test_a_lost_archive_fails_the_match_and_names_the_file(attendant):
    bot = accepted("ada/bot")
    default_storage.delete(bot.archive)
    attendant.play(against_the_anchor(bot).pk)
    match = Match.objects.get()
    assert (match.failures, match.games) == (1, [])
    assert match.last_failure == f"{bot.archive} is missing from the file storage."


def test_a_worker_with_no_sandbox_hands_an_upload_on(attendant):
    match = against_the_anchor(accepted("ada/bot"))
    Match.objects.update(sent_at=match.created_at)
    attendant.runs_uploads = False
    attendant.play(match.pk)
    assert Match.objects.values_list("status", "attempt", "sent_at").get() == ("queued", 0, None)


def test_a_dead_workers_scratch_is_cleared_and_a_live_ones_is_not(tmp_path):
    (tmp_path / "dead" / "bot").mkdir(parents=True)
    with scratch_folder(tmp_path) as first, scratch_folder(tmp_path) as second:
        assert set(tmp_path.iterdir()) == {first, second}
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("error", "failures"),
    [
        (OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), "weights"), 0),
        (OSError(errno.ENAMETOOLONG, "File name too long", os.strerror(errno.ENOSPC)), 1),
    ],
)
def test_only_a_disk_that_is_truly_full_spares_a_match(attendant, monkeypatch, error, failures):
    def report_as_the_job_would(*_):
        raise HostError(str(error))

    monkeypatch.setattr("spades_workers.attending.run_job", report_as_the_job_would)
    attendant.play(against_the_anchor(version("house/novice")).pk)
    assert Match.objects.values_list("status", "failures").get() == ("queued", failures)
