from io import StringIO

import pytest
from django.core.management import call_command

from spades_arena.errors import UsageError
from spades_web.actions.ratings import refit_changed
from spades_web.actions.reruns import cancel
from spades_web.actions.sanctions import set_disqualified
from spades_web.models.ladders import Ladder
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, played, queued, version
from tests.web.visits import body, staff, visitor


def rows(route="standings/", key="results"):
    refit_changed()
    return {row["bot"]: row for row in api().get(f"/api/v1/ladders/open/{route}").json()[key]}


def close(season=1):
    return api(staff()).post("/api/v1/ladders/open/seasons/", {"season": season}, format="json")


def test_a_closed_table_is_kept_for_good_and_the_next_season_starts_level():
    ada, textbook = accepted("ada/bot"), version("house/textbook")
    match, waiting = played(ada, textbook, "aaab"), queued(ada, textbook)
    assert close().status_code == 201
    kept = rows("seasons/1/", "standings")
    assert kept["ada/bot"]["wins"] == 3
    assert kept["ada/bot"]["elo"] > 1500
    assert rows().keys() == kept.keys()
    assert {(row["games"], round(row["elo"])) for row in rows().values()} == {(0, 1500)}
    waiting.refresh_from_db()
    assert waiting.status == "cancelled"

    played(ada, textbook, "bb")
    assert rows()["ada/bot"]["games"] == 2
    with pytest.raises(RefusedError, match="closed season"):
        cancel(match)
    set_disqualified(ada.bot, True)
    assert rows("seasons/1/", "standings") == kept
    assert "3–0–1" in body(visitor().get("/ladders/open/seasons/1/"))
    assert "ada/bot" in body(api().get("/api/v1/ladders/open/results/?season=1"))


def test_asking_twice_closes_one_season():
    assert [close().status_code, close().status_code] == [201, 400]


def test_rules_change_only_between_seasons():
    played(accepted("ada/bot"), version("house/textbook"), "ab")
    with pytest.raises(UsageError, match="cannot mix two sets of rules"):
        call_command("ladder", "open", "--rules", "short")
    call_command("ladder", "open", "--rules", "short", "--close-season", stdout=StringIO())
    ladder = Ladder.objects.get()
    assert (ladder.rules.target, ladder.seasons.get().rule_options["target"]) == (300, 500)
