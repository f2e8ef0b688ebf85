"""What follows from the rechecks that workers report."""

import pytest

from spades_arena.stats.betting import winnings_on
from spades_arena.workbench.rechecks.records import Example, RecheckResult
from spades_web.actions.leases import claim
from spades_web.actions.matches import create_match, one_against_one
from spades_web.actions.ratings import refit_changed
from spades_web.actions.rechecks import recheck_shares
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.sanctions import stop_signallers
from spades_web.models.ladders import Ladder
from spades_web.models.ratings import Rating
from tests.web.cast import accepted, person, played, queued, report, version
from tests.web.ladder_play import next_matches, play_on
from tests.web.visits import body, export, play_out, staff, tournament, visitor


def gaining(label, count, points=20):
    example = Example(1, 2, 3, "N", "<b>AS", "2S", points)
    winnings = winnings_on([(points, 1)] * count)
    found = RecheckResult(900, 500, count, count * points, winnings, [example])
    return {label: found}


def games_of(bot):
    stop_signallers()
    refit_changed()
    return Rating.objects.get(entry__version=bot).games


def test_evidence_adds_up_until_the_bot_is_stopped_and_staff_can_undo_that():
    ada, bob = accepted("ada/bot"), accepted("bob/bot")
    played(ada, bob, "aa", rechecks=gaining("ada/bot@1", 12))
    assert games_of(bob) == 2
    pages = {name: visitor(who) for name, who in (("owner", person("ada")), ("staff", staff()))}
    pages |= {"rival": visitor(person("bob")), "stranger": visitor()}

    def who_sees(text):
        return [name for name, each in pages.items() if text in body(each.get("/bots/ada/bot/"))]

    assert who_sees("Rechecks of version 1") == ["staff"]
    running = queued(ada, bob)
    match = played(ada, bob, "aa", rechecks=gaining("ada/bot@1", 12))
    played(ada, bob, "aa", rechecks=gaining("ada/bot@1", 100, -20))  # Proof is not taken back.
    assert games_of(bob) == 0
    running.refresh_from_db()
    assert running.status == "cancelled"
    assert who_sees("The arena stopped this bot") == ["owner", "staff"]
    assert who_sees(f"Match {match.pk}, game 1, hand 2</a></td><td>&lt;b&gt;AS") == [
        "owner",
        "staff",
    ]

    pages["staff"].post("/admin/bots/ada/bot/disqualify/", {"undo": 1})
    assert games_of(bob) == 6
    played(ada, bob, "aa", rechecks=gaining("ada/bot@1", 12))
    assert games_of(bob) == 8


@pytest.mark.parametrize(
    ("gains", "order"), [(3, ["p1/bot", "p2/bot"]), (30, ["p2/bot", "p1/bot"])]
)
def test_a_knockout_does_not_advance_on_a_win_that_came_with_proof(gains, order):
    entrants = [str(accepted(f"p{n}/bot")) for n in (1, 2)]
    event = tournament(format="single-elimination", entrants=entrants)
    advance_tournaments()
    match = event.matches.get()
    assert recheck_shares(match) == dict.fromkeys(entrants, 1)
    report(claim([match], "w1"), "aa", rechecks=gaining("p1/bot@1", gains))
    play_out(event)  # Even before the scheduler has disqualified it.
    assert [row["bot"] for row in export("tournaments/cup")] == order


@pytest.mark.parametrize(("then", "matches", "winner"), [(12, 2, "p2/bot"), (0, 4, "p1/bot")])
def test_a_knockout_fixture_with_a_suspect_plays_on(then, matches, winner):
    entrants = [str(accepted(f"p{n}/bot")) for n in (1, 2)]
    event = tournament(format="single-elimination", entrants=entrants)
    for gains in (12, then):
        advance_tournaments()
        lease = claim(event.matches.filter(status="queued"), "w1")
        report(lease, "aa", rechecks=gaining("p1/bot@1", gains))
    assert play_out(event).matches.count() == matches
    assert export("tournaments/cup")[0]["bot"] == winner


def test_a_ladder_spends_little_on_rechecks_until_it_has_a_suspect():
    ada, bob, house = accepted("ada/bot"), accepted("bob/bot"), version("house/textbook")
    assert recheck_shares(queued(ada, bob)) == {"ada/bot@1": 0.11, "bob/bot@1": 0.11}
    played(ada, house, "aa", rechecks=gaining("ada/bot@1", 12))
    assert recheck_shares(queued(ada, house)) == {"ada/bot@1": 1}
    played(bob, house, "aa", rechecks={"bob/bot@1": RecheckResult(900, 0, 0, 0, [], [])})
    assert recheck_shares(queued(bob, house)) == {"bob/bot@1": pytest.approx(0.044)}
    challenge = create_match(
        Ladder.objects.get(),
        one_against_one(ada, bob),
        1,
        sponsor_id=ada.bot.owner_id,
        is_challenge=True,
    )
    assert recheck_shares(challenge) == {}


def test_a_suspect_plays_on_though_its_rating_is_settled():
    ada = accepted("ada/bot")
    play_on()
    played(ada, version("house/textbook"), "ab", rechecks=gaining("ada/bot@1", 1))
    assert next_matches() == []
    played(ada, version("house/textbook"), "ab", rechecks=gaining("ada/bot@1", 12))
    assert ada in next_matches()[0].versions
