"""Writes a site's files from the templates in resources/site. Whatever text they are given stays text."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Mapping
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FunctionLoader, StrictUndefined

from core.engine import words
from core.engine.names import capitalised, source_name, spaced
from core.text import counted
from ledger.workspace.manifest import Manifest, site_address

RESOURCES = files("resources") / "site"

# What XML cannot hold, and the overrides that would let one name reverse the text around it.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_USUAL = bytes([*b"\t\n", *range(0x20, 0x7F)])
_PLAIN = re.compile(r"[A-Za-z0-9_.-]+")
_WEB_ADDRESS = re.compile(r"https?://[^\s/?#]\S*", re.IGNORECASE)
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")
_ADDRESSES_A_SITEMAP = 50_000


class Pages:
    def __init__(self, folder: Path, manifest: Manifest, navigation: Mapping[str, str]) -> None:
        self.sample, self.name = manifest.sample, manifest.name
        self.written: list[str] = []
        self._folder, self._made = folder, set[str]()
        self._url, self._forwarded = site_address(manifest.url), set[str]()
        contact = manifest.contact.strip()
        self._shared = {
            "site_name": manifest.name,
            "site_url": self._url,
            "contact": contact,
            "contact_link": f"mailto:{contact}" if _EMAIL.fullmatch(contact) else web_address(contact),
            "sample": manifest.sample,
            "navigation": navigation,
        }

    def render(self, name: str, template: str, /, **values: object) -> None:
        """Links are relative and name their file, so the site works at any address and straight from a disk."""
        place = {"root": "../" * name.count("/"), "here": quote(name)}
        text = _environment().get_template(template).render(self._shared, **place, **values)
        self.write(name, _printable(text))

    def forward(self, name: str, to: str, title: str) -> None:
        """Keeps an address leading to content that stands elsewhere, on any host."""
        if name != to and name not in self._forwarded:
            self._forwarded.add(name)
            self.render(name, "forward.html", here_instead=to, title=title)

    def write_sitemap(self) -> None:
        """Of the pages so far. It can only hold whole addresses, so there is none until the site's own is known."""
        if not self._url:
            return
        names = sorted(quote(name) for name in self.written if name.endswith(".html") and name not in self._forwarded)
        if is_index := len(names) > _ADDRESSES_A_SITEMAP:
            starts = range(0, len(names), _ADDRESSES_A_SITEMAP)
            parts = {f"sitemap.{n}.xml": names[at : at + _ADDRESSES_A_SITEMAP] for n, at in enumerate(starts, 1)}
            for part, listed in parts.items():
                self.render(part, "sitemap.xml", names=listed, is_index=False)
            names = list(parts)
        self.render("sitemap.xml", "sitemap.xml", names=names, is_index=is_index)

    def macro(self, template: str, name: str) -> Callable[..., str]:
        """What it returns is escaped already, and can be handed to any number of pages."""
        found: Callable[..., str] = getattr(_environment().get_template(template).module, name)
        return found

    def write(self, name: str, content: bytes) -> None:
        if (folder := name.rpartition("/")[0]) not in self._made:
            (self._folder / folder).mkdir(parents=True, exist_ok=True)
            self._made.add(folder)
        (self._folder / name).write_bytes(content)
        self.written.append(name)


def _printable(text: str) -> bytes:
    """A page is nearly all plain letters, so the slow search runs only once the rest shows something to find."""
    unusual = text.encode(errors="surrogatepass").translate(None, _USUAL).decode(errors="surrogatepass")
    return (_UNPRINTABLE.sub("", text) if _UNPRINTABLE.search(unusual) else text).encode()


@lru_cache(maxsize=8192)
def slug(text: str) -> str:
    """A file name that is the same for ever and on every system, and differs for names that merely look alike."""
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    readable = "-".join(re.findall("[a-z0-9]+", letters))[:48].strip("-")
    return f"{readable}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:8]}".lstrip("-")


@lru_cache(maxsize=8192)
def anchor(*parts: str) -> str:
    text = "/".join(parts)
    return text if _PLAIN.fullmatch(text) else slug(text)


@lru_cache(maxsize=4096)
def web_address(text: str | None) -> str | None:
    """Only these become links: a row's address could as well be a script."""
    return text if text and _WEB_ADDRESS.fullmatch(text) else None


@lru_cache(maxsize=1024)
def _moment(instant: str | datetime) -> str:
    return words.moment(datetime.fromisoformat(instant) if isinstance(instant, str) else instant)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(lambda name: (RESOURCES / name).read_text(encoding="utf-8")),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    filters: dict[str, Callable[..., object]] = {
        "anchor": anchor,
        "slug": slug,
        "spaced": spaced,
        "capitalised": capitalised,
        "source_name": source_name,
        "web_address": web_address,
        "segment": lambda text: quote(text, safe=""),
        "moment": _moment,
        "along": lambda score, axis: f"{axis.position(score, 0, 100):.2f}%",
        "coordinates": lambda points: "".join([f"{x:.1f},{y:.1f} " for x, y in points]),
        "money": lambda amount: f"{Decimal(amount):,.2f}",
        **{each.__name__: each for each in (words.points, words.figure, words.quantity, words.share, counted)},
    }
    environment.filters.update(filters)
    environment.globals["words"] = words
    return environment
