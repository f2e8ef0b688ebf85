"""What a test does to a running server from within: `python -m tests.deployment.meddler NAME`."""

# ruff: noqa: E402

import json
import multiprocessing
import os
import signal
import sys
from contextlib import ExitStack

from spades_web.config.startup import start_django

start_django()

from django.db import connection, transaction
from django.test import override_settings

from spades_web.actions.leases import LeaseLostError, claim
from spades_web.actions.ratings import mark_changed
from spades_web.actions.workers import send
from spades_web.config import broker
from spades_web.models.jobs import JobStatus
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from tests.real_results import played_out
from tests.servers import wait_for
from tests.web.cast import queued, version


def _queued(first, second="house/textbook"):
    return queued(version(first), version(second), pairs=1)


def queue(*labels):
    """A rated match of each bot against the anchor."""
    return [_queued(label).pk for label in labels]


def queue_on_cue(label):
    sys.stdin.read()
    return queue(label)


def queue_long(label, pairs):
    return queued(version(label), version("house/textbook"), pairs=int(pairs)).pk


def send_thrice(number):
    return [send(broker.PLAY, Match.objects.get(pk=number)) for _ in range(3)]


@transaction.atomic
def _taken(*labels):
    return claim([_queued(*labels)], "meddler")


def report_late():
    """Take a match, let its lease run out, and report once a worker has played it."""
    lease = _taken("house/novice")
    finished = Match.objects.filter(pk=lease.job.pk, status=JobStatus.FINISHED)
    with played_out(lease) as report:
        wait_for("the second attempt", finished.exists)
        try:
            report()
        except LeaseLostError:
            return {"match": lease.job.pk, "refused": True}
    return {"match": lease.job.pk, "refused": False}


def finish_together(count):
    """Matches of one bot, each reported by a process of its own at the same moment."""
    forking = multiprocessing.get_context("fork")
    everyone = forking.Barrier(int(count))

    def run(report):
        connection.ensure_connection()
        everyone.wait(120)
        report()

    with override_settings(ARENA_LEASE_SECONDS=600), ExitStack() as stack:
        sides = [("house/novice", "house/random"), ("house/textbook", "house/novice")]
        leases = [_taken(*sides[n % 2]) for n in range(int(count))]
        reports = [stack.enter_context(played_out(lease)) for lease in leases]
        connection.close()
        reporters = [forking.Process(target=run, args=[report]) for report in reports]
        for reporter in reporters:
            reporter.start()
        for reporter in reporters:
            reporter.join()
    return [reporter.exitcode for reporter in reporters]


@transaction.atomic
def freeze_with_the_ladder_locked():
    mark_changed(Ladder.objects.get().pk)
    os.kill(os.getpid(), signal.SIGSTOP)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
