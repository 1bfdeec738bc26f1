"""Text files as people really save them, and writes that survive a crash."""

import codecs
import json
import os
import shutil
import stat
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.files.held import patiently
from core.files.system_errors import cause_of, naming

MEGABYTE = 1024 * 1024

OLDER_ENCODINGS = {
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

_SIGNATURES = (
    (b"%PDF-", "a PDF document"),
    (b"\xd0\xcf\x11\xe0", "an old Excel or Word file"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"SQLite format 3\x00", "a SQLite database"),
    (b"{\\rtf", "a rich-text (RTF) document"),
)


def _as_windows(error: Any) -> tuple[str, int]:
    if error.encoding != "utf-8":
        raise error
    return error.object[error.start : error.end].decode("cp1252"), error.end


# Stored files hold Windows-1252 beside UTF-8, where a Windows editor has appended to them. No one encoding reads those.
codecs.register_error("windows-1252", _as_windows)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with \\n line ends. Raises ValueError, saying what the file is, if it is not text."""
    if kind := _binary_kind(data):
        raise ValueError(f"this is {kind}, not plain text")
    try:
        text = data.decode(encoding or json.detect_encoding(data), "windows-1252")
    except LookupError:
        raise ValueError(f'there is no encoding called "{encoding}"') from None
    except UnicodeError:
        expected = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise ValueError(f"the file is cut short, or is not text in {expected}; save it as UTF-8") from None
    if "\x00" in text:
        raise ValueError("this is a binary or damaged file, not plain text")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Files that were joined end to end carry a byte order mark at each seam; DOS tools end one with Ctrl-Z.
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff").removesuffix("\x1a")


def read_bytes(path: Path, limit: int) -> bytes:
    """Raises ValueError with the cause, without reading anything from a file of more than `limit` bytes."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ValueError("this is a folder or a device, not a file")
        if status.st_size > limit:
            raise ValueError(f"the file is {status.st_size / MEGABYTE:,.1f} MB; the limit is {limit // MEGABYTE} MB")
        # Windows also refuses a reader in the instant in which the file is replaced.
        return patiently(path.read_bytes) if os.name == "nt" else path.read_bytes()
    except FileNotFoundError:
        raise ValueError("the file does not exist") from None
    except OSError as error:
        raise ValueError(f"the file cannot be read: {cause_of(error)}") from None


def write_atomically(path: Path, content: str | bytes) -> None:
    """A reader, or a restart after a crash, finds the whole old file or the whole new one."""
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name[:50]}.{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(content.encode("utf-8") if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if os.name == "posix" and path.exists():  # on Windows a read-only draft could not be removed
                shutil.copymode(path, draft)
            patiently(draft.replace, path)
        finally:
            with suppress(OSError):  # it must not hide why the write failed
                draft.unlink(missing_ok=True)
        if os.name == "posix":  # the rename is durable only once its folder is flushed, which Windows cannot do
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _binary_kind(data: bytes) -> str | None:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if b"xl/workbook" in data:
            return "an Excel workbook (XLSX)"
        return "a Word document (DOCX)" if b"word/document" in data else "a ZIP archive"
    return next((kind for signature, kind in _SIGNATURES if data.startswith(signature)), None)
