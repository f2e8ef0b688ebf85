"""The arena's failure is never the student's, and one student can be given longer."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from spades_arena.playing.validation.steps import ValidationResult
from spades_web.actions.arrivals import end_arrival, note_arrival
from spades_web.actions.entrants import enter_tournament
from spades_web.actions.extensions import extend
from spades_web.actions.leases import claim
from spades_web.actions.rounds import advance_tournaments, close_entries
from spades_web.actions.seasons import close_season
from spades_web.actions.submissions import record_validation, submit
from spades_web.inputs import ARRIVED_AT
from spades_web.models.ladders import Ladder
from spades_web.models.ratings import Rating
from spades_web.models.submissions import Submission
from spades_web.models.tournaments import Tournament
from spades_web.queries.standings import is_settled
from spades_web.refusals import RefusedError
from tests.web.cast import PASSED, accepted, add_worker, api, archive, person, report
from tests.web.visits import body, export, ladder, play_out, staff, text_of, tournament, visitor

LATER = "2099-01-01 00:00Z"
SECOND = timedelta(seconds=1)


def accept(submission):
    record_validation(claim([submission], "w1"), PASSED)
    return submission.version


def just_closed(contest):
    deadline = timezone.now()
    type(contest).objects.filter(pk=contest.pk).update(deadline=deadline)
    contest.refresh_from_db()
    return deadline


def cup_of(*names):
    event = tournament(deadline=LATER)
    for name in names:
        accept(submit(person(name), archive(), "bot", tournament="cup"))
    return event


@pytest.mark.parametrize(
    ("path", "where"),
    [("/submit/", {"to": "ladder:open"}), ("/api/v1/submissions/", {"ladder": "open"})],
)
def test_an_upload_counts_from_when_it_began_to_arrive(path, where):
    deadline = just_closed(Ladder.objects.get())

    def send(began):
        given = {"archive": archive(), "name": "bot", **where}
        return visitor(person("ada")).post(path, given, **{"asgi.scope": {ARRIVED_AT: began}})

    assert "closed at" in body(send(deadline + SECOND / 1000))
    send(deadline - SECOND)
    assert Submission.objects.get().version.uploaded_at == deadline - SECOND


def test_a_tournament_and_a_season_wait_for_an_upload_that_is_still_arriving():
    event, open_ladder = cup_of("ada", "bob"), Ladder.objects.get()
    note_arrival(key := uuid4(), began := timezone.now())
    just_closed(event), just_closed(open_ladder)
    note_arrival(uuid4(), timezone.now() + SECOND)
    assert play_out(event).status == "open"
    with pytest.raises(RefusedError, match="still await"):
        close_season(open_ladder)

    upload = submit(person("cat"), archive(), "bot", tournament="cup", arrived_at=began)
    end_arrival(key)
    assert play_out(event).status == "open"
    accept(upload)
    assert play_out(event).entrants.count() == 3
    assert close_season(open_ladder).number == 1


def test_an_arrival_that_a_killed_site_left_does_not_hold_a_tournament_for_good():
    event, long_ago = cup_of("ada", "bob"), timezone.now() - timedelta(minutes=10)
    note_arrival(uuid4(), long_ago - SECOND)
    Tournament.objects.update(created_at=long_ago - SECOND, deadline=long_ago)
    assert play_out(event).status != "open"


def test_a_start_gives_a_busy_site_time_to_note_an_arrival(settings):
    event = cup_of("ada", "bob")
    settings.ARRIVAL_NOTICE_SECONDS = 3600
    close_entries(event)
    assert play_out(event).status == "open"
    assert play_out(tournament(name="Now", entrants=["ada/bot", "bob/bot"])).status == "finished"


def fail_often(upload, times=5):
    for _ in range(times):
        Submission.objects.update(not_before=None)
        if lease := claim(Submission.objects.filter(pk=upload.pk), "w1"):
            lease.fail("The sandbox broke.")
    upload.refresh_from_db()
    return upload


def test_an_upload_that_the_arena_fails_is_kept_if_it_came_in_time_for_a_deadline():
    ladder("class", "class", ["ada"], deadline=timezone.now() + timedelta(days=1))
    assert fail_often(submit(person("ada"), archive(), "free", "open")).status == "failed"
    upload = submit(person("ada"), archive(), "bot", "class")
    just_closed(upload.ladder)
    assert (fail_often(upload).outcome, upload.failures) == ("pending", 5)
    assert upload.not_before > timezone.now()
    assert "need not send it again" in text_of(upload.get_absolute_url(), person("ada"))
    assert export()[-1]["status"] == "awaiting validation"

    visitor(staff()).post(f"/admin/submissions/{upload.pk}/give-up/")
    assert export()[-1]["status"] == "not validated"
    visitor(staff()).post(f"/admin/submissions/{upload.pk}/retry/")
    assert accept(upload).entries.get().state == "active"


def test_a_failed_match_against_the_house_is_set_again_on_the_same_deals():
    event = tournament(entrants=[str(accepted(f"{n}/bot")) for n in ("ada", "bob")], house_pairs=1)
    advance_tournaments()
    once, always = event.matches.filter(fixture=None).order_by("pk")[:2]
    event.matches.filter(pk=once.pk).update(status="failed")
    while advance_tournaments() or (match := event.matches.filter(status="queued").first()):
        if match.seed == always.seed:
            event.matches.filter(pk=match.pk).update(status="failed")
        else:
            report(claim([match], "w1"), "aa")
    assert (once.rerun.status, once.rerun.seed) == ("finished", once.seed)
    assert (event.matches.filter(seed=always.seed).count(), play_out(event).status) == (
        3,
        "finished",
    )
    assert export("tournaments/cup")[0]["house/random wins"] == "2"


def test_a_chosen_version_stays_until_a_later_upload_is_accepted():
    event, first, ada = tournament(deadline=LATER), accepted("ada/bot"), person("ada")
    accepted("ada/bot")
    enter_tournament(event, first.bot, first, ada)

    def upload():
        return submit(ada, archive(), "bot", tournament="cup")

    record_validation(claim([upload()], "w1"), ValidationResult("start"))
    assert event.entrants.get().version == first
    earlier = upload()
    enter_tournament(event, first.bot, first, ada)
    accept(earlier)
    assert event.entrants.get().version == first
    accept(upload())
    assert event.entrants.get().version is None


def test_one_student_gets_a_later_deadline_until_the_season_closes():
    cs101 = ladder("class", "class", ["ada", "bob"], time_zone="Europe/Paris")
    just_closed(cs101)
    route, given = (
        "/api/v1/ladders/class/extensions/",
        {"member": "ADA", "deadline": "2099-05-31 17:00"},
    )
    assert api(person("ada")).post(route, given).status_code == 403
    assert api(staff()).post(route, given).json() == {
        "member": "ada",
        "deadline": "2099-05-31T15:00:00Z",
    }
    assert [len(api(person(name)).get(route).json()["results"]) for name in ("ada", "bob")] == [
        1,
        0,
    ]
    assert "Your own deadline is Sunday 31 May 2099" in text_of("/ladders/class/", person("ada"))
    assert accepted("ada/bot", "class").entries.get().state == "active"
    with pytest.raises(RefusedError, match="closed at"):
        accepted("bob/bot", "class")
    for who, deadline, words in (
        ("eve", LATER, "not a member"),
        ("bob", "2020-01-01 00:00", "later than"),
    ):
        with pytest.raises(RefusedError, match=words):
            extend(cs101, person(who), deadline)
    Rating.objects.update(settled=True)
    assert not is_settled(cs101)
    assert "extension is still running" in text_of("/ladders/class/", staff())
    with pytest.raises(RefusedError, match="runs until 2099-05-31 17:00"):
        close_season(cs101)
    cs101.extensions.update(deadline=timezone.now())
    Rating.objects.update(settled=True)
    assert is_settled(cs101)
    close_season(cs101)
    assert not cs101.extensions.exists()


def test_a_tournament_waits_for_an_extension_and_counts_what_came_in_under_it():
    event = cup_of("ada", "bob")
    just_closed(event)
    visitor(staff()).post(
        "/admin/tournaments/cup/extensions/", {"member": "ada", "deadline": LATER}
    )
    accept(submit(person("ada"), archive(), "bot", tournament="cup"))
    accepted("bob/bot")
    assert play_out(event).status == "open"
    close_entries(event)
    assert sorted(map(str, play_out(event).entrants.exclude(seed=None))) == [
        "ada/bot@2",
        "bob/bot@1",
    ]


def test_with_the_sandbox_down_an_upload_for_a_deadline_is_kept():
    ladder("class", "class", ["ada"], deadline=timezone.now() + timedelta(days=1))
    add_worker(runs_uploads=False, problem={"cause": "It broke.", "fix": "Mend it."})
    taken = [
        api(person(name)).get("/api/v1/server/").json()["accepts_uploads"]
        for name in ("ada", "eve")
    ]
    assert taken == [True, False]
    with pytest.raises(RefusedError, match="no working sandbox"):
        submit(person("ada"), archive(), "bot", "open")
    upload = submit(person("ada"), archive(), "bot", "class")
    assert "kept with its time" in text_of(upload.get_absolute_url(), person("ada"))
