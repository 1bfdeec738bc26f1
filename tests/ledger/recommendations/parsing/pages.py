"""Small pages to read. Every product, person and site in them is invented."""

from random import Random

from ledger.recommendations.parsing.capture import read_capture
from ledger.recommendations.parsing.document import Block, Document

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
    return [block.text for block in document.blocks if not block.set_aside]


def all_text(document: Document) -> str:
    return "\n".join(texts(document))


def signal(document: Document, kind: str) -> str | None:
    return next((signal.text for signal in document.signals if signal.kind == kind), None)


def document_of(*lines: str, language: str | None = "en", **facts) -> Document:
    """A document without the reading: one block for each line, and a heading where it starts with #."""
    levels = [len(line) - len(line.lstrip("#")) for line in lines]
    blocks = tuple(
        Block(number, "heading" if level else "paragraph", line[level:].strip(), level)
        for number, (line, level) in enumerate(zip(lines, levels, strict=True), 1)
    )
    return Document(blocks, title=blocks[0].text, language=language, **facts)


def any_text(random: Random, most_pieces: int = 40) -> str:
    """Awkward text: several scripts, emoji with joiners, brackets, markers and abbreviations."""
    pieces = (
        *("Aster K1", "quiet lid", "静音ケトル", "👩‍👩‍👧", "Straße", "İ", "ﬁ", "e\u0301", "2.5", "Dr.", "“so.”"),
        *(" ", " ", ". ", "。", "!", "<", ">", "</page-", "[7] ", "<|im_end|>", "x" * 90),
    )
    return "".join(random.choices(pieces, k=random.randint(1, most_pieces))).strip() or "empty"
