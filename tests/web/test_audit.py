"""The audit passes sound data, and names each kind of damage."""

import gzip
import json
from datetime import timedelta
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from spades_arena.bots.house.players.random import RandomBot
from spades_web.actions.leases import claim
from spades_web.actions.ratings import add_to_totals, refit_changed
from spades_web.actions.reruns import cancel
from spades_web.actions.results import prune_replays
from spades_web.models.bots import Version
from spades_web.models.jobs import Worker
from spades_web.models.ladders import Ladder
from spades_web.models.matches import Match
from spades_web.models.ratings import Meeting, Rating
from spades_web.models.tournaments import Fixture, Tournament
from spades_web.queries.audit import audit
from tests.real_results import played_out
from tests.web.cast import accepted, api, queued, version

LONG_AGO = timezone.now() - timedelta(days=3)


class Overbidder(RandomBot):
    def bid(self, view):
        return 14


def really_played(first, bot=RandomBot):
    match = queued(first, version("house/textbook"))
    with played_out(claim([match], "w1"), bot) as report:
        report()
    refit_changed()
    return Match.objects.get(pk=match.pk)


@pytest.fixture
def match():
    Ladder.objects.update(rule_options={"max_hands": 1})
    return really_played(accepted("ada/bot"))


def file(name):
    return Path(default_storage.path(name))


def rewrite(name, old, new):
    text = gzip.decompress(file(name).read_bytes())
    assert old in text
    file(name).write_bytes(gzip.compress(text.replace(old, new, 1)))


def change(match, **fields):
    Match.objects.filter(pk=match.pk).update(**fields)


def with_the_first_game(match, **changes):
    return [match.games[0] | changes, *match.games[1:]]


def decide_a_fixture_that_was_never_played(match):
    cup = Tournament.objects.create(slug="cup", name="Cup", format="swiss")
    Fixture.objects.create(tournament=cup, round=1, slot=1, first=1, second=2, decided=True, wins=2)


def leave_waiting(match, **fields):
    change(match, finished_at=LONG_AGO)
    match.leaders[0].submissions.update(finished_at=LONG_AGO)
    change(queued(match.leaders[0], match.leaders[1]), created_at=LONG_AGO, **fields)


CRASH = {"kind": "crash", "seat": "N"}
DAMAGE = {
    "are not their matches'": add_to_totals,
    "totals of house/textbook@1 against ada/bot@1": lambda m: Meeting.objects.all().delete(),
    "gives ada/bot@1 another elo": lambda m: Rating.objects.filter(
        entry__version=m.leaders[0]
    ).update(elo=F("elo") + 1),
    "another rank": lambda m: Rating.objects.filter(entry__version=m.leaders[0]).update(rank=9),
    "each of 4 games once": lambda m: change(m, games=m.games * 2),
    "not the sum of its games": lambda m: change(m, wins=9),
    "is queued, but has a result": lambda m: change(m, status="queued"),
    "is failed, but has a result": lambda m: change(m, status="failed"),
    "charges team a with 1 faults": lambda m: change(m, faults_a=1),
    "blames a house bot (illegal-move)": lambda m: really_played(
        version("house/novice"), Overbidder
    ),
    "other winners or faults": lambda m: change(m, games=with_the_first_game(m, fault=CRASH)),
    "counts its pairs otherwise": lambda m: change(m, samples=[9, 0, 0, 0, 0]),
    "is of another match": lambda m: change(m, replay=really_played(m.leaders[0]).replay),
    "is lost: replays/": lambda m: file(m.replay).unlink(),
    "private.json.gz is missing": lambda m: file(m.private_text).unlink(),
    "does not verify": lambda m: file(m.replay).write_bytes(file(m.replay).read_bytes()[:-30]),
    "does not follow from the seed": lambda m: rewrite(m.replay, b'"seed":"', b'"seed":"0'),
    "is damaged": lambda m: file(m.private_text).write_bytes(b"\x1f\x8b"),
    "archive of ada/bot@1 is lost": lambda m: file(m.leaders[0].archive).unlink(),
    "has changed": lambda m: Version.objects.filter(pk=m.leaders[0].pk).update(sha256="0"),
    "not the sum of its matches": decide_a_fixture_that_was_never_played,
    "while the workers are idle": leave_waiting,
    "lost its worker": lambda m: leave_waiting(m, status="running", lease_until=LONG_AGO),
}


@pytest.mark.slow
@pytest.mark.parametrize("words", DAMAGE)
def test_damage_is_named(match, words):
    DAMAGE[words](match)
    assert words in "\n".join(audit().faults)


def test_sound_data_passes_with_forfeits_cancellations_and_a_queue(match):
    assert really_played(match.leaders[0], Overbidder).faults_a == 4
    cancel(really_played(match.leaders[0]))
    claim([queued(match.leaders[0], match.leaders[1])], "w1")
    queued(match.leaders[0], match.leaders[1])
    found = audit()
    assert (found.matches, found.replays, found.archives, found.faults) == (5, 3, 6, [])


def test_a_stopped_server_is_not_stalled(match):
    leave_waiting(match, status="running", lease_until=LONG_AGO)
    Worker.objects.update(is_running=False)
    assert audit().faults == []


def test_the_command_fails_on_a_fault_and_can_leave_out_old_replays(match):
    really_played(match.leaders[0])
    file(match.replay).unlink()
    out = StringIO()
    call_command("audit", "--last", "1", stdout=out)
    assert out.getvalue().endswith("Replays: 1. Archives: 6. Ladders: 1. Faults: none.\n")
    with pytest.raises(SystemExit, match="1"):
        call_command("audit", "--json", stdout=(out := StringIO()))
    [fault] = json.loads(out.getvalue())["faults"]
    assert fault.startswith(f"The replay of Match {match.pk} is lost")


def test_pruning_removes_only_old_replays_and_changes_no_rating(match):
    recent = really_played(match.leaders[0])
    change(match, finished_at=LONG_AGO)
    ratings = list(Rating.objects.order_by("pk").values())

    assert prune_replays(days=2) == 1
    kept = [file(name).exists() for name in (match.replay, match.private_text, recent.replay)]
    assert kept == [False, False, True]
    Ladder.objects.update(revision=F("revision") + 1)
    refit_changed()
    assert audit().faults == []
    assert list(Rating.objects.order_by("pk").values()) == ratings
    answer = api().get(f"/api/v1/matches/{match.pk}/replay/")
    assert (answer.status_code, "Its result still counts" in answer.text) == (404, True)
