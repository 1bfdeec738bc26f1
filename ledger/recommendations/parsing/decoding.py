"""Finds the text in the bytes of a capture, or names what the bytes are instead."""

import codecs
import email
import re
from dataclasses import dataclass, field
from email.message import Message

from w3lib.encoding import html_to_unicode

from ledger.recommendations.parsing.document import Unreadable

_SIGNATURES = {
    rb"\s{0,64}%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|....ftyp(?:avif|heic)": "an image",
    rb"PK\x03\x04.{26}(?:\[Content_Types|mimetype|_rels/|docProps/|word/|xl/|ppt/)": "an office file",
    rb"\xd0\xcf\x11\xe0|\{\\rtf": "an office file",
    rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"ID3[\x02-\x04]|OggS\x00|RIFF....(?:WAVE|AVI )|....ftyp|\x1aE\xdf\xa3": "a sound or video file",
    rb"bplist00": "a Safari web archive",
}
_MEDIA_TYPES = {
    r"application/pdf": "a PDF",
    r"image/": "an image",
    r"audio/|video/": "a sound or video file",
    r"application/(?:msword|vnd\.ms-|vnd\.openxml|vnd\.oasis)": "an office file",
    r"application/(?:rss|atom|feed)\+": "a feed",
    r"application/(?:\w+\+)?json": "JSON data",
    r"text/css|\w+/javascript": "a script or stylesheet",
}
_ROOT_ELEMENTS = {"rss": "a feed", "feed": "a feed", "rdf:rdf": "a feed", "svg": "an image", "urlset": "a site map"}
_MHTML_HEADER = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<([a-zA-Z][\w:]*)")
_HTML_TAG = re.compile(r"<(?:!doctype html|html|head|body|title|meta|script|div|p|h[1-6]|table|ul|br)[\s/>]", re.I)
_BINARY_CHARACTER = re.compile("[\x00-\x08\x0e-\x1a]")
_SNIFF_LENGTH = 4096


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    is_html: bool
    stylesheets: dict[str, str] = field(default_factory=dict)  # those saved inside an MHTML file, by URL
    url: str = ""  # where an MHTML file was saved from


def decode(body: bytes, content_type: str | None) -> Decoded:
    for signature, what in _SIGNATURES.items():
        if re.match(signature, body, re.DOTALL):
            raise _not_a_page(what)
    if _MHTML_HEADER.match(body[:_SNIFF_LENGTH].removeprefix(codecs.BOM_UTF8)):
        return _unpack_mhtml(body.removeprefix(codecs.BOM_UTF8))

    media_type = (content_type or "").partition(";")[0].strip().lower()
    text = page_text(body, content_type)
    start = text[:_SNIFF_LENGTH].lstrip()
    first_tag = _FIRST_TAG.search(start) if start.startswith("<") else None
    if first_tag and first_tag[1].lower() in _ROOT_ELEMENTS and not _HTML_TAG.match(start):
        raise _not_a_page(_ROOT_ELEMENTS[first_tag[1].lower()])
    for pattern, what in _MEDIA_TYPES.items():
        if re.match(pattern, media_type):
            raise _not_a_page(what)
    has_markup = bool(first_tag or _HTML_TAG.search(start))
    if not _HTML_TAG.search(start) and len(_BINARY_CHARACTER.findall(start)) * 50 > len(start):
        raise _not_a_page("a binary file")
    if not has_markup and re.match(r'\[?\s*\{\s*"', start):
        raise _not_a_page("JSON data")
    is_html = bool(first_tag) if media_type == "text/plain" else has_markup or "html" in media_type
    return Decoded(text, is_html)


def page_text(body: bytes, content_type: str | None) -> str:
    """As a browser decodes it, but for one thing: tools that save a page convert it, and leave the old <meta>."""
    if "charset" not in (content_type or "").lower():
        is_wide = body.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE))
        text = body.decode("utf-32" if is_wide else "utf-8-sig", "replace")
        if len(body) - len(text) > 10 * text.count("\ufffd"):  # no older encoding is this nearly Unicode by chance
            return text
    return html_to_unicode(content_type, body)[1]


def _not_a_page(what: str) -> Unreadable:
    return Unreadable(f"This is {what}, not a web page.")


def _unpack_mhtml(body: bytes) -> Decoded:
    try:
        parts = list(email.message_from_bytes(body).walk())
    except RecursionError:
        parts = []
    pages = [part for part in parts if part.get_content_type() in ("text/html", "application/xhtml+xml")]
    if not pages:
        raise Unreadable("This MHTML file holds no web page.")
    stylesheets = {_address(part): _part_text(part) for part in parts if part.get_content_type() == "text/css"}
    return Decoded(_part_text(pages[0]), True, stylesheets, "".join(str(pages[0].get("content-location", "")).split()))


def _address(part: Message) -> str:
    return "".join(str(part["content-location"] or f"cid:{str(part['content-id']).strip('<>')}").split())


def _part_text(part: Message) -> str:
    payload = part.get_payload(decode=True)
    return page_text(payload, str(part["content-type"])) if isinstance(payload, bytes) else ""
