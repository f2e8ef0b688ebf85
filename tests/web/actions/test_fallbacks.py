"""Which version counts after a deadline moves, or after the newest keeps forfeiting."""

from datetime import timedelta

import pytest
from django.utils import timezone

from spades_web.actions.ladders import change_ladder
from spades_web.actions.leases import claim
from spades_web.actions.seasons import close_season
from spades_web.actions.submissions import record_validation, submit
from spades_web.models.ladders import Ladder
from tests.web.cast import PASSED, accepted, api, archive, person, played, version
from tests.web.visits import export, ladder, press, staff, text_of, tournament, visitor, words_of


def ago(hours):
    return timezone.now() - timedelta(hours=hours)


def upload(name, hours_ago):
    return submit(person(name), archive(), "bot", "class", arrived_at=ago(hours_ago))


def validate(*uploads):
    for each in uploads:
        record_validation(claim([type(each).objects.get(pk=each.pk)], "w1"), PASSED)


def counted():
    rows = (row for row in export() if row["member"] != "house")
    return {row["member"]: row["version"] or row["status"] for row in rows}


def extend(name, deadline="2099-01-01 00:00Z"):
    assert "may upload until" in press("ladders/class/extensions", member=name, deadline=deadline)


@pytest.fixture
def homework():
    return ladder("class", "cs", ["ada", "bob"], deadline=ago(5))


def test_a_late_upload_counts_only_while_its_extension_stands(homework):
    extend("ada")
    extend("bob")
    validate(upload("ada", 9), upload("ada", 1), upload("bob", 1))
    assert counted() == {"ada": "2", "bob": "1"}
    press("ladders/class/extensions/ada/end")
    extend("bob", ago(2).isoformat())
    assert counted() == {"ada": "1", "bob": "late"}
    assert "Version 2 came after the deadline" in text_of("/bots/ada/bot/", person("ada"))
    extend("ada")
    assert counted() == {"ada": "2", "bob": "late"}
    press("ladders/class/extensions/ada/end")
    close_season(homework)
    assert counted() == {"ada": "2", "bob": "1"}


def test_a_deadline_that_moves_earlier_applies_to_what_still_awaits_validation(homework):
    validate(upload("ada", 9), upload("ada", 7))
    waiting = upload("bob", 7)
    change_ladder(homework, {"deadline": ago(8)})
    validate(waiting)
    assert counted() == {"ada": "1", "bob": "late"}
    change_ladder(homework, {"deadline": None})
    assert counted() == {"ada": "2", "bob": "1"}


def test_a_tournament_says_until_when_it_waits():
    event = tournament(deadline="2098-01-01 00:00Z")
    press("tournaments/cup/extensions", member=staff().username, deadline="2099-02-03 04:05Z")
    type(event).objects.update(deadline=ago(1))
    assert "waits for an extension, until 2099-02-03 04:05" in text_of("/tournaments/cup/")


def forfeit_until_paused(bot):
    for _ in range(3):
        played(bot, version("house/textbook"), "bb", fault="crash")


def states():
    entries = api(person("ada")).get("/api/v1/bots/ada/bot/").json()["entries"]
    return {each["version"]: each["state"] for each in entries}


def test_the_last_good_version_comes_back_when_a_new_one_keeps_forfeiting():
    accepted("ada/bot")
    for _ in range(2):
        forfeit_until_paused(accepted("ada/bot"))
    assert states() == {1: "active", 2: "replaced", 3: "replaced"}
    for page in ("/bots/ada/bot/", "/account/"):
        assert "Version 1 was put back in its place" in text_of(page, person("ada"))
    assert "put back" not in text_of("/bots/ada/bot/")
    forfeit_until_paused(version("ada/bot@1"))
    assert states()[1] == "paused"
    visitor(person("ada")).post("/bots/ada/bot/activate/", {"ladder": "open", "version": 3})
    assert states()[3] == "active"


@pytest.mark.parametrize("button", ["pause", "retire"])
def test_a_button_of_an_old_page_does_not_touch_a_newer_version(button):
    accepted("ada/bot")
    accepted("ada/bot")
    fields = {"ladder": Ladder.objects.get().slug, "version": 1}
    page = visitor(person("ada")).post(f"/bots/ada/bot/{button}/", fields, follow=True)
    assert "ada/bot@2 has taken over meanwhile" in words_of(page)
    assert states()[2] == "active"
