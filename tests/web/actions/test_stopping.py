"""Sanctions stop a bot's matches, and the API cancels one."""

import pytest

from spades_web.actions.challenges import challenge
from spades_web.actions.leases import LeaseLostError, claim
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.sanctions import set_disqualified, set_suspended
from spades_web.models.matches import Match
from tests.web.cast import accepted, api, person, played, queued, version
from tests.web.visits import play_out, staff, tournament

sanctions = pytest.mark.parametrize(
    "sanction",
    [set_disqualified, lambda bot, is_on: set_suspended(staff(), bot.owner, is_on)],
    ids=["disqualified", "suspended"],
)


@sanctions
def test_a_sanction_stops_that_bots_matches_and_no_others(sanction):
    ada, bob, house = accepted("ada/bot"), accepted("bob/bot"), version("house/novice")
    played(ada, house, "aa")
    running = claim([queued(bob, ada)], "w1")
    queued(ada, house)
    claim([queued(bob, house)], "w1")
    sanction(ada.bot, True)
    with pytest.raises(LeaseLostError):
        running.renew("")
    statuses = Match.objects.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == ["finished", "cancelled", "cancelled", "running"]


@sanctions
def test_a_stopped_fixture_goes_to_the_opponent(sanction):
    ada, bob = accepted("ada/bot"), accepted("bob/bot")
    event = tournament(format="single-elimination", entrants=[str(ada), str(bob)])
    advance_tournaments()
    claim(event.matches.all(), "w1")
    sanction(ada.bot, True)
    assert play_out(event).status == "finished"
    assert (event.fixtures.get().absent, event.matches.get().status) == ([1], "cancelled")


@sanctions
def test_lifting_a_sanction_sets_its_stopped_matches_again_on_the_same_deals(sanction):
    ada, bob = accepted("ada/bot"), accepted("bob/bot")
    event = tournament(entrants=[str(ada), str(bob)], house_pairs=1)
    advance_tournaments()
    seeds = sorted(event.matches.values_list("seed", flat=True))
    sanction(ada.bot, True)
    advance_tournaments()
    assert sanction(ada.bot, False) == []
    finished = play_out(event).matches.filter(status="finished")
    assert sorted(finished.values_list("seed", flat=True)) == seeds


def cancelled_by(user, match):
    return api(user).post(f"/api/v1/matches/{match.pk}/cancel/")


def test_a_challenge_is_cancelled_by_whoever_asked_for_it_until_it_ends():
    accepted("ada/bot")
    accepted("bob/bot")
    match = challenge(person("ada"), "bot", "bob/bot", 1)
    assert [cancelled_by(user, match).status_code for user in (None, person("bob"))] == [401, 403]
    assert cancelled_by(person("ada"), match).json()["status"] == "cancelled"
    assert "already ended" in cancelled_by(person("ada"), match).json()["detail"]


def test_only_staff_cancel_a_rated_match():
    match = queued(accepted("ada/bot"), version("house/novice"))
    assert cancelled_by(person("ada"), match).status_code == 403
    assert cancelled_by(staff(), match).json()["status"] == "cancelled"
