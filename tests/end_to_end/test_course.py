"""A whole course in Chromium, from its roster to its gradebook, with a provider and real mail."""

import csv
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browsers.chromium import PHONE, assert_accessible, assert_fits, chromium, watched_page
from tests.campus import Mailbox, provider
from tests.checkout import ROOT
from tests.commands import ARENA, arena, arena_json, write_bot
from tests.deployment.services import free_port
from tests.end_to_end.journeys import follow, press, sign_up
from tests.servers import PATIENCE, Server

pytestmark = pytest.mark.full

ROSTER = """First name;Last name;ID number;Email address;Group
Zoë;Ångström;007;zoe@example.edu;Team 1
Al;Bo;008;al@example.edu;Team 1
Cy;Noor;009;cy@example.edu;
Dee;Oak;010;dee@example.edu;
Eve;Pine;011;eve@example.edu;
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Spades (12),Current Score
    Points Possible,,,,,100.00,(read only)
"Ångström, Zoë",1,007,zoe,CS,,
"Bo, Al",2,008,al,CS,,
"Noor, Cy",3,009,cy,CS,,
"Oak, Dee",4,010,dee,CS,,
"Pine, Eve",5,011,eve,CS,,
"""
GOALS = """beat house/random in 30% of games: 40 marks
beat house/novice in 95% of games: 50 marks
top 1: 10 marks"""


@pytest.fixture
def server(tmp_path, sandbox):
    port = free_port()
    site = f"http://127.0.0.1:{port}"
    with provider(site) as university, Mailbox().listening() as mail:
        env = university.env | mail.env | {"ARENA_PUBLIC_URL": site, "ARENA_SIGNUP": "false"}
        server = Server(tmp_path, "--workers", 2, env=env).use_short_games("--pause")
        server.port, server.university, server.mail = port, university, mail
        with server:
            yield server
    assert "Traceback" not in server.log()


@pytest.fixture
def new_page(server):
    with chromium() as browser, ExitStack() as stack:

        def opened(**options):
            page = stack.enter_context(watched_page(browser, base_url=server.url, **options))
            # The provider's own page would fetch a style sheet from elsewhere.
            page.route(re.compile("^https:"), lambda route: route.fulfill(content_type="text/css"))
            return page

        yield opened


def look_over(page):
    assert_accessible(page)
    assert_fits(page)


def says(page, text):
    expect(page.locator("main")).to_contain_text(text, timeout=1000 * PATIENCE)


def mailed_link(server, address, count=1):
    server.wait_for(f"mail to {address}", lambda: len(server.mail.to(address)) >= count)
    return server.mail.link_for(address)


def through_the_university(server, page, name):
    server.university.knows(name, email=f"{name}@example.edu", email_verified=True)
    look_over(page)
    press(page, "Sign in with Example University")
    page.get_by_placeholder("sub").fill(name)
    press(page, "Authorize")
    page.get_by_label("Name").fill(f"{name}-account")
    look_over(page)
    press(page, "Make the account")
    says(page, "so you are a member")


def set_up_the_course(server, teacher):
    teacher.goto(re.search(r"first admin, open (\S+)", server.log())[1])
    sign_up(teacher, "grace")
    teacher.goto("/admin/new-ladder/")
    fields = {"Name": "Spades", "Short name": "cs101", "Club": "cs101", "Options": "max_hands=1"}
    for label, value in (fields | {"Group size": "2", "Deadline": "31 May 2099 5pm"}).items():
        teacher.get_by_label(label, exact=True).fill(value)
    press(teacher, "Save")
    press(teacher, "Save anyway")
    for bot in ("search", "champion"):
        teacher.goto(f"/bots/house/{bot}/?ladder=cs101")
        press(teacher, "Retire")
    teacher.goto("/ladders/cs101/")
    follow(teacher, "Marks")
    teacher.get_by_label("Goals, one on each line").fill(GOALS)
    press(teacher, "Save the goals")
    says(teacher, "add up to 100 marks")
    teacher.goto("/admin/clubs/cs101/")
    upload = {"name": "list.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    teacher.get_by_label("Drop a class list").set_input_files(upload)
    press(teacher, "Preview")
    expect(teacher.locator("#preview")).to_contain_text("Team 1")
    look_over(teacher)
    press(teacher, "Import the roster")
    press(teacher, "Mail the invitations")
    says(teacher, "on their way to 5")
    look_over(teacher)


def log_in(server, page):
    """Returns the environment in which the command is signed in."""
    env = {"XDG_CONFIG_HOME": str(server.folder / "zoe"), "BROWSER": "true"}
    command = [*ARENA, "login", server.url, "--browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | env, **pipes) as login:
        try:
            _, link, code = (login.stderr.readline() for _ in range(3))
            page.goto(link.strip())
            assert page.locator("#code").inner_text() in code
            look_over(page)
            press(page, "Approve")
            assert "as zoe-account" in login.communicate(timeout=PATIENCE)[0]
        finally:
            login.kill()
    return env


def form_a_group(server, cy, dee):
    """Cy has a password, and forgets it. Dee comes through the university, by her invitation."""
    cy.goto(mailed_link(server, "cy@example.edu"))
    follow(cy, "Make an account")
    look_over(cy)
    cy.get_by_label("Name").fill("cy-account")
    cy.get_by_label("Password", exact=True).fill("correct horse")
    press(cy, "Make the account")
    cy.goto(mailed_link(server, "cy@example.edu", 2))
    press(cy, "Confirm")
    look_over(cy)
    press(cy, "Sign out")
    cy.goto("/password/")
    cy.get_by_label("Email").fill("cy@example.edu")
    press(cy, "Send me a link")
    cy.goto(mailed_link(server, "cy@example.edu", 3))
    for field in cy.locator("[type=password]").all():
        field.fill("battery staple")
    look_over(cy)
    press(cy, "Set the password")
    cy.goto("/ladders/cs101/")
    follow(cy, "Form a group")
    cy.get_by_label("The group's name").fill("the-nils")
    press(cy, "Form the group")
    look_over(cy)
    dee.goto(mailed_link(server, "dee@example.edu"))
    through_the_university(server, dee, "dee")
    dee.goto(cy.locator("#invitation").inner_text())
    press(dee, "Join as dee-account")
    says(dee, "in the group the-nils")


def gradebook(teacher):
    follow(teacher, "Fill in a gradebook")
    upload = {"name": "canvas.csv", "mimeType": "text/csv", "buffer": CANVAS.encode()}
    teacher.get_by_label("Drop the gradebook").set_input_files(upload)
    look_over(teacher)
    press(teacher, "Preview")
    look_over(teacher)
    with teacher.expect_download() as download:
        press(teacher, "Download the gradebook")
    rows = csv.DictReader(download.value.path().read_text().splitlines())
    return [row["Spades (12)"] for row in rows]


def test_a_course(server, new_page, tmp_path):
    teacher, zoe, cy, dee = new_page(), new_page(), new_page(viewport=PHONE), new_page()
    set_up_the_course(server, teacher)

    zoe.goto("/login/")
    through_the_university(server, zoe, "zoe")
    env = log_in(server, zoe)
    form_a_group(server, cy, dee)

    arena("new", tmp_path / "starter")
    said = arena("submit", tmp_path / "starter", env=env).stdout
    assert "cs101-team-1/starter@1 was accepted" in said
    assert re.search(r"Next goal: beat house/novice in 95%.* wins about \d+%", said)
    dee.goto("/submit/")
    reckless = write_bot(tmp_path / "reckless", "def bid(self, view): return 13")
    dee.get_by_label("Drop a zip").set_input_files(reckless / "bot.py")
    press(dee, "Upload")
    says(dee, "Accepted")
    cy.goto("/ladders/cs101/")
    says(cy, "version 1 wins about")
    look_over(cy)
    cy.goto("/bots/the-nils/bot/")
    expect(cy.get_by_role("link", name="Archive")).to_be_visible()
    look_over(cy)
    teacher.goto("/ladders/cs101/groups/")
    look_over(teacher)

    server.admin("ladder", "cs101", "--deadline", datetime.now(UTC).isoformat(), "--pause")
    teacher.goto("/admin/ladders/cs101/marks/")
    look_over(teacher)
    expect(teacher.locator("#marks .badge.finished")).to_be_visible(timeout=1000 * PATIENCE)
    look_over(teacher)
    assert gradebook(teacher) == ["100.00", "50", "50", "0", "0", "0"]
    assert "Your mark is 50 of 100" in arena("goals", env=env).stdout
    zoe.goto("/ladders/cs101/")
    look_over(zoe)

    server.admin("ladder", "cs101", "--close-season")
    dee.goto("/account/")
    with dee.expect_download():
        follow(dee, "Download my data")
    follow(dee, "Erase my account")
    dee.get_by_label("To confirm").fill("dee-account")
    look_over(dee)
    press(dee, "Erase my account")
    says(dee, "Your account is erased")
    teacher.goto("/admin/ladders/cs101/marks/?season=1")
    says(teacher, "Cy Noor")
    expect(teacher.locator("main")).not_to_contain_text("Dee")

    fetch = ("download", "--all", "--ladder", "cs101", "--season", 1, "--out", tmp_path / "games")
    first = arena_json(*fetch, env=env)
    next((tmp_path / "games").iterdir()).unlink()
    again = arena_json(*fetch, env=env)
    assert (again["saved"], again["already_there"]) == (1, first["saved"] - 1)
    page = (ROOT / "docs" / "learning.md").read_text().partition("## From a ladder's games")[2]
    script = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    learnt = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert int(learnt.split()[0]) > 100
    server.admin("audit", "--last", 20)
