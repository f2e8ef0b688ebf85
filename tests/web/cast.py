"""The people, bots and results that the site's tests share."""

import io
import tempfile
import zipfile
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.test import APIClient

from spades_arena.hosting.jobs.digest import Digest
from spades_arena.hosting.jobs.specs import MatchReport
from spades_arena.output_files import save
from spades_arena.playing.matches.summary import MatchSummary
from spades_arena.playing.referee.outcomes import GameOutcome, tally
from spades_arena.playing.validation.steps import ValidationResult
from spades_arena.replays.encoder import to_json
from spades_arena.replays.faults import Fault, FaultKind
from spades_arena.replays.writer import replay_lines
from spades_arena.sandbox.process import Isolation
from spades_arena.workbench.coach import Figures
from spades_engine import Phase, Seat
from spades_web.actions.accounts import issue_token
from spades_web.actions.leases import claim
from spades_web.actions.matches import create_match
from spades_web.actions.results import record_result
from spades_web.actions.submissions import record_validation, submit
from spades_web.actions.workers import check_in
from spades_web.models.accounts import User
from spades_web.models.jobs import Worker
from spades_web.models.ladders import Ladder
from spades_web.queries.versions import versions_named

REPORT = {
    "platform": "linux-x86_64",
    "python": "3.11",
    "libc": "2.36",
    "runtimes": {"python": "3.11.7"},
    "packages": {"numpy": "2.4.6"},
    "toolchains": {},
    "isolation": {"sandbox": True},
    "problem": None,
}
PASSED = ValidationResult()


def add_worker(name="w1", runs_uploads=True, **report):
    check_in(Worker(name=name, report=REPORT | report, runs_uploads=runs_uploads))


def person(name, **fields):
    return User.objects.get_or_create(username=name, defaults=fields)[0]


def api(user=None):
    client = APIClient()
    if user is not None:
        client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(user, 'test')}")
    return client


def archive(files=None, name="bot.zip"):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as file:
        for path, content in (files or {"bot.py": "pass"}).items():
            file.writestr(zipfile.ZipInfo(path), content)
    return SimpleUploadedFile(name, packed.getvalue())


def accepted(label, ladder="open", files=None, fingerprint=None):
    """The next version of `owner/name`, as if a worker had validated it."""
    owner, name = label.split("/")
    submission = submit(person(owner), archive(files), name, ladder)
    record_validation(claim([submission], "w1"), PASSED, fingerprint)
    return submission.version


def version(label):
    return versions_named(label).get()


def queued(first, second, pairs=2, ladder="open"):
    lineup = {"a": (first, first), "b": (second, second)}
    return create_match(
        Ladder.objects.get(slug=ladder), lineup, pairs, sponsor_id=first.bot.owner_id
    )


def report(lease, winners, fault=None, private=None, seconds=1.0, rechecks=None, cpu=None):
    """Record a result such as "abaa", a letter for each game. With `fault`, a loses by it."""
    forfeit = fault and Fault(FaultKind(fault), Seat.NORTH, 1, 0, Phase.BID)
    games = [
        GameOutcome(n, winner, 0, 1, forfeit if winner == "b" else None, None)
        for n, winner in enumerate(winners, 1)
    ]
    faults = {"a": winners.count("b") if fault else 0, "b": 0}
    result = MatchReport(
        MatchSummary(
            tally(games), games, cpu or dict.fromkeys("ab", seconds / 2), {}, faults, Isolation()
        ),
        Digest([], {"a": Figures(), "b": Figures()}, []),
        rechecks or {},
    )
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "replay.gz"), Path(folder, "private.gz")
        save(files[0], replay_lines({"seed": lease.job.seed}, [], {}))
        save(files[1], [to_json({"a": {}, "b": {}} | (private or {}))])
        record_result(lease, result, *files, seconds)


def played(first, second, winners, ladder="open", **details):
    match = queued(first, second, len(winners) // 2, ladder)
    report(claim([match], "w1"), winners, **details)
    match.refresh_from_db()
    return match
