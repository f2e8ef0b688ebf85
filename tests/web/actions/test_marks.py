import csv
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from spades_web.actions.clubs import join
from spades_web.actions.extensions import extend
from spades_web.actions.goals import play_for_marks, set_goals
from spades_web.actions.gradebooks import fill_gradebook
from spades_web.actions.ladders import close_season
from spades_web.actions.ratings import refit_changed
from spades_web.actions.rechecks import recheck_shares
from spades_web.actions.reruns import cancel
from spades_web.actions.sanctions import set_disqualified, set_suspended
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, person, played, version
from tests.web.course import pass_the_deadline, play_marks
from tests.web.visits import body, export, ladder, roster, staff, text_of

NOVICE = "beat house/novice in 60% of games: 40 marks"
TEXTBOOK = "beat house/textbook in 75% of games: 50 marks"
CLASS = "Name,ID,Group\nAda L,1,A\nBob M,2,A\nCy N,3,\nDee O,4,\nEve P,5,"


@pytest.fixture
def course():
    """Bob never joins, and Eve never uploads."""
    made = ladder("class", "cs", group_size=2)
    for student in roster(made.club, CLASS).added:
        if (name := student.name.split()[0].lower()) != "bob":
            join(student.invitation, person(name))
    set_goals(made, [NOVICE, TEXTBOOK])
    return made


def marks(column="mark", **query):
    return {row["name"][:3].strip(): row[column] for row in export(**query) if row["name"]}


def progress(name):
    return api(person(name)).get("/api/v1/ladders/class/goals/").json()


def winning(games):
    return lambda match, rng: "a" * games + "b" * (2 * match.pairs - games)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (f"\u201c{NOVICE}\u201d", NOVICE),
        ("- Beat House/Novice in at least 60 % of the games, 40 points.", NOVICE),
        ("2. beat novice 60%=40", NOVICE),
        ("Finish in the TOP 3 – 1 mark", "top 3: 1 mark"),
    ],
)
def test_a_goal_is_read_as_people_type_it(course, typed, read):
    assert list(map(str, set_goals(course, ["", typed, " \r"]))) == [read]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("beat house/expert in 60%: 40", "can name: house/random, house/novice"),
        ("beat novice in 100%: 40", "1% to 99%"),
        ("beat novice in 60%: 2.5 marks", "With whole numbers"),
        ("beat ada/one in 60%: 40", "is not a goal"),
        ("top 0: 5", "is not a goal"),
    ],
)
def test_a_wrong_goal_names_its_cause_and_loses_none(course, typed, cause):
    with pytest.raises(RefusedError, match=cause):
        set_goals(course, [NOVICE, typed])
    assert course.goals.count() == 2


def test_before_the_deadline_a_student_sees_the_next_goal_and_nothing_is_decided(course):
    bot = accepted("ada/middle", "class")
    for other, winners in (("novice", "aaab"), ("textbook", "aabb")):
        played(bot, version(f"house/{other}"), winners * 25, "class")
    refit_changed()
    accepted("ada/middle", "class")
    found = progress("ada")
    assert [each["on_course"] for each in found["goals"]] == [True, False]
    assert found["next"]["share"] == pytest.approx(0.5, abs=0.03)
    assert "next By its rating, version 1 wins about" in text_of("/ladders/class/", person("ada"))
    assert (play_marks(), found["mark"], set(marks().values())) == ([], None, {""})
    with pytest.raises(RefusedError, match="decided after a deadline"):
        close_season(course)


def test_marks_are_decided_on_new_deals_and_a_closed_season_keeps_them(course):
    for label in ("ada/strong", "cy/middle", "dee/weak"):
        accepted(label, "class")
    pass_the_deadline(course)
    with pytest.raises(RefusedError, match="still being decided"):
        close_season(course)
    matches = play_marks()
    assert len({match.seed for match in matches}) == len(matches) < 12
    assert not any(match.rated for match in matches)
    assert all(recheck_shares(match) for match in matches)
    expected = {"Ada": "90", "Bob": "90", "Cy": "40", "Dee": "0", "Eve": "0"}
    assert marks() == expected
    assert set(marks("check").values()) == {""}
    assert "Your mark is 40 of 90" in text_of("/ladders/class/", person("cy"))
    seen = api(person("cy")).get("/api/v1/matches/?kind=marking").json()["results"]
    assert {match["teams"]["a"][0] for match in seen} == {"cy/middle@1"}
    close_season(course)
    set_goals(course, [])
    assert marks(season=1) == expected
    assert "Your mark was 40" in text_of("/ladders/class/seasons/1/", person("cy"))
    assert "mark" not in body(api(person("cy")).get("/api/v1/ladders/class/seasons/1/"))


def test_lucky_games_more_bots_and_the_same_upload_again_buy_nothing(course):
    set_goals(course, [NOVICE])
    played(accepted("cy/strong", "class"), version("house/novice"), "a" * 200, "class")
    accepted("cy/weak", "class", {"bot.py": "weak"})
    pass_the_deadline(course)
    assert {str(match.leaders[0]) for match in play_marks()} == {"cy/weak@1"}
    for text, is_played_again in (("weak", False), ("changed", True)):
        extension = extend(course, person("cy"), "2099-01-01 00:00")
        accepted("cy/weak", "class", {"bot.py": text})
        assert (play_marks(), marks()["Cy"], marks()["Eve"]) == ([], "", "0")
        extension.deadline = timezone.now()
        extension.save()
        assert bool(play_marks()) == is_played_again
        assert marks()["Cy"] == "0"


@pytest.mark.parametrize(
    ("wins", "fault", "mark", "check"),
    [
        (60, None, "40", "close, at 60.0% of 1,000 games"),
        pytest.param(59, None, "0", "close, at 59.0% of 1,000 games", marks=pytest.mark.full),
        (30, "crash", "0", "forfeits decided it, at 30.0% of 1,000 games"),
    ],
)
def test_a_close_case_gets_every_game_and_is_flagged_to_staff_alone(
    course, wins, fault, mark, check
):
    set_goals(course, [NOVICE])
    accepted("cy/middle", "class")
    pass_the_deadline(course)
    play_marks(winning(wins), fault=fault)
    assert (marks()["Cy"], marks("check")["Cy"].partition(": ")[2]) == (mark, check)
    assert check in text_of("/admin/ladders/class/marks/", staff())
    assert check not in str(progress("cy"))


def test_sanctions_and_cancelled_matches_change_the_marks(course):
    set_goals(course, [NOVICE])
    cheat, _ = accepted("ada/strong", "class"), accepted("cy/strong", "class")
    pass_the_deadline(course)
    cancel(play_marks()[-1])
    assert (marks()["Cy"], len(play_marks()), marks()["Cy"]) == ("", 1, "40")
    set_disqualified(cheat.bot, True)
    set_suspended(staff(), person("cy"), True)
    assert (marks()["Ada"], marks()["Cy"]) == ("0", "")
    assert "suspended" in marks("check")["Cy"]


def test_marks_by_rank_come_from_new_games_once_everyone_has_handed_in(
    course, django_assert_num_queries
):
    set_goals(course, ["top 1: 7", "top 2: 3"])
    bots = [accepted(label, "class") for label in ("ada/weak", "cy/strong", "dee/middle")]
    played(bots[0], bots[1], "a" * 200, "class")
    accepted(f"{staff()}/strong", "class")
    pass_the_deadline(course)
    extension = extend(course, person("eve"), "2099-01-01 00:00")
    assert play_marks() == []
    extension.deadline = timezone.now() - timedelta(seconds=1)
    extension.save()
    assert len(play_marks()) == 30
    assert marks() == {"Ada": "0", "Bob": "0", "Cy": "10", "Dee": "3", "Eve": "0"}
    with django_assert_num_queries(1):
        play_for_marks()


PEOPLE = [
    {"name": name, "student_id": number, "email": email, "mark": mark, "out_of": 90, "check": check}
    for name, number, email, mark, check in (
        ("Zoë Ångström", "007", "zoe@example.edu", 90, ""),
        ("Al Bo", "", "al@example.edu", 0, "close"),
        ("Cy N", "9", "", None, ""),
    )
]
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (11),Spades (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,90.00,(read only)
"Ångström, Zoë",501,007,zoe,CS 101,8.50,{},85.00
"Bo, Al",502,8,al,CS 101,EX,{},
"N, Cy",503,9,cy,CS 101,,12.00,
"Student, Test",504,,f00,CS 101,,,
"""
MOODLE = """First name,Last name,ID number,Email address,Assignment: Spades (Real),\
Assignment: Spades (Percentage),Course total (Real),Last downloaded from this course
Zoë,Ångström,007,zoe@example.edu,{},-,-,1790000000
Alan,Bo,,AL@example.edu,{},-,-,1790000000
Cy,N,9,,-,-,-,1790000000
"""


@pytest.mark.parametrize("book", [CANVAS, MOODLE, MOODLE.replace(",", ";")])
def test_a_gradebook_comes_back_with_only_that_column_changed(book):
    done = fill_gradebook(book.format("", "-"), " spades", PEOPLE)
    assert done.csv == book.format(90, 0).replace("\n", "\r\n")
    assert done.filled == 2
    warned = ["Check", "N,"] if book == CANVAS else ["Alan", "Check", "Cy"]
    assert [each.split()[0] for each in done.warnings] == warned


@pytest.mark.parametrize(
    ("book", "column", "cause"),
    [
        (CANVAS, "Hearts", r"no column 'Hearts'.*Essay \(11\), Spades \(12\)"),
        (CANVAS, "SIS User ID", "no column"),
        (CANVAS, "Current Score", "works that column out"),
        (CANVAS.replace("Essay", "Spades"), "Spades", "several columns"),
        (MOODLE, "Assignment: Spades (Percentage)", "does not hold marks"),
    ],
)
def test_a_wrong_column_is_refused(book, column, cause):
    with pytest.raises(RefusedError, match=cause):
        fill_gradebook(book.format("", ""), column, PEOPLE)


def test_a_gradebook_says_who_is_missing_on_either_side_and_if_the_scale_differs(course):
    pass_the_deadline(course)
    book = CANVAS.format("", "").replace("90.00", "100.00").replace(",9,", ",3,")
    given = {"file": SimpleUploadedFile("a.csv", book.encode("utf-8-sig")), "column": "Spades"}
    done = api(staff()).post("/api/v1/ladders/class/gradebook/", given).json()
    assert [row[6] for row in csv.reader(done["csv"].splitlines())][3:] == ["", "", "0", ""]
    assert done["warnings"][:2] == [
        "The column is out of 100.00, but the goals add up to 90.",
        "Ångström, Zoë is not on the roster, so that cell is left as it was.",
    ]
    assert "Eve P is not in the gradebook." in done["warnings"]
