"""A Python bot's gRPC stream.

It uses `cygrpc`, the layer beneath grpcio's public API. That API passes every message through
three threads, which made a round trip nearly three times as dear.
"""

from typing import Any, Final

from grpc._cython import cygrpc  # type: ignore[attr-defined]

from .wire import PATIENT_CHANNEL, PLAY_METHOD

_OPTIONS: Final = (("grpc.enable_http_proxy", 0), ("grpc.enable_retries", 0), *PATIENT_CHANNEL)
_MESSAGE: Final = "message"
_STATUS: Final = "status"


class StreamError(Exception):
    """The stream failed, where a referee that has finished would have ended it."""


class Stream:
    def __init__(self, address: str, hello: bytes) -> None:
        self._channel = cygrpc.Channel(address.encode(), _OPTIONS, None)
        self._status: Any = None
        opening = (
            cygrpc.SendInitialMetadataOperation(None, 0),
            cygrpc.SendMessageOperation(hello, 0),
            cygrpc.ReceiveInitialMetadataOperation(0),
            cygrpc.ReceiveMessageOperation(0),
        )
        batches = (opening, _MESSAGE), ((cygrpc.ReceiveStatusOnClientOperation(0),), _STATUS)
        self._call = self._channel.segregated_call(0, PLAY_METHOD, None, None, None, None, batches)

    def receive(self) -> bytes | None:
        """None once the referee has ended the stream. `answer` must follow each message."""
        while (event := self._call.next_event()).tag is _STATUS:
            self._status = event.batch_operations[0]
        message: bytes | None = event.batch_operations[-1].message()
        if message is not None and self._status is None:
            return message
        status = self._status or self._call.next_event().batch_operations[0]
        if status.code() != cygrpc.StatusCode.ok:
            raise StreamError(status.details())
        return None

    def answer(self, reply: bytes | None) -> None:
        """Send the reply, if the last message needs one, and start to read the next."""
        sending = () if reply is None else (cygrpc.SendMessageOperation(reply, 0),)
        self._call.operate((*sending, cygrpc.ReceiveMessageOperation(0)), _MESSAGE)

    def close(self) -> None:
        self._channel.close(cygrpc.StatusCode.cancelled, "The bot has stopped.")
