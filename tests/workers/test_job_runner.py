"""A worker's handling of its jobs, with real job processes."""

import errno
import json
import os
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import psutil
import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from spades_arena.hosting.jobs.process import run_job
from spades_arena.hosting.jobs.specs import MatchReport, Message
from spades_arena.playing.validation.steps import ValidationResult
from spades_web.actions.reruns import cancel
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.submissions import submit
from spades_web.models.bots import Version
from spades_web.models.matches import Match
from spades_web.models.rechecks import Rechecks
from spades_web.models.submissions import Submission
from spades_web.queries.workers import describe_progress
from spades_workers.scratch import scratch_folder
from spades_workers.time_limits import TimeLimits
from tests.deployment.services import kill_all, running
from tests.web.cast import accepted, api, archive, person, queued, version
from tests.web.visits import tournament, visitor


def against_the_anchor(first):
    return queued(first, version("house/textbook"), pairs=1)


def referees():
    return running("spades_arena.hosting.jobs", psutil.Process().children(recursive=True))


@pytest.mark.slow
def test_uploads_are_validated_in_order_ahead_of_a_backlog(runner, monkeypatch):
    from spades_workers import tasks

    match = against_the_anchor(version("house/novice"))
    uploads = [submit(person("ada"), archive(), name) for name in ("one", "two")]
    assert describe_progress(uploads[1]) == "Waiting for a worker: number 2 in the queue"
    monkeypatch.setattr(tasks, "runner", runner)
    monkeypatch.setattr(tasks, "close_old_connections", lambda: None)  # The test is a transaction.
    tasks.play(match.pk)
    jobs = [*Submission.objects.order_by("pk"), Match.objects.get()]
    assert [job.status for job in jobs] == ["finished"] * 3
    assert jobs[0].finished_at < jobs[1].finished_at < jobs[2].finished_at


@pytest.mark.slow
def test_what_a_match_holds_up_is_done_beside_it(runner):
    match = against_the_anchor(version("house/novice"))
    Match.objects.update(kind="challenge", priority=99)  # So that it is begun first.
    upload = submit(person("ada"), archive(), "bot")
    cup = tournament(entrants=["house/novice", "house/random"])
    advance_tournaments()
    cup.matches.update(rule_options={"max_hands": 1})
    seen = []

    def take_what_is_held_up():
        runner.validate_held_up()
        runner.play_held_up()
        seen.append([Submission.objects.get().status, cup.matches.get().status])

    def once_it_runs():
        if referees():
            runner.stopping = lambda: False
            take_what_is_held_up()
            for model in (Submission, Match):
                model.objects.update(created_at=upload.created_at - timedelta(seconds=20))
            take_what_is_held_up()
        return False

    runner.stopping = once_it_runs
    runner.play(match.pk)
    match.refresh_from_db()
    assert seen == [["queued", "queued"], ["finished", "finished"]]
    assert (match.status, match.attempt, match.failures) == ("finished", 1, 0)


def test_the_referee_has_no_credentials_and_ends_when_its_match_is_cancelled(
    runner, monkeypatch, settings
):
    monkeypatch.setenv("DATABASE_URL", "postgres://canary")
    settings.ARENA_LEASE_SECONDS = 2
    match, environments = against_the_anchor(version("house/novice")), []

    def cancel_once_it_runs():
        if not environments and referees():
            environments.append(referees()[0].environ())
            cancel(match)
        return False

    runner.stopping = cancel_once_it_runs
    runner.play(match.pk)
    assert "TMPDIR" in environments[0]
    assert "canary" not in str(environments)
    assert (Match.objects.get().status, Match.objects.get().replay) == ("cancelled", "")
    assert not referees()
    assert not list(runner.scratch.iterdir())


@pytest.mark.slow
def test_an_upload_is_rechecked_in_its_matchs_job(runner, monkeypatch):
    source = """
import random
from spades_protocol import Bot, run

class Unseeded(Bot):
    def bid(self, view):
        return random.choice([2, 3, 4])

    def play(self, view):
        return random.choice(view.legal_cards)

run(Unseeded)
"""
    upload = submit(person("ada"), archive({"bot.py": source}), "bot")
    runner.validate_waiting()
    monkeypatch.setattr("spades_workers.job_runner.recheck_shares", lambda _: {"ada/bot@1": 100})
    runner.play(against_the_anchor(upload.version).pk)
    found = Rechecks.objects.get()
    assert (found.version, found.matches) == (upload.version, 1)
    assert found.decisions > found.differences >= found.valued > 5
    assert found.examples[0]["match"] == Match.objects.get(status="finished").pk


def test_a_referee_that_is_killed_is_no_bots_loss(runner):
    match = against_the_anchor(version("house/novice"))
    runner.stopping = lambda: kill_all(referees())
    runner.play(match.pk)
    match.refresh_from_db()
    assert (match.status, match.failures, match.games) == ("queued", 1, [])
    assert "SIGKILL" in match.last_failure


def test_a_lost_archive_fails_the_match_and_names_the_file(runner):
    bot = accepted("ada/bot")
    default_storage.delete(bot.archive)
    runner.play(against_the_anchor(bot).pk)
    match = Match.objects.get()
    assert (match.failures, match.games) == (1, [])
    assert match.last_failure == f"{bot.archive} is missing from the file storage."


def truncate(name):
    file = Path(default_storage.path(name))
    whole = file.read_bytes()
    file.write_bytes(whole[:-2])
    return lambda: file.write_bytes(whole)


@pytest.mark.parametrize("is_built", [False, True])
def test_a_damaged_bot_does_not_play(runner, is_built):
    bot = accepted("ada/bot")
    damaged = accepted("ada/other") if is_built else bot
    if is_built:
        built = {"program": damaged.archive, "program_sha256": damaged.sha256}
        Version.objects.filter(pk=bot.pk).update(**built)
    truncate(damaged.archive)
    runner.play(against_the_anchor(bot).pk)
    match = Match.objects.get()
    assert (match.failures, match.games) == (1, [])
    assert match.last_failure == f"{damaged.archive} is damaged in the file storage."


def test_a_damaged_upload_is_not_rejected_as_its_authors_fault(runner):
    upload = submit(person("ada"), archive(), "bot")
    truncate(upload.version.archive)
    runner.validate_waiting()
    upload.refresh_from_db()
    assert (upload.outcome, upload.failed_step) == ("pending", "")
    assert "is damaged in the file storage" in upload.last_failure


def test_a_tournament_waits_for_a_damaged_bot_to_be_restored(runner):
    tournament(format="single-elimination", entrants=["house/novice", "house/random"])
    advance_tournaments()
    match, restore = Match.objects.get(), truncate(version("house/novice").archive)
    try:
        for _ in range(10):
            Match.objects.update(not_before=None)
            runner.play(match.pk)
            advance_tournaments()
    finally:
        restore()
    assert Match.objects.values_list("status", "failures").get() == ("queued", 0)
    assert "damaged or lost" in api().get(f"/api/v1/matches/{match.pk}/").json()["waiting"]
    assert visitor().get("/health/").json()["troubles"] == ["progress"]
    Match.objects.update(not_before=None, rule_options={"max_hands": 1})
    runner.play(match.pk)
    assert Match.objects.get().status == "finished"


@pytest.mark.slow
def test_a_referee_that_stands_still_is_reported_and_then_ended(runner, monkeypatch):
    monkeypatch.setattr("spades_workers.job_runner.limits_of", lambda job: TimeLimits(0.2, 100))
    match, reported = against_the_anchor(version("house/novice")), set()

    def hold_the_referee():
        for referee in referees():
            referee.suspend()
        reported.update(runner.stalled())
        return False

    runner.stopping = hold_the_referee
    runner.play(match.pk)
    match.refresh_from_db()
    assert (reported, runner.stalled(), referees()) == ({str(match)}, [], [])
    assert (match.status, match.games) == ("queued", [])
    assert "no progress" in match.last_failure


@pytest.mark.slow
def test_a_job_that_has_answered_and_does_not_end_holds_no_worker(runner):
    match = against_the_anchor(version("house/novice"))

    def hold_the_outer_bubblewrap():
        for outer in running("spades_arena.hosting.jobs", psutil.Process().children()):
            outer.suspend()
        return False

    runner.stopping = hold_the_outer_bubblewrap
    runner.play(match.pk)
    assert (Match.objects.get().status, referees()) == ("finished", [])


def test_a_worker_with_no_sandbox_hands_an_upload_on(runner):
    match = against_the_anchor(accepted("ada/bot"))
    Match.objects.update(sent_at=match.created_at)
    runner.runs_uploads = False
    runner.play(match.pk)
    assert Match.objects.values_list("status", "attempt", "sent_at").get() == ("queued", 0, None)


def test_a_dead_workers_scratch_is_cleared_and_a_live_ones_is_not(tmp_path):
    (tmp_path / "dead" / "bot").mkdir(parents=True)
    with scratch_folder(tmp_path) as first, scratch_folder(tmp_path) as second:
        assert set(tmp_path.iterdir()) == {first, second}
    assert not list(tmp_path.iterdir())


def test_a_disk_that_is_full_in_the_job_process_spares_the_match(runner, monkeypatch):
    def run_with_no_room(job, *more):
        return run_job(replace(job, replay=Path("/dev/full")), *more)

    monkeypatch.setattr("spades_workers.job_runner.run_job", run_with_no_room)
    runner.play(against_the_anchor(version("house/novice")).pk)
    match = Match.objects.get()
    assert (match.status, match.failures) == ("queued", 0)
    assert os.strerror(errno.ENOSPC) in match.last_failure


def test_an_error_that_only_speaks_of_a_full_disk_does_not(runner, monkeypatch):
    def run_in_a_missing_folder(job, *more):
        return run_job(replace(job, replay=job.replay / os.strerror(errno.ENOSPC) / "x"), *more)

    monkeypatch.setattr("spades_workers.job_runner.run_job", run_in_a_missing_folder)
    runner.play(against_the_anchor(version("house/novice")).pk)
    match = Match.objects.get()
    assert (match.status, match.failures) == ("queued", 1)
    assert os.strerror(errno.ENOSPC) in match.last_failure


def test_a_result_arrives_typed_even_with_half_a_character_in_it():
    sent = ValidationResult("start", "No such file: \udcff", warnings=("One.",))
    line = Message(result=sent).as_line()
    assert Message[ValidationResult].model_validate(json.loads(line)).result == sent
    with pytest.raises(ValueError, match="summary"):
        Message[MatchReport].model_validate(json.loads(line))


@pytest.mark.slow
def test_a_tournaments_match_goes_before_a_ladders_whose_message_came_first(runner):
    match = against_the_anchor(version("house/novice"))
    Match.objects.update(sent_at=timezone.now())
    cup = tournament(entrants=["house/novice", "house/random"], pairs=1)
    advance_tournaments()
    cup.matches.update(rule_options={"max_hands": 1})
    runner.play(match.pk)
    match.refresh_from_db()
    assert (cup.matches.get().status, match.status, match.sent_at) == ("finished", "queued", None)


@pytest.mark.slow
def test_the_houses_own_match_gives_way_to_an_upload_and_loses_no_attempt(runner):
    match = against_the_anchor(version("house/novice"))
    submit(person("ada"), archive(), "bot")
    Submission.objects.update(created_at=timezone.now() - timedelta(seconds=1))
    runner.play(match.pk)
    assert Match.objects.values_list("status", "attempt", "failures").get() == ("queued", 1, 0)
