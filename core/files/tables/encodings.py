"""Text in an older encoding than Unicode, which no file can name for itself."""

import re
import unicodedata
from collections.abc import Iterable

from core.files.text import decode

ENCODINGS = {
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
}
_WORD = re.compile(rb"[^\s,;\"]{0,20}[\x80-\xff][^\n\r\t,;\"]{0,30}")
# What Windows-1252 makes of other encodings, and Western text hardly ever has.
_GARBLED = re.compile(r"[À-ÿŠŒŽšœžŸ]{3}|[^\x00-\x7f\xa0]{4}|[a-z][ŠŒŽŸ‡†ˆ‰ƒ‚„˜]|[^\W\d][¹³¥£¿¾¼±¶¤¦¨¯¸‹›][^\W\d]")
_SAMPLE_BYTES = 1_000_000


class UnclearEncoding(ValueError):
    def __init__(self, readings: dict[str, str]) -> None:
        super().__init__("it is not in UTF-8, and its letters depend on the encoding")
        self.readings = readings  # a few words of it in each encoding that fits


def decode_table(data: bytes, encoding: str | None) -> str:
    """`encoding` settles only a file that is not Unicode. Raises UnclearEncoding where it is needed."""
    if not _is_legacy(data) or encoding == "cp1252":  # `decode` also copes with lines of UTF-8 among the others
        return decode(data)
    if encoding:
        try:
            return decode(data.decode(encoding).encode())
        except LookupError:
            raise ValueError(f'there is no encoding called "{encoding}"') from None
        except UnicodeError:
            raise ValueError(f"it is not in the encoding {encoding}") from None
    if _decodes(data, "cp1252") and not _GARBLED.search(text := decode(data)):
        return text
    raise UnclearEncoding(readings_of(data))


def encoding_that_spells(data: bytes, names: Iterable[str]) -> str | None:
    """The encoding in which the file holds names that are known already, if that leaves one reading of it."""
    telling = [name for name in names if not name.isascii()]
    texts = {encoding: data.decode(encoding) for encoding in readings_of(data)} if telling else {}
    fitting = {text: encoding for encoding, text in texts.items() if any(name in text for name in telling)}
    return next(iter(fitting.values())) if len(fitting) == 1 else None


def readings_of(data: bytes) -> dict[str, str]:
    """The file's first words that are not plain ASCII, in each encoding that fits. Empty for Unicode."""
    words = b" ".join(_WORD.findall(data[:_SAMPLE_BYTES])[:2]) if _is_legacy(data) else b""
    fitting = {name: words.decode(name, "ignore") for name in ENCODINGS if words and _decodes(data, name)}
    return {name: text for name, text in fitting.items() if all(unicodedata.category(c) != "Co" for c in text)}


def _is_legacy(data: bytes) -> bool:
    """Wide encodings and binary files have zero bytes, and are for `decode` to read or to name."""
    return b"\x00" not in data and not data.startswith((b"%PDF", b"\xef\xbb\xbf")) and not _decodes(data, "utf-8")


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return False
    return True
