"""Which URLs may be fetched. Pure: no request and no name lookup, so saved copies pass through it too."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from allowlist.errors import NotAllowed, Refused
from allowlist.urls import Url, parse, without_dot_segments

_DECODING_ROUNDS = 3  # A cache, a gateway and the application behind them may each decode a path once.


@dataclass(frozen=True, slots=True)
class Site:
    """One entry of the allowlist. `url` is a scheme, host, port and path prefix; with a query, it is one page."""

    url: str
    source: str
    subdomains: bool = False
    private_network: bool = False


class Policy:
    """The allowlist and the forbidden sources at one moment. Raises Refused if a site's URL is malformed."""

    def __init__(self, sites: Iterable[Site], forbidden_sources: Iterable[str] = ()) -> None:
        forbidden = frozenset(forbidden_sources)
        entries = [_SiteMatcher(site) for site in sites]
        self._allowed = [entry for entry in entries if entry.site.source not in forbidden]
        self._forbidden = [entry for entry in entries if entry.site.source in forbidden]

    def admit(self, url: str) -> Site:
        """The most specific site that covers `url`: longest host, then longest path, then first listed.

        Raises NotAllowed if there is none, and Refused if the URL is malformed or its source is forbidden.
        """
        target = parse(url)
        covering = (entry for entry in self._allowed if entry.covers(target))
        best = max(covering, key=lambda entry: entry.specificity, default=None)
        for entry in self._forbidden:
            if entry.might_cover(target) and not (best and best.is_narrower_than(entry)):
                raise Refused(f'{target} belongs to the source "{entry.site.source}", which is marked forbidden.')
        if best is None:
            raise NotAllowed(f"{target} is not on the allowlist.")
        return best.site

    def admit_host(self, url: str) -> Site:
        """As `admit`, but any path and either scheme will do on a listed host and port. For robots.txt only."""
        try:
            return self.admit(url)
        except NotAllowed:
            target = parse(url)
            for entry in self._allowed:
                if entry.has_host_and_port_of(target):
                    return entry.site
            raise


class _SiteMatcher:
    """A site, ready for matching. Doubt counts against a URL: allowing is strict and forbidding is loose."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._url = parse(site.url)
        self._prefix = _segments(self._url.path.removesuffix("/"))
        self._lenient_prefix = _lenient_segments(self._url.path)
        self.specificity = (len(self._url.host), len(self._lenient_prefix), bool(self._url.query))

    def covers(self, url: Url) -> bool:
        """Is `url` inside this site, however its server reads the path?"""
        if url.scheme != self._url.scheme or not self.has_host_and_port_of(url):
            return False
        if self._url.query:
            return (url.path, url.query) == (self._url.path, self._url.query)
        return _starts_with(_segments(url.path), self._prefix) and self._leniently_contains(url)

    def might_cover(self, url: Url) -> bool:
        """Could `url` be inside this site, by either scheme and on some server's reading of the path?"""
        return (
            self.has_host_and_port_of(url)
            and set(self._url.query.split("&")) - {""} <= set(url.query.split("&"))
            and (_starts_with(_segments(url.path), self._prefix) or self._leniently_contains(url))
        )

    def is_narrower_than(self, other: "_SiteMatcher") -> bool:
        """Of two entries that share a URL: is this one more specific in some respect, and less so in none?"""
        pairs = zip(self.specificity, other.specificity, strict=True)
        return self.specificity != other.specificity and all(mine >= theirs for mine, theirs in pairs)

    def has_host_and_port_of(self, url: Url) -> bool:
        is_subdomain = self.site.subdomains and url.host.endswith(f".{self._url.host}")
        return url.port == self._url.port and (url.host == self._url.host or is_subdomain)

    def _leniently_contains(self, url: Url) -> bool:
        return _starts_with(_lenient_segments(url.path), self._lenient_prefix)


def _segments(path: str) -> list[str]:
    return path.split("/")[1:]


def _lenient_segments(path: str) -> list[str]:
    """The path as the most forgiving servers read it: there `/a/..%2Fb`, `/a/..;/b` and `//B` all mean `/b`."""
    for _ in range(_DECODING_ROUNDS):
        path = unquote(path)
    names = (segment.partition(";")[0] for segment in _segments(path.replace("\\", "/").casefold()))
    return without_dot_segments(name for name in names if name)


def _starts_with(segments: Sequence[str], prefix: Sequence[str]) -> bool:
    return segments[: len(prefix)] == prefix
