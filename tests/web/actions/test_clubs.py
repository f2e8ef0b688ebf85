import pytest
from django.core.management import call_command
from django.utils import timezone

from spades_web.actions.leases import claim
from spades_web.actions.seasons import close_season
from spades_web.actions.submissions import record_validation, submit
from spades_web.models.ladders import Ladder
from spades_web.models.ratings import Rating
from spades_web.refusals import RefusedError
from tests.web.cast import PASSED, accepted, api, archive, person
from tests.web.visits import body, ladder, staff, visitor


@pytest.fixture(autouse=True)
def class_ladder(new_server):
    return ladder("class", "cs101", ["ada"], max_entries=1)


def change(action, name, **more):
    route = f"/api/v1/bots/ada/{name}/{action}/"
    return api(person("ada")).post(route, {"ladder": "class", **more}, format="json")


def test_an_outsider_is_told_that_there_is_no_such_ladder():
    with pytest.raises(RefusedError, match=r"There is no ladder 'class'. The ladders are: open\."):
        accepted("eve/bot", "class")


def test_the_entry_limit_cannot_be_passed_by_a_pending_upload_or_a_return():
    first = submit(person("ada"), archive(), "one", "class")
    with pytest.raises(RefusedError, match="at most 1"):
        accepted("ada/two", "class")
    record_validation(claim([first], "w1"), PASSED)
    assert accepted("ada/one", "class").number == 2
    change("retire", "one")
    accepted("ada/two", "class")
    assert "at most 1" in change("activate", "one").json()["detail"]


def test_at_the_deadline_versions_freeze_but_a_pending_upload_counts():
    accepted("ada/one", "class")
    pending = submit(person("ada"), archive(), "one", "class")
    Ladder.objects.filter(slug="class").update(deadline=timezone.now())
    record_validation(claim([pending], "w1"), PASSED)
    with pytest.raises(RefusedError, match="closed at"):
        accepted("ada/one", "class")
    assert "closed at" in change("activate", "one", version=1).json()["detail"]
    assert "ada,ada/one,2," in body(api(staff()).get("/api/v1/ladders/class/results/"))


def test_a_removed_member_is_out_and_a_new_link_ends_the_old(class_ladder):
    bot, old = accepted("ada/one", "class"), class_ladder.club.invitation_path
    visitor(staff()).post("/admin/clubs/cs101/remove/ada/")
    visitor(staff()).post("/admin/clubs/cs101/renew/")
    assert bot.entries.get().state == "retired"
    ada = visitor(person("ada"))
    assert [ada.post(old).status_code, ada.get("/ladders/class/").status_code] == [404, 404]
    assert ada.get("/bots/ada/one/").status_code == 200


def pass_the_deadline():
    Ladder.objects.filter(slug="class").update(deadline=timezone.now())


@pytest.mark.parametrize("action", ["pause", "retire"])
def test_after_the_deadline_an_owner_cannot_take_a_bot_out_of_play(action):
    bot = accepted("ada/one", "class")
    pass_the_deadline()
    visitor(person("ada")).post(f"/bots/ada/one/{action}/", {"ladder": "class"})
    assert change(action, "one").status_code == 400
    assert bot.entries.get().state == "active"


def test_after_the_deadline_staff_can_put_a_reinstated_bot_back():
    bot = accepted("ada/one", "class")
    pass_the_deadline()
    grace = visitor(staff())
    grace.post("/admin/bots/ada/one/disqualify/")
    grace.post("/admin/bots/ada/one/disqualify/", {"undo": 1})
    grace.post("/bots/ada/one/activate/", {"ladder": "class"})
    assert bot.entries.get().state == "active"


def test_an_upload_made_in_time_is_waited_for_before_the_results(class_ladder):
    def is_settled():
        on_the_page = ">settled<" in body(visitor(staff()).get("/ladders/class/"))
        assert api(staff()).get("/api/v1/ladders/class/").json()["settled"] == on_the_page
        return on_the_page

    Rating.objects.update(settled=True)
    assert is_settled()
    pending = submit(person("ada"), archive(), "one", "class")
    pass_the_deadline()
    assert not is_settled()
    with pytest.raises(RefusedError, match="validation"):
        close_season(class_ladder)
    record_validation(claim([pending], "w1"), PASSED)
    assert "ada/one" in [row["bot"] for row in close_season(class_ladder).listed]


@pytest.mark.parametrize(
    ("button", "states"),
    [("clubs/cs101/remove/ada", ["retired"]), ("people/ada/suspend", ["paused"])],
)
def test_a_pending_upload_does_not_outlive_its_owners_right_to_play(button, states):
    pending = submit(person("ada"), archive(), "one", "class")
    visitor(staff()).post(f"/admin/{button}/")
    record_validation(claim([pending], "w1"), PASSED)
    assert [entry.state for entry in pending.version.entries.all()] == states


def test_a_ladder_that_becomes_members_only_leaves_an_outsiders_account_page(class_ladder):
    ladder("later", name="Later Ladder")
    accepted("eve/bot", "later")
    Ladder.objects.filter(slug="later").update(club=class_ladder.club)
    page = body(visitor(person("eve")).get("/account/"))
    assert "Later Ladder" not in page
    assert 'href="/bots/eve/bot/"' in page


def test_the_command_changes_a_time_zone_alone():
    for flags in (["--deadline", "2099-05-31 15:00Z"], ["--time-zone", "Europe/Paris"]):
        call_command("ladder", "class", *flags)
    assert Ladder.objects.get(slug="class").deadline_text == "2099-05-31 17:00 Europe/Paris"


def test_an_invitation_can_be_accepted_through_the_api(class_ladder):
    client = api(person("bob"))
    assert client.post("/api/v1/clubs/join/", {"invitation": "guess"}).status_code == 404
    link = f"https://arena.example{class_ladder.club.invitation_path}"
    assert client.post("/api/v1/clubs/join/", {"invitation": link}).json() == {"club": "cs101"}
    assert client.get("/api/v1/ladders/class/").status_code == 200
