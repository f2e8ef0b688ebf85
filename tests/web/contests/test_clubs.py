import pytest
from django.utils import timezone

from spades_web.ladders.models import Ladder
from spades_web.refusals import RefusedError
from spades_web.submissions.submitting import record_verdict, submit
from spades_web.work.leases import claim
from tests.web.cast import PASSED, accepted, api, archive, person
from tests.web.site.visiting import body, ladder, staff, visitor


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
    record_verdict(claim([first], "w1"), PASSED)
    assert accepted("ada/one", "class").number == 2
    change("retire", "one")
    accepted("ada/two", "class")
    assert "at most 1" in change("activate", "one").json()["detail"]


def test_at_the_deadline_versions_freeze_but_a_pending_upload_counts():
    accepted("ada/one", "class")
    pending = submit(person("ada"), archive(), "one", "class")
    Ladder.objects.filter(slug="class").update(deadline=timezone.now())
    record_verdict(claim([pending], "w1"), PASSED)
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
