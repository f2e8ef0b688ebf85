"""How the SDK learns why a stream ended. The library `hpack` is the second opinion."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import grpc
import hpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades_protocol.headers import read_headers
from spades_protocol.stream import Stream, StreamError, _frame

ASCII = st.characters(min_codepoint=32, max_codepoint=126)


def encoded(headers, huffman=False):
    encoder = hpack.Encoder()
    encoder.header_table_size = 0
    return encoder.encode([(":status", "200"), *headers.items()], huffman=huffman)


@given(message=st.text(ASCII, max_size=400), huffman=st.booleans(), secret=st.booleans())
def test_headers_read_back_however_they_were_written(message, huffman, secret):
    kind = hpack.NeverIndexedHeaderTuple if secret else hpack.HeaderTuple
    headers = {"grpc-status": "13", "grpc-message": message * 3}
    block = encoded({"content-type": "x"}) + hpack.Encoder().encode(
        [kind(*each) for each in headers.items()], huffman=huffman
    )
    assert headers.items() <= read_headers(block).items()


def test_every_printable_character_has_its_huffman_code():
    text = "".join(map(chr, range(32, 127)))
    assert read_headers(encoded({"x": text}, huffman=True)) == {"x": text}


def ending_of(*frames):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        with closing(Stream(address, b"")) as stream, listener.accept()[0] as referee:
            referee.sendall(b"".join(_frame(kind, flags, 1, data) for kind, flags, data in frames))
            return stream.receive()


def test_a_value_that_spells_a_name_is_not_taken_for_it():
    block = encoded({"grpc-message": "grpc-status\x017", "grpc-status": "0"})
    assert ending_of((1, 5, block)) is None


def test_trailers_may_be_padded_and_continued():
    block = encoded({"grpc-status": "8", "grpc-message": "100%25 full"}, huffman=True)
    with pytest.raises(StreamError, match=r"^100% full$"):
        ending_of((1, 1 | 8 | 32, b"\2" + bytes(5) + block[:9] + bytes(2)), (9, 4, block[9:]))


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        (encoded({"grpc-status": "14"}), "gRPC status 14"),
        (encoded({}), "gRPC status missing"),
        (encoded({"grpc-status": "0"})[:-1], "cut short"),
    ],
)
def test_only_a_status_of_0_is_a_clean_end(block, cause):
    with pytest.raises(StreamError, match=cause):
        ending_of((1, 5, block))


def test_a_long_message_from_grpcio_arrives_whole():
    said = "Zoë's seat is 100% taken. " * 20 + "♠"

    def refuse(messages, context):
        context.abort(grpc.StatusCode.INTERNAL, said)

    play = {"Play": grpc.stream_stream_rpc_method_handler(refuse)}
    with ThreadPoolExecutor(1) as pool:
        server = grpc.server(
            pool, [grpc.method_handlers_generic_handler("spades.v1.Referee", play)]
        )
        address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        server.start()
        try:
            with closing(Stream(address, b"")) as stream, pytest.raises(StreamError) as refusal:
                stream.receive()
        finally:
            server.stop(None).wait()
    assert str(refusal.value) == said
