"""How the files beside this one were made. It runs only in a checkout of the commit 2e63cf7:

    PYTHONPATH=. .venv/bin/python PATH/TO/make.py

Every upload was built and validated, and every game played and analysed, by that release's worker.
"""

# ruff: noqa: E402

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE, SCRATCH = Path(__file__).parent, Path(tempfile.mkdtemp())
DATA = SCRATCH / "data"
os.environ["ARENA_DATA"] = str(DATA)

from spades_web.config.startup import start_django

start_django()

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client

from spades_web.actions import entries
from spades_web.actions.accounts import add_user, issue_token
from spades_web.actions.analyses import request_analysis
from spades_web.actions.challenges import challenge
from spades_web.actions.clubs import join
from spades_web.actions.extensions import extend
from spades_web.actions.ladders import close_season
from spades_web.actions.matches import create_table
from spades_web.actions.ratings import refit_changed
from spades_web.actions.reruns import rerun
from spades_web.actions.rosters import import_roster
from spades_web.actions.rounds import advance_tournaments
from spades_web.actions.setup import prepare
from spades_web.actions.submissions import submit
from spades_web.actions.tournaments import create_tournament
from spades_web.actions.workers import check_in, survey_this_machine
from spades_web.models.jobs import ready
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_workers.job_runner import JobRunner
from tests.deployment.services import Postgres, free_port, program
from tests.toolchains import add_shell_toolchain, scripted
from tests.web.cast import archive, queued, version

STARTER = {"bot.py": Path("arena/spades_arena/starters/python/bot.py").read_text()}
ROSTER = "Name,Student ID,Email\nAda Example,007,ada@example.org\nZoë Sample,0120,zoe@example.org\n"
DEADLINE = ("--deadline", "2090-05-31 17:00", "--time-zone", "Europe/Paris")

prepare()
for arguments in (
    ["open"],
    ["mixed", "--partners", "drawn"],
    ["class", "--club", "cs101", *DEADLINE],
):
    call_command("ladder", *arguments, "--set", "max_hands=1", "--pause")
ladder, mixed, course = (Ladder.objects.get(slug=slug) for slug in ("open", "mixed", "class"))
add_shell_toolchain(settings.ARENA_TOOLCHAINS)
check_in(survey_this_machine("old-worker", is_running=False))
worker = JobRunner()
worker.name, worker.runs_uploads, worker.scratch = "old-worker", True, SCRATCH
people = {name: add_user(name) for name in ("ada", "bob", "cat")}
people["grace"] = add_user("grace", staff=True)
tokens = {name: issue_token(user, "laptop") for name, user in people.items()}

student, _ = import_roster(course.club, ROSTER, dry_run=False).added
join(student.invitation, people["ada"])
extend(course, people["ada"], "2090-06-07 17:00")


def upload(label, files=STARTER, **where):
    owner, name = label.split("/")
    return submit(people[owner], archive(files), name, **where)


def work():
    worker.validate_waiting()
    while match := ready(Match).first():
        worker.play(match.pk)
    refit_changed()


def rated(first, second, where="open"):
    match = queued(version(first), version(second), 1, where)
    work()
    return Match.objects.get(pk=match.pk)


upload("ada/finesse")
upload("ada/built", scripted())
upload("ada/secret", ladder="class")
upload("bob/rest")
upload("bob/unbuilt", scripted("echo 'main.cc:3:1: error: no'; exit 2"))
for owner in ("ada", "bob", "cat"):
    upload(f"{owner}/mixer", ladder="mixed")
work()
rated("ada/finesse", "house/novice")
close_season(ladder)
rerun(rated("bob/rest", "house/textbook"))
rated("ada/secret", "house/novice", "class")
analysed = rated("ada/built", "house/textbook")
request_analysis(analysed, people["ada"], 1)
worker.analyse_one()
table = map(version, ("ada/mixer", "bob/mixer", "cat/mixer", "house/textbook"))
create_table(mixed, list(table), 1, sponsor_id=people["ada"].pk)
entries.pause(ladder, version("bob/rest").bot, people["grace"])

plan = {"name": "league", "format": "swiss", "pairs": 1, "options": {"max_hands": 1}}
create_tournament(people["grace"], plan | {"entrants": ["ada/built", "bob/rest"]}, dry_run=False)
while advance_tournaments() or ready(Match).exists():
    work()

# Jobs whose messages are in the broker when the server stops. Every house bot has a seat.
shutil.rmtree(DATA / "broker")
waiting = {
    "submission": upload("ada/late", scripted(), ladder="class").pk,
    "match": challenge(people["ada"], "built+house/search", "finesse+house/champion", 1).pk,
    "other match": challenge(people["grace"], "house/random+house/novice", "house/textbook", 1).pk,
}

routes = ["me/", "me/tokens/", "ladders/", "ladders/open/seasons/1/", "bots/", "matches/"]
routes += ["submissions/", "challenges/", "tournaments/", "clubs/cs101/roster/"]
routes += ["ladders/class/extensions/", "bots/ada/mixer/partners/?ladder=mixed"]
for slug in ("open", "mixed", "class"):
    routes += [f"ladders/{slug}/{part}/" for part in ("standings", "results")]
routes += [f"bots/ada/built/{part}/" for part in ("history", "head-to-head", "coach")]
routes += [f"tournaments/league/{part}" for part in ("", "standings/", "ties/", "results/")]
routes += [f"matches/{match.pk}/" for match in Match.objects.exclude(replay="")]
routes += [f"matches/{analysed.pk}/{part}/" for part in ("replay", "analysis")]
answers = {}
for name in ("ada", "cat", "grace"):
    for route in routes:
        headers = {"Authorization": f"Token {tokens[name]}", "Host": "localhost"}
        answer = Client().get(f"/api/v1/{route}", headers=headers)
        text = b"".join(answer.streaming_content) if answer.streaming else answer.content
        answers.setdefault(name, {})[route] = [answer.status_code, text.decode()]
expected = {"tokens": tokens, "waiting": waiting, "answers": answers}
(HERE / "expected.json.gz").write_bytes(gzip.compress(json.dumps(expected).encode()))

call_command("spectacular", "--format", "openapi-json", "--file", SCRATCH / "schema")
(HERE / "schema.json.gz").write_bytes(gzip.compress((SCRATCH / "schema").read_bytes()))
call_command("backup", str(HERE / "backup.zip"))
connection.close()
(DATA / "secret_key").unlink()
shutil.make_archive(HERE / "data-folder", "xztar", DATA)  # A zip would lose the toolchain's link.

with Postgres(SCRATCH / "log", free_port(), "arena", "arena", "arena") as database:
    restore = [sys.executable, "-m", "spades_arena", "admin", "restore", HERE / "backup.zip"]
    env = os.environ | {"DATABASE_URL": database.url, "ARENA_DATA": str(SCRATCH / "cluster")}
    subprocess.run(restore, env=env, check=True)
    dump = subprocess.check_output([program("pg_dump"), "--inserts", "--no-owner", database.url])
    sql = re.sub(rb"(?m)^\\.*\n", b"", dump)  # Lines for psql alone.
    (HERE / "postgresql.sql.gz").write_bytes(gzip.compress(sql))
shutil.rmtree(SCRATCH)
