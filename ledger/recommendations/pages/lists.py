"""Lists of pages, as people paste and save them."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from core.files.text import MEGABYTE, decode, read_bytes
from core.text import shortened
from ledger.errors import Refusal

MAX_LIST_BYTES = 5 * MEGABYTE
MAX_PAGES = 10_000

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 30
_URL = re.compile(r"[a-z][a-z0-9+.-]*://", re.I)
_BARE_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(/\S*)?")
_PADDING = " \t\u00a0\u200b\ufeff"


@dataclass(frozen=True)
class Wanted:
    url: str
    file: Path | None = None  # a copy saved from a browser


@dataclass
class PageList:
    pages: list[Wanted] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    guessed: list[Wanted] = field(default_factory=list)  # pages whose URL a person should confirm


def read_list(path: Path) -> PageList:
    try:
        text = decode(read_bytes(path, MAX_LIST_BYTES))
    except ValueError as error:
        raise Refusal(f"{path.name} is not a list of pages: {error}.") from None
    if re.match(r"\s*(<(!doctype|html|head|\?xml|!--)|From: <Saved|MIME-Version)", text, re.I):
        raise Refusal(f"{path.name} is a web page or feed, not a list of pages.")
    if re.match(r'\s*(\{\s*"|\[\s*[{"])', text):
        raise Refusal(f"{path.name} is JSON, not a list of pages. Give one URL a line, or a CSV with a column “url”.")
    listed = parse_list(text, path.parent)
    if not listed.pages:
        raise Refusal(f"{path.name} holds no URLs. Give one a line, or a CSV with a column “url”.")
    listed.problems = [f"{path.name}, {problem}" for problem in listed.problems]
    return listed


def parse_list(text: str, folder: Path) -> PageList:
    """One URL a line, or a table with columns `url` and, optionally, `file` (relative to `folder`)."""
    lines = text.replace("\r\n", "\n").split("\n")
    listed = _table(lines, folder) or _one_a_line(lines)
    if len(listed.pages) > MAX_PAGES:
        raise Refusal(f"The list has {len(listed.pages):,} pages; the limit is {MAX_PAGES:,} at a time.")
    return listed


def _table(lines: list[str], folder: Path) -> PageList | None:
    for number, line in enumerate(lines[:_TITLE_ROWS], start=1):
        for separator in _SEPARATORS:
            header = [_bare(cell).casefold() for cell in line.split(separator)]
            if "url" in header and len(header) > 1:
                return _table_body(lines, number, separator, header, folder)
    return None


def _table_body(lines: list[str], start: int, separator: str, header: list[str], folder: Path) -> PageList:
    listed = PageList()
    body = io.StringIO("\n".join(lines[start:]))
    reader = csv.reader(body, delimiter=separator, skipinitialspace=separator != "\t")
    try:
        for cells in reader:
            record = dict(zip(header, map(_bare, cells), strict=False))
            url, file, place = record.get("url", ""), record.get("file", ""), f"line {start + reader.line_num}"
            if any(map(_bare, cells[len(header) :])):
                listed.problems.append(f"{place}: more cells than headers; put a URL with “{separator}” in quotes.")
            elif _URL.match(url):
                listed.pages.append(Wanted(url, _path(folder, file) if file else None))
            elif (url or file) and url.casefold() != "url" and not url.startswith("#"):
                listed.problems.append(f"{place}: {_not_a_url(url)}")
    except csv.Error as error:
        raise Refusal(f"The list cannot be read at line {start + reader.line_num}: {error}.") from None
    return listed


def _one_a_line(lines: list[str]) -> PageList:
    listed = PageList()
    for number, line in enumerate(lines, start=1):
        # Spreadsheets pad a lone column with separators; notes and chats add bullets.
        entry = _bare(re.sub(r"^\s*(?:[-*•]|\d+[.)])\s+", "", line).strip(_SEPARATORS + _PADDING))
        if not entry or entry.startswith("#"):
            continue
        urls = [word for word in map(_bare, entry.split()) if _URL.match(word)]
        if len(urls) > 1 or (urls and ("\t" in entry or not _URL.match(entry))):
            listed.pages += [Wanted(url.rstrip(",;")) for url in urls]
        elif urls:
            listed.pages.append(Wanted(entry))
        elif listed.pages or _BARE_HOST.fullmatch(entry):  # anything else above the first URL is a title
            listed.problems.append(f"line {number}: {_not_a_url(entry)}")
    return listed


def _bare(cell: str) -> str:
    cell = cell.strip(_PADDING)
    return cell[1:-1].strip(_PADDING) if cell[:1] + cell[-1:] in ('""', "''", "<>", "“”") else cell


def _path(folder: Path, name: str) -> Path:
    path = folder / name
    return folder / name.replace("\\", "/") if "\\" in name and not path.exists() else path


def _not_a_url(entry: str) -> str:
    return f"“{shortened(entry, 60)}” does not start with https:// or http://." if entry else "the URL is missing."
