import csv
import re

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from spades_arena.playing.validation.steps import ValidationResult
from spades_web.actions.leases import claim
from spades_web.actions.ratings import refit_changed
from spades_web.actions.submissions import record_validation
from spades_web.config.storage import discard
from spades_web.models.entries import Entry
from spades_web.models.matches import Match
from spades_web.models.submissions import Submission
from tests.web.cast import accepted, api, archive, person, played, queued, version
from tests.web.visits import body, ladder, staff, text_of, visitor, with_real_replay


@pytest.fixture
def finesse():
    bot = accepted("ada/finesse")
    with_real_replay(played(bot, version("house/textbook"), "aaab"), {})
    played(bot, version("house/novice"), "ab", fault="crash")
    refit_changed()
    return bot


def test_the_page_the_api_and_the_csv_give_one_rating(finesse):
    [row] = api().get("/api/v1/ladders/open/standings/?search=FINE").json()["results"]
    assert (row["bot"], row["games"], row["rank"]) == ("ada/finesse", 6, None)
    page = text_of("/ladders/open/?search=ada/fi")
    assert (
        f"ada/finesse@1 provisional 17% faults {row['elo']:.0f} ± {row['high'] - row['elo']:.0f}"
        in page
    )
    assert "house/novice" not in page
    exported = csv.DictReader(body(api().get("/api/v1/ladders/open/results/")).splitlines())
    [line] = [line for line in exported if line["member"] == "ada"]
    assert float(line["low"]) == pytest.approx(row["low"], abs=0.05)
    assert (line["house/textbook wins"], line["house/textbook losses"]) == ("3", "1")


def test_the_grid_is_read_from_the_left(finesse):
    page = text_of("/ladders/open/").partition("Head to head")[2]
    rows = re.split(r"\d (?=\w+/\w+@1 [(\d])", page)
    assert "75%3–1" in next(row for row in rows if re.match(r"ada/finesse@1 [(\d]+%", row))


def test_a_bots_page_tells_its_record_its_needs_and_its_faults(finesse):
    page = text_of("/bots/ADA/Finesse/")
    for words in (
        "It is provisional",
        "house/textbook@1 3–0–1 75%",
        "What its decisions cost",
        "crash",
    ):
        assert words in page
    assert "Pause" not in page


def test_an_owner_pauses_retires_and_goes_back(finesse):
    accepted("ada/finesse")
    client = visitor(person("ada"))

    def states(action, **fields):
        client.post(f"/bots/ada/finesse/{action}/", {"ladder": "open", **fields})
        return list(finesse.bot.entries.order_by("pk").values_list("state", flat=True))

    assert states("pause") == ["replaced", "paused"]
    assert states("activate", version=1) == ["active", "replaced"]
    assert states("activate", version=9) == ["active", "replaced"]
    assert "has not accepted ada/finesse@9" in body(client.get("/"))
    assert states("retire") == ["retired", "replaced"]


def test_a_rejected_upload_shows_its_reason_and_leaves_the_last_version_playing(finesse):
    client = visitor(person("ada"))
    url = client.post(
        "/submit/", {"name": "finesse", "archive": archive(), "to": "ladder:open"}
    ).url
    assert "number 1 in the queue" in body(client.get(url))
    failure = ValidationResult("bids", "It bid 14.")
    record_validation(claim([Submission.objects.last()], "w1"), failure)
    assert "It bid 14." in body(client.get(url))
    assert "data-live" not in body(client.get(url))
    assert finesse.bot.entries.get().state == "active"


def test_a_bad_file_is_explained_on_the_form():
    upload = {"name": "mine", "to": "ladder:open", "archive": archive({"notes.txt": ""})}
    page = body(visitor(person("ada")).post("/submit/", upload))
    assert "no entry point" in page.partition("notice error")[2]
    assert 'value="mine"' in page


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("", 3),
        ("bot=ada/finesse", 2),
        ("bot=ada/finesse@1&result=win", 1),
        ("bot=house/textbook&result=loss", 1),
        ("bot=ada/finesse&result=fault", 1),
        ("bot=house/novice&result=fault", 0),
        ("bot=ada/finesse&opponent=house/novice", 1),
        ("status=queued&ladder=open", 1),
        ("has_replay=true", 2),
    ],
)
def test_the_page_and_the_api_filter_matches_alike(finesse, query, count):
    queued(version("house/random"), version("house/search"))
    ids = [match["id"] for match in api().get(f"/api/v1/matches/?{query}").json()["results"]]
    shown = re.findall(r'href="/matches/(\d+)/"', body(visitor().get(f"/matches/?{query}")))
    assert len(ids) == count
    assert list(map(int, dict.fromkeys(shown))) == ids


@pytest.mark.parametrize("query", ["bot=nobody/x", "status=odd", "result=win", "bot=%00"])
def test_a_bad_filter_is_explained(query):
    assert "notice error" in body(visitor().get(f"/matches/?{query}"))
    assert api().get(f"/api/v1/matches/?{query}").json()["detail"]


@pytest.mark.parametrize("page", ["0", "-1", "x", "9" * 30, "999999999", "²"])
def test_an_odd_page_number_does_no_harm(finesse, page):
    for path in ("/matches/", "/ladders/open/", "/tournaments/", "/bots/ada/finesse/"):
        assert (
            visitor().get(path, {"page": page, "version": page, "search": "\0"}).status_code == 200
        )


@pytest.mark.parametrize(
    "query", ["limit=x", "limit=0", "limit=1001", "cursor=cD14", "has_replay=2"]
)
def test_the_api_refuses_what_it_cannot_read(query):
    assert api().get(f"/api/v1/matches/?{query}").status_code == 400


def test_api_pages_follow_on_without_a_gap():
    made = [queued(version("house/random"), version("house/novice")).pk for _ in range(5)]
    found, link = [], "/api/v1/matches/?limit=2"
    while link:
        page = api().get(link).json()
        found, link = found + [match["id"] for match in page["results"]], page["next"]
    assert found == made[::-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", ["/", "/ladders/open/", "/matches/", "/bots/ada/finesse/", "/admin/"]
)
def test_more_rows_cost_no_more_queries(finesse, path):
    def queries():
        client = visitor(staff())
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        return len(made)

    few = queries()
    for n in range(4):
        played(finesse, accepted(f"p{n}/bot"), "ab")
        queued(finesse, version("house/random"))
    refit_changed()
    assert queries() == few


def test_a_ladders_rules_page_gives_the_rules_that_are_played():
    ladder("old", rule_options={"nil": False, "revoke": "no-score"}, decision_ms=75)
    page = text_of("/ladders/old/rules/")
    for words in ("nilfalse", "revokeforfeit", "75 ms", "Unrated matches use revoke=no-score"):
        assert words in page


def test_pages_allow_no_inline_script_and_use_none(finesse):
    for path in ("/", "/ladders/open/", "/docs/rules/", "/nowhere/"):
        response = visitor().get(path)
        assert response["Content-Security-Policy"].startswith("default-src 'self';")
        assert not re.search(r" style=|<style|<script(?![^>]* src=)", body(response))


@pytest.mark.parametrize(
    "path",
    ["/api/v1/bots/ada/finesse/versions/1/archive/", "/matches/{}/logs/"],
)
def test_a_file_that_storage_has_lost_is_reported(finesse, path):
    match = Match.objects.earliest("pk")
    discard(finesse.archive, match.private_text)
    response = visitor(person("ada")).get(path.format(match.pk))
    assert response.status_code == 404
    assert "missing from storage" in body(response)


def test_a_bots_page_loads_only_the_entries_that_it_has_met(finesse):
    def entries_loaded():
        loaded = []

        def count(**_):
            loaded.append(1)

        post_init.connect(count, Entry)
        text_of("/bots/ada/finesse/")
        return len(loaded)

    few = entries_loaded()
    for n in range(3):
        accepted(f"p{n}/bot")
    assert 0 < few == entries_loaded()


@pytest.mark.parametrize("search", ["house/textbook@1", "HOUSE/Text", "textbook@"])
def test_a_bot_is_found_by_its_label_as_pages_show_it(search):
    for route in ("ladders/open/standings", "bots"):
        found = api().get(f"/api/v1/{route}/", {"search": search}).json()["results"]
        assert [each["bot"] for each in found] == ["house/textbook"]
