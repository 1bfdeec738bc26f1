"""Reads the bytes of a capture into a document."""

import lxml.html
from charset_normalizer import from_bytes

from ledger.reading.document import Block, BlockKind, Document, Unreadable


def read_capture(body: bytes, content_type: str | None, url: str) -> Document:
    """Read a capture, or raise `Unreadable` saying what it is instead of an article."""
    if body.startswith(b"%PDF"):
        raise Unreadable("This is a PDF, not a web page.")
    markup = str(from_bytes(body).best() or "")
    root = lxml.html.document_fromstring(f"<html>{markup}")
    blocks: list[Block] = []
    for element in root.iter("h1", "h2", "h3", "h4", "p", "li"):
        if text := " ".join(element.text_content().split()):
            level = int(element.tag[1]) if element.tag[0] == "h" else 0
            kind: BlockKind = "heading" if level else "list_item" if element.tag == "li" else "paragraph"
            blocks.append(Block(len(blocks) + 1, kind, text, level))
    if not blocks:
        raise Unreadable("The page is empty.")
    return Document(tuple(blocks), title=root.findtext(".//title"))
