"""A scripted web server on loopback.

with Web() as web:
    web.serve("/page", "<p>Hello</p>")
    web.handle("/moved", lambda request: request.reply(status=302, headers={"Location": "/page"}))
    ...  # fetch web.url("/moved")
    assert web.paths == ["/robots.txt", "/moved", "/page"]
"""

import socket
import ssl
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Self

HTML = "text/html; charset=utf-8"


@dataclass(frozen=True)
class Request:
    """One request as the server saw it, and the means to answer it. `path` includes the query."""

    method: str
    path: str
    headers: Message
    body: bytes
    connection: socket.socket
    closing: threading.Event
    """Set when the server shuts down. A handler that stalls waits on this, and never sleeps."""

    def reply(
        self,
        body: bytes | str = b"",
        *,
        status: int = 200,
        content_type: str | None = HTML,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        """Send a whole response."""
        content = body.encode() if isinstance(body, str) else body
        fields = {"Content-Type": content_type, "Content-Length": len(content), "Connection": "close"}
        fields.update(headers or {})
        lines = [f"HTTP/1.1 {status} Scripted", *(f"{k}: {v}" for k, v in fields.items() if v is not None)]
        self.write("\r\n".join([*lines, "", ""]).encode() + content)

    def write(self, data: bytes) -> None:
        """Send raw bytes, for a response that is slow, endless or broken."""
        self.connection.sendall(data)


class Web:
    """Answers the paths it was given and 404 to the rest. An exception in a handler is raised on leaving."""

    def __init__(self, *, tls: ssl.SSLContext | None = None) -> None:
        self.requests: list[Request] = []
        self._handlers: dict[str, Callable[[Request], object]] = {}
        self._scheme = "https" if tls else "http"
        self._server = _Server(self._answer, tls)
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.005,), name="web")
        self.port: int = self._server.server_address[1]

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._thread.join()
        self._server.server_close()
        if self._server.failures:
            raise self._server.failures[0]

    @property
    def paths(self) -> list[str]:
        """The path of each request so far."""
        return [request.path for request in self.requests]

    def url(self, path: str = "/", *, host: str = "127.0.0.1") -> str:
        return f"{self._scheme}://{host}:{self.port}{path}"

    def serve(
        self,
        path: str,
        body: bytes | str,
        *,
        status: int = 200,
        content_type: str | None = HTML,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        """Answer `path` with a fixed response, in place of any earlier one."""
        self.handle(path, lambda r: r.reply(body, status=status, content_type=content_type, headers=headers))

    def redirect(self, path: str, location: str, *, status: int = 302) -> None:
        self.serve(path, b"", status=status, headers={"Location": location})

    def handle(self, path: str, function: Callable[[Request], object]) -> None:
        """Answer `path` by calling `function(request)`, which uses `request.reply` or `request.write`."""
        self._handlers[path] = function

    def _answer(self, request: Request) -> None:
        self.requests.append(request)
        if function := self._handlers.get(request.path) or self._handlers.get(request.path.partition("?")[0]):
            function(request)
        else:
            request.reply("Not found", status=404)


class _Server(ThreadingTCPServer):
    request_queue_size = 64

    def __init__(self, answer: Callable[[Request], None], tls: ssl.SSLContext | None) -> None:
        self.answer = answer
        self.closing = threading.Event()
        self.failures: list[BaseException] = []
        self._tls = tls
        self._connections: list[socket.socket] = []
        super().__init__(("127.0.0.1", 0), _Handler)

    def get_request(self) -> tuple[socket.socket, object]:
        connection, address = super().get_request()
        if self._tls:
            # The handshake then happens on the first read, in the connection's own thread.
            connection = self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False)
        self._connections.append(connection)
        return connection, address

    def handle_error(self, *_: object) -> None:
        error = sys.exception()
        if error and not isinstance(error, OSError):  # A client may hang up whenever it likes.
            self.failures.append(error)

    def server_close(self) -> None:
        self.closing.set()
        for connection in self._connections:
            with suppress(OSError):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)
        super().server_close()  # Joins the handlers' threads.


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        body = self.rfile.read(length := int(self.headers.get("Content-Length", 0)))
        if len(body) < length or (self.command == "POST" and not length):
            return  # the client was killed while it asked
        self.server.answer(Request(self.command, self.path, self.headers, body, self.connection, self.server.closing))

    do_HEAD = do_POST = do_CONNECT = do_GET

    def log_message(self, *_: object) -> None:
        """Keep test output quiet."""
