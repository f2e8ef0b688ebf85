from collections import Counter

import pytest

from spades_arena.playing.validation.pace import Pace
from spades_arena.playing.validation.steps import ValidationResult
from spades_web.actions import entries
from spades_web.actions.ladders import save_ladder
from spades_web.actions.leases import claim
from spades_web.actions.matchmaker import make_matches
from spades_web.actions.ratings import refit_changed
from spades_web.actions.submissions import record_validation, submit
from spades_web.models.entries import Enrolment, Entry
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_web.models.ratings import Rating
from tests.web.cast import accepted, api, archive, person, played, report, version
from tests.web.ladder_play import next_matches, play_on
from tests.web.visits import body, ladder, visitor


def sides(match):
    return {str(match.leaders[0]), str(match.leaders[1])}


def test_it_keeps_one_match_waiting_beyond_the_workers():
    assert len(next_matches(workers=1)) == 2
    assert len(next_matches(workers=1)) == 2


def test_a_ladder_rests_once_settled_and_wakes_for_a_new_version():
    assert len(play_on()) < 100
    in_order = Rating.objects.order_by("rank").values_list("entry__bot__name", flat=True)
    assert list(in_order) == ["champion", "search", "textbook", "novice", "random"]
    assert next_matches() == []

    accepted("ada/finesse")
    woken = play_on()
    assert (sides(woken[0]), woken[0].pairs) == ({"ada/finesse@1", "house/textbook@1"}, 1)
    assert Rating.objects.get(entry__bot__name="finesse").rank == 3


def test_a_new_ladder_gets_the_champion_and_an_older_one_keeps_its_rungs():
    for table in (Entry, Enrolment):
        table.objects.filter(bot__name="champion").delete()
    save_ladder(Ladder(slug="new", name="New"))
    for each in Ladder.objects.all():
        entries.enter_house_bots(each)
    entered = Entry.objects.filter(bot__name="champion")
    assert [entry.ladder.slug for entry in entered] == ["new"]


def test_a_new_version_goes_ahead_of_bots_that_still_want_games():
    play_on(most=5)
    accepted("ada/finesse")
    assert "ada/finesse@1" in sides(next_matches()[0])


@pytest.mark.slow
def test_a_slow_bot_gets_short_matches_and_a_quick_one_long():
    def cpu(match):
        slow = {team: "ada/slow@1" in bots for team, bots in match.teams.items()}
        return {team: match.pairs * (40 if is_slow else 0.03) for team, is_slow in slow.items()}

    accepted("ada/slow")
    matches = play_on(50, lambda match: 100, cpu)  # As on a very busy machine.
    assert {match.pairs for match in matches if "ada/slow@1" in sides(match)} == {1}
    assert max(match.pairs for match in matches) == 64


@pytest.mark.slow
def test_an_owner_of_many_bots_gets_no_more_time_than_an_owner_of_one():
    for label in ("ada/one", *(f"bob/many{n}" for n in range(6))):
        accepted(label)
    later = play_on(40, lambda match: 10)[-18:]
    shares = Counter(match.sponsor.username for match in later)
    assert shares["bob"] <= shares["ada"]
    assert all(match.rated for match in later)


@pytest.mark.slow
def test_ladders_take_turns_each_under_its_own_rules_and_clock():
    save_ladder(Ladder(slug="blitz", name="Blitz", rule_options={"target": 200}, decision_ms=5))
    terms = Counter(
        (match.ladder.slug, match.rules.target, match.clock.decision_ms)
        for match in play_on(20, lambda match: 10)
    )
    assert terms == {("open", 500, 50): 10, ("blitz", 200, 5): 10}


def test_a_paused_ladder_gets_no_matches():
    Ladder.objects.update(paused=True)
    assert next_matches() == []


def test_without_a_sandbox_only_house_bots_play():
    accepted("ada/finesse")
    assert [match.needs_sandbox for match in next_matches(1, house_only=True)] == [False, False]


def test_a_retired_or_replaced_version_plays_no_more_until_its_owner_goes_back_to_it():
    ladder, first, second = Ladder.objects.get(), accepted("ada/bot"), accepted("ada/bot")
    entries.retire(ladder, accepted("bob/bot").bot, person("bob"))

    def uploads_that_play():
        return {side for match in play_on() for side in sides(match) if "house" not in side}

    assert uploads_that_play() == {str(second)}
    entries.activate(ladder, first.bot, person("ada"), 1)
    assert uploads_that_play() == {str(first)}


def test_a_bot_that_keeps_faulting_is_paused_with_the_reason():
    crasher, anchor = accepted("ada/crasher"), version("house/textbook")
    for winners in ("bbbb", "bbbb", "aaaa", "bbaa", "bbbb"):
        played(crasher, anchor, winners, fault="crash")
    assert Entry.objects.get(version=crasher).state == "active"
    last = played(crasher, anchor, "abaa", fault="crash")

    entry = Entry.objects.get(version=crasher)
    assert entry.state == "paused"
    assert f"In match {last.pk} that was 1 of 4 (crash)" in entry.pause_reason
    assert not [match for match in play_on() if str(crasher) in sides(match)]


@pytest.mark.parametrize("as_opponent", [False, True])
def test_a_bot_whose_match_the_arena_could_not_play_is_left_out_for_a_while(as_opponent):
    killer, other = accepted("ada/killer"), version("house/novice")
    match = played(*((other, killer) if as_opponent else (killer, other)), "ab")
    Match.objects.filter(pk=match.pk).update(status="failed")
    playing = {side for match in play_on(12) for side in sides(match)}
    assert str(killer) not in playing
    assert str(other) in playing


def validated(label, decision_ms=0.1):
    submission = submit(person(label.split("/")[0]), archive(), label.split("/")[1])
    pace = Pace(decision_ms, 50, decision_ms, 2000, 11)
    record_validation(claim([submission], "w1"), ValidationResult(pace=pace))
    return submission


def test_a_quick_bots_first_match_is_long_and_goes_ahead_of_a_full_queue():
    queue = next_matches(workers=2)
    validated("ada/quick")
    first, *rest = next_matches(workers=2)
    assert (sides(first), rest) == ({"ada/quick@1", "house/textbook@1"}, queue)
    assert first.pairs > 30
    assert [match.gives_way for match in (first, *rest)] == [False, True, True, True]


def test_a_result_that_is_not_yet_in_the_ratings_is_not_asked_for_again():
    validated("ada/quick")
    first = next_matches()[0]
    report(claim([first], "w1"), "aabb" * 30)
    make_matches(0, house_only=False)
    assert Match.objects.filter(sponsor__username="ada").count() == 1


def test_a_next_version_begins_against_a_bot_as_strong_as_its_last():
    first, search, anchor = accepted("ada/bot"), *map(version, ("house/search", "house/textbook"))
    for strong in (first, search):
        played(strong, anchor, ("a" * 19 + "b") * 50)
    refit_changed()
    validated("ada/bot")
    assert sides(next_matches()[0]) == {"ada/bot@2", "house/search@1"}


def test_in_a_class_the_games_against_each_house_bot_come_after_the_rank():
    ladder("class", "cs", ["ada"])
    Ladder.objects.filter(slug="open").update(paused=True)
    validated("ada/quick")
    own = [match for match in play_on() if match.sponsor.username == "ada"]
    assert sides(own[0]) == {"ada/quick@1", "house/textbook@1"}
    assert ({"ada/quick@1", "house/random@1"}, 10) in [(sides(each), each.pairs) for each in own]


def test_the_wait_for_a_rank_grows_with_a_bots_pace_and_the_queue_and_ends_with_it():
    def wait(submission):
        route = f"/api/v1/submissions/{submission.pk}/"
        return api(submission.version.bot.owner).get(route).json()["seconds_to_rank"]

    quick = validated("ada/quick")
    alone = wait(quick)
    slow = validated("bob/slow", decision_ms=20)
    assert 3 < alone < wait(quick) < 30 < wait(slow)
    assert f"about {wait(quick)} seconds more" in body(visitor().get("/bots/ada/quick/"))
    played(quick.version, version("house/textbook"), "aabb" * 30)
    refit_changed()
    assert wait(quick) is None
