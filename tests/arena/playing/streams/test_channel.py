"""The referee's end of a stream, against grpcio's public client and against the SDK's."""

import gc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue

import grpc
import psutil
import pytest

from spades_arena.errors import HostError
from spades_arena.playing.streams.channel import Channel
from spades_protocol import stream as sdk
from spades_protocol.stream import Stream, StreamError

PATIENCE = 60
DIRECT = [("grpc.enable_http_proxy", 0)]


@pytest.fixture
def channel():
    with closing(Channel(None)) as channel:
        yield channel


def test_large_messages_go_both_ways_in_order_and_the_stream_ends_cleanly(channel):
    outgoing, large = SimpleQueue(), bytes(range(256)) * 10_000
    with grpc.insecure_channel(channel.address, DIRECT) as client:
        incoming = client.stream_stream("/spades.v1.Referee/Play")(iter(outgoing.get, None))
        outgoing.put(b"hello")
        outgoing.put(large)
        assert channel.receive(PATIENCE) == b"hello"
        channel.send(b"welcome", needs_reply=False)
        channel.send(b"request", needs_reply=True)
        assert channel.receive(PATIENCE) == large
        channel.send(large, needs_reply=False)
        channel.end_stream()
        assert list(incoming) == [b"welcome", b"request", large]
        outgoing.put(None)
    assert channel.receive(PATIENCE) is None


def test_another_method_is_refused_and_leaves_the_seat_free(channel):
    with grpc.insecure_channel(channel.address, DIRECT) as client:
        call = client.unary_unary("/spades.v1.Referee/Other").future(b"")
        while not call.done():
            with pytest.raises(TimeoutError):
                channel.receive(0.01)
    assert call.code() is grpc.StatusCode.UNIMPLEMENTED
    with closing(Stream(channel.address, b"hello")):
        assert channel.receive(PATIENCE) == b"hello"


def test_each_end_learns_that_the_other_has_gone(channel):
    with closing(Stream(channel.address, b"")):
        assert channel.receive(PATIENCE) == b""
        channel.send(b"request", needs_reply=True)
    assert channel.receive(PATIENCE) is None

    with closing(Channel(None)) as other, closing(Stream(other.address, b"hello")) as stream:
        other.receive(PATIENCE)
        other.close()
        with pytest.raises(StreamError):
            stream.receive()


def test_a_port_in_use_is_named(channel):
    with pytest.raises(HostError, match=f"{channel.address} is taken"):
        Channel(None, int(channel.address.rpartition(":")[2]))


@pytest.mark.slow
def test_closing_in_the_middle_of_a_request_leaves_no_call_and_no_listener():
    def calls():
        gc.collect()
        return sum(type(each).__name__ == "_BatchOperationTag" for each in gc.get_objects())

    before, ports = calls(), set()
    for _ in range(3):
        with closing(Channel(None)) as channel, closing(Stream(channel.address, b"")) as stream:
            ports.add(int(channel.address.rpartition(":")[2]))
            channel.receive(PATIENCE)
            channel.send(b"request", needs_reply=True)
            assert stream.receive() == b"request"
            assert calls() > before
            channel.close()
            with pytest.raises(StreamError):
                stream.receive()
    assert calls() == before
    listening = [each for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert not ports & {each.laddr.port for each in listening}


@pytest.mark.parametrize("on_a_file", [False, True])
def test_the_sdk_keeps_to_the_windows_of_a_long_stream(on_a_file, tmp_path, monkeypatch):
    monkeypatch.setattr(sdk, "_WIDE_WINDOW", 100_000)
    monkeypatch.setitem(sdk._OWN_SETTINGS, sdk._INITIAL_WINDOW_SIZE, 100_000)
    monkeypatch.chdir(tmp_path)  # A socket's path is short.

    def echo(address):
        with closing(Stream(address, b"hello")) as stream:
            for message in iter(stream.receive, None):
                stream.send(message * 3)

    with ThreadPoolExecutor() as pool, closing(Channel(tmp_path if on_a_file else None)) as channel:
        address = f"unix:{channel.address.relative_to(tmp_path)}" if on_a_file else channel.address
        bot = pool.submit(echo, address)
        assert channel.receive(PATIENCE) == b"hello"
        for size in (0, 1, 63, 64, 8000, 1):
            channel.send(message := bytes(range(256)) * size, needs_reply=True)
            assert channel.receive(PATIENCE) == message * 3
        channel.end_stream()
        assert channel.receive(PATIENCE) is None
        bot.result(PATIENCE)


def test_the_sdk_says_why_a_second_stream_is_refused(channel):
    def dial_again():
        with closing(Stream(channel.address, b"hello")) as second:
            second.receive()

    with closing(Stream(channel.address, b"hello")), ThreadPoolExecutor() as pool:
        channel.receive(PATIENCE)
        refused = pool.submit(dial_again)
        while not refused.done():
            with pytest.raises(TimeoutError):
                channel.receive(0.01)
    with pytest.raises(StreamError, match="already has a stream"):
        refused.result()
