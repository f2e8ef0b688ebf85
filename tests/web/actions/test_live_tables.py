"""Seats and moves, with the test in the referee's place. End-to-end tests have the real one."""

from datetime import timedelta

import pytest
from django.utils import timezone

from spades_web.actions.leases import LeaseLostError, claim
from spades_web.actions.live_games import begin, make_move, store_moves, time_out
from spades_web.actions.results import show_games
from spades_web.models.jobs import Worker
from spades_web.models.live_tables import LiveTable, ready_tables
from spades_web.models.ratings import Rating
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, person, queued, version
from tests.web.visits import body, ladder, visitor

FRIENDS = {"N": "invite", "E": "invite", "S": "me", "W": "invite"}


def opened(name="ada", **given):
    return api(person(name)).post("/api/v1/tables/", given, format="json")


def post(name, table, action, **given):
    return api(person(name)).post(f"/api/v1/tables/{table.pk}/{action}/", given, format="json")


def view(name, table, query=""):
    return api(name and person(name)).get(f"/api/v1/tables/{table.pk}/view/{query}")


@pytest.fixture
def four():
    """A table of four people, and their names in the order of their first turns."""
    table = LiveTable.objects.get(pk=opened(seats=FRIENDS).json()["id"])
    assert (view("ada", table).json()["cards"], list(ready_tables())) == ([], [])
    for name in ("bob", "cy", "dan"):
        post(name, table, "join", invitation=table.invitation)
    table = LiveTable.objects.get()
    return table, [
        table.players[(table.game.hands[0].turn + n) % 4].guest.username for n in range(4)
    ]


def test_a_move_counts_once_and_every_wrong_one_is_told_why(four):
    table, (first, second, *_) = four
    for name, turn, move, words in [
        (second, 0, 3, "Turn 0 is for"),
        (first, 1, 3, "Turn 1 has not come"),
        (first, 0, "AS", "AS is not legal now. Legal: 0 1 2"),
        (first, 0, {"a": 1}, "is no move"),
        ("eve", 0, 3, "You have no seat"),
    ]:
        assert words in post(name, table, "moves", turn=turn, move=move).json()["detail"]
    assert [post(first, table, "moves", turn=0, move=3).status_code for _ in "12"] == [200, 200]
    for name, move in ((first, 4), (second, 3)):
        assert "Turn 0 is over" in post(name, table, "moves", turn=0, move=move).json()["detail"]
    assert LiveTable.objects.get().moves == "3"


def test_only_someone_with_nothing_to_do_is_kept_waiting(four):
    table, (first, second, *_) = four
    waits = [view(name, table, "?wait=99").get("x-awaits-news") for name in (first, second, None)]
    assert waits == [None, *[f"{table.pk} {table.revision} 30"] * 2]
    post(first, table, "moves", turn=0, move=3)
    assert "x-awaits-news" not in view(None, table, "?wait=9&after=0")


def test_a_seat_is_only_for_someone_with_the_link_and_a_full_table_has_none(four):
    table, _ = four
    assert post("eve", table, "join", invitation="guess").status_code == 404
    assert "no seat left" in body(post("eve", table, "join", invitation=table.invitation))
    assert table.invitation not in body(api(person("eve")).get("/api/v1/tables/"))


def test_a_guest_whose_clock_runs_out_has_left_but_an_outage_costs_no_time(four):
    table, (first, *_) = four
    long_ago = timezone.now() - timedelta(hours=1)
    LiveTable.objects.update(moved_at=long_ago)
    begin(lease := claim([table], "w1"))
    time_out(lease)
    assert view(first, table).json()["seconds_left"] > 250
    LiveTable.objects.update(moved_at=long_ago)
    time_out(lease)
    assert (view(first, table).json()["seat"], view(first, table).json()["cards"]) == (None, [])
    assert "time ran out" in body(post(first, table, "moves", turn=0, move=3))


def test_a_referee_can_only_add_moves_and_only_while_it_holds_the_table(four):
    lease = claim([four[0]], "w1")
    for moves in ("1", "10 2", "", "1 2"):
        store_moves(lease, moves)
    assert LiveTable.objects.get().moves == "1 2"
    LiveTable.objects.update(attempt=2)
    with pytest.raises(LeaseLostError):
        store_moves(lease, "1 2 3")


def test_there_are_limits_for_each_person_and_for_the_server(settings):
    settings.ARENA_MAX_TABLES, settings.ARENA_TABLES_EACH = 3, 2
    answers = [opened(name, seats=FRIENDS) for name in ("ada", "ada", "ada", "bob", "cy")]
    assert [each.status_code for each in answers] == [201, 201, 429, 201, 429]
    assert "all tables are taken" in body(answers[-1])
    post("bob", LiveTable.objects.latest("pk"), "leave")
    assert opened("cy").status_code == 201
    settings.ARENA_MAX_TABLES = 9
    Worker.objects.update(is_running=False)
    assert "No worker" in body(opened("dan"))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"seats": {"N": "me", "S": "ME"}}, "Exactly one seat"),
        ({"seats": {"X": "me"}}, "is not a seat"),
        ({"seats": {"N": "nobody/bot"}}, "There is no bot"),
        ({"rules": "odd"}, "odd"),
        ({"rated": True, "rules": "short"}, "the ladder gives the rules"),
        ({"remote_bot": "<b>"}, "cannot be a bot's name"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_cause(given, words):
    answer = opened(**given)
    assert (answer.status_code, LiveTable.objects.exists()) == (400, False)
    assert words in answer.json()["detail"]


def test_a_table_with_a_classs_bot_is_for_the_class_alone():
    ladder("class", "cs", ["ada", "mel"])
    accepted("ada/hush", "class")
    assert opened("eve", seats={"N": "ada/hush"}).status_code == 400
    assert "members only" in body(opened("mel", seats={"N": "ada/hush"}, ladder="open"))
    assert opened("mel", seats={"N": "ada/hush"}).json()["ladder"] == "class"
    table = LiveTable.objects.get()
    assert [view(name, table).status_code for name in ("ada", "eve", None)] == [200, 404, 404]
    assert "hush" not in body(visitor().get("/tables/")) + body(api().get("/api/v1/tables/"))


def test_a_rated_game_has_no_hints_and_none_of_the_guests_own_bots():
    accepted("ada/bot")
    Rating.objects.update(provisional=False)
    for _ in range(3):
        assert "ada/bot@1" not in opened(rated=True).json()["seats"].values()
    hint = visitor(person("ada")).get(f"/tables/{LiveTable.objects.first().pk}/hint/1")
    assert hint.json() == {"detail": "This table has no hints."}


def test_a_running_matchs_page_shows_its_games_as_they_finish():
    match = queued(version("house/novice"), version("house/textbook"), 5)
    show_games(claim([match], "w1"), "2 100 3b120 1=0")
    page = body(visitor().get(match.get_absolute_url()))
    assert all(each in page for each in ("2 of 10", "Game 3", "house/textbook@1 won", "by 120"))


def test_of_two_moves_that_race_for_one_turn_only_the_first_is_made(four):
    table, (first, *_) = four
    make_move(LiveTable.objects.get(), person(first), 0, "3")
    with pytest.raises(RefusedError, match="Turn 0 is over"):
        make_move(table, person(first), 0, "4")
    assert LiveTable.objects.get().moves == "3"
