"""waitress, made to ask the application how large a body may be before it spools one to disk."""

import socket
import time
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import WSGITask

from lexserver.api import bodies
from lexserver.errors import UserError

MAX_HEADER_BYTES = 2**16
THREADS = 8
LINGER_SECONDS = 30


def listen(app: Flask, listener: socket.socket) -> Any:
    """A server, ready to `run`."""
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=400,  # a browser keeps up to six open
        asyncore_use_poll=True,  # select() fails past 1,024 open files, and each mapped array is one
        max_request_header_size=MAX_HEADER_BYTES,
        max_request_body_size=2**62,  # _Request has a limit for each route and caller
        clear_untrusted_proxy_headers=False,  # `Site` knows how far to trust them
        ident="lexserver",
    )
    server.channel_class = _Channel
    return server


class _Request(HTTPRequestParser):
    """One that is too large is passed on at once without its body, for the application to refuse."""

    def __init__(self, channel: Any) -> None:
        super().__init__(channel.adj)
        self._channel = channel
        self._limit: int | None = None

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        size = max(self.content_length, self.body_bytes_received)
        if self.error or size <= bodies.SMALL_BYTES or size <= self._allowed():
            return consumed
        self.close()
        self.headers = {**self.headers, "CONTENT_LENGTH": str(size), "CONNECTION": "close"}
        self.body_rcv, self.expect_continue, self.completed = None, False, True
        self._channel.has_unread_body = True
        return len(data)  # the rest is body, and must not be read as another request

    def _allowed(self) -> int:
        if self._limit is None:
            self._limit = 0
            environment = WSGITask(self._channel, self).get_environment()  # type: ignore[arg-type]
            # Not the body itself, which the context would close.
            environment["wsgi.input"] = None
            with self._channel.server.application.request_context(environment), suppress(UserError):
                self._limit = bodies.limit()
        return self._limit


class _Channel(HTTPChannel):
    has_unread_body = False
    _map: Any

    def parser_class(self, _: object) -> _Request:  # type: ignore[override]
        return _Request(self)

    def writable(self) -> bool:
        # While a task is sending, waitress's loop would spin, and keep the GIL from that very task.
        with self.outbuf_lock:
            return super().writable()

    def handle_close(self) -> None:
        if self.has_unread_body and self.socket is not None:
            self.has_unread_body = False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                _Drain(self.socket.dup(), self._map)
        super().handle_close()


class _Drain(wasyncore.dispatcher):
    """Throws a refused body away. Closing on unread data would reset the connection, and lose the answer."""

    def __init__(self, connection: socket.socket, channels: Any) -> None:
        super().__init__(connection, channels)
        self._deadline = time.monotonic() + LINGER_SECONDS

    def writable(self) -> bool:
        return time.monotonic() > self._deadline

    def handle_read(self) -> None:
        self.recv(2**18)

    def handle_write(self) -> None:
        self.close()

    def handle_close(self) -> None:
        self.close()
