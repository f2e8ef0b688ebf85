"""The stored ratings, which come from running totals, always equal a recomputation."""

from contextlib import suppress
from random import Random

import pytest

from spades_web.actions import entries
from spades_web.actions.ratings import refit, refit_changed
from spades_web.actions.reruns import cancel
from spades_web.actions.seasons import close_season
from spades_web.models.entries import Entry
from spades_web.models.ladders import Ladder
from spades_web.models.ratings import Rating, RatingPoint
from spades_web.queries.audit.standings import check_ladder
from spades_web.queries.standings import head_to_head
from spades_web.refusals import RefusedError
from tests.sizes import slow
from tests.web.cast import accepted, api, played, version


def rating(of):
    return Rating.objects.get(entry__version=of)


@pytest.fixture
def anchor():
    return version("house/textbook")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 5))])
def test_any_history_leaves_the_ratings_that_its_matches_give(seed, anchor):
    rng, versions, matches = Random(seed), [anchor, version("house/novice")], []
    for _ in range(60):
        ladder, chosen = Ladder.objects.get(), rng.choice(versions)
        step = rng.choices(
            ["play", "upload", "cancel", "retire", "back", "close"], [24, 5, 4, 2, 2, 1]
        )
        with suppress(RefusedError):
            if step == ["play"]:
                winners = "".join(rng.choices("ab", k=2 * rng.randint(1, 20)))
                fault = rng.choice([None, None, "crash"])
                matches.append(played(*rng.sample(versions, 2), winners, fault=fault))
            elif step == ["upload"]:
                versions.append(accepted(rng.choice(["ada/one", "ada/two", "bob/one"])))
            elif step == ["cancel"] and matches:
                cancel(rng.choice(matches))
            elif step == ["retire"]:
                entries.retire(ladder, chosen.bot, chosen.bot.owner)
            elif step == ["back"]:
                entries.activate(ladder, chosen.bot, chosen.bot.owner, chosen.number)
            elif step == ["close"]:
                close_season(ladder)
        if rng.random() < 0.3:
            refit_changed()
            assert list(check_ladder(Ladder.objects.get())) == []
    assert rating(anchor).elo == 1500


def test_no_request_refits(anchor):
    novice = version("house/novice")
    played(novice, anchor, "bbbb")
    assert api().get("/api/v1/ladders/open/standings/").status_code == 200
    assert rating(novice).games == 0
    refit_changed()
    assert (rating(novice).losses, rating(anchor).wins) == (4, 4)


def test_the_fit_reads_the_totals_and_never_the_matches(anchor, django_assert_max_num_queries):
    played(version("house/novice"), anchor, "bbbb")
    with django_assert_max_num_queries(12) as queries:
        refit_changed()
    assert not [query for query in queries if "matches_match" in query["sql"]]


def test_a_slow_scheduler_cannot_undo_a_quicker_ones_fit(anchor, monkeypatch):
    novice = version("house/novice")
    played(novice, anchor, "bbbb")
    stale = Ladder.objects.get()
    played(novice, anchor, "aaaa")
    refit_changed()
    monkeypatch.setattr("spades_web.actions.ratings.stored_totals", lambda ladder: {})
    refit(stale)
    assert rating(novice).games == 8


def test_each_version_is_rated_by_itself_and_keeps_its_history(anchor):
    first = accepted("ada/bot")
    for winners in ("aaab", "abbb"):
        played(first, anchor, winners)
        refit_changed()
    second = accepted("ada/bot")
    refit_changed()
    history = RatingPoint.objects.filter(entry__version=first).order_by("pk")
    assert [(point.games, point.elo > 1501) for point in history] == [(4, True), (8, False)]
    assert (rating(second).games, rating(second).provisional) == (0, True)


def test_games_between_one_owners_bots_are_unrated():
    one, two = accepted("ada/one"), accepted("ada/two")
    played(one, two, "aaaa")
    refit_changed()
    assert (rating(one).games, rating(one).elo) == (0, 1500)


def test_a_row_has_its_interval_ranks_record_and_fault_rate(anchor):
    played(accepted("ada/bot"), anchor, "aaab" * 100, fault="timeout")
    refit_changed()
    top, _, unplayed, *_ = api().get("/api/v1/ladders/open/standings/").json()["results"]
    assert top["low"] < top["elo"] == pytest.approx(1691, abs=1)
    assert top["elo"] < top["high"] < top["low"] + 100
    shown = ("rank", "best_rank", "worst_rank", "games", "wins", "losses", "fault_rate")
    assert [top[name] for name in shown] == [1, 1, 1, 400, 300, 100, 0.25]
    assert (unplayed["rank"], unplayed["provisional"]) == (None, True)


def test_head_to_head_gives_the_record_and_the_chance_even_of_bots_that_never_met(anchor):
    ada, bob = accepted("ada/bot"), accepted("bob/bot")
    played(ada, anchor, "aaab" * 100)
    played(anchor, bob, "aaab" * 100)
    refit_changed()
    against = {row.other.version: row for row in head_to_head(Entry.objects.get(version=ada))}
    assert (against[anchor].record.wins, against[anchor].record.losses) == (300, 100)
    assert (against[bob].record.games, against[bob].win_chance) == (0, pytest.approx(0.9, abs=0.01))
