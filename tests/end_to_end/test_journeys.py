"""The site in real Chromium. Any error in the console fails a test."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browsers.chromium import PHONE, assert_accessible, assert_fits, chromium, watched_page
from tests.commands import arena, write_bot
from tests.end_to_end.journeys import follow, press, sign_up

pytestmark = pytest.mark.slow

NOTE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def upload(page, file):
    follow(page, "Submit")
    page.get_by_label("Drop a zip").set_input_files(file)
    press(page, "Upload")


def look_over(page):
    """In light on a desktop, and in dark on a phone."""
    assert_accessible(page)
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)
    assert_fits(page)
    page.set_viewport_size(size)
    page.emulate_media(color_scheme="light")


def test_an_author_signs_up_uploads_and_watches_a_replay(server, browser, tmp_path):
    bot = write_bot(tmp_path / "bot", f"def bid(self, view): print({NOTE!r}); return 3") / "bot.py"
    (tmp_path / "broken.py").write_text(f"print({NOTE!r})")
    with watched_page(browser, base_url=server.url) as page:
        page.goto("/")
        look_over(page)
        follow(page, "Sign up")
        look_over(page)
        sign_up(page, "lin")
        token = page.locator("#token").inner_text()
        assert server.get("me/", token)["name"] == "lin"
        look_over(page)

        upload(page, tmp_path / "broken.py")
        expect(page.locator(".notice.error")).to_contain_text(NOTE)
        look_over(page)

        standings = page.context.new_page()
        standings.goto("/ladders/open/")
        upload(page, bot)
        expect(page.locator(".notice.success")).to_contain_text("Accepted")
        # The tab that was open before the upload gets the new row, and its games, by itself.
        with server.ladder_playing():
            expect(standings.locator("tr.own .games")).to_have_text(re.compile("^[1-9]"))
        look_over(standings)
        standings.close()

        follow(page, "Follow it")
        look_over(page)
        page.locator("table.matches .score a").first.click()
        look_over(page)
        with page.expect_download() as download:
            follow(page, "Download")
        download.value.save_as(tmp_path / "replay.json")
        arena("replay", "verify", tmp_path / "replay.json")
        team = json.loads((tmp_path / "replay.json").read_text())["teams"]
        seat = "N" if team["a"][0] == "lin/bot@1" else "E"

        follow(page, "Watch the replay")
        expect(page.locator(".v-stage")).to_be_visible()
        for _ in range(6):
            page.keyboard.press("ArrowRight")
        expect(page).to_have_url(re.compile("trick=1"))
        page.goto(page.url.partition("#")[0] + f"#game=1&hand=1&trick=0&seat={seat}")
        expect(page.locator(".v-decision pre").first).to_contain_text(NOTE)
        look_over(page)
        line = page.locator(".v-line code").first.text_content()
        page.locator(".v-line a").first.click()
        expect(page.get_by_label("Position", exact=True)).to_have_value(line)
        expect(page.locator("#values tbody tr")).to_have_count(14)
        page.go_back()

        watched = page.url.partition("view/")[0]
        for address in (f"{watched}view/#game=2&hand=1&trick=3&card=4", watched):
            page.context.clear_cookies()
            page.goto("/")
            page.goto(address)
            follow(page, "Sign in to analyse")
            page.get_by_label("Name").fill("lin")
            page.get_by_label("Password").fill("correct horse")
            press(page, "Sign in")
            expect(page).to_have_url(address)
            if address != watched:
                expect(page.locator(".v-stage")).to_be_visible()
                press(page, "Analyse this game")
                expect(page.locator(".v-chart h2").first).to_have_text("Chance of winning game 2")
        expect(page.locator(".costs")).to_have_count(2)
        look_over(page)

        page.goto("/bots/lin/bot/")
        page.locator("#costs").scroll_into_view_if_needed()
        expect(page.locator("#costs")).to_contain_text("By your notes")
        press(page, "Retire")
        expect(page.locator(".notice.success")).to_have_text("lin/bot@1 is retired.")


def test_a_position_is_set_up_by_mouse(server, browser):
    with watched_page(browser, base_url=server.url) as page:
        page.goto("/positions/")
        page.get_by_label("Dealer").select_option("W")
        for seat, bid in zip(("North", "East", "South", "West"), "3342", strict=True):
            page.get_by_label(f"{seat}'s bid").select_option(bid)
        held = "7S,4S,AH,9H,3H,KD,8D,2D,AC,QC,6C,5C,2C"
        for card in ("AS", *held.split(",")[::-1], "AS"):
            page.locator(f".deck button:has([data-card='{card}'])").click()
        page.get_by_role("button", name="Played, in order").click()
        for name in ("king of clubs", "4 of clubs"):
            page.get_by_role("button", name=name).click()
        press(page, "Ask")
        line = f"seat=S dealer=W cards={held} bids=N3,E3,S4,W2 played=KC,4C"
        expect(page.get_by_label("Position", exact=True)).to_have_value(line)
        expect(page).to_have_url(re.compile("position=dealer"))
        expect(page.locator(".baize .v-card")).to_have_count(15)
        page.get_by_text("Pick the cards", exact=True).click()
        look_over(page)


@pytest.mark.full
def test_a_teacher_runs_a_members_only_tournament(server, browser, tmp_path):
    link = re.search("/password/.*", server.admin("link", "grace").stdout)[0]
    with (
        watched_page(browser, base_url=server.url) as page,
        watched_page(browser, base_url=server.url) as pupil,
    ):
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(link)
        for field in page.locator("[type=password]").all():
            field.fill("battery staple")
        press(page, "Set the password")
        follow(page, "Admin")
        look_over(page)
        follow(page, "New tournament")
        plan = {"Name": "Term Cup", "Pairs": "1", "Pairs against the house": "0", "Club": "class"}
        plan |= {"Deadline": "1 Jan 2099 12:00", "Options": "max_hands=1", "Extra pairs": "0"}
        for label, value in plan.items():
            page.get_by_label(label, exact=True).fill(value)
        page.get_by_label("Format").select_option("single-elimination")
        press(page, "Check and estimate")
        expect(page.locator("#estimates")).to_contain_text("about")
        look_over(page)
        press(page, "Create the tournament")
        follow(page, "Invite members")

        pupil.goto(page.locator("#invitation").inner_text())
        follow(pupil, "Make an account")
        sign_up(pupil, "kim")
        expect(pupil.locator(".notice.success")).to_contain_text("You are a member")
        for name in ("one", "two"):
            pupil.goto("/tournaments/term-cup/")
            follow(pupil, "Upload a bot to it")
            pupil.get_by_label("Name").fill(name)
            pupil.get_by_label("Drop a zip").set_input_files(write_bot(tmp_path) / "bot.py")
            press(pupil, "Upload")
        pupil.goto("/tournaments/term-cup/")

        page.goto("/tournaments/term-cup/")
        press(page, "Start now")
        expect(pupil.locator(".champion")).to_contain_text("kim/one@1")
        look_over(pupil)
        assert server.request("GET", "tournaments/term-cup/").status_code == 404


def test_the_reference_pages_and_the_theme(server, browser):
    with watched_page(browser, base_url=server.url) as page:
        for path in ("/start/", "/api/", "/docs/viewer/", "/matches/", "/ladders/open/rules/"):
            page.goto(path, wait_until="networkidle")
            look_over(page)
        page.goto("/api/")
        page.locator("#operations-ladders-ladders_list .opblock-summary-control").click()
        press(page, "Try it out")
        press(page, "Execute")
        expect(page.locator(".live-responses-table")).to_contain_text('"slug": "open"')
        press(page, "Switch between light and dark")
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_an_open_page_follows_a_new_version_and_notices_a_sign_out(server, browser, tmp_path):
    bot = write_bot(tmp_path / "bot") / "bot.py"
    with watched_page(browser, base_url=server.url) as page:
        page.goto("/signup/")
        sign_up(page, "kim")
        upload(page, bot)
        expect(page.locator(".notice.success")).to_contain_text("Accepted")
        its_page, challenges = page.context.new_page(), page.context.new_page()
        its_page.goto("/bots/kim/bot/")
        challenges.goto("/challenges/")
        upload(page, bot)
        expect(its_page.locator("h1")).to_have_text("kim/bot@2")
        press(its_page, "Retire")
        expect(its_page.locator(".notice.success")).to_have_text("kim/bot@2 is retired.")
        page.context.clear_cookies()
        expect(challenges.locator("h1")).to_have_text("Sign in")
