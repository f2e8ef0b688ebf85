"""An analysed replay, in the viewer."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from spades_arena import Replay, analyse
from tests.arena.browser.viewer.pages import assert_at, exported, holding, visit
from tests.arena.browser.viewer.replays import Chatty, played
from tests.browsers.chromium import DESKTOP, PHONE, assert_accessible, assert_fits

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("viewer-analysis")]


@pytest.fixture(scope="module")
def analysed(tmp_path_factory):
    """The page of a replay whose first game is analysed, and that game's graded decisions."""
    folder = tmp_path_factory.mktemp("analysed")
    replay = played(folder / "match.json", Chatty, Chatty, max_hands=2, losing_score=None)
    analysis = analyse(replay, game=1, out=folder / "analysed.json")
    graded = [each for each in analysis["decisions"] if each["grade"]]
    assert {each["team"] for each in graded} == {"a", "b"}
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
    page.locator(".v-mark").first.click()
    expect_decision(page, next(each for each in graded if each["team"] == "a"))
    page.get_by_role("button", name="Score", exact=True).last.click()
    expect(page.locator(".v-chart h2").first).to_have_text("Score of game 1")

    page.keyboard.press("}")
    page.keyboard.press("g")
    expect(page.locator(".v-notice")).to_have_text("This game has not been analysed.")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_each_team_has_a_named_row_of_bars_that_are_apart_and_as_tall_as_their_costs(
    page, analysed, size
):
    address, graded = analysed
    page.set_viewport_size(size)
    visit(page, address)
    most = max(each["cost"] for each in graded)
    for team, label in (("a", "NS errors: ada/one"), ("b", "EW errors: bob/two")):
        row = page.locator(f".v-costs.v-team-{team}")
        expect(row.locator("p")).to_have_text(label)
        bars = row.locator(".v-cost").evaluate_all(
            "all => all.map((each) => each.getBoundingClientRect().toJSON())"
        )
        heights = [max(2, 26 * each["cost"] / most) for each in graded if each["team"] == team]
        assert [bar["height"] for bar in bars] == pytest.approx(heights, abs=0.1)
        assert all(left["right"] < right["left"] for left, right in pairwise(bars))
    assert_fits(page)


def test_a_reader_sorts_the_moments_by_cost_and_keeps_to_one_team(page, analysed):
    address, graded = analysed
    visit(page, address)
    box = page.locator(".v-moments").first

    def expect_listed(decisions):
        costs = [re.compile(re.escape(f": {each['cost']:.1%}")) for each in decisions]
        expect(box.locator("li:visible", has_text="%")).to_have_text(costs)

    expect_listed(graded)
    box.get_by_role("button", name="Costliest first").click()
    costliest = sorted(graded, key=lambda each: -each["cost"])
    expect_listed(costliest)
    for team, side in (("a", "NS"), ("b", "EW")):
        box.get_by_role("button", name=side, exact=True).click()
        expect_listed(each for each in costliest if each["team"] == team)
    for decision in [each for each in graded if each["team"] == "b"][:4]:
        page.keyboard.press("g")
        expect_decision(page, decision)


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
