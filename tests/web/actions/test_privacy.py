"""Renaming, downloading and erasing. Whatever is a person's has the word zebra in it."""

import gzip
import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from django.conf import settings as django_settings
from django.contrib.sessions.models import Session

from spades_arena.playing.validation.steps import ValidationResult
from spades_web.actions.accounts import issue_token
from spades_web.actions.backup import back_up
from spades_web.actions.clubs import join, remove_member
from spades_web.actions.emails import note_verified
from spades_web.actions.entries import activate
from spades_web.actions.erasure import delete_bot, erase_person, erase_student
from spades_web.actions.goals import set_goals
from spades_web.actions.groups import move, set_pseudonyms
from spades_web.actions.ladders import close_season
from spades_web.actions.leases import LeaseLostError, claim
from spades_web.actions.names import rename
from spades_web.actions.ratings import refit_changed
from spades_web.actions.redactions import redact_all_files
from spades_web.actions.reruns import rerun
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.submissions import record_validation, submit
from spades_web.models.accounts import User
from spades_web.models.matches import Match
from spades_web.models.ratings import Rating
from spades_web.queries.audit import audit
from spades_web.queries.audit.files import check_replay
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, archive, person, queued, report, version
from tests.web.course import pass_the_deadline, play_marks
from tests.web.visits import (
    body,
    export,
    ladder,
    paths_with,
    play_out,
    press,
    really_played,
    roster,
    staff,
    text_of,
    tournament,
    visitor,
)

ADA = "zebra-ada"
CLASS = "Name,ID,Email\nZebra Lovelace,ZEBRA7,zebra@example.edu\nBob M,2,\nLate Comer,3,"


def upload(name, bot, where, text):
    made = submit(person(name), archive({"bot.py": f"# {text}"}, f"{text}.zip"), bot, where)
    record_validation(claim([made], "w1"), ValidationResult(output=text, warnings=[text]))
    return made.version


@pytest.fixture
def world():
    """Ada is in a class's closed season and its finished tournament, and on the open ladder."""
    course = ladder("class", "cs")
    students = roster(course.club, CLASS).added
    note_verified(person(ADA), "zebra@example.edu")
    join(students[1].invitation, person("bob"))
    issue_token(person(ADA), "zebra laptop")
    visitor(person(ADA))
    hers, his = upload(ADA, "zebra-bot", "class", "ZEBRA"), upload("bob", "b", "class", "BOBS")
    match = really_played(hers, his, "class", {"a": "ZEBRA note", "b": "BOBS note"})
    pending = submit(person(ADA), archive(), "zebra-other", "open")
    tournament(name="Later", entrants=[f"{ADA}/zebra-other", "bob/b"], deadline="2099-01-01 00:00Z")
    event = play_out(tournament(club="cs", entrants=[str(hers), str(his)], house_pairs=0))
    event.matches.update(replay="", private_text="")
    event.remark = f"Left out: {pending.version.bot}."
    event.save(update_fields=["remark"])
    close_season(course)
    really_played(hers, his, "class", {"a": "ZEBRA note"})
    refit_changed()
    return match


def unpacked(content):
    with suppress(OSError):
        return gzip.decompress(content)
    if content.startswith(b"PK"):
        packed = zipfile.ZipFile(io.BytesIO(content))
        return b"\n".join(n.encode() + unpacked(packed.read(n)) for n in packed.namelist())
    return content


def content_of(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


def backed_up():
    back_up(out := io.BytesIO())
    return unpacked(out.getvalue()).lower()


def places_with(word, match):
    """Among all that staff, who see most, can fetch."""
    bot = Match.objects.get(pk=match.pk).leaders[0].bot
    values = {
        "slug": ["class", "cs", "cup", "later"],
        "owner": [bot.owner.username],
        "name": [bot.name],
        "id": {match.pk, *bot.versions.values_list("submissions", flat=True)},
    }
    client, found = visitor(staff()), []
    for path in paths_with(values) - {"/api/", "/api/v1/schema/"}:
        for query in [{}, {"season": 1}] if "ladders/class" in path else [{}]:
            response = client.get(path, query)
            assert response.status_code < 500, path
            found += [path] * (word in unpacked(content_of(response)).lower())
    return found


def replay_of(match, user=None):
    return json.loads(body(api(user).get(f"/api/v1/matches/{match.pk}/replay/")))


@pytest.mark.full
def test_an_erased_person_is_in_no_page_or_route_even_before_the_files_are_rewritten(world):
    assert len(places_with(b"zebra", world)) > 25
    erase_person(person(ADA))
    assert places_with(b"zebra", world) == []


def test_an_erased_person_is_in_no_later_backup_and_others_results_stay_whole(world):
    ratings, games = list(Rating.objects.values("elo", "wins")), replay_of(world, staff())["games"]
    files = [
        Path(django_settings.ARENA_DATA, "files", v.archive)
        for v in person(ADA).bots.first().versions.all()
    ]
    assert b"zebra" in backed_up()
    client = visitor(person(ADA))
    assert "Nothing was erased" in body(client.post("/account/erase/", {"confirmation": "bob"}))
    assert client.post("/account/erase/", {"confirmation": ADA.upper()}).url == "/"
    assert not Session.objects.exists()
    assert list(check_replay(world.pk)) == []
    backup = backed_up()
    assert (b"zebra" in backup, b"bobs note" in backup) == (False, True)
    assert not any(file.exists() for file in files)
    refit_changed()
    assert list(Rating.objects.values("elo", "wins")) == ratings
    replay = replay_of(world, person("bob"))
    assert (replay["games"], replay["private"]["b"]["logs"][0]["text"]) == (games, "BOBS note")
    assert audit().faults == []
    assert {row["name"] for row in export(season=1)} == {"", "Bob M", "Late Comer"}


def test_a_new_name_is_in_every_match_table_and_replay(world):
    running = claim([queued(world.leaders[0], version("house/novice"), 1, "class")], "w1")
    client = api(person(ADA))
    assert client.patch("/api/v1/me/", {"name": "BOB"}, "json").status_code == 400
    assert client.patch("/api/v1/me/", {"name": "countess"}, "json").json()["name"] == "countess"
    assert replay_of(world, staff())["teams"]["a"] == ["countess/zebra-bot@1"] * 2
    with pytest.raises(LeaseLostError):
        report(running, "ab")
    assert Match.objects.get(pk=running.job.pk).status == "queued"
    assert ADA.encode() not in backed_up()
    assert "ZEBRA note" in str(replay_of(world, person("countess"))["private"])
    assert audit().faults == []
    rows = [*export(season=1), *export("tournaments/cup")]
    assert [row["bot"] for row in rows if row["student_id"] == "ZEBRA7"] == [
        "countess/zebra-bot"
    ] * 2
    for name in ("one", "two"):
        rename(person(client.get("/api/v1/me/").json()["name"]), name)
    assert client.patch("/api/v1/me/", {"name": "three"}, "json").status_code == 429


def test_a_download_has_all_of_ones_own_and_nothing_of_anyone_elses(world):
    User.objects.filter(username=ADA).update(is_staff=True)
    content = content_of(api(person(ADA)).get("/api/v1/me/data/"))
    account = json.loads(zipfile.ZipFile(io.BytesIO(content)).read("account.json"))
    assert account["rosters"][0]["student_id"] == "ZEBRA7"
    assert (len(account["kept_rosters"]), len(account["uploads"])) == (2, 2)
    everything = unpacked(content).decode()
    assert all(own in everything for own in ("zebra@", "zebra laptop", "# ZEBRA", "ZEBRA note"))
    assert not any(others in everything for others in ("BOBS", "Bob M", "Late Comer"))


def test_a_deleted_version_is_gone_and_never_plays_again(world):
    first, course = world.leaders[0], world.ladder
    second = upload(ADA, "zebra-bot", "class", "NEWER7")
    match = really_played(second, version("house/novice"), "class", {"a": "NEWER7 note"})
    waiting = queued(second, version("house/novice"), 1, "class")
    path = f"/api/v1/bots/{ADA}/zebra-bot/versions/2/"
    assert api(person("bob")).delete(path).status_code == 403
    assert api(person(ADA)).delete(path).status_code == 204
    assert (second.entries.get().state, Match.objects.get(pk=waiting.pk).status) == (
        "retired",
        "cancelled",
    )
    backup = backed_up()
    assert (b"newer7 note" in backup, b"# newer7" in backup, b"zebra note" in backup) == (
        False,
        False,
        True,
    )
    for again in (lambda: activate(course, first.bot, staff()), lambda: rerun(match)):
        with pytest.raises(RefusedError, match="was deleted"):
            again()
    assert activate(course, first.bot, person(ADA), 1).state == "active"
    assert audit().faults == []


def test_what_was_handed_in_is_deleted_only_by_staff_and_loses_its_fixtures(world):
    bot = world.leaders[0].bot
    event = tournament(name="Now", club="cs", entrants=[str(bot), "bob/b"], house_pairs=0)
    advance_tournaments()
    with pytest.raises(RefusedError, match="counts in now"):
        delete_bot(bot, person(ADA))
    delete_bot(bot, staff())
    assert play_out(event).fixtures.get().absent == [1]
    assert b"zebra-bot" not in backed_up()
    assert str(accepted(f"{ADA}/zebra-bot", "class")) == f"{ADA}/zebra-bot@1"


def test_a_group_keeps_its_bots_and_marks_but_a_pseudonyms_go_with_its_person():
    course = ladder("class", "cs", (ADA, "bob", "zebra-cy"), group_size=2)
    set_pseudonyms(course.club, True)
    set_goals(course, ["beat novice 60%: 40"])
    for name in (ADA, "bob"):
        move(course, person(name), "pair")
    shared = submit(person(ADA), archive({"bot.py": "# SHARED"}, "zebra.zip"), "strong", "class")
    record_validation(claim([shared], "w1"), ValidationResult())
    upload("zebra-cy", "weak", "class", "ZEBRA")
    pass_the_deadline(course)
    play_marks()
    assert "erased" in press(f"people/{ADA}/erase")
    assert api(person("zebra-cy")).delete("/api/v1/people/zebra-cy/").status_code == 204
    backup = backed_up()
    assert (b"zebra" in backup, b"# shared" in backup) == (False, True)
    assert [(row["member"], row["mark"]) for row in export() if row["mark"]] == [("bob", "40")]


def test_a_student_who_never_joined_or_joined_late_leaves_the_kept_rosters_too(world):
    club = world.ladder.club
    join(club.students.get(name="Late Comer").invitation, person("late"))
    erase_person(person("late"))
    never = roster(club, "Name\nNever Came").added[0]
    close_season(world.ladder)
    erase_student(club, never.pk)
    backup = backed_up()
    assert (b"late comer" in backup, b"never came" in backup, b"bob m" in backup) == (
        False,
        False,
        True,
    )


def test_erasing_reaches_a_class_and_a_group_of_one_that_the_person_has_left():
    course = ladder("class", "cs", group_size=2)
    join(roster(course.club, "Name,Group\nZebra L,Zebra").added[0].invitation, person(ADA))
    upload(ADA, "one", "class", "ZEBRA")
    remove_member(course.club, person(ADA))
    erase_person(person(ADA))
    assert b"zebra" not in backed_up()


def test_a_replay_that_cannot_be_cleaned_is_removed(world):
    file = Path(django_settings.ARENA_DATA, "files", world.private_text)
    file.write_bytes(b"ZEBRA, damaged")
    erase_person(person(ADA))
    redact_all_files()
    assert not file.exists()


def test_the_last_member_of_staff_stays():
    with pytest.raises(RefusedError, match="only member of staff"):
        erase_person(staff())


def test_the_hosts_notice_is_shown_to_everyone_as_text():
    visitor(staff()).post("/admin/privacy/", {"text": "Write to **the dean**. <script>"})
    assert "<strong>the dean</strong>. &lt;script&gt;" in body(visitor().get("/privacy/"))
    assert "what the arena keeps" in text_of("/signup/")
