"""Finds, in a site's sitemap, the pages that look like buying advice."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from allowlist.errors import FetchError, Refused
from allowlist.urls import normalise
from core.text import counted
from ledger.errors import Refusal
from ledger.language import vocabulary
from ledger.recommendations.pages.fetching import fetch_politely, new_fetcher
from ledger.recommendations.pages.listing import known_addresses
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from allowlist.fetcher import Fetcher

MOST_SITEMAPS = 50
MOST_URLS = 200_000
MOST_UNPACKED_BYTES = 52_428_800  # the protocol's own limit

_NO_ARTICLE = re.compile(
    r"/(?:tags?|category|categories|author|page|search|feed)/[^/]*/?$"
    r"|\.(?:jpe?g|png|gif|webp|svg|mp[34]|zip|css|js)$",
    re.IGNORECASE,
)
_LIST_OF_LISTS = re.compile(r"tag|categor|author|image|attachment|video", re.I)
_DAY = re.compile(r"\d{4}(?:-\d\d){0,2}", re.ASCII)
_DAY_IN_PATH = re.compile(r"/((?:19|20)\d\d)/(0[1-9]|1[0-2])/")


class SitemapEntry(NamedTuple):
    url: str
    date: str  # of its last change, as far as that is given; or empty
    words: str  # those of its path, between spaces
    is_advice: bool


@dataclass(frozen=True)
class Search:
    """A URL must hold each of the words. One with no date is kept: it may be new."""

    words: str = ""
    since: str = ""
    advice_only: bool = True

    def offered(self, pages: list[SitemapEntry]) -> list[SitemapEntry]:
        """Likely advice first, and then the rest: a URL often hides that its page is advice."""
        words = [f" {word}" for word in _words(self.words).split()]
        recent = (page for page in pages if not _is_before(page.date, self.since))
        fitting = (page for page in recent if all(word in page.words for word in words))
        return sorted(fitting, key=lambda page: not page.is_advice)

    def among(self, pages: list[SitemapEntry]) -> list[SitemapEntry]:
        return [page for page in self.offered(pages) if page.is_advice or not self.advice_only]


@dataclass
class Found:
    pages: list[SitemapEntry] = field(default_factory=list)  # on the allowlist and not yet here, newest first
    known: int = 0
    not_allowed: int = 0
    problems: list[str] = field(default_factory=list)

    def left_out(self) -> str:
        counts = {"already here or removed": self.known, "not on the allowlist": self.not_allowed}
        said = [f"{counted(count, 'URL')} {why}" for why, count in counts.items() if count]
        return f"Left out: {'; '.join(said)}." if said else ""


def look_at_sitemap(root: Path, url: str, since: str = "") -> Found:
    """For a person to choose from. Stores nothing."""
    with Workspace(root) as workspace, new_fetcher() as fetcher:
        try:
            return read_sitemap(workspace, fetcher, url, since)
        except FetchError as error:
            raise Refusal(str(error)) from error


def read_sitemap(workspace: Workspace, fetcher: "Fetcher", url: str, since: str = "") -> Found:
    """Of an index, the newest sitemaps. For a site's home page, its /sitemap.xml. Raises FetchError."""
    url = normalise(url)
    is_home = url.endswith("/") and "sitemap" not in urlsplit(url).path.lower()
    waiting = [f"{url}sitemap.xml" if is_home else url]
    found, dates, asked = Found(), dict[str, str](), set[str]()
    while waiting and len(asked) < MOST_SITEMAPS and len(dates) < MOST_URLS:
        asked.add(address := waiting.pop(0))
        try:
            fetched = fetch_politely(workspace, fetcher, address)
            pages, sitemaps = parse_sitemap(fetched.body, fetched.final_url)
        except FetchError as error:
            if len(asked) == 1:
                raise
            found.problems.append(f"{address}: {error}")
            continue
        dates |= pages
        inner = sorted(sitemaps, key=lambda each: (not _LIST_OF_LISTS.search(each), sitemaps[each]), reverse=True)
        waiting += [each for each in inner if not _is_before(sitemaps[each], since)]
        waiting = [each for each in dict.fromkeys(waiting) if each not in asked]
    if waiting:
        limits = f"the limit is {MOST_SITEMAPS} sitemaps or {MOST_URLS:,} URLs"
        found.problems.append(f"{counted(len(waiting), 'sitemap')} left unread, such as {waiting[0]}: {limits}.")
    known, policy = known_addresses(workspace), workspace.permissions.policy
    for address, date in dates.items():
        try:
            policy.admit(address)
        except Refused:
            found.not_allowed += 1
            continue
        if address in known:
            found.known += 1
        else:
            found.pages.append(_listed(address, date))
    found.pages.sort(key=lambda page: page.date, reverse=True)
    return found


def parse_sitemap(body: bytes, url: str) -> tuple[dict[str, str], dict[str, str]]:
    """The pages, and the further sitemaps, each with its date. Raises FetchError."""
    body = _unpacked(body).removeprefix(b"\xef\xbb\xbf").lstrip()
    entries: Iterator[tuple[str, str, str]]
    if body.startswith((b"http://", b"https://")):
        entries = (("url", line, "") for line in body.decode("utf-8", "replace").splitlines())
    else:
        entries = _entries(body)
    pages, sitemaps = dict[str, str](), dict[str, str]()
    for number, (kind, location, date) in enumerate(entries):
        if number == MOST_URLS:
            raise FetchError(f"The sitemap is too large: the limit is {MOST_URLS:,} URLs.")
        with suppress(Refused, ValueError):
            if location := location.strip():
                day = _DAY.match(date.strip())
                (pages if kind == "url" else sitemaps)[normalise(urljoin(url, location))] = day[0] if day else ""
    return pages, sitemaps


def _unpacked(body: bytes) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MOST_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise FetchError("The sitemap is a damaged gzip file.") from None
    if len(body) > MOST_UNPACKED_BYTES:
        raise FetchError(f"The sitemap is too large: the limit is {MOST_UNPACKED_BYTES >> 20} MB unpacked.")
    return body


def _entries(body: bytes) -> Iterator[tuple[str, str, str]]:
    from lxml import etree

    if not re.search(rb"<(?:\w+:)?(?:urlset|sitemapindex)\b", body[:10_000]):
        start = body[:2000].lower()
        what = "a web page" if b"<html" in start else "a feed" if re.search(b"<rss|<feed", start) else "something else"
        raise FetchError(f"This is {what}, not a sitemap.")
    # A bare & in a URL is a common fault, and would end the reading there.
    mended = body if b"<![CDATA[" in body else re.sub(rb"&(?!#?\w+;)", b"&amp;", body)
    try:
        for _, entry in etree.iterparse(io.BytesIO(mended), tag=("{*}url", "{*}sitemap"), resolve_entities=False):
            space, brace, kind = entry.tag.rpartition("}")
            yield kind, entry.findtext(f"{space}{brace}loc") or "", entry.findtext(f"{space}{brace}lastmod") or ""
            entry.clear()
    except etree.XMLSyntaxError as error:
        raise FetchError(f"The sitemap is damaged or cut short, at line {error.lineno}.") from None


def _listed(url: str, date: str) -> SitemapEntry:
    parts = urlsplit(url)
    words, dated = _words(unquote(f"{parts.path} {parts.query}")), _DAY_IN_PATH.search(parts.path)
    is_article = len(words.split()) > 1 and not _NO_ARTICLE.search(parts.path)
    is_advice = is_article and vocabulary.words("advice_url").search(words) is not None
    return SitemapEntry(url, date or ("-".join(dated.groups()) if dated else ""), words, is_advice)


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", text.casefold())))


def _is_before(date: str, since: str) -> bool:
    return bool(date) and date < since[: len(date)]
