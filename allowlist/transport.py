"""One request to a checked address, over a connection of its own.

Connections are never reused: a pool is keyed by address, so a second name there would skip its certificate check.
With no httpx client there are also no cookies, no .netrc and no redirects followed behind the policy's back.
"""

import socket
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

import httpx2

from allowlist.addresses import Address
from allowlist.certificates import tls_context
from allowlist.errors import FetchError
from allowlist.failures import explain, is_unreachable, out_of_time
from allowlist.limits import TimeBudget
from allowlist.replies import Reply, read_reply
from allowlist.urls import Url


@dataclass(frozen=True, slots=True)
class Route:
    """How a URL is reached: at one of its checked addresses, or through a proxy that finds the host itself."""

    addresses: Sequence[Address] = ()
    proxy: httpx2.Proxy | None = None


class Transport:
    """Thread-safe."""

    def __init__(self, user_agent: str, closed: threading.Event) -> None:
        self._headers = {
            "User-Agent": user_agent,
            "Accept": "text/html,application/xhtml+xml,*/*;q=0.8",
            "Accept-Encoding": "gzip",
            "Connection": "close",
        }
        self._closed = closed
        self._open_lines: set[_Line] = set()

    def get(self, url: Url, route: Route, headers: Mapping[str, str], *, max_bytes: int, budget: TimeBudget) -> Reply:
        with budget.spending() as seconds, self._line(seconds) as line:
            try:
                reply = self._get_from_first_to_answer(url, route, headers, max_bytes, line)
            except httpx2.InvalidURL as error:
                raise FetchError(f"{url} is not a URL that can be requested.") from error
            except httpx2.HTTPError as error:
                if not (line.is_cut or isinstance(error, httpx2.TimeoutException)):
                    raise explain(error, url.host, proxied=route.proxy is not None) from error
            else:
                if not line.is_cut:  # A body of unstated length looks complete when its connection is cut.
                    return reply
        if self._closed.is_set():
            raise FetchError(f"Fetching from {url.host} was stopped.", transient=True)
        raise out_of_time(url.host, budget.total)

    def hang_up(self) -> None:
        """End the requests in progress."""
        for line in self._open_lines.copy():
            line.cut()

    @contextmanager
    def _line(self, seconds: float) -> Iterator["_Line"]:
        with closing(_Line(seconds)) as line:
            self._open_lines.add(line)
            if self._closed.is_set():
                line.cut()
            try:
                yield line
            finally:
                self._open_lines.discard(line)

    def _get_from_first_to_answer(
        self, url: Url, route: Route, headers: Mapping[str, str], max_bytes: int, line: "_Line"
    ) -> Reply:
        hosts = [url.host] if route.proxy else [str(address) for address in route.addresses]
        fields = httpx2.Headers({"Host": url.authority, **self._headers, **headers}, encoding="latin-1")
        with httpx2.HTTPTransport(verify=tls_context(url.scheme), proxy=route.proxy) as transport:
            while True:
                seconds = line.seconds_left()
                # An address that never answers must leave time for the others.
                timeout = httpx2.Timeout(seconds, connect=seconds / len(hosts))
                extensions = {"sni_hostname": url.host, "timeout": timeout.as_dict(), "trace": line.watch}
                target = str(replace(url, host=hosts.pop(0)))
                request = httpx2.Request("GET", target, headers=fields, extensions=extensions)
                try:
                    with closing(transport.handle_request(request)) as response:
                        return read_reply(url, response, max_bytes, line.deadline)
                except httpx2.HTTPError as error:
                    if not (hosts and is_unreachable(error)):
                        raise


class _Line:
    """The connection of one request, cut when time is up. httpx times each read alone, which a trickle defeats."""

    def __init__(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        self.is_cut = False
        self._sockets: list[socket.socket] = []
        self._lock = threading.Lock()
        self._timer = threading.Timer(seconds, self.cut)
        self._timer.daemon = True
        self._timer.start()

    def seconds_left(self) -> float:
        seconds = self.deadline - time.monotonic()
        if self.is_cut or seconds <= 0:
            raise httpx2.ReadTimeout("out of time")
        return seconds

    def watch(self, event: str, info: Mapping[str, Any]) -> None:
        """httpx's trace hook, which is how its socket can be had."""
        if event == "connection.connect_tcp.complete":
            with self._lock:
                # A duplicate, because starting TLS takes the original object's descriptor away.
                self._sockets.append(info["return_value"].get_extra_info("socket").dup())
            if self.is_cut:
                self.cut()

    def cut(self) -> None:
        with self._lock:
            self.is_cut = True
            for connection in self._sockets:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._timer.cancel()
        self._timer.join()
        with self._lock:
            for connection in self._sockets:
                connection.close()
