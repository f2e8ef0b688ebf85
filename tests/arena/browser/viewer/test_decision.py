"""The box that shows a decision, the keys around it, and the command that it copies."""

import pytest
from playwright.sync_api import expect

from spades_arena import decisions
from spades_arena.replays.private import LIMITS
from spades_engine import format_position
from tests.arena.browser.viewer.pages import assert_at, exported, served, visit
from tests.arena.browser.viewer.replays import Chatty, Revoker, edited, played
from tests.browsers.chromium import DESKTOP, PHONE, assert_accessible, assert_fits, watched_page
from tests.browsers.clipboard import pasted
from tests.browsers.hosts import PLAIN_HOST
from tests.commands import arena_json

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("viewer-decision")]

LAPTOP = {"width": 1280, "height": 800}
SCREENS = [
    pytest.param(DESKTOP, id="desktop"),
    pytest.param(PHONE, id="phone", marks=pytest.mark.full),
]
FIRST_LEAD = "game=1&hand=1&trick=1&card=1"

UNDER_A_MASTHEAD = "() => (document.querySelector('main').style.paddingTop = '80px')"
# Whatever is at both ends of the text is the text itself: nothing clips it, or lies over it.
IS_IN_SIGHT = """(node, ending) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    if (ending) range.setStart(node.firstChild, node.textContent.lastIndexOf(ending));
    const boxes = [...range.getClientRects()].filter((box) => box.width > 4);
    const shows = (x, y) => node.contains(document.elementFromPoint(x, y));
    const isWhole = (b) => shows(b.left + 2, b.top + 2) && shows(b.right - 2, b.bottom - 2);
    return boxes.length > 0 && boxes.every(isWhole);
}"""
BADGES_OUT_OF_PLACE = """() => [...document.querySelectorAll(".v-tag")].filter((tag) => {
    const own = tag.getBoundingClientRect();
    if (!own.width) return false;
    const others = [...document.querySelectorAll(".v-tag, .v-move .v-card")]
        .filter((each) => each !== tag && each !== tag.parentNode.previousSibling)
        .map((each) => each.getBoundingClientRect());
    return others.some((box) => Math.min(box.right, own.right) - Math.max(box.left, own.left) > 1
        && Math.min(box.bottom, own.bottom) - Math.max(box.top, own.top) > 1);
}).map((tag) => tag.textContent)"""


class FailsDeepDown(Chatty):
    def play(self, view, depth=30):
        if not depth:
            print("thinking\n" * 60)
            raise KeyError("the last line")
        return self.go_deeper(view, depth)

    def go_deeper(self, view, depth):
        return self.play(view, depth - 1)


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    """The reader's team is b, since a is the house's."""
    path = tmp_path_factory.mktemp("decision") / "match.json"
    return played(path, Chatty, Chatty, names=("house/random@1", "ada/mine@1"), max_hands=1)


@pytest.fixture(scope="module")
def address(replay):
    with served(replay) as address:
        yield address


def team_asked(command):
    words = command.replace("BOT", "house/novice").split()[1:]
    (asked,) = arena_json(*words)["replays"]
    return asked["team"]


def test_a_tracebacks_last_line_and_the_command_are_in_sight_on_a_laptop(browser, tmp_path):
    names = (f"{'a' * 25}/{'b' * 25}@12", f"{'c' * 25}/{'d' * 25}@3")
    replay = played(tmp_path / "match.json", FailsDeepDown, names=names)
    with watched_page(browser, viewport=LAPTOP) as page:
        visit(page, exported(replay))
        page.evaluate(UNDER_A_MASTHEAD)
        for key, tables in (("End", 1), ("b", 2)):
            page.keyboard.press(key)
            expect(page.locator(".v-table:visible")).to_have_count(tables)
            decision = page.locator(".v-decision.is-fault").first
            expect(decision.locator(".v-debug code")).to_have_text(
                "arena debug match.json BOT --game 1 --fault"
            )
            assert decision.locator(".v-error").evaluate(IS_IN_SIGHT, "KeyError: 'the last line'")
            assert decision.locator(".v-debug code").evaluate(IS_IN_SIGHT)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_keys_work_whatever_was_used_last(browser, address, screen):
    with watched_page(browser, viewport=screen) as page:
        visit(page, f"{address}#game=1&hand=1&trick=0&card=1")
        page.locator(".v-decision pre").click()
        page.keyboard.press("ArrowRight")
        assert_at(page, "game=1&hand=1&trick=0&card=2")

        page.get_by_label("Speed").focus()
        page.keyboard.press("}")
        assert_at(page, "game=2&hand=1&trick=0&card=0")

        page.get_by_role("spinbutton").focus()
        for key in ("ControlOrMeta+a", "1", "Enter"):
            page.keyboard.press(key)
        assert_at(page, "game=1&hand=1&trick=0&card=0")
        page.keyboard.press("ArrowDown")
        assert_at(page, "game=1&hand=1&trick=0&card=4")
        assert_fits(page)


@pytest.mark.parametrize("game", [1, pytest.param(2, marks=pytest.mark.full)])
def test_with_both_tables_c_copies_the_readers_decision_over_plain_http(page, address, game):
    visit(page, f"{address}#game={game}&hand=1&trick=1&card=1&both=1")
    assert page.evaluate("() => [isSecureContext, 'clipboard' in navigator]") == [False, False]
    for bid in (1, 2):
        page.goto(f"{address}#game={game}&hand=1&trick=0&card={bid}&both=1")
        expect(page.locator(".v-token:visible")).to_have_count(2 * bid)
        page.keyboard.press("c")
        expect(page.locator(".v-notice")).to_contain_text("Copied the command for ada/mine@1")
        assert team_asked(pasted(page)) == "b"


@pytest.mark.full
def test_c_does_not_guess_between_two_peoples_bots(page, replay, tmp_path):
    def rename(match):
        match["teams"]["a"] = ["bob/theirs@1"] * 2

    visit(page, f"{exported(edited(replay, tmp_path / 'two.json', rename))}#{FIRST_LEAD}&both=1")
    page.keyboard.press("c")
    expect(page.locator(".v-notice")).to_contain_text("Press Copy under your bot's table.")
    page.locator(".v-decision.v-team-b").locator(".v-debug button").click()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("c")
    expect(page.locator(".v-decision.v-team-b .v-debug button")).to_have_text("Copied")
    assert "--trick 0" in pasted(page)


@pytest.mark.full
def test_copying_works_on_localhost_too(page, address):
    visit(page, f"{address.replace(PLAIN_HOST, '127.0.0.1')}#{FIRST_LEAD}")
    assert page.evaluate("() => 'clipboard' in navigator")
    page.locator(".v-debug button:visible").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "BOT --game 1 --hand 1 --trick 1 --seat" in pasted(page)


@pytest.mark.full
@pytest.mark.parametrize("screen", SCREENS)
def test_no_badge_touches_another_or_a_neighbouring_card(browser, tmp_path, screen):
    replay = played(tmp_path / "match.json", Revoker, revoke="no-score", max_hands=1)
    seen = set()
    with watched_page(browser, viewport=screen) as page:
        visit(page, f"{exported(replay)}#game=1&hand=1&trick=0&both=1")
        for trick in range(1, 14):
            page.keyboard.press("ArrowDown")
            assert_at(page, f"game=1&hand=1&trick={trick}&card=4&both=1")
            assert page.evaluate(BADGES_OUT_OF_PLACE) == []
            seen.update(page.locator(".v-tags").all_text_contents())
    assert {"ledwins", "revoke"} <= seen


@pytest.mark.full
def test_a_decision_says_that_its_note_was_dropped(page, tmp_path, monkeypatch):
    monkeypatch.setitem(LIMITS, "notes", 500)
    replay = played(tmp_path / "match.json", Chatty, Chatty, max_hands=1)
    visit(page, f"{exported(replay)}#game=2&hand=1&trick=0&card=1")
    expect(page.locator(".v-decision pre")).to_contain_text("bid of")
    page.evaluate("() => (location.hash = 'game=2&hand=1&trick=2&card=1')")
    expect(page.locator(".v-omission")).to_contain_text("This note was dropped")
    assert_accessible(page)


def test_a_decisions_position_is_copied_as_its_line(browser, replay, address):
    view = next(each.view for each in decisions(replay) if each.view.legal_cards)
    with watched_page(browser) as page:
        visit(page, f"{address}#{FIRST_LEAD}")
        page.locator(".v-line button:visible").click()
        expect(page.locator(".v-line button:visible")).to_have_text("Copied")
        assert pasted(page) == format_position(view)
        visit(page, f"{address}#{FIRST_LEAD}&seat={view.partner}")
        expect(page.locator(".v-line code").first).to_have_text("")
