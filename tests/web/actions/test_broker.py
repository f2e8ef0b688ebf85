import multiprocessing
import socket
from datetime import timedelta
from queue import Empty

import pytest
from django.utils import timezone
from kombu import Connection

from spades_web.actions.workers import send, send_waiting
from spades_web.config import broker
from spades_web.config.file_transport import Transport
from spades_web.models.jobs import ready
from spades_web.models.matches import Match
from tests.web.cast import queued, version


@pytest.fixture(autouse=True)
def own_broker(settings, tmp_path):
    settings.ARENA_DATA = tmp_path
    broker._client.cache_clear()
    yield
    broker._client.cache_clear()


@pytest.fixture
def matches():
    return [queued(version("house/novice"), version("house/textbook")) for _ in range(3)]


def test_only_the_head_of_the_queue_is_sent_and_again_only_if_it_seems_lost(matches, tmp_path):
    def messages_after_sending():
        send_waiting(broker.PLAY, ready(Match), 2)
        return len(list(tmp_path.glob("broker/*.msg")))

    assert [messages_after_sending(), messages_after_sending()] == [2, 2]
    assert list(Match.objects.filter(sent_at=None)) == matches[2:]
    Match.objects.update(sent_at=timezone.now() - timedelta(minutes=1))
    assert messages_after_sending() == 4


def test_a_job_stays_unsent_while_the_broker_is_down(matches, settings):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.ARENA_BROKER_URL = f"redis://127.0.0.1:{not_listening.getsockname()[1]}"
        assert not send(broker.PLAY, matches[0])
    assert Match.objects.filter(sent_at=None).count() == 3


def channel(folder):
    return Connection(transport=Transport, transport_options={"folder": folder}).channel()


def _take(folder, taken, finished):
    mine, numbers = channel(folder), []
    while True:
        was_finished = finished.is_set()
        try:
            numbers.append(mine._get("q")["number"])
        except Empty:
            if was_finished:
                return taken.put(numbers)


def test_each_message_in_a_folder_reaches_exactly_one_of_several_processes(tmp_path):
    forking = multiprocessing.get_context("fork")
    taken, finished = forking.Queue(), forking.Event()
    takers = [forking.Process(target=_take, args=(tmp_path, taken, finished)) for _ in range(3)]
    for taker in takers:
        taker.start()
    sender = channel(tmp_path)
    try:
        for number in range(1000):
            sender._put("q", {"number": number})
    finally:
        finished.set()
    assert sorted(n for _ in takers for n in taken.get(timeout=120)) == list(range(1000))
    assert not list(tmp_path.iterdir())


def test_a_message_that_a_power_cut_emptied_is_passed_over(tmp_path):
    (tmp_path / "0.q.msg").touch()
    channel(tmp_path)._put("q", {"number": 1})
    assert channel(tmp_path)._get("q") == {"number": 1}
