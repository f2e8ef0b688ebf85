"""A contest that forbids the judge, and an upgrade that changes it."""

import io
import zipfile
from dataclasses import replace

import pytest

from spades_arena.bots.house.catalogue import HOUSE_BOTS
from spades_web.actions import judge_upgrades, versions
from spades_web.actions.backup import back_up
from spades_web.actions.challenges import challenge
from spades_web.actions.entrants import enter_tournament
from spades_web.actions.entries import activate, pause, retire
from spades_web.actions.ladders import change_ladder
from spades_web.actions.leases import claim
from spades_web.actions.reruns import rerun
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.setup import prepare
from spades_web.actions.submissions import record_validation, submit
from spades_web.models import bots
from spades_web.models.bots import Version
from spades_web.models.ladders import Ladder
from spades_web.queries.standings import standings
from spades_web.refusals import RefusedError
from tests.web.cast import PASSED, accepted, api, archive, person, played, queued, version
from tests.web.visits import ladder, play_out, staff, text_of, tournament

JUDGED = {"bot.py": "from spades_arena.judge import quick_move"}
LATER = {"deadline": "2099-01-01 12:00", "time_zone": "UTC"}


def listed():
    return {str(each.version): each.state for each in standings(Ladder.objects.get(slug="open"))}


@pytest.fixture
def upgrade(monkeypatch):
    def to(judge):
        for module in (bots, versions, judge_upgrades):
            monkeypatch.setattr(module, "judge_hash", lambda: judge)
        prepare()

    return to


def test_a_new_class_forbids_it_and_says_so_until_its_organiser_allows_it():
    homework = ladder("class", "cs", ["ada"])
    with pytest.raises(RefusedError, match=r"class forbids the judge, which bot\.py imports"):
        submit(person("ada"), archive(JUDGED), "bot", "class")
    assert not person("ada").bots.exists()
    assert tournament(club="cs", **LATER).forbids_judge
    answer = api(staff()).patch("/api/v1/ladders/class/", {"judge": "allowed"}, format="json")
    assert answer.json()["judge"] == "allowed"
    assert accepted("ada/bot", homework.slug, JUDGED).judge
    assert not tournament(name="Two", club="cs", **LATER).forbids_judge


def test_forbidding_it_later_leaves_no_bot_that_needs_it():
    bot, public = accepted("ada/bot", files=JUDGED).bot, Ladder.objects.get()
    with pytest.raises(RefusedError, match=r"used on open by ada/bot@1\. Retire"):
        change_ladder(public, {"judge": "forbidden"})
    retire(public, bot, bot.owner)
    change_ladder(public, {"judge": "forbidden"})
    with pytest.raises(RefusedError, match="forbids the judge"):
        activate(public, bot, bot.owner)


def test_a_tournament_that_forbids_it_takes_no_version_that_uses_it():
    plain, judged = accepted("ada/bot"), accepted("ada/bot", files=JUDGED)
    with pytest.raises(RefusedError, match="cup forbids the judge, which ada/bot@2 uses"):
        enter_tournament(tournament(judge="forbidden", **LATER), judged.bot, None, person("ada"))
    top = tournament(name="Top", judge="forbidden", top=6)
    advance_tournaments()
    assert {plain, version("house/champion")} < {each.version for each in top.entrants.all()}


def test_after_an_upgrade_those_that_import_it_go_on_as_new_versions(upgrade):
    old, plain = accepted("ada/bot", files=JUDGED), accepted("bob/plain")
    pause(Ladder.objects.get(), accepted("cy/resting", files=JUDGED).bot, person("cy"))
    finished, waiting = played(old, plain, "aa"), queued(old, plain)
    before = listed()
    upgrade("new")
    prepare()
    assert listed().items() - before.items() == {
        ("ada/bot@2", "active"),
        ("cy/resting@2", "paused"),
        ("house/champion@2", "active"),
    }
    assert len(listed()) == len(before)
    new = version("ada/bot@2")
    assert (new.sha256, new.uploaded_at) == (old.sha256, old.uploaded_at)
    assert (new.entries.get().rating.games, old.entries.get().rating.games) == (0, 2)
    waiting.refresh_from_db()
    assert waiting.status == "cancelled"
    for bot in ("ada/bot", "house/champion"):
        assert "This is version 1 with a new judge" in text_of(f"/bots/{bot}/")
        assert "played with an earlier judge" in text_of(f"/bots/{bot}/?version=1")
    with pytest.raises(RefusedError, match="judge, which has changed"):
        rerun(finished)
    with pytest.raises(RefusedError, match="judge, which has changed"):
        challenge(person("ada"), "bot@1", "bob/plain", 1)
    back_up(backup := io.BytesIO())
    assert len(names := zipfile.ZipFile(backup).namelist()) == len(set(names))


def test_an_upload_that_waited_through_the_upgrade_still_takes_over(upgrade):
    accepted("ada/bot", files=JUDGED)
    waiting = submit(person("ada"), archive(JUDGED), "bot")
    upgrade("new")
    record_validation(claim([type(waiting).objects.get(pk=waiting.pk)], "w1"), PASSED)
    assert "ada/bot@2" in listed()
    assert version("ada/bot@2").judge == "new"


def test_going_back_to_an_older_upload_gives_it_todays_judge(upgrade):
    bot = accepted("ada/bot", files=JUDGED).bot
    accepted("ada/bot")
    upgrade("new")
    assert activate(Ladder.objects.get(), bot, bot.owner, 1).version == version("ada/bot@3")
    assert activate(Ladder.objects.get(), bot, bot.owner, 1).version.renews.number == 1
    assert bot.versions.count() == 3


def test_a_tournament_starts_with_todays_judge_and_one_under_way_says_that_it_changed(upgrade):
    accepted("ada/bot", files=JUDGED)
    running = tournament(name="Running", entrants=["ada/bot", "house/random"])
    advance_tournaments()
    due = tournament(entrants=["ada/bot@1", "house/champion"])
    upgrade("new")
    prepare()
    field = play_out(due).entrants.order_by("seed")
    assert list(map(str, field)) == ["ada/bot@2", "house/champion@2"]
    assert play_out(running).remark.count("The judge changed during it") == 1


def test_versions_from_before_it_was_recorded_are_read_once_and_keep_their_numbers():
    accepted("ada/bot", files=JUDGED)
    accepted("bob/plain")
    known = dict(Version.objects.values_list("pk", "judge"))
    Version.objects.update(judge=None)
    prepare()
    assert dict(Version.objects.values_list("pk", "judge")) == known


def test_a_new_release_of_a_house_bot_takes_the_next_free_number(upgrade, monkeypatch):
    upgrade("new")
    monkeypatch.setitem(HOUSE_BOTS, "champion", replace(HOUSE_BOTS["champion"], version=2))
    prepare()
    prepare()
    assert "house/champion@3" in listed()
    assert version("house/champion@3").renews is None
