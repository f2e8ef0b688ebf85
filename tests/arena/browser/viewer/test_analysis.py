"""An analysed replay, in the viewer."""

import re

import pytest
from playwright.sync_api import expect

from spades_arena import Replay, analyse
from tests.arena.browser.viewer.pages import assert_at, exported, holding, visit
from tests.arena.browser.viewer.replays import Chatty, played
from tests.browsers.chromium import PHONE, assert_accessible, assert_fits

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("viewer-analysis")]


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    """The page of a replay whose first game is analysed, and that game's graded decisions."""
    folder = tmp_path_factory.mktemp("analysed")
    replay = played(folder / "match.json", b=Chatty, max_hands=2, losing_score=None)
    analysis = analyse(replay, game=1, out=folder / "analysed.json")
    graded = [each for each in analysis["decisions"] if each["grade"]]
    return exported(Replay(folder / "analysed.json")), graded


def expect_decision(page, decision):
    expect(page).to_have_url(re.compile("hand={hand}&trick={trick}&".format(**decision)))
    expect(page.locator(".v-decision").first).to_contain_text(re.compile(decision["grade"]))
    expect(page.locator(f".v-move[data-seat={decision['seat']}] .v-grade")).to_have_attribute(
        "data-grade", decision["grade"]
    )


def test_the_key_and_the_charts_marks_lead_to_the_graded_moves(page, analysed):
    address, graded = analysed
    visit(page, address)
    expect(page.locator(".v-chart h2").first).to_have_text("Chance of winning game 1")
    expect(page.locator(".v-mark")).to_have_count(len(graded))
    for key, decision in (("g", graded[0]), ("g", graded[1]), ("G", graded[0])):
        page.keyboard.press(key)
        expect_decision(page, decision)
    assert_accessible(page)

    page.locator(".v-band").nth(1).click()
    assert_at(page, "game=1&hand=2&trick=0&card=0")
    page.locator(".v-mark").last.click()
    expect_decision(page, max(graded, key=lambda each: each["cost"]))
    page.get_by_role("button", name="Score", exact=True).last.click()
    expect(page.locator(".v-chart h2").first).to_have_text("Score of game 1")

    page.keyboard.press("}")
    page.keyboard.press("g")
    expect(page.locator(".v-notice")).to_have_text("This game has not been analysed.")


def test_a_seats_view_prices_its_own_legal_cards_and_no_others(page, analysed):
    address, graded = analysed
    card = next(each for each in graded if each["trick"])
    page.set_viewport_size(PHONE)
    visit(page, address + "#game=1&hand={hand}&trick={trick}&seat={seat}".format(**card))
    expect(page.locator(".v-priced")).to_have_count(len(card["values"]))
    expect(holding(page, card["seat"]).locator(".v-value")).to_have_count(len(card["values"]) - 1)
    assert_fits(page)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".v-decision").first).not_to_contain_text(card["grade"] + " It costs")
    page.keyboard.press("Escape")
    expect(page.locator(".v-value")).to_have_count(0)
