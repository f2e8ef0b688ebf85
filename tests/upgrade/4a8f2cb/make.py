"""How the files beside this one were made. It runs only in a checkout of the commit 4a8f2cb:

    PYTHONPATH=. .venv/bin/python PATH/TO/make.py

Every upload was validated, and every match played, by that release's own worker.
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

from spades_web.startup import start_django

start_django()

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client
from spades_web.accounts.people import add_user
from spades_web.accounts.tokens import issue_token
from spades_web.challenges.challenging import challenge
from spades_web.ladders import entries
from spades_web.ladders.models import Ladder
from spades_web.ladders.refitting import refit_changed
from spades_web.ladders.seasons import close_season
from spades_web.matches.models import Match
from spades_web.staff.sanctions import set_disqualified, set_suspended
from spades_web.submissions.submitting import submit
from spades_web.tournaments.advancing import advance_tournaments
from spades_web.tournaments.founding import found
from spades_web.upkeep.preparing import prepare
from spades_web.work.fleet import check_in, survey_this_machine
from spades_web.work.leases import ready
from spades_workers.attending import Attendant
from tests.operating.services import Postgres, free_port, program

from tests.web.cast import queued, version

STARTER = Path("arena/spades_arena/starters/python/bot.py").read_text()
TALKER = STARTER.replace("run(MyBot)", "print('a private log'); run(MyBot)")

prepare()
call_command("ladder", "open", "--set", "max_hands=1", "--pause")
call_command("ladder", "class", "--set", "max_hands=1", "--pause", "--club", "cs101")
check_in(survey_this_machine("old-worker", is_running=False))
worker = Attendant()
worker.name, worker.runs_uploads, worker.scratch = "old-worker", True, SCRATCH
people = {name: add_user(name) for name in ("ada", "bob", "cat", "dan", "eve")}
people["grace"] = add_user("grace", staff=True)
tokens = {name: issue_token(user, "laptop") for name, user in people.items()}
ladder = Ladder.objects.get(slug="open")
Ladder.objects.get(slug="class").club.members.add(people["ada"], people["bob"])


def upload(label, source=STARTER, **where):
    owner, name = label.split("/")
    return submit(people[owner], SimpleUploadedFile("bot.py", source.encode()), name, **where)


def work():
    worker.validate_waiting()
    while match := ready(Match).first():
        worker.play(match.pk)
    refit_changed()


def rated(first, second, where="open"):
    queued(version(first), version(second), 2, where)
    work()


for label in (
    "ada/finesse",
    "bob/back",
    "bob/back",
    "bob/gone",
    "cat/rest",
    "dan/out",
    "eve/cheat",
):
    upload(label)
upload("ada/finesse", TALKER)
upload("ada/secret", ladder="class")
upload("cat/frail")
upload("cat/broken", "print('no bot here')")
work()
rated("ada/finesse@1", "house/novice")
close_season(ladder)
for label in ("ada/finesse@2", "bob/back@1", "cat/rest", "dan/out", "eve/cheat"):
    rated(label, "house/textbook")
rated("house/random", "ada/finesse@2")
rated("eve/cheat", "ada/finesse@2")
rated("ada/secret", "house/novice", "class")
challenge(people["ada"], "finesse+bob/back@1", "house/novice+cat/rest", 1)
work()

field = ["ada/finesse", "bob/back@1", "house/novice"]
for name, more in {
    "knockout": {"format": "double-elimination", "entrants": field, "extra_pairs": 1},
    "league": {"format": "round-robin", "entrants": field},
}.items():
    plan = {"name": name, "pairs": 1, "options": {"max_hands": 1}} | more
    event, _ = found(people["grace"], plan, dry_run=False)
    while advance_tournaments() or ready(Match).exists():
        work()

# An entry in every state, for every reason.
entries.activate(ladder, version("bob/back@1").bot, 1)
entries.retire(ladder, version("bob/gone").bot)
entries.pause(ladder, version("cat/rest").bot)
for _ in range(3):
    entries.note_conduct(version("cat/frail").entries.get(), 4, ["crash"] * 4, 1)
set_suspended(people["grace"], people["dan"], True)
set_disqualified(version("eve/cheat").bot, True)
refit_changed()

# Two jobs whose messages are in the broker when the server stops.
shutil.rmtree(DATA / "broker")
waiting = {
    "submission": upload("ada/late", ladder="class").pk,
    "match": challenge(people["ada"], "finesse+house/novice", "bob/back@1", 1).pk,
}

routes = ["me/", "me/tokens/", "ladders/", "ladders/open/seasons/1/", "bots/", "matches/"]
routes += ["submissions/", "challenges/", "tournaments/"]
routes += [
    f"ladders/{slug}/{part}/" for slug in ("open", "class") for part in ("standings", "results")
]
routes += [f"bots/ada/finesse/{part}/" for part in ("history", "head-to-head", "coach")]
routes += [f"matches/?bot=bob/back&result={result}" for result in ("win", "draw", "loss")]
for slug in ("knockout", "league"):
    routes += [f"tournaments/{slug}/{part}" for part in ("", "standings/", "ties/", "results/")]
for match in Match.objects.filter(status="finished"):
    routes += [f"matches/{match.pk}/", f"matches/{match.pk}/replay/"]
answers = {}
for name in ("ada", "cat", "grace", "dan"):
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
shutil.make_archive(HERE / "data-folder", "zip", DATA)

with Postgres(SCRATCH / "log", free_port(), "arena", "arena", "arena") as database:
    restore = [sys.executable, "-m", "spades_arena", "admin", "restore", HERE / "backup.zip"]
    env = os.environ | {"DATABASE_URL": database.url, "ARENA_DATA": str(SCRATCH / "cluster")}
    subprocess.run(restore, env=env, check=True)
    dump = subprocess.check_output([program("pg_dump"), "--inserts", "--no-owner", database.url])
    sql = re.sub(rb"(?m)^\\.*\n", b"", dump)  # Lines for psql alone.
    (HERE / "postgresql.sql.gz").write_bytes(gzip.compress(sql))
shutil.rmtree(SCRATCH)
