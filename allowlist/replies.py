"""What a server answered to one request, read within a size limit."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, urljoin

import httpx2

from allowlist.errors import FetchError, Gone, Refused
from allowlist.pacing import retry_after_seconds
from allowlist.urls import Url, parse

Headers = tuple[tuple[str, str], ...]

_REDIRECT_STATUSES = frozenset({301, 302, 303, 307, 308})
_TRANSIENT_STATUSES = frozenset({408, 429, 500, 502, 503, 504})
_STATUS_CAUSES = {
    401: "asks for a login",
    402: "asks for payment",
    403: "refused access to the page",
    404: "has no such page",
    407: "is behind a proxy that asks for a login",
    408: "stopped waiting for the request",
    410: "has removed the page",
    429: "is getting too many requests",
    451: "withholds the page for legal reasons",
    503: "is unavailable for now",
}

_READABLE_CODINGS = {"gzip": "gzip", "x-gzip": "gzip", "deflate": "deflate"}
_UNREADABLE_CODINGS = frozenset({"br", "zstd", "compress", "x-compress"})
_MAX_CODINGS = 2  # Each layer can multiply the work by a thousand without yielding a byte that could be counted.


@dataclass(frozen=True, slots=True)
class Reply:
    """Only a successful reply's body is read. `cut_short` says that it went on past the limit."""

    url: Url
    status: int
    headers: Headers
    body: bytes
    cut_short: bool

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def is_redirect(self) -> bool:
        return self.status in _REDIRECT_STATUSES and bool(header(self.headers, "location"))

    @property
    def retry_after(self) -> float | None:
        if self.status not in _TRANSIENT_STATUSES:
            return None
        return retry_after_seconds(header(self.headers, "retry-after"), header(self.headers, "date"))

    def redirect_target(self) -> Url:
        raw = (header(self.headers, "location") or "").encode("latin-1")
        try:
            location = raw.decode("utf-8")
        except UnicodeDecodeError:
            location = quote(raw, safe=bytes(range(128)))
        try:
            return parse(urljoin(str(self.url), location))
        except (ValueError, Refused) as error:
            reason = f" {error}" if isinstance(error, Refused) else ""
            raise Refused(f"{self.url} redirects to a URL that cannot be used.{reason}") from error

    def status_error(self) -> FetchError:
        """Why this reply is not a page. The server's own wording is left out: it could say anything."""
        general = "has a fault on its server" if 500 <= self.status < 600 else "did not send the page"
        return (Gone if self.status in (404, 410) else FetchError)(
            f"{self.url.host} {_STATUS_CAUSES.get(self.status, general)} (HTTP {self.status}).",
            transient=self.status in _TRANSIENT_STATUSES,
            retry_after=self.retry_after,
            status=self.status,
        )


def header(headers: Headers, name: str) -> str | None:
    """The first value of the header with this lower-case name."""
    return next((value for key, value in headers if key == name), None)


def read_reply(url: Url, response: httpx2.Response, max_bytes: int, deadline: float) -> Reply:
    # Latin-1 maps bytes to characters one to one, so an ETag goes back exactly as it came.
    headers = tuple((name.decode("latin-1").lower(), value.decode("latin-1")) for name, value in response.headers.raw)
    body = bytearray()
    if response.is_success:
        for chunk in _decoded_chunks(url, response, deadline):
            body += chunk
            if len(body) > max_bytes:
                break
    return Reply(url, response.status_code, headers, bytes(body[:max_bytes]), cut_short=len(body) > max_bytes)


def _decoded_chunks(url: Url, response: httpx2.Response, deadline: float) -> Iterator[bytes]:
    """The body in pieces of at most 1 MiB, however well it was compressed."""
    named = [name.lower() for name in response.headers.get_list("content-encoding", split_commas=True)]
    # Browsers ignore a name that is no compression at all, such as "utf-8", and so sites get away with sending one.
    codings = [_READABLE_CODINGS[name] for name in named if name in _READABLE_CODINGS]
    if len(codings) > _MAX_CODINGS or _UNREADABLE_CODINGS.intersection(named):
        raise FetchError(f"{url.host} compressed its reply in a way that cannot be read.")

    def raw_chunks() -> Iterator[bytes]:
        for chunk in response.iter_raw():
            # Data that has already arrived is still delivered after the connection is cut.
            if time.monotonic() >= deadline:
                raise httpx2.ReadTimeout("out of time")
            yield chunk

    return httpx2.Response(200, headers={"content-encoding": ",".join(codings)}, content=raw_chunks()).iter_bytes()
