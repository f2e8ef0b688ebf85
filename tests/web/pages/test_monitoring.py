import threading

import pytest
from prometheus_client.parser import text_string_to_metric_families

from spades_web.actions.ratings import refit_changed
from spades_web.actions.submissions import submit
from spades_web.config import probes
from spades_web.models.jobs import Worker
from spades_web.queries.audit import audit
from spades_web.queries.workers import describe_progress
from tests.web.cast import accepted, add_worker, api, archive, person, played, queued, version
from tests.web.visits import staff, visitor


def health(query="", **headers):
    response = visitor().get(f"/health/{query}", headers=headers)
    return response.status_code, response.json()["troubles"]


def test_a_load_balancer_may_ask_by_address_and_over_plain_http(settings):
    settings.SECURE_SSL_REDIRECT = True
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    headers = {"Host": "10.0.0.7:8000", "X-Forwarded-Proto": "http"}
    assert health(**headers) == (200, [])
    assert visitor().get("/", headers=headers).status_code == 400


@pytest.mark.parametrize("part", ["broker", "storage", "sandbox"])
def test_it_is_unwell_while_no_worker_could_play_and_those_who_wait_are_told(part):
    upload = submit(person("ada"), archive(), "bot")
    match = queued(accepted("bob/bot"), version("house/novice"))
    add_worker(troubles=[part])
    assert health() == (503, [part])
    assert api().get("/health/?only=site").status_code == 200  # Workers may be waiting for that.
    assert part in describe_progress(upload)
    assert part in api().get(f"/api/v1/matches/{match.pk}/").json()["waiting"]
    add_worker("another")
    assert health() == (200, [])


def test_it_is_unwell_while_any_workers_job_makes_no_progress():
    add_worker("another", stalled=["Match 7"])
    assert health() == (503, ["progress"])
    assert audit().faults == ["Match 7 makes no progress on the worker another."]
    add_worker("another", stalled=[])
    assert health() == (200, [])


def test_workers_can_be_required():
    assert health("?workers=1") == (200, [])
    Worker.objects.all().delete()
    assert (health(), health("?workers=1")) == ((200, []), (503, ["workers"]))


def test_the_sites_own_storage_is_tried(settings, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    options = {"OPTIONS": {"location": tmp_path / "a file"}}
    settings.STORAGES = settings.STORAGES | {"default": settings.STORAGES["default"] | options}
    fresh = probes.Probe("storage", probes._try_the_storage, 30)
    monkeypatch.setattr("spades_web.queries.health.STORAGE", fresh)
    assert health() == (503, ["storage"])


def test_a_trial_that_hangs_has_failed(monkeypatch):
    monkeypatch.setattr(probes, "_PATIENCE_SECONDS", 0)
    released = threading.Event()
    assert not probes.Probe("storage", released.wait, 30).passes(0)
    released.set()


def test_the_metrics_are_closed_to_the_public(settings):
    def status(user=None, token=""):
        return (
            visitor(user).get("/metrics", headers={"Authorization": f"Bearer {token}"}).status_code
        )

    assert (status(), status(person("ada")), status(staff())) == (401, 401, 200)
    settings.ARENA_METRICS_TOKEN = "right"
    assert (status(token="wrong"), status(token="right")) == (401, 200)


def test_the_metrics_count_the_work():
    bot = accepted("ada/bot")
    played(bot, version("house/novice"), "abbb", fault="crash")
    queued(bot, version("house/novice"))
    refit_changed()
    families = text_string_to_metric_families(visitor(staff()).get("/metrics").content.decode())
    found = {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}
    assert found.items() >= {
        (("arena_queue_depth", "match", "queued"), 1),
        (("arena_matches", "finished"), 1),
        (("arena_games_total",), 4),
        (("arena_faults_total",), 3),
        (("arena_workers", "well"), 1),
        (("arena_refit_due", "open"), 0),
    }
    assert found["arena_queue_age_seconds", "match"] > 0
    assert found["arena_refit_age_seconds", "open"] >= 0
