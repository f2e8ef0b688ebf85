"""A class list, as spreadsheets and course systems save it."""

from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from spades_web.actions.class_lists import ClassList
from spades_web.actions.clubs import join
from spades_web.actions.roster_files import MOST_BYTES, roster_text
from spades_web.actions.rosters import class_list_for, import_roster
from spades_web.models.clubs import Student
from spades_web.refusals import RefusedError
from tests.web.cast import api, person
from tests.web.visits import ladder, staff, visitor, words_of

CLEAN = "Name,Student ID,Email\nZoë Ångström,007,zoe@example.org\nAl Bo,0120,al@example.org\n"
READ = [("Zoë Ångström", "007", "zoe@example.org"), ("Al Bo", "0120", "al@example.org")]
SAVED = {
    "clean": CLEAN,
    "excel": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "ruled": CLEAN + "-----,---\n",
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "title and gaps": "CS 101, spring,\n,,\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "spaces and case": CLEAN.replace(",", " , ")
    .replace("Student ID", "STUDENT_ID")
    .replace("Al B", "Al\xa0 B"),
    "kept zeros": CLEAN.replace("007", '"=""007"""').replace("0120", "'0120"),
    "two pages": CLEAN.replace("Al Bo", "Name,Student ID,Email\nAl Bo"),
    "moodle": '"First name",Surname,"ID number",Groups,"Email address"\n'
    "Zoë,Ångström,007,A,zoe@example.org\nAl,Bo,0120,,al@example.org",
    "canvas": "Student,ID,SIS User ID,Email,Lab 1\n    Points Possible,,,,10\n"
    'Zoë Ångström,51,007,zoe@example.org,9\nAl Bo,52,0120,al@example.org,\n"Student, Test",99,,,',
    "name and surname": "Name,Surname,Student #,Email\n"
    "Zoë,Ångström,007,zoe@example.org\nAl Bo,Bo,0120,al@example.org",
    "german": "Name;Vorname;Matrikelnummer;E-Mail\n"
    "Ångström;Zoë;007;zoe@example.org\nBo;Al;0120;al@example.org",
    "classroom": "Last Name,First Name,ID,Email Address,Lab\nDate,,,,1-Sep\nPoints,,,,100\n"
    "Ångström,Zoë,007,zoe@example.org,9\nBo,Al,0120,al@example.org,8\nClass average,,,,8.5",
    "brightspace": "OrgDefinedId,Last Name,First Name,Email,End-of-Line Indicator\n"
    "#007,Ångström,Zoë,zoe@example.org,#\n#0120,Bo,Al,al@example.org,#",
}


@pytest.fixture
def club():
    return ladder("class", "cs101").club


def roster():
    return list(Student.objects.order_by("pk").values_list("name", "student_id", "email"))


def read_roster(text, *choices):
    return ClassList(text, choices).students()


def bring(club, text):
    lines = class_list_for(club, roster_text(text.encode())).students()
    return import_roster(club, lines, dry_run=False)


@pytest.mark.parametrize("way", SAVED)
def test_it_is_read_however_it_was_saved(way):
    lines = read_roster(roster_text(SAVED[way].encode()))
    assert [(line.name, line.student_id, line.email) for line in lines] == READ


def test_a_spreadsheets_unicode_text_is_read():
    assert roster_text(SAVED["tabs"].encode("utf-16")) == SAVED["tabs"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16-le"), "CSV UTF-8"),
        (b"Al Bo,1\n", "no heading"),
        (b"Name,ID\n\n", "no students"),
        (b"Name,ID\nBo, Al,1\n", "Line 2 has more cells"),
        (b'Name,ID\n"Al Bo,1\nCy Do,2\n', "quote"),
        (b"Name,ID\n,1\n", "Line 2 has no name"),
        (b"Name,ID\nAl,1.23457E+11\n", "rounded the ID"),
        (b"Name,ID\nAl,1\nCy,01\n", "Lines 2 and 3 have the same ID"),
        (b"Name\nAl\nAl\n", "Lines 2 and 3 have the same name"),
        (b"Name\n" + b"A\n" * 5001, "5,000 students"),
        (b"PK\3\4 and no more", "no Excel workbook"),
        (b"\n", "empty"),
        (b"x" * (MOST_BYTES + 1), "2 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused_with_the_cause(club, content, words):
    with pytest.raises(RefusedError, match=words):
        import_roster(club, read_roster(roster_text(content)), dry_run=False)
    assert roster() == []


@given(
    st.lists(st.sampled_from(["Name", "First", "Last", "ID", "Al", "7", *',;"\n\r\t'])).map("".join)
)
def test_any_text_is_a_roster_or_a_refusal(text):
    try:
        lines = read_roster(text)
    except RefusedError:
        return
    assert all(line.name for line in lines)


def test_importing_twice_changes_nothing_even_if_a_spreadsheet_dropped_the_zeros(club):
    bring(club, CLEAN)
    before = list(Student.objects.values())
    for text in (
        *SAVED.values(),
        CLEAN.replace(",00", ",").replace(",01", ",1"),
        "Name\nAl Bo\nZoë Ångström",
    ):
        assert str(bring(club, text)) == "0 added, 0 changed, 2 unchanged."
    assert list(Student.objects.values()) == before


def test_a_later_list_corrects_and_adds_but_removes_nobody(club):
    bring(club, CLEAN)
    done = bring(club, "Name,ID\nZoe Angstrom,007\nAl Bo,555\nAl Bo,555\n")
    assert str(done) == "1 added, 1 changed, 0 unchanged. 1 not in the file, and kept."
    assert roster() == [("Zoe Angstrom", "007", "zoe@example.org"), READ[1], ("Al Bo", "555", "")]


def test_the_site_previews_and_then_imports(club):
    grace, file = visitor(staff()), SimpleUploadedFile("list.csv", SAVED["excel"].encode())
    preview = grace.post("/admin/clubs/cs101/", {"file": file})
    assert ("added Zoë Ångström 007" in words_of(preview), roster()) == (True, [])
    page = grace.post("/admin/clubs/cs101/", {"previewed": preview.context["text"]}, follow=True)
    assert roster() == READ
    assert Student.objects.first().invitation_path in words_of(page)


def test_the_command_and_the_api_preview_and_import(club, tmp_path):
    (tmp_path / "list.csv").write_text(CLEAN, encoding="utf-8")
    call_command("roster", "CS101", tmp_path / "list.csv", "--dry-run", stdout=(said := StringIO()))
    route, sent = "/api/v1/clubs/cs101/roster/", {"file": SimpleUploadedFile("x", CLEAN.encode())}
    assert len(api(staff()).post(route, sent | {"dry_run": True}).json()["added"]) == 2
    assert ("2 added" in said.getvalue(), "/join/" in said.getvalue(), roster()) == (
        True,
        False,
        [],
    )

    call_command("roster", "cs101", tmp_path / "list.csv", stdout=said)
    first = api(staff()).get(route).json()["results"][0]
    assert first["invitation"].partition("/join/")[2] in said.getvalue()
    assert first["invitation"] in api(staff()).get("/api/v1/clubs/cs101/invitations/").text
    club.members.add(person("ada"))
    assert api(person("ada")).get(route).status_code == 403


def test_a_personal_invitation_admits_one_account_and_an_account_is_one_student(club, settings):
    settings.ARENA_SIGNUP = False
    zoe, al = (student.invitation_path for student in bring(club, CLEAN).added)
    client, form = visitor(), {"username": "zoe", "password": "correct horse"}
    assert "This invitation is for Zoë Ångström" in words_of(client.get(zoe))
    assert "as Zoë Ångström" in words_of(client.get(f"/signup/?next={zoe}"))
    for _click in range(2):
        assert client.post(f"/signup/?next={zoe}", form).url == "/ladders/class/"
    used = words_of(visitor().get(zoe))
    assert ("has been used already" in used, "Zoë" in used) == (True, False)
    assert (club.members.get().username, Student.objects.first().user.username) == ("zoe", "zoe")
    assert client.post(zoe).status_code == 302
    assert "on the roster as Zoë" in words_of(client.post(al))
    assert "Another account has accepted" in words_of(visitor(person("eve")).post(zoe))
    assert visitor().post(f"/signup/?next={zoe}", form | {"username": "mal"}).status_code == 403

    visitor(staff()).post("/admin/clubs/cs101/remove/zoe/")
    assert client.post(zoe).status_code == 404
    assert client.post(Student.objects.first().invitation_path).status_code == 302


def test_a_corrected_id_stays_with_its_student(club):
    bring(club, CLEAN)
    assert str(bring(club, CLEAN.replace("0120", "99"))) == "0 added, 1 changed, 1 unchanged."
    assert roster()[1] == ("Al Bo", "99", "al@example.org")


@pytest.fixture
def joined(club):
    def bring_and_join(text):
        for student, name in zip(bring(club, text).added, ("zoe", "al"), strict=True):
            join(student.invitation, person(name))

    return bring_and_join


def accounts():
    return list(Student.objects.order_by("pk").values_list("user__username", "name", "student_id"))


@pytest.mark.parametrize("columns", [slice(2), slice(3)], ids=["no emails", "emails"])
@pytest.mark.parametrize("ids", [("0120", "007"), ("0120", "555")], ids=["exchanged", "shifted"])
def test_mixed_up_ids_are_corrected_and_each_account_stays_its_students(club, joined, columns, ids):
    def text(numbers):
        rows = [
            (name, number, email) for (name, _, email), number in zip(READ, numbers, strict=True)
        ]
        return "\n".join(",".join(row[columns]) for row in [("Name", "ID", "Email"), *rows])

    joined(text(("007", "0120")))
    file = SimpleUploadedFile("list.csv", text(ids).encode())
    preview = words_of(visitor(staff()).post("/admin/clubs/cs101/", {"file": file}))
    assert "changed Zoë Ångström 007 0120 zoe" in preview
    bring(club, text(ids))
    assert accounts() == [("zoe", "Zoë Ångström", ids[0]), ("al", "Al Bo", ids[1])]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Cy Do,007,", "account zoe of Zoë Ångström to Cy Do"),
        ("Cy Do,007,cy@example.org", "account zoe"),
        ("Zoë Ångström,0120,", "the ID 0120, which another student"),
        ("Cy Do,1,cy@example.org\nAl Bo,0120,\nAl Bo,007,", "account zoe of Zoë Ångström to Al"),
    ],
)
def test_a_line_that_would_move_an_account_is_refused(club, joined, line, words):
    joined(CLEAN)
    before = accounts()
    with pytest.raises(RefusedError, match=words):
        bring(club, f"Name,ID,Email\n{line}")
    assert accounts() == before


@pytest.mark.parametrize(
    "line",
    ['"Angstrom, Zoe",7,', "Zoë Ångstrom-Li,7,", "Zoë Ångsström,7,", "Z. Li,7,zoe@example.org"],
)
def test_a_name_can_still_be_corrected(club, joined, line):
    joined(CLEAN)
    assert [each.user.username for each in bring(club, f"Name,ID,Email\n{line}").changed] == ["zoe"]


def test_a_link_that_was_sent_out_does_not_become_another_persons(club):
    sent = bring(club, CLEAN).added[0].invitation
    assert bring(club, "Name,ID\nCy Do,007").changed[0].invitation != sent


FOREIGN = "Liste\nNom;Prénom;Numéro;Groupe\nBo;Al;0120;A\n"


def test_the_command_says_how_it_reads_each_column_and_can_be_told(club, tmp_path):
    (file := tmp_path / "list.csv").write_text(FOREIGN, encoding="utf-8")
    with pytest.raises(RefusedError, match="Say which column"):
        call_command("roster", "cs101", file, stdout=(said := StringIO()))
    assert "Not read: Nom, Prénom, Numéro, Groupe." in said.getvalue()
    with pytest.raises(RefusedError, match="The columns are: Nom, "):
        call_command("roster", "cs101", file, "--column=id=Nr")
    flags = [f"--column={each}" for each in ("last=nom", "first=Prénom", "ID=3")]
    call_command("roster", "cs101", file, *flags, stdout=said)
    assert "Numéro as the ID.\nNot read: Groupe." in said.getvalue()
    assert roster() == [("Al Bo", "0120", "")]


def test_the_page_imports_only_the_reading_that_was_previewed(club):
    def send(**fields):
        return visitor(staff()).post("/admin/clubs/cs101/", fields)

    first = send(file=SimpleUploadedFile("list.csv", FOREIGN.encode()))
    assert "Say which column" in words_of(first)
    chosen = {"previewed": first.context["text"], "part": ["last", "first", "id", ""]}
    second = send(**chosen, seen=first.context["seen"])
    assert ("added Al Bo 0120" in words_of(second), roster()) == (True, [])
    assert "Only one column" in words_of(send(**chosen | {"part": ["id"] * 4}, seen="-"))
    send(**chosen, seen=second.context["seen"])
    assert roster() == [("Al Bo", "0120", "")]


def test_a_workbook_is_read_as_it_is_shown(club):
    book = Workbook()
    for row in (
        ["CS 101"],
        [],
        ["Name", "Student ID", "Email"],
        READ[0],
        ["Al Bo", 120.0, READ[1][2]],
    ):
        book.active.append(row)
    book.active["B5"].number_format = "0000"
    book.save(saved := BytesIO())
    sent = {"file": SimpleUploadedFile("list.xlsx", saved.getvalue()), "column": ["id=2"]}
    answer = api(staff()).post("/api/v1/clubs/cs101/roster/", sent).json()
    assert [each["part"] for each in answer["columns"]] == ["name", "id", "email"]
    assert roster() == READ
