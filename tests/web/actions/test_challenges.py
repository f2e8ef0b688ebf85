import pytest

from spades_web.actions.leases import claim
from spades_web.models.matches import Match
from spades_web.models.ratings import Meeting
from tests.web.cast import accepted, api, person, report
from tests.web.visits import body, ladder, visitor


@pytest.fixture(autouse=True)
def bots(new_server):
    accepted("ada/mine")
    accepted("bob/rival")


def ask(a="mine", b="bob/rival", **more):
    return api(person("ada")).post("/api/v1/challenges/", {"a": a, "b": b, "pairs": 1, **more})


def test_a_mixed_partnership_plays_and_no_rating_moves():
    match = ask("mine+house/textbook", "bob/rival + house/novice@1").json()
    assert match["teams"] == {
        "a": ["ada/mine@1", "house/textbook@1"],
        "b": ["bob/rival@1", "house/novice@1"],
    }
    ask()
    for each in Match.objects.all():
        report(claim([each], "w1"), "aa")
    assert not Meeting.objects.exists()
    listed = api(person("ada")).get("/api/v1/challenges/").json()["results"]
    assert [(each["status"], each["rated"]) for each in listed] == [("finished", False)] * 2


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        ("house/novice", "bob/rival", "one of your own bots"),
        ("mine+mine+mine", "bob/rival", "A team is one bot, or two"),
        ("mine", "bob/rival@2", "no bot"),
        ("mine", "bob/hidden", "no bot"),
    ],
)
def test_a_bad_challenge_is_refused(a, b, words):
    ladder("class", "class", ["bob"])
    accepted("bob/hidden", "class")
    response = ask(a, b)
    assert response.status_code == 400
    assert words in response.json()["detail"]


def test_only_so_many_wait_at_once_and_only_so_many_are_made_in_a_day(settings):
    settings.ARENA_CHALLENGES_A_DAY = 6
    assert [ask().status_code for _ in range(6)] == [201] * 5 + [429]
    Match.objects.update(status="finished")
    assert [ask().status_code for _ in range(2)] == [201, 429]


def test_the_form_leads_to_the_match():
    given = {"a": "mine", "b": "house/search", "pairs": 2, "ladder": "open"}
    page = body(visitor(person("ada")).post("/challenges/", given, follow=True))
    assert "a challenge, unrated" in page
    assert "Waiting for a worker" in page
