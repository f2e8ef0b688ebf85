"""A ladder whose partners are drawn."""

from random import Random

import pytest

from spades_arena.stats.tallies import win_chance
from spades_web.actions.ladders import change_ladder
from spades_web.actions.leases import claim
from spades_web.actions.matches import create_table
from spades_web.actions.ratings import refit_changed
from spades_web.actions.reruns import cancel, rerun
from spades_web.actions.seasons import close_season
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_web.queries.audit.standings import check_ladder
from spades_web.refusals import RefusedError
from tests.web.cast import accepted, api, person, report, version
from tests.web.ladder_play import STRENGTHS, next_matches
from tests.web.visits import as_drawn, export, ladder, staff, text_of, visitor, with_real_replay


@pytest.fixture
def mixed():
    Ladder.objects.update(paused=True)
    return ladder("mixed", partners="drawn")


@pytest.fixture
def table(mixed):
    bots = [accepted(f"{owner}/bot", "mixed") for owner in ("ada", "bob", "cy")]
    return create_table(mixed, [*bots, version("house/textbook")], 2, sponsor_id=person("ada").pk)


def standings():
    refit_changed()
    rows = api().get("/api/v1/ladders/mixed/standings/").json()["results"]
    return {row["bot"]: row for row in rows}


def test_staff_choose_it_on_the_form_and_in_the_api():
    client = visitor(staff())
    path = "/admin/ladders/open/"
    client.post(path, as_drawn(client, path) | {"partners": "drawn", "shown": ""})
    assert api().get("/api/v1/ladders/open/").json()["partners"] == "drawn"
    changed = api(staff()).patch("/api/v1/ladders/open/", {"partners": "chosen"}, format="json")
    assert changed.json()["partners"] == "chosen"
    new = {"slug": "mixed", "partners": "drawn", "rules": {"target": 300}}
    assert api(person("ada")).post("/api/v1/ladders/", new, format="json").status_code == 403
    made = api(staff()).post("/api/v1/ladders/", new, format="json").json()
    assert (made["partners"], made["rules"]["target"]) == ("drawn", 300)


def test_one_season_has_one_kind_of_partners(mixed, table):
    with pytest.raises(RefusedError, match="chosen partners with drawn ones"):
        change_ladder(mixed, {"partners": "chosen"})
    mixed.refresh_from_db()
    change_ladder(mixed, {"partners": "chosen"}, close_season_first=True)
    assert not Ladder.objects.get(pk=mixed.pk).is_drawn


@pytest.mark.slow
def test_tables_hold_no_owner_twice_and_the_order_comes_out(mixed):
    strengths = STRENGTHS | {"good": 2100, "poor": 1100, "fair": 1500}
    for label in ("ada/good", "ada/poor", "bob/fair"):
        accepted(label, "mixed")
    rng = Random(1)
    for _ in range(60):
        lease = claim(next_matches(), "w1")
        bots = [each.bot for each in lease.job.versions]
        a1, a2, b1, b2 = (strengths.get(bot.name, 1900) for bot in bots)
        chance = win_chance((a1 + a2 - b1 - b2) / 2)
        games = "".join("ba"[rng.random() < chance] for _ in range(2 * lease.job.pairs))
        report(lease, games, seconds=0.05 * lease.job.pairs)
        assert lease.job.rated
        assert len(set(bots)) == 4
        assert [bot.owner.username for bot in bots].count("ada") <= 1
    assert {Match.objects.filter(seed=each.seed).count() for each in Match.objects.all()} == {3}
    elo = {bot: row["elo"] for bot, row in standings().items()}
    assert elo["ada/good"] > elo["bob/fair"] > elo["ada/poor"]
    mixed.refresh_from_db()
    assert not list(check_ladder(mixed))


def test_a_forfeit_counts_against_the_bot_at_fault_and_never_its_partner(mixed, table):
    report(claim(table, "w1"), "bbbb", fault="crash")
    rows = standings()
    assert (rows["ada/bot"]["losses"], rows["ada/bot"]["fault_rate"]) == (4, 1)
    assert rows["ada/bot"]["elo"] < 1300
    assert (rows["bob/bot"]["games"], rows["bob/bot"]["elo"]) == (0, pytest.approx(1500))
    streaks = dict(mixed.entries.values_list("bot__owner__username", "faulty_streak"))
    assert (streaks["ada"], streaks["bob"]) == (1, 0)
    for owner, count in (("ada", 1), ("bob", 0)):
        found = api().get(f"/api/v1/matches/?bot={owner}/bot&result=fault").json()["results"]
        assert len(found) == count
    assert "It forfeited no game" in text_of("/bots/bob/bot/")
    assert "crash by N, ada/bot@1" in text_of(table[0].get_absolute_url())
    assert {row["bot"]: row["losses"] for row in export("ladders/mixed")}["bob/bot"] == "0"


def test_a_bots_page_and_the_api_give_its_best_and_worst_partners(mixed, table):
    for match, winners in zip(table, ("bbbb", "aaaa", "abab"), strict=True):
        report(claim([match], "w1"), winners)
    refit_changed()
    partners = api().get("/api/v1/bots/ada/bot/partners/?ladder=mixed").json()["results"]
    assert {each["bot"]: each["wins"] for each in partners} == {
        "cy/bot": 4,
        "house/textbook": 2,
        "bob/bot": 0,
    }
    assert "Best and worst partners" in text_of("/bots/ada/bot/")
    assert api().get(f"/api/v1/matches/{table[1].pk}/").json()["same_table"] == [
        table[0].pk,
        table[2].pk,
    ]
    assert close_season(mixed).listed[0]["games"] == 12


def test_a_rerun_and_a_cancelled_match_leave_the_totals_right(mixed, table):
    for match in table:
        report(claim([match], "w1"), "aaab")
    again = rerun(table[0])
    cancel(table[1])
    report(claim([again], "w1"), "bbbb")
    assert (again.rated, again.seed) == (True, table[2].seed)
    assert [standings()["ada/bot"][key] for key in ("wins", "losses")] == [3, 5]
    mixed.refresh_from_db()
    assert not list(check_ladder(mixed))


def test_a_seats_notes_stay_with_that_seats_owner(table):
    report(claim(table, "w1"), "abab")
    with_real_replay(table[0], {"N": "Ada's secret", "S": "Bob's secret"})
    for path in ("logs/", "view/pairs/1/"):
        seen = visitor(person("bob")).get(table[0].get_absolute_url() + path).content.decode()
        assert "Bob" in seen
        assert "Ada" not in seen
