"""The part of the benchmarks that runs with a server's settings. It prints one line of JSON."""

# ruff: noqa: E402

import heapq
import json
import resource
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

from spades_arena.stats.pairings.drawn import partnerships
from spades_arena.stats.ratings.partnerships import MixedMatch
from spades_arena.stats.ratings.table_totals import added, totals_of
from spades_arena.stats.tallies import win_chance
from spades_web.actions.accounts import issue_token
from spades_web.actions.entries import enter
from spades_web.actions.ladders import change_ladder
from spades_web.actions.leases import claim
from spades_web.actions.matches import create_match, one_against_one
from spades_web.actions.matchmaker import make_matches
from spades_web.actions.ratings import mark_changed, refit_changed
from spades_web.actions.sanctions import set_disqualified
from spades_web.actions.seasons import close_season
from spades_web.actions.setup import prepare
from spades_web.actions.versions import StoredArchive, add_version
from spades_web.actions.workers import survey_this_machine
from spades_web.models.accounts import User
from spades_web.models.jobs import Worker, ready
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match, MatchSeat
from spades_web.models.ratings import Meeting, TableTotals, meeting_row
from spades_web.queries.versions import versions_named


def _another_version(ladder, owner):
    house = ladder.entries.first().version
    archive = StoredArchive(house.archive, house.file_name, house.size, house.sha256)
    return add_version(User.objects.create(username=owner), "bot", archive, imports_judge=False)


@transaction.atomic
def _add_bots(ladder, bots):
    for n in range(bots - ladder.entries.count()):
        enter(ladder, _another_version(ladder, f"owner{n}"))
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
    with transaction.atomic():
        enter(Ladder.objects.get(), _another_version(Ladder.objects.get(), "newcomer"))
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


def fill_drawn(bots, matches, pairs):
    """Tables of four bots at random, of which hardly two are alike."""
    prepare()
    Ladder.objects.update(partners="drawn")
    rng, ladder, totals = np.random.default_rng(1), Ladder.objects.get(), {}
    entries = _add_bots(ladder, bots)
    for start in range(0, matches, 999):
        made, seats, mixed = [], [], []
        for seed in range(start, min(start + 999, matches), 3):
            for teams in partnerships([entries[n] for n in rng.choice(bots, 4, replace=False)]):
                made.append(match := _match(ladder, teams["a"][0], teams["b"][0], 0.5, pairs, rng))
                match.seed, four = str(seed), (*teams["a"], *teams["b"])
                mixed.append(MixedMatch(seed, tuple(each.pk for each in four), match.games))
                seats += [
                    MatchSeat(match=match, team="aabb"[n], position=n % 2, version=each.version)
                    for n, each in enumerate(four)
                ]
        Match.objects.bulk_create(made)
        MatchSeat.objects.bulk_create(seats)
        for four, more in totals_of(mixed).items():
            totals[four] = added(totals.get(four, ()), more)
    Match.objects.update(created_at=timezone.now() - timedelta(days=1))
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    columns = [f"{name}_id" for name in TableTotals.FOUR]
    rows = (
        TableTotals(ladder=ladder, totals=each, **dict(zip(columns, four, strict=True)))
        for four, each in totals.items()
    )
    TableTotals.objects.bulk_create(rows, batch_size=1000)


def time_a_closing():
    """With the longest transaction of it, and of the other work that touches a whole ladder."""
    ladder, longest, began = Ladder.objects.get(), [0.0], [0.0]
    set_autocommit = connection.set_autocommit

    def watch(is_over, *more, **options):
        set_autocommit(is_over, *more, **options)
        if is_over:
            longest.append(time.perf_counter() - began[0])
        began[0] = time.perf_counter()

    connection.set_autocommit = watch
    set_disqualified(ladder.entries.last().bot, True)
    change_ladder(ladder, {"deadline": timezone.now() + timedelta(days=1)})
    make_matches(100, house_only=False)
    return {
        "closing": _seconds(lambda: close_season(ladder)),
        "transaction": max(longest),
        "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


def pretend_to_work(workers, seconds):
    """For a real scheduler. A match is claimed when it is sent, and reported when it would end."""
    from tests.web.cast import report

    ladder, rng, in_hand, idle = Ladder.objects.get(), np.random.default_rng(1), [], []
    with transaction.atomic():
        for n in range(2 * workers):  # The stored bots are settled, so these bring the work.
            enter(ladder, _another_version(ladder, f"new{n}"))
        ladder.entries.update(seconds_per_game=0.5)
    own, started = survey_this_machine("", is_running=True).report, time.monotonic()
    for name in range(workers):
        Worker.objects.create(name=name, report=own, runs_uploads=True, seen_at=timezone.now())
    while (now := time.monotonic()) < started + seconds:
        Worker.objects.update(seen_at=timezone.now())
        while in_hand and in_hand[0][0] <= now:
            lease = heapq.heappop(in_hand)[2]
            winners = rng.choice(["a", "b"], 2 * lease.job.pairs).tolist()
            report(
                lease, winners, seconds=lease.job.seconds, cpu=dict.fromkeys("ab", lease.job.pairs)
            )
        for match in ready(Match).exclude(sent_at=None)[: workers - len(in_hand)]:
            ends = time.monotonic() + match.seconds * rng.uniform(0.5, 1.2)
            heapq.heappush(in_hand, (ends, match.pk, claim([match], "pretender")))
        time.sleep(0.1)
        if (later := time.monotonic()) > started + seconds / 4:
            idle.append((workers - sum(ends > later for ends, *_ in in_hand), later - now))
    return (
        1 - np.average([count for count, _ in idle], weights=[span for _, span in idle]) / workers
    )


def count_queries(*routes):
    counts = {}
    for route in routes:
        with CaptureQueriesContext(connection) as queries:
            assert Client().get(route, headers={"Host": "localhost"}).status_code == 200
        counts[route] = len(queries)
    return counts


def add_people(count):
    return [issue_token(User.objects.create(username=f"person{n}"), "bench") for n in range(count)]


def queue(matches, pairs):
    ladder = Ladder.objects.get()
    first, second = (versions_named(f"house/{name}").get() for name in ("novice", "textbook"))
    with transaction.atomic():
        for _ in range(matches):
            lineup = one_against_one(first, second)
            create_match(ladder, lineup, pairs, sponsor_id=first.bot.owner_id)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
