from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from spades_arena.errors import UsageError
from spades_web.actions.leases import claim
from spades_web.actions.matchmaker import make_matches
from spades_web.actions.ratings import refit, refit_changed
from spades_web.actions.reruns import cancel
from spades_web.actions.sanctions import set_disqualified
from spades_web.actions.seasons import close_season
from spades_web.models.jobs import ready
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, played, queued, report, version
from tests.web.ladder_play import next_matches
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


def test_no_fit_runs_inside_the_closing_and_a_result_that_lands_meanwhile_counts(monkeypatch):
    ada, textbook = accepted("ada/bot"), version("house/textbook")
    played(ada, textbook, "aaab")
    late, depths, outside = queued(ada, textbook), [], len(connection.atomic_blocks)

    def slow_fit(ladder):
        depths.append(len(connection.atomic_blocks))
        refit(ladder)
        if len(depths) == 1:
            report(claim([late], "w1"), "aa")
        elif len(depths) == 2:
            make_matches(1, house_only=False)
            assert not ready(Match).exists()

    monkeypatch.setattr("spades_web.actions.seasons.refit", slow_fit)
    season = close_season(Ladder.objects.get())
    assert {row["bot"]: row["wins"] for row in season.listed}["ada/bot"] == 5
    assert depths == [outside] * 3
    assert next_matches()
