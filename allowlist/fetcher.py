"""Fetch a page, checking the policy, the address and robots.txt before every hop."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

from allowlist.addresses import Resolver, check_addresses, literal_address, look_up, names_loopback, system_resolver
from allowlist.errors import FetchError, Refused, TooLarge
from allowlist.limits import Limits, TimeBudget
from allowlist.pacing import Clock, HostQueues
from allowlist.policy import Policy, Site
from allowlist.proxies import proxy_for
from allowlist.replies import Headers, Reply, header
from allowlist.robots import MAX_ROBOTS_BYTES, Robots
from allowlist.transport import Route, Transport
from allowlist.urls import Url, parse

_HEADER_VALUE = re.compile(r"[!-~\x80-\xff]+(?: +[!-~\x80-\xff]+)*")


@dataclass(frozen=True, slots=True)
class Fetched:
    """A page as it arrived. URLs are normalised, header names are in lower case and `body` is decompressed.

    `redirects` holds each URL that was redirected to, in order, so it is empty or ends with `final_url`.
    """

    url: str
    final_url: str
    status: int
    headers: Headers
    body: bytes
    redirects: tuple[str, ...]

    @property
    def not_modified(self) -> bool:
        return self.status == 304

    @property
    def content_type(self) -> str:
        """The whole Content-Type header, charset included; empty if there was none."""
        return self.header("content-type") or ""

    def header(self, name: str) -> str | None:
        return header(self.headers, name.lower())


class Fetcher:
    """Share one between threads: it holds the queue of each host and the cache of robots.txt."""

    def __init__(
        self,
        user_agent: str,
        *,
        gap: float = 1.0,
        resolver: Resolver = system_resolver,
        limits: Limits | None = None,
        clock: Clock | None = None,
    ) -> None:
        clock = clock or Clock()
        self._gap = gap
        self._resolver = resolver
        self._limits = limits or Limits()
        self._closed = threading.Event()
        self._queues = HostQueues(clock, self._closed)
        self._robots = Robots(user_agent, clock)
        self._transport = Transport(user_agent, self._closed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop for good. Fetches that are waiting or reading in other threads end with a transient FetchError."""
        self._closed.set()
        self._transport.hang_up()

    def wait_left(self, url: str) -> float:
        """Seconds for which this URL's host should be left alone."""
        return self._queues.wait_left(parse(url).host)

    def fetch(self, url: str, policy: Policy, *, etag: str | None = None, last_modified: str | None = None) -> Fetched:
        """Fetch `url` or raise FetchError. Given an earlier capture's validators, the answer may be `not_modified`."""
        conditions = _conditional_headers(etag, last_modified)
        budget = TimeBudget(self._limits.seconds)
        start = parse(url)
        redirects: list[str] = []

        reply = self._hop(start, policy, conditions, budget)
        while reply.is_redirect:
            if len(redirects) == self._limits.redirects:
                raise FetchError(f"The page redirects more than {self._limits.redirects} times.")
            target = reply.redirect_target()
            redirects.append(str(target))
            try:
                reply = self._hop(target, policy, conditions, budget)
            except Refused as error:
                message = f"The page redirects elsewhere. {error}"
                raise type(error)(
                    message, transient=error.transient, retry_after=error.retry_after, status=error.status
                ) from error

        if not (reply.is_success or (reply.status == 304 and conditions)):
            raise reply.status_error()
        if reply.cut_short:
            raise TooLarge(f"The page is too large: the limit is {self._limits.body_bytes / 1e6:g} MB.")
        return Fetched(str(start), str(reply.url), reply.status, reply.headers, reply.body, tuple(redirects))

    def _hop(self, url: Url, policy: Policy, conditions: Mapping[str, str], budget: TimeBudget) -> Reply:
        site = policy.admit(str(url))
        get_robots = partial(self._get, headers={}, max_bytes=MAX_ROBOTS_BYTES, budget=budget)
        rules = self._robots.rules_for(url, site, policy, get_robots)
        if not rules.allow(url):
            raise Refused(f"The site's robots.txt does not allow fetching {url}.")
        return self._get(
            url, site, conditions, max_bytes=self._limits.body_bytes, budget=budget, crawl_delay=rules.crawl_delay
        )

    def _get(
        self,
        url: Url,
        site: Site,
        headers: Mapping[str, str],
        *,
        max_bytes: int,
        budget: TimeBudget,
        crawl_delay: float = 0.0,
    ) -> Reply:
        """Every request, robots.txt included, is made here: at a checked address, and in its host's turn."""
        route = self._checked_route(url, site, budget)
        gap = 0.0 if names_loopback(url.host) else self._gap
        with self._queues.turn(url.host, max(gap, crawl_delay)):
            reply = self._transport.get(url, route, headers, max_bytes=max_bytes, budget=budget)
            if rest := reply.retry_after:
                self._queues.rest(url.host, rest)
        return reply

    def _checked_route(self, url: Url, site: Site, budget: TimeBudget) -> Route:
        proxy = proxy_for(url)
        if literal := literal_address(url.host):
            addresses = [literal]
        elif proxy:
            addresses = []  # The proxy resolves names, and this computer may not even be able to.
        else:
            with budget.spending() as seconds:
                addresses = look_up(url.host, self._resolver, seconds)
        check_addresses(url.host, addresses, site)
        return Route(addresses, proxy)


def _conditional_headers(etag: str | None, last_modified: str | None) -> dict[str, str]:
    """A validator that cannot be sent is left out, which costs only a full download."""
    offered = {"If-None-Match": etag, "If-Modified-Since": last_modified}
    return {name: value for name, value in offered.items() if value and _HEADER_VALUE.fullmatch(value)}
