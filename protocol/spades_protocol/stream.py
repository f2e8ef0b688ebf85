"""A Python bot's gRPC stream: one HTTP/2 request, as RFC 9113 and gRPC's own protocol lay it out.

It does without grpcio, which takes as long to load as all the rest of a bot, and hands each
message from thread to thread. Only what one stream to the referee needs is here.
"""

import _socket  # What `socket` adds is not needed, and is a twentieth of a bot's start.
from struct import Struct
from typing import Final

from .constants import PLAY_METHOD
from .headers import read_headers

_PREFACE: Final = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_FRAME: Final = Struct(">IBI")
"""The length and the type, in three bytes and one; the flags; the stream."""
_MESSAGE: Final = Struct(">?I")
"""Whether it is compressed, which is never asked for, and its length."""
_SETTING: Final = Struct(">HI")

_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _WINDOW_UPDATE = 0, 1, 3, 4, 6, 8
_END_STREAM = _ACK = 1
_END_HEADERS, _PADDED, _PRIORITY = 4, 8, 32
_HEADER_TABLE_SIZE, _ENABLE_PUSH, _INITIAL_WINDOW_SIZE = 1, 2, 4
_CONNECTION, _STREAM = 0, 1

_FIRST_WINDOW: Final = 65_535
_WIDE_WINDOW: Final = 1 << 30
_FRAME_BYTES: Final = 16_384
_OWN_SETTINGS: Final = {_HEADER_TABLE_SIZE: 0, _ENABLE_PUSH: 0, _INITIAL_WINDOW_SIZE: _WIDE_WINDOW}
_REQUEST_HEADERS: Final = {
    b":method": b"POST",
    b":scheme": b"http",
    b":authority": b"localhost",
    b":path": PLAY_METHOD,
    b"content-type": b"application/grpc",
    b"te": b"trailers",
}


class StreamError(Exception):
    """The stream failed, where a referee that has finished would have ended it."""


class Stream:
    def __init__(self, address: str, hello: bytes) -> None:
        self._unread = b""
        self._body = b""
        self._has_ended = False
        # Flow control: what may still be sent, and what has come since more was last allowed.
        self._room = [_FIRST_WINDOW, _FIRST_WINDOW]
        self._initial_room = _FIRST_WINDOW
        self._received = 0
        try:
            self._socket = _connect(address)
        except (OSError, ValueError, OverflowError) as error:
            raise StreamError(str(error)) from None
        settings = b"".join(_SETTING.pack(*setting) for setting in _OWN_SETTINGS.items())
        headers = b"".join(
            b"\0%c%b%c%b" % (len(name), name, len(value), value)
            for name, value in _REQUEST_HEADERS.items()
        )
        self._write(
            _PREFACE
            + _frame(_SETTINGS, 0, _CONNECTION, settings)
            + _frame(_WINDOW_UPDATE, 0, _CONNECTION, _WIDE_WINDOW.to_bytes(4))
            + _frame(_HEADERS, _END_HEADERS, _STREAM, headers)
        )
        self.send(hello)

    def send(self, message: bytes) -> None:
        data, room = _MESSAGE.pack(False, len(message)) + message, self._room
        while data and not self._has_ended:
            if (size := min(len(data), _FRAME_BYTES, *room)) > 0:
                self._write(_frame(_DATA, 0, _STREAM, data[:size]))
                room[_CONNECTION] -= size
                room[_STREAM] -= size
                data = data[size:]
            else:
                self._read_frame()

    def receive(self) -> bytes | None:
        """None once the referee has ended the stream."""
        while True:
            if len(body := self._body) >= _MESSAGE.size:
                end = _MESSAGE.size + _MESSAGE.unpack_from(body)[1]
                if len(body) >= end:
                    self._body = body[end:]
                    return body[_MESSAGE.size : end]
            if self._has_ended:
                return None
            self._read_frame()

    def close(self) -> None:
        self._socket.close()

    def _next_frame(self) -> tuple[int, int, int, bytes]:
        size_and_kind, flags, stream = _FRAME.unpack(self._read(_FRAME.size))
        return size_and_kind & 0xFF, flags, stream, self._read(size_and_kind >> 8)

    def _read_frame(self) -> None:
        kind, flags, stream, payload = self._next_frame()
        if kind == _DATA:
            self._body += _unpadded(payload, flags)
            self._allow_more(len(payload))
        elif kind == _WINDOW_UPDATE:
            self._room[stream] += int.from_bytes(payload)
        elif kind == _SETTINGS and not flags & _ACK:
            for setting, value in _SETTING.iter_unpack(payload):
                if setting == _INITIAL_WINDOW_SIZE:
                    self._room[_STREAM] += value - self._initial_room
                    self._initial_room = value
            self._write(_frame(_SETTINGS, _ACK, _CONNECTION, b""))
        elif kind == _PING and not flags & _ACK:
            self._write(_frame(_PING, _ACK, _CONNECTION, payload))
        elif kind == _HEADERS and flags & _END_STREAM:
            self._has_ended = True
            self._check_status(flags, payload)
        elif kind == _RESET:
            raise StreamError("It cancelled the stream.")

    def _check_status(self, flags: int, payload: bytes) -> None:
        block = _unpadded(payload, flags)[5 if flags & _PRIORITY else 0 :]
        while not flags & _END_HEADERS:  # Nothing may come between the frames that continue it.
            _, flags, _, payload = self._next_frame()
            block += payload
        try:
            trailers = read_headers(block)
        except ValueError as error:
            raise StreamError(f"Its last words are unreadable: {error}.") from None
        if (status := trailers.get("grpc-status", "missing")) != "0":
            from urllib.parse import unquote

            raise StreamError(unquote(trailers.get("grpc-message", "")) or f"gRPC status {status}")

    def _allow_more(self, received: int) -> None:
        self._received += received
        if self._received > _WIDE_WINDOW // 2:
            more, self._received = self._received.to_bytes(4), 0
            for stream in (_CONNECTION, _STREAM):
                self._write(_frame(_WINDOW_UPDATE, 0, stream, more))

    def _read(self, size: int) -> bytes:
        while len(self._unread) < size:
            try:
                chunk = self._socket.recv(1 << 16)
            except OSError as error:
                raise StreamError(str(error)) from None
            if not chunk:
                raise StreamError("It closed the connection.")
            self._unread += chunk
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def _write(self, data: bytes) -> None:
        try:  # noqa: SIM105 - This runs for every reply.
            self._socket.sendall(data)
        except OSError:
            pass  # The referee has gone. What is left to read says whether it had finished.


def _connect(address: str) -> _socket.socket:
    is_file = address.startswith("unix:")
    connection = _socket.socket(_socket.AF_UNIX if is_file else _socket.AF_INET)
    try:
        connection.settimeout(None)
        if is_file:
            connection.connect(address.removeprefix("unix:").removeprefix("//"))
        else:
            host, _, port = address.rpartition(":")
            connection.setsockopt(_socket.IPPROTO_TCP, _socket.TCP_NODELAY, 1)
            connection.connect((host, int(port)))
    except BaseException:
        connection.close()
        raise
    return connection


def _frame(kind: int, flags: int, stream: int, payload: bytes) -> bytes:
    return _FRAME.pack(len(payload) << 8 | kind, flags, stream) + payload


def _unpadded(payload: bytes, flags: int) -> bytes:
    return payload[1 : len(payload) - payload[0]] if flags & _PADDED else payload
