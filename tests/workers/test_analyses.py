"""A match's analysis, from the button to the viewer."""

import io
import zipfile

import pytest
from django.core.files.storage import default_storage

from spades_web.actions.analyses import request_analysis
from spades_web.actions.backup import back_up
from spades_web.actions.results import prune_replays
from spades_web.models.analyses import GameAnalysis
from spades_web.models.jobs import from_now
from spades_web.models.matches import Match
from spades_workers.job_runner import JobRunner
from tests.web.cast import accepted, api, person, played, queued, version
from tests.web.visits import text_of, visitor, with_real_replay


@pytest.fixture
def match():
    return with_real_replay(played(accepted("ada/bot"), version("house/novice"), "ab"), {})


@pytest.fixture
def runner(tmp_path):
    runner = JobRunner()
    runner.name, runner.runs_uploads, runner.scratch = "w1", True, tmp_path
    return runner


def ask(match, user, **body):
    return api(user).post(f"/api/v1/matches/{match.pk}/analysis/", body, format="json")


def test_it_is_queued_once_within_a_quota(match, settings):
    settings.ARENA_ANALYSES_A_DAY = 1
    assert ask(match, None).status_code == 401
    assert "has games 1 to 2" in ask(match, person("bob"), game=3).json()["detail"]
    assert ask(match, person("bob")).status_code == 429
    assert [ask(match, person("bob"), game=2).json()["waiting"] for _ in "12"] == [[2], [2]]
    visitor(person("cy")).post(f"{match.get_absolute_url()}analyse/")
    assert "Still to be analysed: games 1, 2" in text_of(match.get_absolute_url())


@pytest.mark.slow
def test_it_waits_for_matches_is_stored_once_and_is_seen_by_all(match, runner):
    request_analysis(match, person("bob"), 2)
    waiting = queued(version("house/novice"), version("house/random"))
    runner.analyse_one()
    Match.objects.filter(pk=waiting.pk).update(kind="challenge")
    GameAnalysis.objects.update(created_at=from_now(-60))
    runner.analyse_one()
    assert GameAnalysis.objects.get().attempt == 0
    Match.objects.filter(pk=waiting.pk).update(kind="ladder")
    runner.analyse_one()

    assert ask(match, person("cy"), game=2).json() == {"analysed": [2], "waiting": [], "failed": []}
    found = api().get(f"/api/v1/matches/{match.pk}/analysis/").json()["analysis"]
    assert {each["game"] for each in found["decisions"]} == {2}
    games = visitor().get(f"{match.get_absolute_url()}view/pairs/1/").json()["games"]
    assert ["analysis" in game for game in games] == [False, True]

    file = GameAnalysis.objects.get().file
    back_up(backup := io.BytesIO())
    assert f"files/{file}" in zipfile.ZipFile(backup).namelist()
    prune_replays(-1)
    assert (GameAnalysis.objects.exists(), default_storage.exists(file)) == (False, False)
    assert "was removed" in ask(match, person("cy")).json()["detail"]
