"""No press makes a move that the person did not choose, and no mishap looks like the game's end."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.arena.browser.table.test_table import ANYTHING, BOOK, CHOICE
from tests.browsers.chromium import DESKTOP, assert_accessible, assert_fits, watched_page

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 740}
SIZES = pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])


@contextmanager
def seated(browser, game, size=DESKTOP):
    """At the first bid. `page.moves` lists what the page has sent."""
    with watched_page(browser, viewport=size, reduced_motion="reduce") as page:
        page.add_init_script(
            """window.moves = [];
            const send = fetch;
            window.fetch = (route, options) => {
              if (route.startsWith("move/")) moves.push(route.split("/").at(-1));
              return send(route, options);
            }"""
        )
        page.moves = lambda: page.evaluate("moves")
        page.clock.install()
        page.goto(game.url)
        expect(page.locator("#status")).to_have_text("Your bid.")
        yield page


def enter(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def play_on(page):
    """By the keys, to the end of the hand."""
    while page.locator(ANYTHING).first.get_attribute("data-move"):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")


def offered(page):
    page.locator(CHOICE).first.wait_for()
    return page.locator(CHOICE).evaluate_all("all => all.map((each) => each.dataset.move)")


def boxes(page):
    return page.locator("[data-move], #hint").evaluate_all(
        "all => all.map((e) => [e.offsetLeft, e.offsetTop, e.offsetWidth, e.offsetHeight])"
    )


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_enter_makes_the_move_that_was_typed_or_none(table, browser):
    with seated(browser, table(*BOOK)) as page:
        for nonsense in ("", "14", "20", "140", "nx"):
            enter(page, nonsense)
        page.keyboard.type("3")
        page.keyboard.press("Escape")
        enter(page, "")
        assert page.moves() == []
        enter(page, "10")
        expect(page.locator("#status")).to_contain_text("Your card")
        sent, cases = ["10"], set()
        while page.locator(ANYTHING).first.get_attribute("data-move"):
            legal = offered(page)
            ranks = [card[0] for card in legal]
            absent = next(rank for rank in "789234" if rank not in ranks)
            card = max(legal, key=lambda card: ranks.count(card[0]))
            is_alone, rank = ranks.count(card[0]) == 1, card[0].replace("T", "10")
            page.keyboard.press("ArrowRight")
            for nonsense in (absent, "", *([] if is_alone else [rank])):
                enter(page, nonsense)
            assert page.moves() == sent
            enter(page, rank if is_alone else rank + card[1].lower())
            sent.append(card)
            cases.add(is_alone)
        assert (page.moves(), cases) == (sent, {True, False})

        page.keyboard.press("Enter")
        expect(page.locator("#status")).to_have_text("Your bid.")
        page.keyboard.press("Enter")
        enter(page, "nil")
        assert page.moves() == [*sent, "0"]


def test_a_click_that_was_meant_for_something_else_makes_no_move(table, browser):
    with seated(browser, table(*BOOK)) as page:
        enter(page, "3")
        play_on(page)
        before, button = page.moves(), middle(page.locator("#next"))
        page.locator("#next").hover()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
        page.mouse.click(*button)
        page.clock.run_for(1)
        while not page.locator(CHOICE).count():
            page.clock.run_for(1)
        seven = middle(page.locator("[data-move='7']"))
        page.mouse.click(*seven)  # It has only just appeared.
        page.clock.run_for(1000)
        for place in (button, seven):  # The second half of a slow double click.
            page.mouse.move(*place)
            page.mouse.down(click_count=2)
            page.mouse.up(click_count=2)
            page.keyboard.press("Enter")
        assert page.moves() == before
        page.mouse.dblclick(*seven)
        assert page.moves() == [*before, "7"]


@SIZES
def test_a_hint_moves_nothing_and_chooses_nothing(table, browser, size):
    with seated(browser, table(*BOOK), size) as page:
        for turn in range(2):
            typed, before = offered(page)[-1], boxes(page)
            page.keyboard.type(typed)
            page.keyboard.press("h")
            expect(page.locator("#status")).to_contain_text("The judge chooses")
            assert boxes(page) == before
            assert page.evaluate("(s => s.scrollHeight <= s.clientHeight)(turn.firstElementChild)")
            page.keyboard.press("Enter")
            enter(page, typed)
            assert page.moves()[turn:] == [typed]


@SIZES
def test_the_totals_and_bags_stay_in_sight(table, browser, size):
    game = table(*BOOK, "--set=losing_score=-600")
    with seated(browser, game, size) as page:
        totals = page.locator("#totals")
        expect(totals).to_have_text("Your side 0 · 0 bags Theirs 0 · 0 bags")
        while not page.locator("#analyse").count():
            expect(totals).to_be_in_viewport(ratio=1)
            expect(page.locator("#holding")).to_be_in_viewport(ratio=1)
            enter(page, "13")
            play_on(page)
            if page.locator("#next").count():
                page.keyboard.press("Enter")
                expect(page.locator("#status")).to_have_text("Your bid.")
        assert page.locator("#sheet tbody tr").count() > 3
        last = page.locator("#sheet tbody tr").last
        ours, theirs = last.locator(".v-sum").all_inner_texts()
        bags = re.findall(r"(\d+ bags?) in all", last.inner_text())
        expect(totals).to_have_text(f"Your side {ours} · {bags[0]} Theirs {theirs} · {bags[1]}")
        expect(totals).to_be_in_viewport(ratio=1)
        said = "Your side falls to -600. The other side wins."
        expect(page.locator("#status")).to_have_text(said)
        assert_fits(page)


def test_the_game_goes_on_after_any_request_fails(table, browser):
    with seated(browser, table(*BOOK)) as page:
        page.route("**/hint/*", lambda route: route.abort(), times=1)
        page.click("#hint")
        expect(page.locator("#status")).to_have_text("The table did not answer. Try again.")

        page.route("**/news/*", lambda route: route.fulfill(status=502, body="A tunnel's page"))
        page.route("**/move/**", lambda route: route.abort())
        enter(page, "4")
        expect(page.locator("#offline")).to_be_visible()
        assert_accessible(page)
        page.unroute("**/move/**")
        expect(page.locator("#status")).to_contain_text("Your card")
        expect(page.locator("#offline")).to_be_visible()
        page.unroute("**/news/*")
        card = offered(page)[0]
        enter(page, card)
        expect(page.locator(f"#holding [data-move='{card}']")).to_have_count(0)
        expect(page.locator("#offline")).to_be_hidden()
        expect(page.locator(".v-seat[data-seat=S]")).to_contain_text("bid 4")
        page.problems[:] = [said for said in page.problems if "Failed to load" not in said]
