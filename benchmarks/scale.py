"""How a server does with much data, and with more workers: `python -m benchmarks.scale`."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles

import httpx

from tests.deployment.services import Postgres, free_port
from tests.servers import Server

SIZES = {"large": (1000, 1_000_000), "small": (100, 100_000)}
ROUTES = (
    "/ladders/open/",
    "/api/v1/ladders/open/standings/",
    "/matches/",
    "/matches/?bot=owner7/bot",
    "/api/v1/matches/",
    "/api/v1/matches/?bot=owner7/bot",
    "/api/v1/matches/?ladder=open&status=finished",
)
REQUESTS = 60
MATCHES, PAIRS, WORKERS = 24, 16, 100


@contextmanager
def new_server(postgres, *flags):
    """Not yet started."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        env = {"DATABASE_URL": "", "ARENA_BROKER_URL": "", "ARENA_S3_BUCKET": "", "ARENA_FILES": ""}
        if postgres:
            database = Postgres(Path(name, "postgres.log"), free_port(), "arena", "bench", "arena")
            env["DATABASE_URL"] = stack.enter_context(database).url
        yield Server(Path(name), *flags, env=env)


def within(server, function, *arguments):
    command = [sys.executable, "-m", "benchmarks.large_server", function, json.dumps(arguments)]
    env = os.environ | server.env | {"ARENA_LOG_LEVEL": "warning"}
    return json.loads(subprocess.check_output(command, env=env))


def measure_data(options):
    with ExitStack() as stack:
        servers, queries = {}, {}
        for size, (bots, games) in SIZES.items():
            server = stack.enter_context(new_server(options.postgres, "--only", "web"))
            stored = within(server, "fill", bots, games, options.pairs)
            times = within(server, "time_the_scheduler")
            print(
                f"{bots:,} bots, {games:,} games, {stored['matches']:,} matches, "
                f"{stored['meetings']:,} meetings: a refit takes {times['refit']:.2f} s "
                f"(slowest of 5: {times['slowest_refit']:.2f} s; CPU: {times['refit_cpu']:.2f} s), "
                f"and choosing a match {times['choice']:.2f} s."
            )
            queries[size] = within(server, "count_queries", *ROUTES)
            servers[size] = stack.enter_context(server)
        client = stack.enter_context(httpx.Client(trust_env=False, timeout=60))
        print("| Route | 95th percentile | Median, large / small | Queries, large and small |")
        for route in ROUTES:
            times = {size: [] for size in SIZES}
            for _ in range(REQUESTS):
                for size, server in servers.items():  # In turn, so that both meet the same noise.
                    answer = client.get(server.url + route).raise_for_status()
                    times[size].append(1000 * answer.elapsed.total_seconds())
            print(
                f"| `{route}` | {quantiles(times['large'], n=20)[-1]:.0f} ms "
                f"| {median(times['large']) / median(times['small']):.2f} "
                f"| {queries['large'][route]} and {queries['small'][route]} |"
            )
        servers["large"].stop()
        measure_the_scheduler(servers["large"])
        report_a_closing("1,000 bots", servers["large"])


def measure_the_scheduler(server):
    command, env = [sys.executable, "-m", "spades_workers.scheduler"], os.environ | server.env
    with subprocess.Popen(command, env=env) as scheduler:
        try:
            busy = within(server, "pretend_to_work", WORKERS, 60)
        finally:
            scheduler.terminate()
    print(f"One scheduler keeps {WORKERS} simulated workers {busy:.1%} busy.")


def report_a_closing(what, server):
    found = within(server, "time_a_closing")
    print(
        f"Closing a season of {what} takes {found['closing']:.1f} s and "
        f"{found['megabytes']:.0f} MB. "
        f"The longest transaction takes {found['transaction']:.2f} s."
    )


def measure_drawn(options):
    with new_server(options.postgres) as server:
        within(server, "fill_drawn", 120, 100_000, 2)
        report_a_closing("120 bots and 100,000 matches with drawn partners", server)


def matches_a_minute(workers, postgres):
    with new_server(postgres, "--workers", workers) as server:
        server.admin("ladder", "open", "--pause")
        with server:
            server.wait_for("the workers", lambda: server.log().count("is ready") == workers)
            within(server, "queue", MATCHES, PAIRS)
            started = time.perf_counter()
            while server.log().count(" house/textbook@1, in ") < MATCHES:
                assert "WARNING" not in server.log(), server.log()
                time.sleep(0.1)
            return 60 * MATCHES / (time.perf_counter() - started)


def measure_workers(options):
    one, two = (matches_a_minute(workers, options.postgres) for workers in (1, 2))
    print(
        f"Matches a minute: {one:.1f} with one worker, {two:.1f} with two: {two / one:.2f} times."
    )


MEASURES = {"data": measure_data, "drawn": measure_drawn, "workers": measure_workers}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MEASURES)
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument("--pairs", type=int, default=10, help="in each stored match")
    chosen = parser.parse_args()
    print(f"Cores: {os.cpu_count()}. Load before the run: {os.getloadavg()[0]:.1f}.")
    for name, measure in MEASURES.items():
        if chosen.only in (None, name):
            measure(chosen)
