"""Finds the text in the bytes of a capture, or names what the bytes are instead."""

import codecs
import email
import re
from dataclasses import dataclass
from email.message import Message

from charset_normalizer import from_bytes

from ledger.reading.document import Unreadable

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
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Browsers read these labels as a wider encoding, and pages rely on it.
_WIDER = {
    "iso8859-1": "cp1252",
    "ascii": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
# Commonest first, which settles a tie in detection.
_LEGACY_ENCODINGS = [
    *("cp1252", "cp1250", "cp1251", "iso8859_2", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "koi8_r"),
    *("cp932", "euc_jp", "gb18030", "big5", "cp949"),
]
_WEB_ENCODING = re.compile(r"utf-(?:8|16)|cp\d|iso|koi8|gb|big5|euc|shift|mac-|tis")
_HEADER_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w:.-]{1,40})""", re.IGNORECASE)
_DECLARED_CHARSET = re.compile(
    rb"""<(?:meta\s[^<>]{0,200}?charset|\?xml\s[^<>]{0,60}?encoding)\s*=\s*["']?([\w:.-]{1,40})""", re.IGNORECASE
)
_MHTML_HEADER = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<([a-zA-Z][\w:]*)")
_HTML_TAG = re.compile(r"<(?:!doctype html|html|head|body|title|meta|script|div|p|h[1-6]|table|ul|br)[\s/>]", re.I)
_BINARY_CHARACTER = re.compile("[\x00-\x08\x0e-\x1a]")
_SNIFF_LENGTH = 4096
_META_LENGTH = 65536


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    is_html: bool
    stylesheets: tuple[str, ...] = ()  # those saved inside an MHTML file


def decode(body: bytes, content_type: str | None) -> Decoded:
    for signature, what in _SIGNATURES.items():
        if re.match(signature, body, re.DOTALL):
            raise _not_a_page(what)
    if _MHTML_HEADER.match(body[:_SNIFF_LENGTH].removeprefix(codecs.BOM_UTF8)):
        return _unpack_mhtml(body.removeprefix(codecs.BOM_UTF8))

    media_type = (content_type or "").partition(";")[0].strip().lower()
    text = _to_text(body, content_type)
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
    stylesheets = tuple(_part_text(part) for part in parts if part.get_content_type() == "text/css")
    return Decoded(_part_text(pages[0]), is_html=True, stylesheets=stylesheets)


def _part_text(part: Message) -> str:
    payload = part.get_payload(decode=True)
    return _to_text(payload, str(part["content-type"])) if isinstance(payload, bytes) else ""


def _to_text(body: bytes, content_type: str | None) -> str:
    """Decode by byte-order mark, then the header, then the page's own declaration, then detection."""
    for bom, encoding in _BOMS.items():
        if body.startswith(bom):
            return body.decode(encoding, "replace")
    header = _HEADER_CHARSET.search(content_type or "")
    if header and (codec := _codec(header[1])):
        return body.decode(codec, "replace")

    as_utf8 = body.decode("utf-8", "replace")
    faults = as_utf8.count("\ufffd")
    multibyte_surplus = len(body) - len(as_utf8)
    # Other encodings are not valid UTF-8 by chance, and tools that save pages convert them but keep the old <meta>.
    if multibyte_surplus > 10 * faults:
        return as_utf8
    meta = _DECLARED_CHARSET.search(body, 0, _META_LENGTH)
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    if meta and (codec := _codec(meta[1].decode("ascii"))) and not codec.startswith("utf-16"):
        return body.decode(codec, "replace")
    return body.decode(_detect(body), "replace") if faults else as_utf8


def _codec(label: str) -> str | None:
    try:
        name = codecs.lookup(label).name
    except LookupError:
        return None
    name = _WIDER.get(name, name)
    return name if _WEB_ENCODING.match(name) else None


def _detect(body: bytes) -> str:
    # Markup and scripts are ASCII, and would drown the few letters that tell encodings apart.
    pieces = (piece for piece in re.split(rb"[<>]", body[:1_000_000]) if not piece.isascii())
    guesses = from_bytes(b" ".join(pieces)[:_META_LENGTH], cp_isolation=_LEGACY_ENCODINGS)
    best = guesses.best()
    if best is None:
        return "cp1252"
    tied = {name for guess in guesses if not best < guess for name in guess.could_be_from_charset}
    return next((name for name in _LEGACY_ENCODINGS if name in tied), best.encoding)
