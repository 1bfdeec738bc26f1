"""Works out what dropped files are, and what to suggest for sites that are not yet allowed."""

import html
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from allowlist.errors import NotAllowed, Refused
from allowlist.urls import normalise
from ledger.errors import Refusal
from ledger.pages.lists import PageList, Wanted, read_list
from ledger.workspace.sites import Permissions

SAVED_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
_HEAD_BYTES = 300_000
# What the browser wrote comes first. The page's own word is only a suggestion, which a person confirms.
_STATED_URLS = [
    re.compile(pattern, re.I | re.M)
    for pattern in (
        r"^(?:Snapshot-)?Content-Location:\s*(https?://\S+)",
        r"saved from url=\(\d+\)(https?://\S+?)\s*-->",
        r"""<link(?=[^<>]{0,300}rel=["']?canonical)[^<>]{0,300}?href=["']?(https?://[^"'\s>]+)""",
        r"""<meta(?=[^<>]{0,300}og:url)[^<>]{0,300}?content=["']?(https?://[^"'\s>]+)""",
    )
]


@dataclass(frozen=True)
class NewSite:
    url: str
    source: str  # a suggestion: the source that already has this host, or else the host's name
    pages: int


def gather(paths: Iterable[Path]) -> PageList:
    """Saved pages, folders of them, and lists. A saved page that does not say where it came from gets no URL."""
    gathered = PageList()
    for path in paths:
        if path.is_dir() or path.suffix.lower() in SAVED_SUFFIXES:
            files = sorted(path.iterdir()) if path.is_dir() else [path]
            saved = [Wanted(stated_url(file), file) for file in files if file.suffix.lower() in SAVED_SUFFIXES]
            gathered.pages += saved
            gathered.guessed += saved
            if not saved:
                gathered.problems.append(f"The folder {path.name} holds no saved pages.")
        else:
            try:
                listed = read_list(path)
                gathered.pages += listed.pages
                gathered.problems += listed.problems
            except Refusal as refusal:
                gathered.problems.append(str(refusal))
    return gathered


def stated_url(file: Path) -> str:
    with suppress(OSError), file.open("rb") as stream:
        head = stream.read(_HEAD_BYTES).decode("utf-8", "replace")
        return next((html.unescape(found[1]) for p in _STATED_URLS if (found := p.search(head))), "")
    return ""


def new_sites(permissions: Permissions, urls: Iterable[str]) -> list[NewSite]:
    """One entry for each host that these URLs need allowed."""
    owners = {_host(site.url): site.source for site in permissions.sites}
    counts: dict[str, int] = {}
    for url in urls:
        try:
            permissions.policy.admit(url)
        except NotAllowed:
            origin = "{0.scheme}://{0.netloc}/".format(urlsplit(normalise(url)))
            counts[origin] = counts.get(origin, 0) + 1
        except Refused:
            continue  # allowing a site would not help, and adding the page will say why
    return [NewSite(origin, owners.get(_host(origin), _host(origin)), pages) for origin, pages in counts.items()]


def _host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")
