"""Every button that has an opposite: pressing both leaves every table as it was."""

import pytest
from django.apps import apps

from spades_web.actions.leases import claim
from spades_web.actions.ratings import refit_changed
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.submissions import submit
from spades_web.models.clubs import Club
from tests.web.cast import accepted, api, archive, person, played, queued, report, version
from tests.web.visits import body, export, ladder, play_out, press, staff, tournament, visitor

LATER = "2099-01-01 00:00Z"
FIELD = ["ada/bot@1", "bob/bot", "cat/bot", "house/novice"]
CLASS, ADAS, UNDO = {"ladder": "class"}, {"bot": "ada/bot"}, {"undo": 1}
BOT, PERSON = "/bots/ada/bot", "/admin/people/ada"


def both(who, path, opposite, fields=None):
    return (who, f"{path}/", fields or {}), (who, f"{opposite}/", fields or {})


def switch(path):
    return ("grace", f"{path}/", {}), ("grace", f"{path}/", UNDO)


def extension(contest):
    page = f"/admin/{contest}/extensions"
    given = {"member": "ada", "deadline": "2099-06-01 00:00"}
    return both("grace", page, f"{page}/ada/end", given)


PAIRS = [
    *(
        both(who, f"{BOT}/{step}", f"{BOT}/activate", CLASS)
        for who in ("ada", "grace")
        for step in ("pause", "retire")
    ),
    tuple(("ada", f"{BOT}/activate/", CLASS | {"version": number}) for number in (2, 1)),
    *(
        both(who, f"/tournaments/{slug}/withdraw", f"/tournaments/{slug}/enter", ADAS)
        for who in ("ada", "grace")
        for slug in ("listed", "free")
    ),
    *map(switch, (f"/admin{BOT}/disqualify", f"{PERSON}/suspend", f"{PERSON}/staff")),
    switch("/admin/ladders/class/pause"),
    (("grace", "/admin/clubs/class/remove/ada/", {}), ("ada", "/join/welcome/", {})),
    *map(extension, ("ladders/class", "tournaments/free")),
]


def tables(without=()):
    """Without the counters that ask for a refit, and what the fit rounds differently."""
    refit_changed()
    found = {}
    for model in apps.get_models(include_auto_created=True):
        if model._meta.app_label not in ("sessions", "work") and model.__name__ != "RatingPoint":
            skipped = {"revision", "fitted_revision", "fitted_at", "last_login", "trend"}
            skipped |= {"id"} if model._meta.auto_created else set()
            rows = [
                repr(
                    {
                        key: round(value, 3) if type(value) is float else value
                        for key, value in row.items()
                        if key not in skipped
                    }
                )
                for row in model._base_manager.values()
            ]
            found[model.__name__] = sorted(rows)
    return {name: rows for name, rows in found.items() if name not in without}


@pytest.mark.slow
def test_every_action_and_its_undo_leave_every_table_as_it_was():
    cs101 = ladder("class", "class", ["ada", "bob", "cat"], deadline="2099-01-01T00:00Z")
    Club.objects.update(invitation="welcome")
    first, *_ = (accepted(f"{name}/bot", "class") for name in ("ada", "ada", "bob", "cat"))
    clients = {name: visitor(person(name)) for name in ("ada", staff().username)}
    played(first, version("house/textbook"), "aaab", "class")
    queued(first, version("bob/bot"), ladder="class")
    tournament(name="running", entrants=FIELD, club="class")
    advance_tournaments()
    tournament(name="listed", entrants=FIELD, club="class", deadline=LATER)
    tournament(name="free", club="class", deadline=LATER, max_entries=1)
    clients["ada"].post("/tournaments/free/enter/", {"bot": "bot@1"})
    submit(person("ada"), archive(), "bot", cs101.slug)
    clients["ada"].post(f"{BOT}/activate/", CLASS | {"version": 1})

    for steps in PAIRS:
        # The matches that a sanction stops stay cancelled, and others are set in their place.
        is_sanction = steps[0][1].endswith(("disqualify/", "suspend/"))
        without = ("Match", "MatchSeat") if is_sanction else ()
        before = tables(without)
        for is_undo, (who, path, fields) in enumerate(steps):
            assert clients[who].post(path, fields).status_code == 302
            assert (tables(without) == before) == is_undo, path


def started(format):
    event = tournament(format=format, entrants=[str(accepted(f"p{n}/bot")) for n in range(1, 5)])
    advance_tournaments()
    return event


def finish_the_round(event):
    for match in event.matches.filter(status="queued"):
        report(claim([match], "w1"), "aa")
    advance_tournaments()


SANCTIONS = pytest.mark.parametrize("sanction", ["bots/p1/bot/disqualify", "people/p1/suspend"])


@SANCTIONS
def test_a_reinstated_bot_plays_the_fixtures_that_it_missed(sanction):
    event = started("round-robin")
    press(sanction)
    finish_the_round(event)
    assert [fixture.absent for fixture in event.fixtures.filter(first=1)] == [[1], [1]]
    assert "meanwhile stand" not in press(sanction, undo=1)
    play_out(event)
    leader = export("tournaments/cup")[0]
    assert (leader["bot"], leader["points"], leader["wins"]) == ("p1/bot", "3.0", "6")


@SANCTIONS
def test_a_knockouts_walkover_is_taken_back_until_the_next_round_is_paired(sanction):
    event = started("single-elimination")
    press(sanction)
    advance_tournaments()
    assert event.fixtures.get(first=1).absent == [1]
    press(sanction, undo=1)
    assert play_out(event).status == "finished"
    assert export("tournaments/cup")[0]["bot"] == "p1/bot"


@SANCTIONS
def test_staff_are_told_first_and_afterwards_what_reinstating_cannot_undo(sanction):
    event = started("single-elimination")
    assert "but not a season that closes" in body(visitor(staff()).get("/bots/p1/bot/"))
    press(sanction)
    finish_the_round(event)
    assert "the fixtures that it lost meanwhile stand" in press(sanction, undo=1)


def test_a_withdrawn_or_disqualified_bot_does_not_start_and_its_owner_cannot_overrule_staff():
    event = tournament(entrants=[str(accepted(f"p{n}/bot")) for n in range(1, 5)])
    press("bots/p1/bot/disqualify")
    api(staff()).post("/api/v1/tournaments/cup/withdraw/", {"bot": "p2/bot"})
    type(event).objects.update(deadline="2099-01-01T00:00Z")
    refusal = api(person("p2")).post("/api/v1/tournaments/cup/enter/", {"bot": "bot"})
    assert "Only staff can enter it again" in refusal.json()["detail"]
    visitor(staff()).post("/admin/tournaments/cup/start/")
    assert sorted(map(str, play_out(event).entrants.exclude(seed=None))) == ["p3/bot@1", "p4/bot@1"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"top": 2}, "would lose their places"),
        ({"slug": "new"}, "cannot change"),
        ({"pair": 1}, "pairs?"),
    ],
)
def test_a_tournament_can_be_edited_until_it_starts(change, words):
    event = tournament(deadline="2099-01-01 12:00", time_zone="Europe/Paris", rules="short")
    for name in ("ada", "bob"):
        accepted(f"{name}/bot")
        api(person(name)).post("/api/v1/tournaments/cup/enter/", {"bot": "bot"})

    def edit(who, **changes):
        return api(who).patch("/api/v1/tournaments/cup/", changes, format="json")

    before = tables()
    assert edit(person("ada"), pairs=3).status_code == 403
    assert words in edit(staff(), **change).json()["detail"]
    assert (edit(staff()).status_code, tables() | {"Token": 0, "User": 0}) == (
        200,
        before | {"Token": 0, "User": 0},
    )
    now = edit(staff(), pairs=3, format="swiss", options={"nil": False}).json()
    assert (now["pairs"], now["rules"]["target"], now["rules"]["nil"]) == (3, 300, False)
    assert (now["deadline"], len(now["entrants"])) == ("2099-01-01T11:00:00Z", 2)
    visitor(staff()).post("/admin/tournaments/cup/start/")
    assert play_out(event).matches.get().pairs == 3
    assert "so it cannot change" in edit(staff(), pairs=1).json()["detail"]


def test_editing_a_listed_tournament_keeps_its_list_and_its_withdrawals():
    event = tournament(
        entrants=[str(accepted(f"{name}/bot")) for name in ("ada", "bob")], deadline=LATER
    )
    for name in ("ada", "bob"):
        api(person(name)).post("/api/v1/tournaments/cup/withdraw/", {"bot": "bot"})
    for change in ({"description": "New"}, {"entrants": ["bob/bot", "ada/bot", "house/novice"]}):
        now = api(staff()).patch("/api/v1/tournaments/cup/", change, format="json").json()
        assert (now["admission"], event.entrants.filter(withdrawn=True).count()) == ("list", 2)
