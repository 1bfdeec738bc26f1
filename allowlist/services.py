"""One request to a service that the user has chosen, such as a model's, with the fetcher's proxy and certificates."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace

import httpx2

from allowlist.addresses import Resolver, look_up, names_loopback, system_resolver
from allowlist.certificates import tls_context
from allowlist.errors import FetchError, Refused
from allowlist.failures import explain, is_unreachable
from allowlist.proxies import proxy_for
from allowlist.urls import Url, parse

Bounds = Callable[[str], bool]
"""Whether a request may go to this host."""

_MOST_BYTES = 20_000_000
_CONNECT_SECONDS = 15


class Unreached(FetchError):
    """Nothing was sent."""


class Unanswered(FetchError):
    """The request was sent, and the time ran out."""


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]  # in lower case
    body: bytes


def send(
    method: str,
    address: str,
    headers: Mapping[str, str],
    body: bytes = b"",
    *,
    seconds: float,
    bounds: Bounds | None = None,
    resolver: Resolver = system_resolver,
) -> Response:
    """Follows no redirect. A request with `bounds` goes through no proxy. Raises FetchError."""
    url = parse(address)
    if bounds and not bounds(url.host):
        raise Refused(f"The text must stay here, so it was not sent to {url.host}.")
    try:
        hosts, context = _hosts(url, resolver), tls_context(url.scheme)
        proxy = None if bounds else proxy_for(url)
    except Refused:
        raise
    except FetchError as error:
        raise Unreached(str(error), transient=error.transient) from error
    fields = httpx2.Headers(headers)
    fields.update({"Host": url.authority, "Accept-Encoding": "gzip", "Connection": "close"})
    timeout = httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))
    extensions = {"sni_hostname": url.host, "timeout": timeout.as_dict()}
    with httpx2.HTTPTransport(verify=context, proxy=proxy) as transport:
        while True:
            target = str(replace(url, host=hosts.pop(0)))
            request = httpx2.Request(method, target, headers=fields, content=body, extensions=extensions)
            try:
                with closing(transport.handle_request(request)) as response:
                    return _read(response, url)
            except httpx2.HTTPError as error:
                if not (hosts and is_unreachable(error)):
                    raise _failure(error, url, proxied=proxy is not None) from error


def _hosts(url: Url, resolver: Resolver) -> list[str]:
    """A hosts file or a name server can lead `localhost` anywhere."""
    if url.host != "localhost":
        return [url.host]
    found = [str(address) for address in look_up(url.host, resolver, _CONNECT_SECONDS)]
    if own := [address for address in found if names_loopback(address)]:
        return sorted(own)  # IPv4 first: most local servers listen only there, and Windows takes seconds to refuse
    raise Refused(f"The name localhost leads to {found[0]}, which is not this computer.")


def _read(response: httpx2.Response, url: Url) -> Response:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > _MOST_BYTES:
            raise FetchError(f"{url.host} sent a reply of more than {_MOST_BYTES // 1_000_000} MB.")
    spent = ("content-encoding", "content-length", "transfer-encoding")
    headers = {name: value for name, value in response.headers.items() if name not in spent}
    return Response(response.status_code, headers, bytes(body))


def _failure(error: httpx2.HTTPError, url: Url, *, proxied: bool) -> FetchError:
    explained = explain(error, url.host, proxied=proxied)
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return Unreached(str(explained), transient=explained.transient)
    if isinstance(error, httpx2.TimeoutException):
        return Unanswered(f"{url.host} did not answer in time.", transient=True)
    return explained
