"""What a table shows at a glance is true."""

import re

from spades_web.actions.leases import claim
from spades_web.actions.matches import create_match
from spades_web.actions.ratings import refit_changed
from spades_web.actions.reruns import rerun
from spades_web.actions.sanctions import set_disqualified
from spades_web.actions.seasons import close_season
from spades_web.models.ladders import Ladder
from tests.web.cast import accepted, api, person, played, report, version
from tests.web.visits import body, export, play_out, text_of, tournament, visitor


def test_a_bot_that_is_surely_ahead_is_shown_ahead_and_one_with_no_games_has_no_rating():
    played(version("house/search"), version("house/textbook"), "aa" * 19 + "abab")
    refit_changed()
    keys = ("bot", "rank", "best_rank", "worst_rank")
    rows = api().get("/api/v1/ladders/open/standings/").json()["results"]
    assert [[row[key] for key in keys] for row in rows[:3]] == [
        ["house/search", None, 1, 1],
        ["house/textbook", 2, 2, 2],
        ["house/random", None, None, None],
    ]
    search, textbook, unplayed, *_ = export("ladders/open")
    assert (search["rank"], textbook["rank"], textbook["best_rank"], unplayed["elo"]) == (
        "",
        "2",
        "2",
        "",
    )
    page = text_of("/ladders/open/")
    assert re.search(r"house/search@1 provisional \d+ ± \d+ .* 2 house/textbook@1 1500 fixed", page)
    assert "house/random@1 provisional –no games yet" in page
    assert "Elo– no games yet" in text_of("/bots/house/random/")


def test_a_disqualified_champion_is_marked_and_wins_no_box():
    field = [str(accepted(f"p{n}/bot")) for n in (1, 2)]
    play_out(tournament(format="single-elimination", entrants=field))
    assert 'class="won"' in body(visitor().get("/tournaments/cup/"))
    set_disqualified(version("p1/bot").bot, True)
    assert 'class="won"' not in body(visitor().get("/tournaments/cup/"))
    page = text_of("/tournaments/cup/")
    assert "The winner is p2/bot@1 p1/bot@1 is disqualified." in page
    assert "p1/bot@1 disqualified" in page.partition("Bracket")[2].partition("Final table")[0]


def test_a_cancelled_match_looks_it_and_leads_to_its_rerun():
    match = played(accepted("ada/bot"), version("house/novice"), "aa")
    assert "Game 1: ada/bot@1 won" in text_of(match.get_absolute_url())
    again = rerun(match)
    row = re.search('<tr class="cancelled">.*?</tr>', body(visitor().get("/matches/")), re.S)[0]
    assert ("won" in row, f'href="/matches/{again.pk}/"' in row) == (False, True)
    assert f"counts for nothing. Match {again.pk} plays" in text_of(match.get_absolute_url())
    listed = api().get("/api/v1/matches/").json()["results"]
    assert [(each["replaces"], each["rerun"]) for each in listed] == [
        (match.pk, None),
        (None, again.pk),
    ]


def test_a_closed_seasons_links_stay_in_that_season():
    bot = accepted("ada/bot")
    old = played(bot, version("house/novice"), "aa")
    close_season(Ladder.objects.get())
    played(bot, version("house/novice"), "bb")
    link = re.search(
        r'class="bot" href="([^"]*ada[^"]*)"', body(visitor().get("/ladders/open/seasons/1/"))
    )
    page = visitor().get(link[1].replace("&amp;", "&"))
    assert page.context["page"].rows == [old]
    assert 'href="/ladders/open/seasons/1/"' in body(visitor().get(old.get_absolute_url()))


def test_an_opponent_is_never_a_partner():
    ada, novice, search = accepted("ada/bot"), version("house/novice"), version("house/search")
    lineup = {"a": (ada, novice), "b": (search, search)}
    match = create_match(Ladder.objects.get(), lineup, 1, sponsor_id=ada.bot.owner_id)
    report(claim([match], "w1"), "aa")

    def found(query):
        return len(api().get(f"/api/v1/matches/?{query}").json()["results"])

    assert [found(f"bot=ada/bot&opponent=house/{name}") for name in ("novice", "search")] == [0, 1]
    assert (found("bot=house/search&opponent=ada/bot&result=loss"), found("opponent=ada/bot")) == (
        1,
        1,
    )


def test_the_logs_say_what_was_dropped():
    private = {"a": {"dropped": {"notes": 1200}}}
    match = played(accepted("ada/bot"), version("house/novice"), "ab", private=private)
    assert "some was dropped: 1,200 of its notes" in text_of(
        f"/matches/{match.pk}/logs/", person("ada")
    )
