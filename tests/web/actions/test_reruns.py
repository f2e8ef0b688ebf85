"""Rerunning a match at an awkward moment."""

import pytest

from spades_web.actions.entrants import withdraw
from spades_web.actions.leases import claim
from spades_web.actions.reruns import rerun
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.sanctions import set_disqualified
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, played, report, version
from tests.web.visits import play_out, staff, tournament


def started(size=2, **plan):
    event = tournament(entrants=[str(accepted(f"p{n}/bot")) for n in range(1, size + 1)], **plan)
    advance_tournaments()
    return event


def record(event):
    fixture = event.fixtures.get()
    return fixture.wins, fixture.losses


def test_a_failed_match_that_was_set_again_is_not_played_a_third_time():
    event = started()
    event.matches.update(status="failed")
    play_out(event)
    with pytest.raises(RefusedError, match="already set again"):
        rerun(event.matches.get(status="failed"))
    assert record(play_out(event)) == (2, 0)


@pytest.mark.parametrize("format", ["round-robin", "single-elimination"])
def test_a_rerun_that_the_arena_fails_is_set_again_in_full(format):
    event = play_out(started(format=format, pairs=3))
    event.matches.filter(pk=rerun(event.matches.get()).pk).update(status="failed")
    assert record(play_out(event)) == (6, 0)


def test_a_rerun_takes_back_the_extra_pairs_that_followed_from_the_match():
    event = started(format="single-elimination", pairs=2)
    play_out(event, lambda match: "abab" if match.pairs == 2 else "bb")
    rerun(event.matches.get(pairs=2))
    assert record(play_out(event, lambda match: "aaab" if match.pairs == 2 else "bb")) == (3, 1)


def test_a_withdrawn_bot_is_not_made_to_play_again():
    event = started(4)
    match = event.matches.first()
    report(claim([match], "w1"), "aa")
    advance_tournaments()
    withdraw(event, match.leaders[0].bot, staff())
    with pytest.raises(RefusedError, match="withdrawn"):
        rerun(match)
    assert event.matches.get(pk=match.pk).status == "finished"


def test_a_disqualified_bot_is_not_made_to_play_again():
    match = played(version("house/novice"), accepted("eve/cheat"), "bb")
    set_disqualified(match.leaders[1].bot, True)
    with pytest.raises(RefusedError, match="disqualified"):
        rerun(match)
