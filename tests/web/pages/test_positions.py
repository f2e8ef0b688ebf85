"""The page of positions, and a bot's costs."""

import pytest
from django.core.cache import cache
from django.core.files.storage import default_storage

from spades_arena import analyse
from spades_web.actions.leases import claim
from spades_web.actions.matches import create_match
from spades_web.pages import positions
from spades_web.queries import judging
from spades_web.queries.replays import opened
from tests.web.cast import accepted, person, played, report, version
from tests.web.visits import HOSTILE, body, text_of, visitor, with_real_replay, words_of

THIRD = "seat=S dealer=W cards=7S,4S,AH,9H,3H,KD,8D,2D,AC,QC,6C,5C,2C bids=N3,E3,S4,W2 played=KC,4C"
COSTS = "/bots/ada/finesse/costs/"


@pytest.fixture(autouse=True)
def no_kept_report():
    cache.clear()


def test_a_position_in_the_address_is_drawn_valued_and_put_to_the_house_bots():
    page = visitor().get("/positions/", {"position": THIRD.lower().replace(",", ", ")})
    said, opinions = words_of(page), page.context["opinions"]
    assert f'arena ask "{THIRD}" BOT' in said
    assert {each["move"] for each in opinions.moves} == {"AC", "QC", "6C", "5C", "2C"}
    assert "house/novice AC" in said
    assert "house/textbook 2C" in said
    by_key = visitor().get(f"/positions/?{THIRD.replace(' ', '&')}")
    assert by_key.context["opinions"] is opinions


def test_a_wrong_line_is_kept_as_text_beside_its_cause():
    page = visitor().get("/positions/", {"position": f"{THIRD} </textarea>{HOSTILE}"})
    assert page.status_code == 400
    assert "is not a card" in words_of(page)
    assert THIRD in body(page)
    assert HOSTILE[:8] not in body(page)


def test_nobody_can_keep_the_judge_busy(monkeypatch):
    monkeypatch.setattr(positions, "_ASKING", positions.RateLimit("positions", 1, 10))
    monkeypatch.setattr(judging, "_PATIENCE_SECONDS", 0)
    asked = {"position": THIRD.replace("4C", "3C")}
    with judging.judges_turn():
        assert "The judge is busy" in words_of(visitor().get("/positions/", asked))
    again = visitor().get("/positions/", asked)
    assert (again.status_code, "Too many positions" in words_of(again)) == (429, True)


def test_a_bots_costs_are_the_quick_analysis_and_its_notes_are_its_owners():
    bot = accepted("ada/finesse")
    assert "comes with its first replay" in text_of(COSTS)
    match = with_real_replay(played(bot, version("house/novice"), "ab"), {"N": "#secret-rule"})
    assert COSTS in body(visitor().get("/bots/ada/finesse/"))
    with opened(match) as replay:
        figures = analyse(replay, quick=True)["figures"]["a"]
    own = visitor(person("ada")).get(COSTS)
    assert own.context["report"].total["chance"] == pytest.approx(figures["cost_a_game"])
    assert "#secret-rule" in words_of(own)
    assert f"/matches/{match.pk}/view/#game=" in body(own)
    for other in (None, person("bob")):
        assert "By situation" in text_of(COSTS, other)
        assert "secret" not in text_of(COSTS, other)


def test_a_drawn_partners_decisions_are_not_its_own_and_a_lost_replay_is_passed_over():
    ada, bob, house = accepted("ada/finesse"), accepted("bob/two"), version("house/novice")
    lineup = {"a": (bob, ada), "b": (house, house)}
    match = create_match(ada.entries.get().ladder, lineup, 1, sponsor_id=ada.bot.owner_id)
    report(claim([match], "w1"), "ab")
    type(match).objects.update(rated=True)
    with opened(with_real_replay(match, {})) as replay:
        decisions = analyse(replay, quick=True)["decisions"]
    default_storage.delete(with_real_replay(played(ada, house, "ab"), {}).replay)
    own = [each for each in decisions if each["team"] == "a" and each["seat"] in "SW"]
    assert visitor().get(COSTS).context["report"].total["count"] == len(own)
