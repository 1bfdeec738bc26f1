"""Hashes of content rather than of files, and JSON documents that carry their own."""

import hashlib
import json
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import PydanticSerializationError, from_json, to_json, to_jsonable_python

from core.files.rows import IMPORTED_FROM
from core.files.text import decode, read_bytes

Json = dict[str, Any]

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode
_compact = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None} if None in fields.values() else fields


_content = json.JSONDecoder(parse_int=float, object_hook=_given).decode


def digest(value: object) -> str:
    return hashlib.sha256(_canonical(value).encode()).hexdigest()


def row_hash(line: str) -> str:
    """The same however the line is spaced or ordered, for 2 and 2.0, and for a null and an absent field."""
    fields = _content(line)
    if isinstance(fields, dict):
        fields.pop(IMPORTED_FROM, None)  # rows that differ only in this are one row, and either may be read first
    return digest(fields)


def sealed(document: Json) -> Json:
    return document | {"seal": _seal_of(document)}


def seal_holds(document: Json) -> bool:
    return document.get("seal") == _seal_of({name: value for name, value in document.items() if name != "seal"})


def read_document(path: Path, limit: int) -> Json:
    """Raises ValueError with the cause."""
    return parse_document(decode(read_bytes(path, limit)))


# Encoding is most of what a large document costs. These two give the same seals from the text of its file.


def sealed_file(document: Json, depth: int) -> tuple[str, bytes]:
    """The seal, and the file that ends with it."""
    body = as_bytes(document, depth).removesuffix(b"\n}\n")
    seal = _hash_on_one_line(body)
    return seal, b'%s,\n  "seal": "%s"\n}\n' % (body, seal.encode())


def read_sealed_file(path: Path, limit: int) -> tuple[Json, bool]:
    """Its content, and whether its seal holds. Raises ValueError with the cause."""
    return parse_sealed(read_bytes(path, limit))


def parse_sealed(content: bytes) -> tuple[Json, bool]:
    text = decode(content)
    document = parse_document(text)
    body = text.removesuffix(f',\n  "seal": "{document.get("seal")}"\n}}\n')
    return document, document.get("seal") == _hash_on_one_line(body.encode()) or seal_holds(document)


def parse_document(text: str | bytes) -> Json:
    try:
        try:
            document = from_json(text)
        except (ValueError, TypeError):  # the quicker parser also refuses half a surrogate pair
            document = json.loads(text)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"it is not valid JSON ({error})") from None
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    return document


def _seal_of(document: Json) -> str:
    return hashlib.sha256(json.dumps(document, ensure_ascii=False).encode(errors="backslashreplace")).hexdigest()


def _hash_on_one_line(unclosed: bytes) -> str:
    lines = [line.lstrip(b" ") for line in unclosed.split(b"\n")]
    return hashlib.sha256(b"".join([line + b" " if line.endswith(b",") else line for line in lines]) + b"}").hexdigest()


def tightly(value: object) -> str:
    """For `as_bytes`, where no seal depends on the spacing: it is several times as quick."""
    try:
        return to_json(value).decode()
    except PydanticSerializationError:
        return _compact(value)


def as_bytes(document: Json, depth: int, spelt: Callable[[object], str] = _compact) -> bytes:
    """Opened out to `depth` and compact below, so that a diff shows a line for each row."""
    # JSON can spell half a surrogate pair, and UTF-8 cannot: it is written back as it was spelt.
    return f"{_laid_out(document, depth, '', spelt)}\n".encode(errors="backslashreplace")


def _laid_out(value: object, depth: int, indent: str, spelt: Callable[[object], str]) -> str:
    inner = f"{indent}  "
    if not (depth and value and isinstance(value, dict | list)):
        return spelt(value)
    member = spelt if depth == 1 else partial(_laid_out, depth=depth - 1, indent=inner, spelt=spelt)
    if isinstance(value, dict):
        lines, ends = [f"{spelt(name)}: {member(each)}" for name, each in value.items()], "{}"
    else:
        lines, ends = list(map(member, value)), "[]"
    between = f",\n{inner}"
    return f"{ends[0]}\n{inner}{between.join(lines)}\n{indent}{ends[1]}"


def declared(record: object) -> Any:
    """A record as JSON with sorted names, without the fields of people's own, which may be private notes."""
    if isinstance(record, BaseModel):
        fields = type(record).model_fields
        return {name: declared(getattr(record, name)) for name in fields if not fields[name].exclude}
    if isinstance(record, dict):
        return {name: declared(record[name]) for name in sorted(record)}
    if isinstance(record, Decimal):
        return f"{record:f}"
    return [declared(each) for each in record] if isinstance(record, list | tuple) else to_jsonable_python(record)
