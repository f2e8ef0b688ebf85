"""Pages written by `arena replay view --out`, opened as files."""

import pytest
from playwright.sync_api import expect

from tests.arena.browser.viewer.pages import assert_at, exported, holding, visit
from tests.arena.browser.viewer.replays import HOSTILE, FailsInHandTwo, Hostile, Revoker, played
from tests.browsers.chromium import assert_accessible

pytestmark = pytest.mark.xdist_group("viewer-exported-page")


def test_it_needs_nothing_beside_it_and_keeps_text_as_text(browser, page, tmp_path):
    replay = played(tmp_path / "match.json", Hostile, Hostile, names=(HOSTILE, "<b>bold</b>"))
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    address = exported(replay, "--game", 2, "--hand", 3)
    visit(page, address)
    page.keyboard.press("ArrowRight")
    assert_at(page, "game=2&hand=3&trick=0&card=1")
    expect(page.locator("h1")).to_have_text(f"{HOSTILE} v <b>bold</b>")
    expect(page.locator(".v-decision pre")).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0
    assert asked in ([address], [])  # Firefox does not report reading a file.
    assert str(tmp_path) not in page.content()

    # Firefox saves a file that the page made itself, but Playwright hears nothing of it.
    if browser.browser_type.name == "chromium":
        with page.expect_download() as download:
            page.get_by_role("button", name="Download").click()
        assert download.value.path().read_bytes() == replay.path.read_bytes()


@pytest.mark.slow
def test_its_policy_refuses_any_script_but_its_own(browser, tmp_path):
    address = exported(played(tmp_path / "match.json"))
    file, smuggled = tmp_path / "match.html", "window.smuggled = true"
    scripts = f'<script>{smuggled}</script><script src="data:text/javascript,{smuggled}"></script>'
    file.write_text(file.read_text().replace("</body>", f"{scripts}</body>"))
    with browser.new_page() as page:
        visit(page, address)
        assert page.evaluate("() => window.smuggled") is None


@pytest.mark.slow
def test_a_forfeit_shows_its_place_and_its_error(page, tmp_path):
    visit(page, exported(played(tmp_path / "match.json", FailsInHandTwo)))
    page.locator(".v-moments li", has_text="forfeits the game").click()
    expect(page.locator(".v-centre").first).to_contain_text("forfeit")
    decision = page.locator(".v-decision").first
    expect(decision).to_contain_text("bob/two wins by forfeit.")
    expect(decision).to_contain_text(f"ValueError: {HOSTILE}")
    expect(page.locator(".v-sheet tbody tr").last).to_contain_text("answers with an error")
    assert_accessible(page)
    page.keyboard.press("b")
    expect(page.locator(".v-differences")).to_contain_text("A forfeit cut this deal short.")


@pytest.mark.full
def test_every_frame_of_a_hand_with_every_variation_is_drawn(page, tmp_path):
    variations = dict.fromkeys(("blind_nil", "diamond_two_trump", "low_club_opening"), True)
    replay = played(tmp_path / "match.json", Revoker, revoke="no-score", **variations)
    visit(page, exported(replay) + "#game=1&hand=1&seat=N")
    expect(holding(page, "N")).to_have_attribute("aria-label", "North holds 13 hidden cards")
    page.keyboard.press("Escape")
    said = ""
    while "at=score" not in (before := page.evaluate("location.hash")):
        page.keyboard.press("ArrowRight")
        page.wait_for_function("before => location.hash !== before", arg=before)
        said += page.locator(".v-said").first.inner_text()
    for words in ("declines blind nil", "a revoke", "the 2 of diamonds", "Spades are broken"):
        assert words in said
    expect(page.locator(".v-slip")).to_contain_text("revoked, so no plus points")
    expect(page.locator(".v-rules")).to_contain_text("diamond_two_trump")
