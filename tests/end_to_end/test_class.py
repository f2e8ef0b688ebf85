"""A class from its roster to its marks: on a phone, over plain HTTP, in Chromium and in Firefox."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browsers.browsers import BROWSERS
from tests.browsers.chromium import PHONE, assert_accessible, assert_fits, watched_page
from tests.browsers.clipboard import pasted
from tests.browsers.hosts import PLAIN_HOST
from tests.commands import write_bot
from tests.deployment.services import free_port
from tests.end_to_end.journeys import follow, press, sign_up
from tests.servers import Server

pytestmark = pytest.mark.full
LONG_NAME = "abcdefghijklmnopqrstuvwxy"


@pytest.fixture(params=BROWSERS)
def browser(request):
    with request.param() as browser:
        yield browser


@pytest.fixture
def server(tmp_path, sandbox):
    port = free_port()
    public = f"http://{PLAIN_HOST}:{port}"
    server = Server(tmp_path, "--workers", 1, "--public-url", public).use_short_games("--pause")
    server.port, server.public = port, public
    with server:
        yield server
    assert "Traceback" not in server.log()


def look_over(page):
    assert_accessible(page)
    assert_fits(page)


def set_up_the_class(page, folder):
    """Returns the first student's link."""
    page.goto("/admin/new-ladder/")
    zone = page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone")
    expect(page.get_by_label("Time zone")).to_have_value(zone)
    ladder = {"Name": "CS 101", "Short name": "cs101", "Club": "cs101", "Options": "max_hands=1"}
    for label, value in (ladder | {"Deadline": "31 May 2099 5pm"}).items():
        page.get_by_label(label, exact=True).fill(value)
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("no club cs101 yet")
    look_over(page)
    press(page, "Save anyway")
    expect(page.locator(".notice.success")).to_contain_text("Sunday 31 May 2099 at 17:00")

    follow(page, "Members")
    (folder / "list.csv").write_text("CS 101;\nName;ID\nZoë Ångström;007\n", encoding="utf-8-sig")
    page.get_by_label("Drop a class list").set_input_files(folder / "list.csv")
    press(page, "Preview")
    expect(page.locator("#preview")).to_contain_text("Zoë Ångström")
    look_over(page)
    press(page, "Import the roster")
    expect(page.locator(".notice.success")).to_contain_text("1 added")
    look_over(page)
    press(page, "Copy")
    assert pasted(page) == page.locator("#invitation").inner_text()
    return page.locator("td code").inner_text()


def test_a_class(server, browser, tmp_path):
    bot = write_bot(tmp_path / "bot") / "bot.py"
    with (
        watched_page(browser, base_url=server.public, viewport=PHONE) as teacher,
        watched_page(browser, base_url=server.public, viewport=PHONE) as student,
    ):
        teacher.goto(re.search(r"first admin, open (\S+)", server.log())[1])
        sign_up(teacher, "grace")
        expect(teacher.locator("#token")).to_be_visible()
        assert teacher.evaluate("navigator.clipboard") is None

        student.goto(set_up_the_class(teacher, tmp_path))
        follow(student, "Make an account")
        sign_up(student, LONG_NAME)
        expect(student.locator(".notice.success")).to_contain_text("You are a member")
        student.goto("/submit/")
        expect(student.get_by_label("Where it plays")).to_have_value("ladder:cs101")
        student.get_by_label("Drop a zip").set_input_files(bot)
        student.get_by_label("Name").fill(LONG_NAME)
        student.get_by_role("button", name="Upload", exact=True).dblclick()
        expect(student.locator("h1")).to_contain_text(f"{LONG_NAME}@1")
        expect(student.locator(".notice.success")).to_contain_text("Accepted")

        student.goto("/ladders/cs101/")
        row = student.locator("tr.own")
        expect(row.locator(".margin")).to_contain_text("±")
        teacher.goto("/admin/")
        teacher.locator("tr", has_text="CS 101").get_by_role("button", name="Pause").click()
        expect(row.get_by_text("provisional")).to_be_visible()
        rating = row.locator(".margin").bounding_box()
        assert rating["x"] + rating["width"] <= PHONE["width"]
        look_over(student)

        teacher.goto("/admin/ladders/cs101/extensions/")
        teacher.get_by_label("Who").select_option(LONG_NAME)
        teacher.get_by_label("Deadline").fill("2099-06-07 17:00")
        press(teacher, "Give the extension")
        expect(teacher.locator(".notice.success")).to_contain_text("Sunday 7 June 2099")
        look_over(teacher)
        export = teacher.evaluate("fetch('/api/v1/ladders/cs101/results/').then((r) => r.text())")
        assert "provisional,Zoë Ångström,007" in export

        with server.ladder_playing():
            match = server.wait_for("a public match", lambda: public_match(server))
        with watched_page(browser, base_url=server.public) as stranger:
            position = "#game=2&hand=1&trick=3"
            stranger.goto(f"/matches/{match}/view/{position}")
            expect(stranger.locator("#viewer")).to_contain_text("Game")
            follow(stranger, "Sign in")
            stranger.get_by_label("Name").fill("grace")
            stranger.get_by_label("Password").fill("correct horse")
            press(stranger, "Sign in")
            expect(stranger).to_have_url(re.compile(f"/matches/{match}/view/{position}"))

        teacher.goto("/ladders/open/")
        with server.ladder_playing():
            expect(teacher.get_by_text("The table updates by itself")).to_be_visible()
            server.stop(signal.SIGTERM)
            expect(teacher.locator("#offline")).to_be_visible()
            expect(teacher.get_by_text("The table updates by itself")).to_be_hidden()
        for page in (teacher, student):
            page.close()
            page.problems[:] = [each for each in page.problems if "ERR_CONNECTION" not in each]


def public_match(server):
    found = server.get("matches/?ladder=open&has_replay=true")["results"]
    return found and found[0]["id"]
