"""What staff are shown of copies. The fingerprints are made up; tests/workers makes real ones."""

from random import Random

import pytest

from spades_arena.hosting.jobs.specs import FingerprintReport
from spades_web.actions.seasons import close_season
from spades_web.models.fingerprints import REFERENCES
from spades_web.models.ladders import Ladder
from tests.web.cast import accepted, api, person
from tests.web.visits import body, export, staff, text_of, tournament, visitor


def style(name, changed=0):
    """Two hundred answers, of which so many differ from the style's own."""
    return "z" * changed + "".join(Random(name).choices("abc", k=200))[changed:]


def upload(label, answers, files=None):
    report = FingerprintReport(answers, files or {}, {name: style(name) for name in REFERENCES})
    return accepted(label, files={"bot.py": f"# {label}"}, fingerprint=report)


def pairs(route="ladders/open"):
    return api(staff()).get(f"/api/v1/{route}/similar/").json()["results"]


def nearest(route="ladders/open"):
    return {row["bot"]: (row["nearest_match"], row["agreement"]) for row in export(route)}


@pytest.fixture
def copied():
    upload("ada/mine", style("ada"), {"1": "think.py", "2": "bot.py"})
    upload("bob/honest", style("bob"))
    upload("eve/renamed", style("ada", changed=6), {"1": "brain.py", "3": "bot.py"})


def test_a_copy_comes_first_with_who_was_there_before_and_the_identical_files(copied):
    first, *rest = pairs()
    assert first == {
        "bot": "eve/renamed",
        "other": "ada/mine",
        "agreement": 0.97,
        "version": 1,
        "other_version": 1,
        "identical_files": ["brain.py"],
        "untouched_starters": False,
        "same_archive": False,
    }
    assert max(each["agreement"] for each in rest) < 0.5
    page = text_of("/admin/ladders/open/similar/", staff())
    assert "usually agree on 3" in page
    assert "97% eve/renamed@1" in page


def test_a_copy_of_an_old_version_is_found_and_its_source_is_not_blamed(copied):
    upload("ada/mine", style("ada"))
    assert [pairs()[0][key] for key in ("bot", "other_version")] == ["eve/renamed", 1]
    upload("ada/mine", style("better"))
    assert nearest()["eve/renamed"] == ("ada/mine@1", "0.97")


def test_an_owners_own_bots_are_no_copies():
    upload("ada/one", style("ada"))
    upload("ada/two", style("ada"))
    assert max(each["agreement"] for each in pairs()) < 0.5


def test_untouched_starters_are_called_that_and_are_nobodys_source():
    for name in ("ada", "bob", "cy"):
        upload(f"{name}/bot", style("the starter"))
    upload("dan/bot", style("the starter", changed=10))
    alike = [each for each in pairs() if each["agreement"] > 0.9]
    assert [(each["other"], each["untouched_starters"]) for each in alike] == [
        *[("ada/bot", True)] * 2,
        ("the starter", False),
    ]
    assert nearest()["bob/bot"][0] == "untouched starter"
    table, starters = text_of("/admin/ladders/open/similar/", staff()).split("Untouched starters")
    assert "bob/bot" in starters
    assert "bob/bot" not in table
    assert "plays like" not in text_of("/ladders/open/")


@pytest.mark.parametrize("like", ["house/champion", "the judge"])
def test_everyone_sees_that_a_bot_plays_like_a_house_bot(like):
    upload("ada/near", style(like, changed=18))
    upload("bob/far", style(like, changed=22))
    rows = api().get("/api/v1/ladders/open/standings/").json()["results"]
    assert {row["bot"]: row["plays_like"] for row in rows if row["plays_like"]} == {
        "ada/near": like
    }
    for page in ("/ladders/open/", "/bots/ada/near/"):
        assert text_of(page).count(f"plays like {like}") == 1
    assert ("ada/near", like, None) in [(p["bot"], p["other"], p["other_version"]) for p in pairs()]


def test_a_bot_that_answers_too_little_is_named():
    upload("ada/shy", style("ada")[:99] + "-" * 101)
    assert pairs() == []
    assert "too few of the positions: ada/shy@1" in text_of("/admin/ladders/open/similar/", staff())


def test_only_staff_learn_of_a_copy(copied):
    assert api(person("ada")).get("/api/v1/ladders/open/similar/").status_code == 403
    assert "nearest_match" not in body(visitor().get("/api/v1/ladders/open/results/"))


def test_a_tournament_compares_its_own_field(copied):
    tournament(entrants=["ada/mine", "eve/renamed"], deadline="2099-01-01 12:00", time_zone="UTC")
    found = pairs("tournaments/cup")
    assert found[0]["agreement"] == 0.97
    assert "bob/honest" not in str(found)


def test_a_later_copy_does_not_change_a_closed_season(copied):
    close_season(Ladder.objects.get())
    route = "/api/v1/ladders/open/results/?season=1"
    before = body(visitor(staff()).get(route))
    upload("mal/late", style("bob"))
    assert "ada/mine@1,0.97" in before
    assert body(visitor(staff()).get(route)) == before
