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
from core.files.text import decode, read_bytes
from ledger.errors import Refusal
from ledger.recommendations.pages.lists import MAX_LIST_BYTES, PageList, Wanted, read_list
from ledger.recommendations.parsing.hosts import bare_host
from ledger.recommendations.parsing.transcripts import is_transcript
from ledger.workspace.sites import Permissions

SAVED_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".pdf", ".vtt", ".srt", ".sbv")
_FEWEST_WORDS = 40  # of a text file that is a transcript, and no list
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
    """Saved pages, PDFs and transcripts, folders of them, and lists. A file that does not say its URL gets none."""
    gathered = PageList()
    for path in paths:
        if path.is_dir() or _is_saved_page(path):
            files = sorted(path.iterdir()) if path.is_dir() else [path]
            saved = [Wanted(stated_url(file), file) for file in files if _is_saved_page(file)]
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


def _is_saved_page(file: Path) -> bool:
    if file.suffix.lower() != ".txt":
        return file.suffix.lower() in SAVED_SUFFIXES
    try:
        text = decode(read_bytes(file, MAX_LIST_BYTES))
    except ValueError:
        return False  # reading it as a list will say why
    words, urls = len(text.split()), text.count("://")
    return is_transcript(text) or words >= _FEWEST_WORDS * (1 + 5 * urls)


def stated_url(file: Path) -> str:
    with suppress(OSError), file.open("rb") as stream:
        head = stream.read(_HEAD_BYTES).decode("utf-8", "replace")
        return next((html.unescape(found[1]) for p in _STATED_URLS if (found := p.search(head))), "")
    return ""


def new_sites(permissions: Permissions, urls: Iterable[str]) -> list[NewSite]:
    """One entry for each host that these URLs need allowed."""
    sources = {bare_host(site.url): site.source for site in permissions.sites}
    counts: dict[str, int] = {}
    for url in urls:
        try:
            permissions.policy.admit(url)
        except NotAllowed:
            origin = "{0.scheme}://{0.netloc}/".format(urlsplit(normalise(url)))
            counts[origin] = counts.get(origin, 0) + 1
        except Refused:
            continue  # allowing a site would not help, and adding the page will say why
    return [
        NewSite(origin, sources.get(bare_host(origin), bare_host(origin)), pages) for origin, pages in counts.items()
    ]
