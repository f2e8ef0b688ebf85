from datetime import timedelta

from django.utils import timezone

from spades_web.models.jobs import Worker
from spades_web.models.matches import Match
from spades_web.models.tournaments import Tournament
from spades_workers.scheduler_steps import keep_house, supply_workers, take_a_round
from tests.web.cast import played, version


def test_matches_are_made_and_sent_for_the_workers_that_are_alive():
    Worker.objects.update(seen_at=timezone.now() - timedelta(minutes=5))
    supply_workers()
    assert not Match.objects.exists()
    Worker.objects.update(seen_at=timezone.now())
    supply_workers()
    assert Match.objects.exclude(sent_at=None).count() == 2


def test_ladders_wait_while_the_disk_is_low(settings, caplog):
    settings.ARENA_MIN_FREE_MB = 10**12
    supply_workers()
    keep_house()
    assert not Match.objects.exists()
    assert "arena admin prune" in caplog.text


def test_replays_are_kept_for_good_unless_the_host_sets_a_limit(settings):
    played(version("house/novice"), version("house/textbook"), "ab")
    Match.objects.update(finished_at=timezone.now() - timedelta(days=31))
    keep_house()
    assert Match.objects.get().replay
    settings.ARENA_KEEP_REPLAYS_DAYS = 30
    keep_house()
    assert not Match.objects.get().replay


def test_a_damaged_tournament_does_not_stop_the_ladders(caplog):
    Tournament.objects.create(slug="cup", name="Cup", format="no such", status="running")
    assert not take_a_round(with_housekeeping=True)
    assert "could not advance tournaments" in caplog.text
    assert Match.objects.count() == 2
