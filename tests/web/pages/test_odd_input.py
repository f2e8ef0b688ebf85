"""Whatever is put in a path, a query or a body, the answer is a refusal and never a failure."""

import json
import re
from urllib.parse import quote

import pytest
from django.db import transaction

from spades_web.actions.plans import TournamentPlan
from spades_web.models.ladders import Ladder
from tests.web.cast import accepted, played, version
from tests.web.visits import every_route, staff, tournament, visitor, with_real_replay

ODD_TEXT = ["\0", "9" * 30]
ODD_VALUES = [*ODD_TEXT, "\ud800", 10**30, -1, True, None, ["\ud800"], {"\ud800": "\0"}]
QUERY = "bot opponent ladder tournament owner search season version page offset cursor next to file"
QUERY += " shown once deadline time_zone member previewed username name"
QUERY += " group new_name email proof key goals column text confirmation bare mine"
BODIES = {
    "tournaments": dict.fromkeys(TournamentPlan().fields)
    | {"name": "X", "format": "swiss", "top": 2},
    "tournaments/cup/enter": {"bot": "ada/one"},
    "challenges": {"a": "ada/one", "b": "house/novice", "pairs": 1, "ladder": "open"},
    "bots/ada/one/activate": {"ladder": "open", "version": 1},
    "ladders/open/seasons": {"season": 1, "deadline": None, "time_zone": None},
    "ladders/open/extensions": {
        "member": "ada",
        "deadline": "2099-06-01 00:00",
        "time_zone": "UTC",
    },
    "clubs/join": {"invitation": "x"},
    "groups/join": {"invitation": "x"},
    "ladders/open/groups": {"name": "x", "member": "ada"},
    "me/tokens": {"name": "x"},
}


@pytest.fixture
def match():
    Ladder.objects.update(group_size=2)
    tournament(deadline="2099-01-01 00:00Z")
    return with_real_replay(played(accepted("ada/one"), version("house/novice"), "ab"), {})


@pytest.fixture
def failures():
    """Sends one request and undoes it. Those that fail are gathered, to be shown together."""
    client, failed = visitor(staff()), []
    client.raise_request_exception = False

    def send(method, path, data=None, **more):
        with transaction.atomic():
            if getattr(client, method)(path, data, **more).status_code >= 500:
                failed.append(ascii((method, path, data)))
            transaction.set_rollback(True)

    return send, failed


@pytest.mark.slow
def test_odd_paths_queries_and_buttons(match, failures):
    send, failed = failures
    usual = {"slug": "open", "owner": "ada", "name": "one", "id": match.pk}
    for route in set(every_route()) - {"/api/", "/api/v1/schema/", "/logout/"}:
        keys = re.findall(r"<(?:\w+:)?(\w+)>", route)
        parts = [usual.get(key, 1) for key in keys]
        path = re.sub("<[^>]+>", "{}", route).format
        for odd in ODD_TEXT:
            for method in ("get", "post"):
                send(method, path(*parts), dict.fromkeys(QUERY.split(), odd))
                for n in range(len(keys)):
                    send(method, path(*parts[:n], quote(odd), *parts[n + 1 :]))
    assert failed == []


@pytest.mark.slow
@pytest.mark.parametrize("route", BODIES)
def test_odd_json(match, failures, route):
    send, failed = failures
    usual = {key: value for key, value in BODIES[route].items() if value is not None}
    changed = [usual | {key: odd} for key in BODIES[route] for odd in ODD_VALUES]
    for given in [*changed, *ODD_VALUES]:
        send("post", f"/api/v1/{route}/", json.dumps(given), content_type="application/json")
    assert failed == []


def test_odd_changes_to_a_tournament(match, failures):
    send, failed = failures
    for given in [
        *({key: odd} for key in ("options", "club", "slug") for odd in ODD_VALUES),
        *ODD_VALUES,
    ]:
        send(
            "patch", "/api/v1/tournaments/cup/", json.dumps(given), content_type="application/json"
        )
    assert failed == []


def test_odd_goals_and_names(match, failures):
    send, failed = failures
    for odd in ODD_VALUES:
        for given in ({"goals": odd}, {"goals": [odd]}):
            send(
                "put",
                "/api/v1/ladders/open/goals/",
                json.dumps(given),
                content_type="application/json",
            )
        send("patch", "/api/v1/me/", json.dumps({"name": odd}), content_type="application/json")
    assert failed == []
