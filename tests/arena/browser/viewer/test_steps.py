"""One replay, served by `arena replay view`."""

import re

import pytest
from playwright.sync_api import expect

from tests.arena.browser.viewer.pages import assert_at, holding, served, visit
from tests.arena.browser.viewer.replays import Chatty, played, repeated, textbook
from tests.browsers.chromium import PHONE, assert_accessible, assert_fits, watched_page
from tests.browsers.clipboard import pasted
from tests.commands import arena_json

pytestmark = pytest.mark.xdist_group("viewer-steps")


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    return played(tmp_path_factory.mktemp("viewer") / "match.json", Chatty, textbook, pairs=2)


@pytest.fixture(scope="module")
def address(replay):
    with served(replay) as address:
        yield address


@pytest.mark.slow
def test_keys_and_buttons_step_and_the_address_follows(page, address, replay):
    visit(page, address)
    for key, place in (
        ("ArrowRight", "game=1&hand=1&trick=0&card=1"),
        ("ArrowDown", "game=1&hand=1&trick=0&card=4"),
        ("]", "game=1&hand=2&trick=0&card=0"),
        ("End", "game=1&hand=2&trick=13&card=4&at=score"),
        ("}", "game=2&hand=1&trick=0&card=0"),
    ):
        page.keyboard.press(key)
        assert_at(page, place)
    for name in ("Next game", "Next hand", "Next trick", "Next trick", "Previous card"):
        page.get_by_role("button", name=name).click()
    assert_at(page, "game=3&hand=2&trick=1&card=3")

    page.reload()
    expect(page.locator(".v-centre .v-move")).to_have_count(3)
    page.keyboard.press("ArrowRight")
    trick = replay.game(3).hands[1].tricks[0]
    for mark, seat in (("led", trick.leader), ("wins", trick.winner)):
        expect(page.locator(".v-move", has_text=mark)).to_have_attribute("data-seat", str(seat))


@pytest.mark.full
def test_autoplay_moves_on_and_the_chart_sheet_and_moments_jump(page, address):
    visit(page, address)
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("() => /trick=[1-9]/.test(location.hash)")
    page.locator(".v-band").nth(2).click(position={"x": 8, "y": 2})
    assert_at(page, "game=1&hand=3&trick=0&card=0")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    page.locator(".v-sheet").get_by_role("button", name="Hand 2").click()
    assert_at(page, "game=1&hand=2&trick=0&card=0")
    page.locator(".v-moments li", has_text="are set").first.click()
    expect(page.locator(".v-slip")).to_contain_text("set in")


@pytest.mark.slow
def test_a_seat_shows_only_what_it_knew_and_its_command_asks_that_decision(page, address):
    visit(page, f"{address}#game=1&hand=1&trick=1")
    page.locator(".v-seat[data-seat=S] .v-plate").click()
    expect(page.locator(".v-decision pre")).to_have_text("trick 1 of S")
    expect(holding(page, "S")).to_have_attribute("aria-label", re.compile(" of "))
    for seat in "NEW":
        expect(holding(page, seat)).to_have_attribute("aria-label", re.compile("hidden cards"))
        assert holding(page, seat).locator("text").count() == 0
    legal = page.locator(".v-decision dd .v-chip").count()

    page.locator(".v-debug button:visible").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = pasted(page)
    (answer,) = arena_json(*copied.replace("BOT", "house/novice").split()[1:])["answers"]
    assert answer["old"]["note"] == "trick 1 of S"
    assert 1 < legal <= len(answer["cards"])


@pytest.mark.slow
def test_both_tables_step_together_to_where_they_differ(page, address):
    visit(page, address)
    page.get_by_role("button", name="Both tables").click()
    expect(page.locator(".v-table:visible")).to_have_count(2)
    north = page.locator(".v-seat[data-seat=N] .v-holding")
    assert north.first.get_attribute("aria-label") == north.last.get_attribute("aria-label")
    page.keyboard.press("d")
    moves = page.locator(".v-move", has_text="differs")
    expect(moves).to_have_count(2)
    assert moves.first.get_attribute("aria-label") != moves.last.get_attribute("aria-label")
    assert_accessible(page)


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.full)])
@pytest.mark.slow
def test_it_fits_a_phone_and_is_accessible(browser, address, scheme):
    with watched_page(browser, viewport=PHONE, color_scheme=scheme) as page:
        visit(page, f"{address}#game=1&hand=1&trick=2&seat=N")
        # Firefox cannot be told which scheme its user prefers.
        page.evaluate("scheme => (document.documentElement.dataset.theme = scheme)", scheme)
        assert_fits(page)
        assert_accessible(page)
        page.get_by_role("button", name="Both tables").click()
        expect(page.locator(".v-table:visible")).to_have_count(2)
        assert_fits(page)


@pytest.mark.full
def test_a_thousand_games_open_a_pair_at_a_time(page, replay, tmp_path):
    asked = []
    page.on("request", lambda request: asked.extend(re.findall(r"pairs/(\d+)", request.url)))
    with served(repeated(replay, tmp_path / "long.json", 500)) as address:
        visit(page, f"{address}#game=99999&hand=nonsense")
        assert_at(page, "game=1000&hand=1&trick=0&card=0")
    assert asked == ["500"]
    page.keyboard.press("{")
    page.keyboard.press("{")
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    page.problems.clear()
