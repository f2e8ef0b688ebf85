"""The part of the benchmarks that runs with a server's settings. It prints one line of JSON."""

# ruff: noqa: E402

import json
import sys
import time
from datetime import timedelta
from statistics import median

from spades_web.config.startup import start_django

start_django()  # Before numpy loads, so that it has one thread, as in the scheduler.

import numpy as np
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from spades_arena.stats.tallies import win_chance
from spades_web.actions.entries import enter
from spades_web.actions.matches import create_match, one_against_one
from spades_web.actions.matchmaker import make_matches
from spades_web.actions.ratings import mark_changed, refit_changed
from spades_web.actions.setup import prepare
from spades_web.actions.versions import StoredArchive, add_version
from spades_web.models.accounts import User
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match, MatchSeat
from spades_web.models.ratings import Meeting, meeting_row
from spades_web.queries.versions import versions_named


@transaction.atomic
def _add_bots(ladder, bots):
    house = ladder.entries.first().version
    archive = StoredArchive(house.archive, house.file_name, house.size, house.sha256)
    for n in range(bots - ladder.entries.count()):
        enter(ladder, add_version(User.objects.create(username=f"owner{n}"), "bot", archive))
    return list(ladder.entries.select_related("version__bot__owner"))


def _match(ladder, first, second, chance, pairs, rng):
    won = rng.random((pairs, 2)) < chance
    a, b = first.version, second.version
    return Match(
        teams={"a": [str(a)] * 2, "b": [str(b)] * 2},
        ladder=ladder,
        season=1,
        rated=True,
        sponsor_id=a.bot.owner_id,
        status="finished",
        finished_at=timezone.now(),
        seconds=10,
        pairs=pairs,
        wins=int(won.sum()),
        losses=int((~won).sum()),
        samples=np.bincount(2 * won.sum(axis=1), minlength=5).tolist(),
        games=[
            {"game": n, "winner": "ba"[int(win)], "margin": 120, "hands": 9, "fault": None}
            for n, win in enumerate(won.ravel(), 1)
        ],
    )


def fill(bots, games, pairs):
    """Opponents are drawn at random, which makes more distinct meetings than matchmaking would."""
    prepare()
    rng, ladder, totals = np.random.default_rng(1), Ladder.objects.get(), {}
    entries = _add_bots(ladder, bots)
    strengths = rng.normal(0, 250, bots)
    for _ in range(games // (2 * pairs) // 1000):
        matches, seats = [], []
        for a, b in (rng.choice(bots, 2, replace=False) for _ in range(1000)):
            chance = win_chance(strengths[a] - strengths[b])
            matches.append(match := _match(ladder, entries[a], entries[b], chance, pairs, rng))
            seats += [
                MatchSeat(match=match, team=team, position=position, version=entries[n].version)
                for team, n in (("a", a), ("b", b))
                for position in (0, 1)
            ]
            pair, counts = meeting_row(entries[a].pk, entries[b].pk, match.tally, (0, 0))
            totals[pair] = np.add(totals.get(pair, 0), counts).tolist()
        Match.objects.bulk_create(matches)
        MatchSeat.objects.bulk_create(seats)
    Match.objects.update(created_at=timezone.now() - timedelta(days=1))
    columns = ("first_id", "second_id", *Meeting.COUNTS, *Meeting.FAULTS)
    Meeting.objects.bulk_create(
        (
            Meeting(ladder=ladder, **dict(zip(columns, (*pair, *counts), strict=True)))
            for pair, counts in totals.items()
        ),
        batch_size=1000,
    )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As its autovacuum would have by now.
    return {"matches": Match.objects.count(), "meetings": len(totals)}


def _seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def time_the_scheduler():
    refits, started = [], time.process_time()
    for _ in range(5):
        mark_changed(Ladder.objects.get().pk)
        refits.append(_seconds(refit_changed))
    return {
        "refit": median(refits),
        "refit_cpu": (time.process_time() - started) / len(refits),
        "slowest_refit": max(refits),
        "choice": _seconds(lambda: make_matches(0, house_only=False)),
    }


def count_queries(*routes):
    counts = {}
    for route in routes:
        with CaptureQueriesContext(connection) as queries:
            assert Client().get(route, headers={"Host": "localhost"}).status_code == 200
        counts[route] = len(queries)
    return counts


def queue(matches, pairs):
    ladder = Ladder.objects.get()
    first, second = (versions_named(f"house/{name}").get() for name in ("novice", "textbook"))
    with transaction.atomic():
        for _ in range(matches):
            lineup = one_against_one(first, second)
            create_match(ladder, lineup, pairs, sponsor_id=first.bot.owner_id)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
