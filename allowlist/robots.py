"""robots.txt, as RFC 9309 has it. Protego matches the rules; statuses, redirects and caching are handled here."""

import math
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from protego import Protego

from allowlist.errors import Refused
from allowlist.pacing import LONGEST_WAIT, Clock
from allowlist.policy import Policy, Site
from allowlist.replies import Reply
from allowlist.urls import Url

MAX_ROBOTS_BYTES = 512 * 1024
_MAX_REDIRECTS = 5
_KEPT_FOR = 24 * 3600.0

# Every spelling of the line that Protego accepts.
_USER_AGENT_LINE = re.compile(r"\s*user(?:-|\s*)agent[\s:]+(?P<value>[^#]*)", re.IGNORECASE)
_AFTER_PRODUCT_TOKEN = re.compile(r"[^\w-]")
_US, _OTHERS = "us", "them"

Get = Callable[[Url, Site], Reply]


class Rules:
    """What one robots.txt asks of one user agent."""

    def __init__(self, text: str, user_agent: str) -> None:
        name = _product_token(user_agent)
        self._parsed = Protego.parse("\n".join(_with_agent_renamed(line, name) for line in text.splitlines()))

    def allow(self, url: Url) -> bool:
        return self._parsed.can_fetch(str(url), _US)

    @property
    def crawl_delay(self) -> float:
        return min(self._parsed.crawl_delay(_US) or 0.0, LONGEST_WAIT)


def _with_agent_renamed(line: str, our_name: str) -> str:
    """Reduce the agents a file names to three: everyone, us and the others.

    Protego takes a group for "rec" to mean "recledger", and copies each rule for each agent of its group, so that a
    file well within the size limit could fill the memory.
    """
    match = _USER_AGENT_LINE.match(line)
    if match is None:
        return line
    agent = match["value"].strip()
    if agent == "*":
        return "User-agent: *"
    return f"User-agent: {_US if _product_token(agent.lstrip('*')) == our_name else _OTHERS}"


def _product_token(agent: str) -> str:
    return _AFTER_PRODUCT_TOKEN.split(agent, maxsplit=1)[0].lower()


@dataclass(slots=True)
class _Cached:
    lock: threading.Lock = field(default_factory=threading.Lock)
    rules: Rules | None = None
    expires: float = -math.inf


class Robots:
    """The rules of each origin, read once a day. Thread-safe. A failure to read them is not remembered."""

    def __init__(self, user_agent: str, clock: Clock) -> None:
        self._user_agent = user_agent
        self._clock = clock
        self._cache: dict[str, _Cached] = {}

    def rules_for(self, page: Url, site: Site, policy: Policy, get: Get) -> Rules:
        """The rules that govern `page`. Network failures pass through, so a dead host is reported as one."""
        cached = self._cache.setdefault(page.origin, _Cached())
        with cached.lock:
            if cached.rules is None or self._clock.now() >= cached.expires:
                cached.rules = Rules(_download(page, site, policy, get), self._user_agent)
                cached.expires = self._clock.now() + _KEPT_FOR
            return cached.rules


def _download(page: Url, site: Site, policy: Policy, get: Get) -> str:
    reply = get(replace(page, path="/robots.txt", query=""), site)
    for _ in range(_MAX_REDIRECTS):
        if not reply.is_redirect:
            break
        target = reply.redirect_target()
        try:
            target_site = policy.admit_host(str(target))
        except Refused as error:
            # There are rules, and we may not read them: that is not the same as there being none.
            raise Refused(f"The robots.txt of {page.host} has moved and cannot be read. {error}") from error
        reply = get(target, site if target.authority == page.authority else target_site)

    if reply.is_success:
        # Half a rule could allow more than the whole one does.
        body = reply.body[: max(map(reply.body.rfind, b"\r\n")) + 1] if reply.cut_short else reply.body
        return body.decode("utf-8-sig", errors="replace")
    if reply.status == 407:  # The proxy's answer, which says nothing about the site.
        raise reply.status_error()
    if reply.status >= 500 or reply.status in (408, 429):
        raise Refused(
            f"{reply.status_error()} Nothing is fetched from it until its robots.txt can be read.",
            transient=True,
            retry_after=reply.retry_after,
            status=reply.status,
        )
    return ""  # The RFC counts any other status, and a redirect too many, as having no rules.
