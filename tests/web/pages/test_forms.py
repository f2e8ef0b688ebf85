"""Twice is once, a stale form changes nothing unseen, and a form catches slips."""

import re
from datetime import timedelta
from itertools import chain
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.utils import timezone

from spades_arena.bots.archives.members import ArchiveLimits
from spades_web.actions.accounts import add_user
from spades_web.actions.rounds import cancel_tournament
from spades_web.actions.sanctions import set_disqualified
from spades_web.actions.seasons import close_season
from spades_web.models.accounts import Token, User
from spades_web.models.bots import Version
from spades_web.models.clubs import Club
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_web.models.submissions import Submission
from spades_web.models.tournaments import Tournament
from spades_web.queries.accounts import first_admin_path
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, archive, person
from tests.web.visits import (
    as_drawn,
    body,
    confirmation,
    ladder,
    staff,
    tournament,
    visitor,
    words_of,
)

LATER = "2099-01-01 00:00Z"
TOKEN = r'id="token">(\w+)'


@pytest.fixture
def ada():
    return visitor(person("ada"))


@pytest.fixture
def grace():
    return visitor(staff())


def test_an_upload_sent_twice_is_one_version_but_another_file_is_another(
    ada, django_capture_on_commit_callbacks
):
    def stored():
        return len(list(Path(default_storage.path("archives")).glob("*/*")))

    form, before = as_drawn(ada, "/submit/"), stored()
    with django_capture_on_commit_callbacks(execute=True):
        first, second, other, back = (
            ada.post("/submit/", form | {"archive": archive({"bot.py": text}, "mine.zip")}).url
            for text in ("pass", "pass", "other", "pass")
        )
    assert first == second != other != back != first
    assert [str(each.version) for each in Submission.objects.order_by("pk")] == [
        "ada/mine@1",
        "ada/mine@2",
        "ada/mine@3",
    ]
    assert stored() == before + 3


def test_a_challenge_sent_twice_is_one_match_on_the_site_and_in_the_api(ada):
    accepted("ada/bot")
    form = as_drawn(ada, "/challenges/")
    assert ada.post("/challenges/", form).url == ada.post("/challenges/", form).url
    ada.post("/challenges/", as_drawn(ada, "/challenges/"))
    for _ in range(2):
        given = {"a": "bot", "b": "house/novice"}
        api(person("ada")).post("/api/v1/challenges/", given, headers={"Idempotency-Key": "k"})
    assert Match.objects.count() == 3


def test_the_second_of_two_clicks_shows_the_one_token(ada):
    form = as_drawn(ada, "/account/")
    shown = {
        re.search(TOKEN, body(ada.post("/account/tokens/", form, follow=True)))[1] for _ in range(2)
    }
    assert len(shown) == Token.objects.count() == 1
    Token.objects.all().delete()
    assert re.search(TOKEN, body(ada.post("/account/tokens/", form, follow=True)))[1] not in shown


def test_a_new_ladders_form_that_is_sent_again_changes_nothing(grace):
    given = {"name": "New", "slug": "new", "rules": "short", "deadline": LATER}
    form = as_drawn(grace, path := "/admin/new-ladder/") | given
    grace.post(path, form)
    close_season(Ladder.objects.get(slug="new"))
    assert grace.post(path, form).url == "/ladders/new/"
    assert Ladder.objects.get(slug="new").deadline is None


@pytest.mark.parametrize("door", ["open", "first admin", "invited"])
def test_signing_up_twice_signs_in_to_the_one_account(settings, door):
    settings.ARENA_SIGNUP = door == "open"
    invited = f"/signup/?next={ladder('class', 'class').club.invitation_path}"
    path = {"open": "/signup/", "first admin": first_admin_path(), "invited": invited}[door]
    form = as_drawn(visitor(), path) | {"username": "ada", "password": "correct horse"}
    shown = {re.search(TOKEN, body(visitor().post(path, form, follow=True)))[1] for _ in range(2)}
    assert len(shown) == Token.objects.count() == 1
    assert "name is taken" in body(visitor().post(path, form | {"password": "another horse"}))
    User.objects.update(date_joined=timezone.now() - timedelta(hours=1))
    assert "name is taken" in body(visitor().post(path, form))


def test_a_form_from_before_a_season_closed_does_not_bring_its_deadline_back(grace):
    call_command("ladder", "open", "--deadline", LATER)
    form = as_drawn(grace, "/admin/ladders/open/") | {"name": "Renamed"}
    close_season(Ladder.objects.get())
    answer = grace.post("/admin/ladders/open/", form)
    assert "nothing was saved. Deadline is now blank." in words_of(answer)
    assert Ladder.objects.get().name == "Open"

    again = {field.name: field.value() or "" for field in answer.context["form"]} | {
        "reserve_ms": 2000
    }
    assert [grace.post("/admin/ladders/open/", again).status_code for _ in range(2)] == [302, 302]
    assert Ladder.objects.values_list("name", "deadline").get() == ("Renamed", None)


def test_closing_a_season_asks_for_the_next_deadline(grace):
    path = "/admin/ladders/open/close-season/"
    form = as_drawn(grace, path) | {"deadline": "2020-05-31 17:00", "time_zone": "Paris"}
    assert "has passed" in words_of(grace.post(path, form))
    for _ in range(2):
        said = words_of(grace.post(path, form | {"deadline": "2099-05-31 17:00"}, follow=True))
        assert "Season 2 is open. It is public. Its deadline is Sunday 31 May 2099 at 17:00" in said


def test_a_tournament_is_made_only_from_the_plan_that_was_estimated_and_only_once(grace):
    path = "/admin/new-tournament/"
    form = as_drawn(grace, path) | {
        "name": "Cup",
        "format": "swiss",
        "rules": "short",
        "deadline": LATER,
    }
    seen = {"confirm": confirmation(grace.post(path, form))}
    edited = form | {"pairs": 900}
    answer = grace.post(path, edited | seen)
    assert (answer.context["estimates"][0].games > 9000, Tournament.objects.count()) == (True, 0)
    for _ in range(2):
        assert (
            grace.post(path, edited | {"confirm": confirmation(answer)}).url == "/tournaments/cup/"
        )
    assert Tournament.objects.get().pairs == 900


def test_the_form_edits_a_tournament_and_keeps_what_was_not_touched(grace):
    entrants = [str(accepted("ada/bot")), "house/novice"]
    made = tournament(
        entrants=entrants, deadline="2099-10-25 02:30+02:00", time_zone="Europe/Paris"
    )
    form = as_drawn(grace, path := "/admin/tournaments/cup/") | {"pairs": 7}
    grace.post(path, form | {"confirm": confirmation(grace.post(path, form))})
    now = Tournament.objects.get()
    assert (now.pairs, now.deadline, now.rules) == (7, made.deadline, made.rules)
    assert list(map(str, now.entrants.order_by("pk"))) == entrants


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {"club": "cs11"},
            "no club cs11 yet, so this founds one, with no members. Did you mean cs101?",
        ),
        ({"club": ""}, "anyone can see its bots, results and replays"),
        (
            {"deadline": "2020-05-31 17:00", "time_zone": "UTC"},
            "has passed, so uploads close at once",
        ),
    ],
)
def test_a_likely_slip_is_saved_only_when_it_is_confirmed(grace, change, words):
    ladder("class", "cs101", ["ada"])
    before = Ladder.objects.values().get(slug="class")
    form = as_drawn(grace, path := "/admin/ladders/class/") | change
    assert words in words_of(answer := grace.post(path, form))
    assert (Ladder.objects.values().get(slug="class"), Club.objects.count()) == (before, 1)
    assert "is saved. It is " in words_of(
        grace.post(path, form | {"confirm": confirmation(answer)}, follow=True)
    )


def offered(client, query=""):
    field = client.get(f"/submit/{query}").context["form"]["to"]
    return field.value(), [value for value, _ in field.field.widget.choices]


def test_submit_offers_what_can_succeed_and_a_member_starts_at_the_class(ada):
    ladder("class", "cs101", ["ada"])
    tournament(name="Chosen", entrants=["house/novice", "house/random"], deadline=LATER)
    assert offered(ada) == ("ladder:class", ["ladder:open", "ladder:class"])
    assert offered(visitor(person("eve"))) == ("ladder:open", ["ladder:open"])
    Ladder.objects.filter(slug="class").update(deadline=timezone.now())
    assert offered(ada) == (None, ["", "ladder:open"])
    assert offered(ada, "?to=ladder:class")[1] == ["", "ladder:open"]
    assert "Choose where it plays" in body(ada.post("/submit/", {"archive": archive()}))


def test_a_members_upload_that_names_no_contest_never_becomes_public():
    def send(who="ada", **more):
        answer = api(person(who)).post(
            "/api/v1/submissions/", {"archive": archive(), "name": "b", **more}
        )
        return answer.json().get("detail") or answer.json()["ladder"] or answer.json()["tournament"]

    ladder("class", "cs101", ["ada"])
    assert (send(), send("eve"), send(ladder="open")) == ("class", "open", "open")
    event = tournament(club="cs101", deadline=LATER)
    assert "Say which, with --ladder class or --tournament cup." in send()
    Ladder.objects.filter(slug="class").update(deadline=timezone.now())
    assert send() == "cup"
    cancel_tournament(event)
    assert "No contest of cs101 takes uploads now. Entries to class closed at" in send()


def test_a_bot_on_one_ladder_is_found_there_without_its_name():
    ladder("class", "cs101", ["ada"])
    accepted("ada/bot", "")
    answer = api(person("ada")).post("/api/v1/bots/ada/bot/retire/", {}, format="json").json()
    assert (answer["ladder"], answer["state"]) == ("class", "retired")


def test_the_challenge_form_can_be_sent_as_it_is_drawn(ada):
    assert "Submit one first" in words_of(ada.get("/challenges/"))
    ladder("class", "cs101", ["ada"])
    accepted("ada/bot", "class")
    set_disqualified(accepted("ada/cheat").bot, True)
    assert ada.get("/challenges/").context["form"].fields["ladder"].choices == [("class", "class")]
    assert ada.post("/challenges/", as_drawn(ada, "/challenges/")).url.startswith("/matches/")


def test_a_name_comes_from_the_form_then_from_bot_toml_and_then_from_the_file(ada):
    manifest = {"bot.py": "", "bot.toml": 'name = "finesse"'}
    for name, files in (("typed", manifest), ("", manifest), ("", None)):
        ada.post(
            "/submit/",
            {"to": "ladder:open", "name": name, "archive": archive(files, "my bot (2).zip")},
        )
    made = Version.objects.filter(bot__owner=person("ada")).order_by("pk")
    assert [version.bot.name for version in made] == ["typed", "finesse", "my-bot"]


def test_short_names_differ_when_names_do_and_never_by_letter_case_alone():
    names = ("Кубок весны", "Кубок осени", "Cup 1", "Кубок 1", "Первенство 1")
    slugs = [tournament(name=name, deadline=LATER).slug for name in names]
    assert slugs == ["tournament", "tournament-2", "cup-1", "1", "1-2"]
    with pytest.raises(RefusedError, match="cup-1 already exists"):
        tournament(name="CUP 1", deadline=LATER)
    ladder("cs101")
    with pytest.raises(RefusedError, match="letter case"):
        ladder("CS101")
    call_command("ladder", "CS101", "--name", "Renamed")
    assert api().get("/api/v1/ladders/Cs101/").json()["name"] == "Renamed"


def test_errors_speak_in_the_forms_own_words(grace):
    form = as_drawn(grace, path := "/admin/new-tournament/") | {
        "name": "Cup",
        "format": "swiss",
        "rules": "short",
    }
    for change in ({"max_entries": 0}, {"decision_ms": 0}, {"deadline": "2099-01-01 12:00"}, {}):
        errors = " ".join(chain(*grace.post(path, form | change).context["form"].errors.values()))
        assert errors
        assert not re.search("[_`]", errors)


def test_an_upload_that_is_too_large_gets_a_page_of_the_site(ada, settings):
    settings.ARENA_ARCHIVE_LIMITS = ArchiveLimits(packed_mb=1)
    answer = ada.post("/submit/", {"archive": archive({"bot.py": "#" * (3 << 20)})})
    assert answer.status_code == 400
    assert re.search("ada .* That file is too large .* 1 MB", words_of(answer))


@pytest.mark.parametrize("revoke", [False, True])
def test_changing_a_password_offers_to_revoke_tokens(revoke):
    user = add_user("ada", "correct horse")
    script, client = api(user), visitor(user)
    assert "Revoke all my tokens" in body(client.get("/account/password/"))
    given = {
        "oldpassword": "correct horse",
        "password1": "battery 9",
        "password2": "battery 9",
    }
    client.post("/account/password/", given | {"revoke_tokens": revoke})
    assert script.get("/api/v1/me/").status_code == (401 if revoke else 200)
