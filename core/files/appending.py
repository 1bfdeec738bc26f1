"""Adding rows to a workspace's files: whole, or not at all."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from core.files.held import patiently
from core.files.rows import MAX_FILE_BYTES, MAX_LINES
from core.files.text import decode, read_bytes, write_atomically


def as_line(fields: Mapping[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False, allow_nan=False, default=_exact_text)


def append_lines(path: Path, lines: Iterable[str]) -> None:
    """Raises ValueError, and changes nothing, if the file cannot be read or would pass a limit."""
    before = decode(read_bytes(path, MAX_FILE_BYTES)).rstrip("\n") if path.exists() else ""
    content = "".join(f"{line}\n" for line in (before, *lines) if line).encode()
    if len(content) > MAX_FILE_BYTES or content.count(b"\n") > MAX_LINES:
        raise ValueError("the rows would make a file too large to read again; add fewer at a time")
    write_atomically(path, content)


@contextmanager
def undone_on_failure(paths: Iterable[Path]) -> Iterator[None]:
    """For a change that spans several files: if any step fails, each is put back as it was."""
    before = {path: path.read_bytes() if path.exists() else None for path in paths}
    try:
        yield
    except BaseException:
        for path, content in before.items():
            if content is None:
                patiently(path.unlink, missing_ok=True)
            elif path.read_bytes() != content:
                write_atomically(path, content)
        raise


def _exact_text(value: object) -> str:
    """Money is stored as text, so that no program reads it through a float."""
    if isinstance(value, Decimal):
        return f"{value:f}"
    raise TypeError(f"{type(value).__name__} cannot be stored in a row")
