import csv
import re
from contextlib import suppress
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from spades_arena.playing.validation.steps import ValidationResult
from spades_arena.stats.pairings.fixtures import Format
from spades_web.actions.leases import claim
from spades_web.actions.ratings import refit_changed
from spades_web.actions.reruns import rerun
from spades_web.actions.rounds import advance_tournaments, close_entries
from spades_web.actions.sanctions import set_disqualified
from spades_web.actions.submissions import record_validation, submit
from spades_web.models.bots import Version
from spades_web.models.jobs import ready
from spades_web.models.matches import Match
from spades_web.models.tournaments import Tournament
from spades_web.pages.manual.documents import FOLDER
from spades_web.refusals import RefusedError
from tests.web.cast import PASSED, accepted, api, archive, person, played, queued, report, version
from tests.web.visits import body, ladder, play_out, staff, tournament, visitor

LATER = "2099-01-01 00:00Z"


def field(size):
    return [str(accepted(f"p{n}/bot").bot) for n in range(1, size + 1)]


def later_name_wins(match):
    return ("aa" if match.name_a > match.name_b else "bb") * match.pairs


def table(event):
    rows = api(staff()).get(f"/api/v1/tournaments/{event.slug}/standings/").json()["results"]
    return [row["bot"].partition("/")[0] for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize("size", [2, 3, 6])
@pytest.mark.parametrize("format", Format)
def test_the_strongest_wins_from_the_last_seed(format, size):
    event = tournament(format=format.value, entrants=field(size))
    advance_tournaments()
    assert "Round 1 of" in body(visitor().get("/tournaments/cup/"))
    assert play_out(event, later_name_wins).status == "finished"
    assert table(event)[0] == f"p{size}"
    page = body(visitor().get("/tournaments/cup/"))
    assert all(f'href="/matches/{match.pk}/"' in page for match in event.matches.all())
    assert not event.matches.filter(rated=True).exists()


def test_a_level_knockout_plays_up_to_the_cap_and_then_the_higher_seed_goes_through():
    event = tournament(format="single-elimination", entrants=field(2), pairs=3, extra_pairs=2)
    play_out(event, lambda match: "ab" * match.pairs)
    assert [match.pairs for match in event.matches.order_by("pk")] == [3, 1, 1]
    assert table(event) == ["p1", "p2"]


def test_an_extra_pair_can_decide_it():
    event = tournament(format="single-elimination", entrants=field(2), pairs=2)
    play_out(event, lambda match: "abab" if match.pairs == 2 else "bb")
    assert (event.matches.count(), table(event)) == (2, ["p2", "p1"])


def test_asking_again_sets_no_second_match():
    event = tournament(entrants=field(4))
    for _ in range(3):
        advance_tournaments()
    assert event.matches.count() == 2


def test_its_matches_go_before_a_ladders():
    queued(version("house/random"), version("house/novice"))
    tournament(entrants=field(2))
    advance_tournaments()
    assert ready(Match).first().kind == "tournament"


def test_the_deadline_goes_by_upload_time_and_waits_for_validation():
    event = tournament(deadline=LATER)
    accepted("ada/bot")
    slow = submit(person("ada"), archive(), "bot", tournament="cup")
    accepted("bob/bot")
    assert (
        api(person("bob")).post("/api/v1/tournaments/cup/enter/", {"bot": "bot"}).status_code == 200
    )
    close_entries(event)
    accepted("bob/bot")
    with pytest.raises(RefusedError, match="closed at"):
        submit(person("cat"), archive(), "bot", tournament="cup")

    advance_tournaments()
    assert not event.matches.exists()
    record_validation(claim([slow], "w1"), PASSED)
    advance_tournaments()
    assert sorted(map(str, event.entrants.all())) == ["ada/bot@2", "bob/bot@1"]


def test_an_entry_with_no_accepted_version_is_left_out_and_too_few_cancel_it():
    event = tournament(deadline=LATER)
    for name, result in (("ada", PASSED), ("bob", ValidationResult(failed_step="start"))):
        record_validation(
            claim([submit(person(name), archive(), "bot", tournament="cup")], "w1"), result
        )
    close_entries(event)
    assert play_out(event).status == "cancelled"
    assert "bob/bot" in event.remark
    assert "Fewer than two" in body(visitor().get("/tournaments/cup/"))


def test_the_top_of_a_ladder_is_seeded_by_rating():
    field(2)
    for label, winners in (("p1/bot", "aaab"), ("p2/bot", "aaaa"), ("house/search", "bbbb")):
        played(version(label), version("house/textbook"), winners * 60)
    refit_changed()
    event = play_out(tournament(top=3))
    seeds = [str(entrant.bot) for entrant in event.entrants.order_by("seed")]
    assert seeds == ["p2/bot", "p1/bot", "house/textbook"]


@pytest.mark.parametrize("format", Format)
def test_a_withdrawal_does_not_stall_it(format):
    event = tournament(format=format.value, entrants=field(4))
    advance_tournaments()
    answer = api(person("p4")).post("/api/v1/tournaments/cup/withdraw/", {"bot": "bot"})
    assert answer.json()["withdrawn"]
    assert play_out(event, later_name_wins).status == "finished"
    assert table(event)[0] == "p3"
    assert not event.matches.filter(status="finished", seats__version=version("p4/bot")).exists()


def test_a_match_that_the_arena_cannot_play_does_not_stall_it():
    event = tournament(format="single-elimination", entrants=field(2))
    for _ in range(4):
        advance_tournaments()
        event.matches.update(status="failed")
    assert (play_out(event).status, event.matches.count(), table(event)[0]) == ("finished", 3, "p1")


def test_a_rerun_replaces_a_result_until_a_later_round_rests_on_it():
    event = play_out(tournament(format="single-elimination", entrants=field(4)))
    first, *_, final = event.matches.order_by("pk")
    with pytest.raises(RefusedError, match="Later rounds"):
        rerun(first)
    assert rerun(final).seed == final.seed
    assert table(play_out(event, lambda match: "bb"))[0] == "p2"


def test_a_clubs_export_has_every_member_and_their_record_against_the_house():
    ladder("class", "class", ("ada", "bob", "absent"))
    entrants = [str(accepted(f"{name}/bot", "class")) for name in ("ada", "bob")]
    play_out(tournament(club="class", entrants=entrants, pairs=2), lambda match: "aaab")
    text = body(api(staff()).get("/api/v1/tournaments/cup/results/"))
    rows = {row["member"]: row for row in csv.DictReader(text.splitlines())}
    assert list(rows) == ["ada", "bob", "absent"]
    for bot in ("random", "novice", "textbook", "search"):
        assert (rows["bob"][f"house/{bot} wins"], rows["bob"][f"house/{bot} losses"]) == ("3", "1")
    assert float(rows["ada"]["low"]) < float(rows["ada"]["elo"]) < float(rows["ada"]["high"])
    assert (rows["ada"]["version"], rows["absent"]["version"]) == ("1", "")


def test_the_entry_limit_holds_but_a_rejected_bot_frees_its_place():
    tournament(deadline=LATER, max_entries=1)
    first = submit(person("ada"), archive(), "one", tournament="cup")
    with pytest.raises(RefusedError, match="at most 1"):
        submit(person("ada"), archive(), "two", tournament="cup")
    record_validation(claim([first], "w1"), ValidationResult(failed_step="start"))
    submit(person("ada"), archive(), "two", tournament="cup")


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({}, "needs a deadline in the future"),
        ({"deadline": "2099-01-01 12:00"}, "needs a time zone"),
        ({"deadline": "2099-01-01 12:00", "time_zone": "Europe/Pariss"}, "Europe/Paris"),
        ({"deadline": "2030-03-31 02:30", "time_zone": "Europe/Paris"}, "clocks change"),
        ({"deadline": "tomorrow"}, "date and a time"),
        ({"entrants": ["house/novice"]}, "at least 2"),
        ({"entrants": ["house/novice", "house/novice@1"]}, "listed twice"),
        ({"entrants": ["house/novice", "no/body"]}, "no bot 'no/body'"),
        ({"top": 2, "format": "knockout"}, "round-robin"),
        ({"top": 2, "rounds": 3}, "Only a swiss"),
        ({"top": 2, "pair": 3}, "Did you mean pairs?"),
        ({"top": 2, "options": {"nil": False, "blind_nil": True}}, "blind_nil needs nil"),
    ],
)
def test_a_bad_plan_is_refused_with_the_cause(plan, words):
    given = {"name": "Cup", "format": "round-robin"} | plan
    response = api(staff()).post("/api/v1/tournaments/", given, format="json")
    assert response.status_code == 400
    assert words in response.json()["detail"]
    assert not Tournament.objects.exists()


def test_the_guides_file_makes_the_tournament_that_it_describes(tmp_path):
    example = re.search("```toml\n(.*?)```", (FOLDER / "organising.md").read_text(), re.S)[1]
    (tmp_path / "cup.toml").write_text(example.replace("\n", "\r\n"), encoding="utf-8-sig")
    call_command("tournament", tmp_path / "cup.toml", "--dry-run", stdout=(out := StringIO()))
    assert re.search(r"With 8 bots: up to 15 matches .* about \d+ minutes", out.getvalue())
    assert not Tournament.objects.exists()

    call_command("tournament", tmp_path / "cup.toml", stdout=out)
    made = Tournament.objects.get(slug="spring-cup")
    assert made.deadline.isoformat() == "2099-05-31T15:00:00+00:00"
    assert (made.rules.target, made.rules.blind_nil, made.pairs) == (300, True, 20)


def test_a_version_uploaded_after_the_deadline_never_plays():
    entrants = field(2)
    event = tournament(entrants=entrants)
    late = accepted("p1/bot")
    Version.objects.filter(pk=late.pk).update(uploaded_at=timezone.now() + timedelta(seconds=1))
    assert play_out(event).entrants.get(bot=late.bot).version.number == 1


def test_cancelling_calls_off_its_matches():
    event = tournament(entrants=field(4))
    advance_tournaments()
    report(claim([event.matches.first()], "w1"), "aa")
    visitor(staff()).post("/admin/tournaments/cup/cancel/")
    assert play_out(event).status == "cancelled"
    assert sorted(event.matches.values_list("status", flat=True)) == ["cancelled", "finished"]


@pytest.mark.parametrize("destination", [{"tournament": "cup"}, {"ladder": "open"}])
def test_a_rejected_bot_that_lost_its_place_cannot_return_beyond_the_limit(destination):
    event = tournament(deadline=LATER, max_entries=1)
    for name, failed_step in (("one", "start"), ("two", None)):
        upload = submit(person("ada"), archive(), name, tournament="cup")
        record_validation(claim([upload], "w1"), ValidationResult(failed_step=failed_step))
    with suppress(RefusedError):
        record_validation(
            claim([submit(person("ada"), archive(), "one", **destination)], "w1"), PASSED
        )
    assert [str(entrant.bot) for entrant in event.entrants.all()] == ["ada/two"]


def test_a_clubs_top_comes_from_its_own_ladder():
    ladder("class", "class", ("ada", "bob"))
    bots = {accepted(f"{name}/bot", "class") for name in ("ada", "bob")}
    event = play_out(tournament(club="class", top=2))
    assert {entrant.version for entrant in event.entrants.all()} == bots


def test_a_disqualified_leader_does_not_win():
    event = play_out(tournament(entrants=field(3)))
    set_disqualified(version("p1/bot").bot, True)
    rows = api().get("/api/v1/tournaments/cup/standings/").json()["results"]
    assert [(row["rank"], row["bot"]) for row in rows] == [
        (1, "p2/bot"),
        (2, "p3/bot"),
        (3, "p1/bot"),
    ]
    assert "disqualified" in body(visitor().get("/tournaments/cup/"))
    set_disqualified(version("p1/bot").bot, False)
    assert table(event) == ["p1", "p2", "p3"]
