"""Hidden results, and the spectator link."""

import re
from itertools import product

import pytest
from django.db import transaction

from spades_web.actions.finals import reveal, set_spectator_link
from spades_web.actions.leases import claim
from spades_web.actions.rounds import advance_tournaments
from spades_web.models.jobs import ready
from spades_web.models.matches import Match
from spades_web.refusals import RefusedError
from tests.sizes import slow
from tests.web.cast import accepted, api, person, report
from tests.web.visits import body, every_route, staff, tournament, visitor

FIELD = ["ada/bot", "house/novice", "house/random", "house/search"]


def played(event, later_winner="a"):
    """The first round always goes the same way."""
    while advance_tournaments() or (lease := claim(ready(Match), "w1")):
        is_first = lease.job.fixture and lease.job.fixture.round == 1
        report(lease, ("a" if is_first else later_winner) * 2 * lease.job.pairs)
    event.refresh_from_db()
    return event


def all_that_is_seen(event, user):
    values = {
        "slug": ["cup", "open"],
        "owner": ["ada"],
        "name": ["bot"],
        "key": [event.spectator_key],
    }
    values |= {"id": list(event.matches.values_list("pk", flat=True)), "number": range(4)}
    client, seen = visitor(user), []
    for route in every_route():
        if re.search("tournament|match|watch|bots|^/$", route) and "admin" not in route:
            choices = [values.get(key, [1]) for key in re.findall(r"<(?:\w+:)?(\w+)>", route)]
            for each in product(*choices):
                seen.append(body(client.get(re.sub("<[^>]+>", "{}", route).format(*each))))
    noise = r'"[\w-]{32,}"|\d{4}-[\d:.TZ -]+|(\d+|a).(second|minute)s? ago|now'
    return {re.sub(noise, "", text) for text in seen}


@pytest.mark.slow
@pytest.mark.parametrize("format", ["single-elimination", slow("round-robin"), slow("swiss")])
def test_nothing_that_an_entrant_can_see_depends_on_a_hidden_result(format):
    accepted("ada/bot")
    event = tournament(slug="cup", format=format, entrants=FIELD, pairs=1, hidden=True)
    set_spectator_link(event, True)
    seen = {}
    for winner in "ab":
        with transaction.atomic():
            reveal(played(event, winner), 1)
            hidden = all_that_is_seen(event, person("ada"))
            reveal(event, 9)
            seen[winner] = hidden, all_that_is_seen(event, person("ada"))
            transaction.set_rollback(True)
    assert seen["a"][0] == seen["b"][0]
    assert seen["a"][1] != seen["b"][1]


def test_results_come_out_round_by_round_and_never_before_they_are_decided():
    accepted("ada/bot")
    event = tournament(slug="cup", format="single-elimination", entrants=FIELD, hidden=True)
    advance_tournaments()
    with pytest.raises(RefusedError, match="Round 1 is not decided"):
        reveal(event, 1)
    played(event)

    def public():
        ties = api().get("/api/v1/tournaments/cup/ties/").json()["results"]
        matches = api().get("/api/v1/matches/").json()["results"]
        export = api().get("/api/v1/tournaments/cup/results/").status_code
        return [tie["wins"] for tie in ties], len(matches), export

    stages = [public()]
    for round in (1, 2):
        visitor(staff()).post("/admin/tournaments/cup/reveal/", {"round": round})
        stages.append(public())
    assert stages == [([0, 0], 0, 403), ([2, 2, 0], 2, 403), ([2, 2, 2], 3, 200)]
    hiding = api(person("ada")).post("/api/v1/tournaments/cup/reveal/", {"round": 0})
    assert hiding.status_code == 403


def test_a_spectator_link_shows_a_classs_bracket_until_it_is_revoked():
    event = played(tournament(slug="cup", club="cs", entrants=FIELD[1:], format="swiss"))
    visitor(staff()).post("/admin/tournaments/cup/spectators/")
    event.refresh_from_db()
    link = f"/watch/{event.spectator_key}/"
    assert visitor().get("/tournaments/cup/").status_code == 404
    assert "The winner is house/" in body(visitor().get(link))
    assert "The winner is" not in body(visitor().get(f"{link}?shown=1"))
    visitor(staff()).post("/admin/tournaments/cup/spectators/", {"undo": 1})
    assert visitor().get(link).status_code == 404


@pytest.mark.parametrize("hidden", [False, True])
def test_the_form_shows_whether_the_results_are_hidden(hidden):
    tournament(slug="cup", deadline="2099-01-01 00:00Z", hidden=hidden)
    assert f'"{hidden}" selected' in body(visitor(staff()).get("/admin/tournaments/cup/"))
