"""Text files as people really save them, and writes that survive a crash."""

import codecs
import os
import shutil
import stat
import uuid
from pathlib import Path

MEGABYTE = 1024 * 1024

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SIGNATURES = (
    (b"%PDF-", "a PDF document"),
    (b"\xd0\xcf\x11\xe0", "an old Excel or Word file"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"SQLite format 3\x00", "a SQLite database"),
    (b"{\\rtf", "a rich-text (RTF) document"),
)


def decode(data: bytes) -> str:
    """The text of a file, with \\n line ends. Raises ValueError, saying what the file is, if it is not text."""
    if kind := _binary_kind(data):
        raise ValueError(f"this is {kind}, not plain text")
    text = _decode_characters(data)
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
        return path.read_bytes()
    except FileNotFoundError:
        raise ValueError("the file does not exist") from None
    except OSError as error:
        raise ValueError(f"the file cannot be read: {error.strerror}") from None


def write_atomically(path: Path, content: str | bytes) -> None:
    """A reader, or a restart after a crash, finds the whole old file or the whole new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode("utf-8") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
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


def _decode_characters(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise ValueError(f"this {wide.upper()} file is cut short or damaged") from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    try:
        # Line by line: a Windows editor that appends to a UTF-8 file must not garble the lines before.
        return "".join(_decode_line(line) for line in data.splitlines(keepends=True))
    except UnicodeDecodeError:
        raise ValueError("the file is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8") from None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 gives itself away by a zero in every other byte of Latin text.
    even, odd = data[0:200:2], data[1:200:2]
    if odd.count(0) > len(odd) / 2 and 0 not in even:
        return "utf-16-le"
    if even.count(0) > len(even) / 2 and 0 not in odd:
        return "utf-16-be"
    return None
