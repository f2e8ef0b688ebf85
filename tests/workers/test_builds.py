"""An upload that is source, from the site's door to the ladder, with real sandboxes."""

import io
import zipfile

import psutil
import pytest
from django.core.files.storage import default_storage

from spades_web.actions.backup import back_up
from spades_web.actions.leases import claim
from spades_web.actions.submissions import submit
from spades_web.models.bots import Version
from spades_web.models.entries import Enrolment
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_web.models.submissions import Submission
from spades_web.queries.audit import audit
from spades_web.queries.workers import describe_progress, waiting_builds
from spades_web.refusals import RefusedError
from spades_workers.job_runner import JobRunner
from tests.deployment.services import running
from tests.toolchains import MAKE_THE_BOT, add_shell_toolchain, scripted
from tests.web.cast import accepted, add_worker, api, archive, person, queued, version
from tests.web.visits import body, visitor


@pytest.fixture(autouse=True)
def toolchain(settings, tmp_path):
    settings.ARENA_TOOLCHAINS = tmp_path / "toolchains"
    add_shell_toolchain(settings.ARENA_TOOLCHAINS)
    add_worker(toolchains={"cpp": "12.2"})


@pytest.fixture
def runner(tmp_path, sandbox):
    Ladder.objects.update(rule_options={"max_hands": 1})
    runner = JobRunner()
    runner.name, runner.runs_uploads, runner.scratch = "w1", True, tmp_path
    return runner


def source(owner="ada", script=MAKE_THE_BOT):
    return submit(person(owner), archive(scripted(script)), "bot")


def test_a_language_that_no_worker_has_is_refused_at_once_by_name():
    go = {"bot.toml": 'build = ["go", "build"]\nrun = ["./bot"]', "main.go": ""}
    with pytest.raises(RefusedError, match=r"does not build Go\. It builds C\+\+\..* add go"):
        submit(person("ada"), archive(go), "bot")
    assert not Submission.objects.exists()
    add_worker("elsewhere", toolchains={"go": "1.26"})
    assert submit(person("ada"), archive(go), "bot").version.language == "go"
    assert api().get("/api/v1/server/").json()["toolchains"] == {"cpp": "12.2", "go": "1.26"}
    assert "Built from source, by version 1.26" in body(visitor().get("/start/"))


def test_damaged_source_is_not_built(runner):
    upload = source()
    with default_storage.open(upload.version.archive, "ab") as file:
        file.write(b"\0")
    runner.validate_waiting()
    upload.refresh_from_db()
    assert (upload.outcome, upload.version.program) == ("pending", "")
    assert "is damaged in the file storage" in upload.last_failure


def test_an_upload_waits_if_its_toolchain_is_removed_and_the_audit_says_so():
    upload = source()
    add_worker()
    assert describe_progress(upload).startswith("No worker builds C++")
    assert audit().faults == [f"{upload} cannot be built. Run: arena admin toolchain add cpp"]


def test_owners_take_turns_and_each_has_one_build_running():
    first, second, others = source("ada"), source("ada"), source("bob")
    lease = claim(waiting_builds(), "w1")
    assert (lease.job, list(waiting_builds())) == (first, [others])
    lease.finish()
    assert list(waiting_builds()) == [others, second]


@pytest.mark.slow
def test_it_is_built_once_played_backed_up_and_audited(runner):
    upload = source(script=f"echo '<b>Built</b>'; {MAKE_THE_BOT}")
    runner.validate_waiting()
    seen = api(person("ada")).get(f"/api/v1/submissions/{upload.pk}/").json()
    assert (seen["status"], seen["build_log"]) == ("accepted", "$ sh build.sh\n<b>Built</b>\n")
    page = body(visitor(person("ada")).get(upload.get_absolute_url()))
    assert "It builds" in page
    assert "&lt;b&gt;Built" in page

    built = Version.objects.get(pk=upload.version_id)
    runner.play(queued(built, version("house/random"), pairs=1).pk)
    assert Match.objects.values_list("status", "faults_a").get() == ("finished", 0)

    back_up(backup := io.BytesIO())
    assert {f"files/{built.archive}", f"files/{built.program}"} < {
        *zipfile.ZipFile(backup).namelist()
    }
    default_storage.delete(built.program)
    assert any("The build of ada/bot@1 is lost" in fault for fault in audit().faults)


@pytest.mark.slow
def test_a_failed_build_leaves_the_earlier_version_in_play(runner):
    earlier = accepted("ada/bot")
    upload = source(script="echo 'main.cc:3:1: error: no'; exit 2")
    runner.validate_waiting()
    upload.refresh_from_db()
    assert (upload.outcome, upload.failed_step) == ("rejected", "build")
    assert upload.reason == "The build failed at main.cc, line 3: error: no"
    assert Enrolment.objects.get(bot=earlier.bot).version == earlier


@pytest.mark.slow
def test_after_a_build_the_waiting_match_has_its_turn_and_python_never_waited(runner):
    builds = [source("ada", "exit 1"), source("bob", "exit 1")]
    plain = submit(person("cy"), archive(), "plain")
    match = queued(version("house/novice"), version("house/random"), pairs=1)
    runner.validate_waiting()
    runner.play(match.pk)
    runner.validate_waiting()
    jobs = [plain, builds[0], match, builds[1]]
    ends = [type(job).objects.get(pk=job.pk).finished_at for job in jobs]
    assert ends == sorted(ends)


@pytest.mark.slow
def test_a_build_that_is_killed_shows_its_log_and_runs_again(runner):
    upload, logs = source(script=f"echo Begun; sleep 2; {MAKE_THE_BOT}"), []

    def kill_it_once():
        upload.refresh_from_db()
        if not logs and "Begun" in upload.build_log:
            logs.append(describe_progress(upload))
            running("spades_arena.hosting.jobs", psutil.Process().children())[0].kill()
        return False

    runner.stopping = kill_it_once
    runner.validate_waiting()
    upload.refresh_from_db()
    assert logs == ["Building it with the server's C++"]
    assert (upload.outcome, upload.attempt, upload.failures) == ("accepted", 2, 1)
