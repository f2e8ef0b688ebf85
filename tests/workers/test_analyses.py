"""A match's analysis, from the button to the viewer."""

import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest
from django.core.files.storage import default_storage

from spades_arena import Replay, analyse, verify
from spades_arena.workbench.analysis import replays
from spades_web.actions.analyses import request_analysis
from spades_web.actions.backup import back_up
from spades_web.actions.results import prune_replays
from spades_web.models.analyses import GameAnalysis
from spades_web.models.jobs import from_now
from spades_web.models.matches import Match
from spades_workers.job_runner import JobRunner
from tests.web.cast import accepted, api, person, played, queued, version
from tests.web.visits import body, text_of, visitor, with_real_replay, words_of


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


def press_analyse(match, **fields):
    page = match.get_absolute_url()
    answer = visitor(person("bob")).post(
        f"{page}analyse/", fields, headers={"Referer": page}, follow=True
    )
    return words_of(answer)


@pytest.mark.slow
def test_the_page_and_the_download_carry_it_and_the_button_says_what_it_did(
    match, runner, tmp_path, monkeypatch
):
    assert "The analysis of games 1, 2 is queued" in press_analyse(match)
    runner.analyse_one()
    assert "Game 1 is already analysed." in press_analyse(match, game=1)
    assert "The analysis of game 2 is queued" in press_analyse(match)
    runner.analyse_one()
    page = press_analyse(match)
    assert "Every game is already analysed." in page

    found = api().get(f"/api/v1/matches/{match.pk}/analysis/").json()["analysis"]
    for team, name in zip("ab", (match.name_a, match.name_b), strict=True):
        assert f"{name} made {found['figures'][team]['grades']['blunder']} blunder" in page
    worst = max((each for each in found["decisions"] if each["grade"]), key=lambda d: d["cost"])
    link = "#game={game}&amp;hand={hand}&amp;trick={trick}&amp;seat={seat}".format(**worst)
    assert link in body(visitor().get(match.get_absolute_url()))

    file = tmp_path / "download.json"
    file.write_text(body(api().get(f"/api/v1/matches/{match.pk}/replay/")))
    assert verify(Replay(file)).games == 2
    monkeypatch.setattr(replays, "grade_move", lambda *_: pytest.fail("judged again"))
    at_home = analyse(file)
    for decision in at_home["decisions"]:  # These need the replay, which the route leaves shut.
        assert decision.pop("position")
        del decision["situation"]
    assert at_home == found


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["outdated", "damaged"])
def test_one_that_is_outdated_or_damaged_is_done_again_when_asked(match, runner, trouble):
    request_analysis(match, person("bob"), 1)
    runner.analyse_one()
    old = GameAnalysis.objects.get().file
    file = Path(default_storage.path(old))
    earlier = json.loads(gzip.decompress(file.read_bytes())) | {"judge": "earlier"}
    stored = gzip.compress(json.dumps(earlier).encode())
    file.write_bytes(stored if trouble == "outdated" else stored[:100])

    is_shown = "An earlier judge analysed game 1" in text_of(match.get_absolute_url())
    download = json.loads(body(api().get(f"/api/v1/matches/{match.pk}/replay/")))
    assert is_shown == ("analysis" in download["games"][0]) == (trouble == "outdated")
    assert "The analysis of game 1 is queued" in press_analyse(match, game=1)
    runner.analyse_one()
    assert "Game 1 is already analysed." in press_analyse(match, game=1)
    assert not default_storage.exists(old)


def test_a_press_after_the_session_has_ended_leads_back_to_the_match(match):
    page = match.get_absolute_url()
    answer = visitor().post(f"{page}analyse/", headers={"Referer": page})
    assert answer.url == f"/login/?next={page}"
    assert not GameAnalysis.objects.exists()
