"""A person plays `arena table` in a real browser."""

import re
import signal

import httpx
import pytest
from playwright.sync_api import expect

from spades_arena import Replay, verify
from spades_engine import Seat
from tests.browsers.chromium import PHONE, assert_accessible, assert_fits, watched_page
from tests.commands import arena, write_bot
from tests.servers import PATIENCE

pytestmark = pytest.mark.slow

BOOK = ("--partner=house/textbook", "--opponents=house/textbook")
CHOICE = "[data-move]:not([aria-disabled=true]):enabled"
ANYTHING = f"{CHOICE}, #next, #analyse"


def test_a_whole_game_by_mouse_with_a_hint_a_reload_and_the_analysis(table, browser):
    game, sent = table(*BOOK, "--set=max_hands=2"), []
    with watched_page(browser, reduced_motion="reduce") as page:

        def overhear(route):
            answer = route.fetch()
            sent.append(answer.json())
            route.fulfill(response=answer)

        page.route("**/news/*", overhear)
        page.goto(game.url)
        page.click("#hint")
        expect(page.locator("#status")).to_contain_text("The judge chooses")
        assert_accessible(page)
        page.locator("[data-cost=best]").first.click()

        was_refused = False
        while not page.locator("#analyse").count():
            page.locator(ANYTHING).first.wait_for()
            barred = page.locator(".held[title*=cannot]")
            if not was_refused and page.locator(CHOICE).count() and barred.count():
                was_refused, before = True, page.inner_html("#holding")
                page.locator("#hint").hover()  # It waits until the pointer is heeded.
                barred.last.click(force=True, position={"x": 5, "y": 20})
                expect(page.locator("#status")).to_contain_text(re.compile("led|not broken"))
                page.reload()
                page.locator(CHOICE).first.wait_for()
                assert page.inner_html("#holding") == before
            if not page.locator("#analyse").count():
                page.locator(f"{CHOICE}, #next").first.click(position={"x": 5, "y": 20})
        assert was_refused
        expect(page.locator("#sheet tbody tr")).to_have_count(2)
        page.click("#analyse")
        expect(page.locator("h1")).to_contain_text("person")
        expect(page.locator(".v-felt").first).to_be_visible()

    replay = Replay(game.file)
    assert verify(replay).games == 1
    (record,) = replay.games()
    assert (record.fault, record.analysis is None) == (None, False)
    scenes = [scene for news in sent for scene in news["scenes"]]
    assert len(scenes) > 100
    for scene in scenes:
        hand = record.hands[scene["hand"] - 1]
        so_far = [card for trick in hand.tricks[: scene["trick_number"]] for card in trick.cards]
        still_to_play = 4 - len(scene["trick"]["plays"]) if scene["trick"] else 0
        so_far = so_far[: len(so_far) - still_to_play]
        seen = set(re.findall(r"'([2-9TJQKA][SHDC])'", str(scene)))
        assert seen <= set(map(str, [*hand.deal[Seat.SOUTH], *so_far]))


def test_by_keys_on_a_phone_with_blind_nil_and_then_ctrl_c(table, browser):
    game = table(*BOOK, "--set=blind_nil=true")
    options = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
    with watched_page(browser, **options) as page:
        page.goto(game.url)
        expect(page.locator("#status")).to_contain_text("blind nil")
        assert page.locator("#holding [data-card]").count() == 0
        page.keyboard.press("l")
        page.keyboard.press("Enter")
        expect(page.locator("#status")).to_contain_text("Your bid")
        for key in ("3", "ArrowRight", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#status")).to_contain_text("Your card")
        assert_fits(page)
        first = page.locator(CHOICE).first
        card = first.get_attribute("data-move")
        first.tap(position={"x": 5, "y": 20})
        expect(page.locator(f"#holding [data-move='{card}']")).to_have_count(0)
    game.send_signal(signal.SIGINT)
    assert game.wait(PATIENCE) == 0
    (record,) = Replay(game.file).games()
    assert (record.hands[0].bids[Seat.SOUTH], record.fault.seat) == (4, Seat.SOUTH)
    arena("replay", "verify", game.file)


def test_a_bots_crash_is_shown_with_its_log(table, page, tmp_path):
    bot = write_bot(tmp_path / "rash", before="print('<b>Last words</b>'); sys.exit(3)")
    game = table("--partner", bot, "--opponents", bot)
    page.goto(game.url)
    if page.locator(ANYTHING).first.get_attribute("data-move"):
        page.locator(CHOICE).first.click()
    expect(page.locator("#status")).to_contain_text("rash, forfeited the game (crash)")
    expect(page.locator("#ending pre")).to_contain_text("<b>Last words</b>")


def test_a_move_counts_once_and_only_at_the_secret_address(table):
    game = table(*BOOK)
    with httpx.Client(base_url=game.url, trust_env=False, timeout=PATIENCE) as client:
        while not (news := client.get("news/").json())["scenes"]:
            pass
        move = f"move/{news['count']}"
        assert client.post(game.url.rsplit("/", 2)[0] + f"/x/{move}/3").status_code == 404
        made = [client.post(f"{move}/{bid}").json()["made"] for bid in (14, 3, 3)]
    assert made == [False, True, False]
