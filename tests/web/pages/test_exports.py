"""What a teacher takes away from a class: the results, and the uploads."""

import codecs
import csv
import io
import zipfile

import openpyxl
import pytest

from spades_arena.playing.validation.steps import ValidationResult
from spades_arena.sandbox.program import PACKAGES_FOLDER
from spades_web.actions.clubs import join
from spades_web.actions.entrants import enter_tournament, withdraw
from spades_web.actions.entries import pause, retire
from spades_web.actions.ladders import set_paused
from spades_web.actions.leases import claim
from spades_web.actions.rounds import close_entries
from spades_web.actions.sanctions import set_disqualified, set_suspended
from spades_web.actions.seasons import close_season
from spades_web.actions.setup import prepare
from spades_web.actions.submissions import record_validation, submit
from spades_web.config.storage import discard
from spades_web.models.ladders import Ladder, Season
from spades_web.models.tournaments import Tournament
from spades_web.queries.spreadsheets import as_workbook
from spades_web.queries.standings import is_settled
from tests.web.cast import PASSED, accepted, api, archive, person, version
from tests.web.ladder_play import play_on
from tests.web.visits import (
    body,
    export,
    ladder,
    play_out,
    press,
    roster,
    staff,
    tournament,
    visitor,
)

STUDENTS = {
    "zoe": ("Zoë Ångström", "rated"),
    "pat": ("=1+1", "paused"),
    "ret": ("Retired", "retired"),
    "dis": ("Disqualified", "disqualified"),
    "sus": ("Suspended", "suspended"),
    "rej": ("Rejected", "rejected"),
    "non": ("Nothing", "not submitted"),
    "": ("Absent", "not joined"),
}


def upload(name, result=PASSED, files=None):
    submission = submit(person(name), archive(files), "bot", "class")
    record_validation(claim([submission], "w1"), result)
    return submission.version.bot


@pytest.fixture
def cs101():
    cs101 = ladder("class", "cs101")
    lines = (f"{name},00{n}" for n, (name, _) in enumerate(STUDENTS.values(), 1))
    added = roster(cs101.club, "\n".join(["Name,ID", *lines])).added
    for account, student in zip(filter(None, STUDENTS), added, strict=False):
        join(student.invitation, person(account))
    upload("zoe", files={"bot.py": "first"})
    upload("zoe", files={"bot.py": "counted", "lib/x.py": "", f"{PACKAGES_FOLDER}/six.py": ""})
    upload("zoe", ValidationResult("start"), {"bot.py": "rejected"})
    pause(cs101, upload("pat"), person("pat"))
    retire(cs101, upload("ret"), person("ret"))
    set_disqualified(upload("dis"), True)
    set_suspended(staff(), upload("sus").owner, True)
    upload("rej", ValidationResult("start"))
    return cs101


@pytest.mark.slow
def test_the_export_of_a_settled_class_has_every_student_with_a_status(cs101):
    set_paused(Ladder.objects.get(slug="open"), True)
    play_on()
    assert is_settled(cs101)
    rows = {row["member"]: row for row in export() if row["member"] != "house"}
    shown = {member: (row["name"].lstrip("'"), row["status"]) for member, row in rows.items()}
    assert shown == STUDENTS
    zoe = rows["zoe"]
    assert (zoe["student_id"], zoe["version"], zoe["rank"], rows["pat"]["name"]) == (
        "001",
        "2",
        "3",
        "'=1+1",
    )
    assert float(zoe["low"]) < 1600 < float(zoe["high"])
    for bot in ("random", "novice", "textbook", "search", "champion"):
        assert int(zoe[f"house/{bot} wins"]) + int(zoe[f"house/{bot} losses"]) >= 20

    before = export()
    close_season(cs101)
    kept = api(staff()).get("/api/v1/ladders/class/results/?season=1").content
    assert kept.startswith(codecs.BOM_UTF8)
    assert list(csv.DictReader(kept.decode("utf-8-sig").splitlines())) == before
    assert "Ångström" not in api(person("non")).get("/api/v1/ladders/class/seasons/1/").text


def test_the_workbook_keeps_zeros_and_accents_and_runs_no_formula(cs101):
    content = api(staff()).get("/api/v1/ladders/class/results/?file=xlsx").content
    heading, *rows = openpyxl.load_workbook(io.BytesIO(content)).active.rows
    cells = [dict(zip((cell.value for cell in heading), row, strict=True)) for row in rows]
    by_member = {row["member"].value: row for row in cells}
    zoe, formula = by_member["zoe"], by_member["pat"]["name"]
    assert [zoe[key].value for key in ("name", "student_id", "version")] == [
        "Zoë Ångström",
        "001",
        2,
    ]
    assert (formula.value, formula.data_type) == ("=1+1", "s")


def test_an_export_in_plain_letters_starts_as_scripts_expect():
    assert (
        api().get("/api/v1/ladders/open/results/").content.startswith(b"rank,member,bot,version,")
    )


def test_only_staff_export_a_class(cs101):
    play_out(tournament(club="cs101", entrants=["zoe/bot", "pat/bot"], house_pairs=0))
    for contest in ("ladders/class", "tournaments/cup"):
        for part in ("results", "uploads"):
            route = f"/api/v1/{contest}/{part}/"
            assert [api(who).get(route).status_code for who in (person("zoe"), staff())] == [
                403,
                200,
            ]
            assert [
                route in body(visitor(who).get(f"/{contest}/")) for who in (person("zoe"), staff())
            ] == [False, True]
    statuses = {row["member"]: row["status"] for row in export("tournaments/cup")}
    assert (statuses["zoe"], statuses["non"], statuses[""]) == (
        "played",
        "not submitted",
        "not joined",
    )


def test_every_counted_upload_comes_in_one_archive_a_folder_each(cs101):
    discard(version("sus/bot").archive)
    answer = api(staff()).get("/api/v1/ladders/class/uploads/")
    packed = zipfile.ZipFile(io.BytesIO(b"".join(answer.streaming_content)))
    assert (
        sorted(packed.namelist())
        == "dis/bot.py index.csv pat/bot.py zoe/bot.py zoe/lib/x.py".split()
    )
    assert packed.read("zoe/bot.py") == b"counted"
    index = {
        row["member"]: row
        for row in csv.DictReader(packed.read("index.csv").decode("utf-8-sig").splitlines())
    }
    assert (index["zoe"]["name"], index["zoe"]["version"], index["rej"]["status"]) == (
        "Zoë Ångström",
        "2",
        "rejected",
    )
    assert (index["dis"]["folder"], index["dis"]["status"]) == ("dis", "disqualified")
    assert "missing from storage" in index["sus"]["problem"]


def test_a_tournaments_export_says_why_an_entered_bot_did_not_play():
    names = ("one", "two", "gone", "out")
    ladder("class", "cs101", names)
    event = tournament(club="cs101", deadline="2099-01-01 00:00Z", house_pairs=0)
    bots = {name: upload(name) for name in names}
    for bot in bots.values():
        enter_tournament(event, bot, None, bot.owner)
    withdraw(event, bots["gone"], person("gone"))
    set_disqualified(bots["out"], True)

    def statuses():
        rows = {row["member"]: row["status"] for row in export("tournaments/cup")}
        return [rows[name] for name in names]

    assert statuses() == ["entered", "entered", "withdrawn", "disqualified"]
    close_entries(event)
    play_out(event)
    assert statuses() == ["played", "played", "withdrawn", "disqualified"]


@pytest.mark.parametrize("route", ["ladders/class/results/?season=1", "tournaments/cup/results/"])
@pytest.mark.parametrize("is_from_before", [False, True])
def test_what_is_closed_never_changes(route, is_from_before):
    homework = ladder("class", "cs")
    ada, bob, _ = roster(homework.club, "Name,ID\nAda L,1\nBob M,2\nCy N,3").added
    join(ada.invitation, person("ada"))
    join(bob.invitation, person("bob"))
    play_out(tournament(club="cs", entrants=[str(accepted("ada/bot", "class")), "house/random"]))
    close_season(homework)
    if is_from_before:
        Season.objects.update(roster=None)
        Tournament.objects.update(roster=None, absent=None)
        prepare()

    def marks():
        return api(staff()).get(f"/api/v1/{route}").text

    before = marks()
    assert all(each in before for each in ("Ada L,1", "not submitted,Bob M,2", "not joined,Cy N,3"))
    for name in ("ada", "bob"):
        press(f"clubs/cs/remove/{name}")
    join(roster(homework.club, "Name,ID\nNext Term,4").added[0].invitation, person("next"))
    prepare()
    assert marks() == before
    assert "Ada L" not in api(person("next")).get("/api/v1/ladders/class/seasons/1/").text


def test_a_workbook_opens_whatever_a_name_holds():
    sheet = openpyxl.load_workbook(io.BytesIO(as_workbook([["A\uffff\ufffe\x00\ud800"]]))).active
    assert sheet["A1"].value == r"A\uffff\ufffe\x00\ud800"
