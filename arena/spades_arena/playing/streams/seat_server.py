"""What a channel needs from the gRPC server of its seat."""

from typing import Final, Protocol

from spades_protocol.constants import MAX_REPLY_BYTES

OPTIONS: Final = (
    # A bot may be frozen for minutes, which gRPC would take for a dead peer.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.settings_timeout", 2**31 - 1),
    ("grpc.http2.ping_timeout_ms", 2**31 - 1),
    # Above the stated limit, so that a reply somewhat over it arrives and can be named as such.
    ("grpc.max_receive_message_length", 4 * MAX_REPLY_BYTES),
    # No compression, through which a small message could fill the referee's memory.
    ("grpc.compression_enabled_algorithms_bitset", 1),
    ("grpc.max_allowed_incoming_connections", 8),
    ("grpc.max_concurrent_streams", 4),
    ("grpc.http2.max_ping_strikes", 0),
    ("grpc.so_reuseport", 0),
)
SEAT_IS_TAKEN: Final = "This seat already has a stream."
SECONDS_TO_STOP: Final = 5


class SeatServer(Protocol):
    """It takes one stream, whose messages are bytes here.

    One message is read for each that is due, so a bot that floods the stream only fills its own
    buffers.
    """

    def bind(self, address: str) -> int:
        """The port, or 0 if the address cannot be had."""

    def start(self) -> None: ...

    def send(self, message: bytes, *, needs_reply: bool) -> None: ...

    def receive(self, seconds: float) -> bytes | None:
        """The message that is due, or None once the stream has ended. Raises `TimeoutError`."""

    def end_stream(self) -> None: ...

    def close(self) -> None: ...
