"""Small pages to read. Every product, person and site in them is invented."""

from ledger.reading.capture import read_capture
from ledger.reading.document import Document

URL = "https://www.kettlenotes.example/guides/kettles"
TITLE = "The Best Electric Kettles of 2026"
PROSE = "".join(
    f"<p>{sentence}</p>"
    for sentence in (
        "We spent three weeks boiling water in a cold kitchen, and timed every litre with a stopwatch.",
        "Each lid was opened two hundred times, and each handle was held with wet and with dry hands.",
        "Afterwards we descaled them all and looked for places where the coating had begun to wear.",
        "What follows is what we would tell a friend who asked about it over a cup of strong tea.",
    )
)


def page(article: str = "", *, top: str = "", head: str = "", around: str = "", title: str = TITLE) -> str:
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head><body>"
        f"<article><h1>{title}</h1>{top}{PROSE}{article}</article>{around}</body></html>"
    )


def read(markup: str, url: str = URL) -> Document:
    return read_capture(markup.encode(), "text/html; charset=utf-8", url)


def texts(document: Document) -> list[str]:
    return [block.text for block in document.blocks]


def all_text(document: Document) -> str:
    return "\n".join(texts(document))


def signal(document: Document, kind: str) -> str | None:
    return next((signal.text for signal in document.signals if signal.kind == kind), None)
