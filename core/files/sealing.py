"""Hashes of content rather than of files, and JSON documents that carry their own."""

import hashlib
import json
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from core.files.rows import IMPORTED_FROM
from core.files.text import decode, read_bytes

Json = dict[str, Any]

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False).encode
_compact = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode
_content = json.JSONDecoder(
    parse_int=float, object_hook=lambda fields: {name: value for name, value in fields.items() if value is not None}
).decode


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
    return _parsed(decode(read_bytes(path, limit)))


# Encoding is most of what a large document costs. These two give the same seals from the text of its file.


def sealed_file(document: Json, depth: int) -> tuple[str, bytes]:
    """The seal, and the file that ends with it."""
    body = as_bytes(document, depth).removesuffix(b"\n}\n")
    seal = _hash_on_one_line(body)
    return seal, b'%s,\n  "seal": "%s"\n}\n' % (body, seal.encode())


def read_sealed_file(path: Path, limit: int) -> tuple[Json, bool]:
    """Its content, and whether its seal holds. Raises ValueError with the cause."""
    text = decode(read_bytes(path, limit))
    document = _parsed(text)
    body = text.removesuffix(f',\n  "seal": "{document.get("seal")}"\n}}\n')
    return document, document.get("seal") == _hash_on_one_line(body.encode()) or seal_holds(document)


def _parsed(text: str) -> Json:
    try:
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


def as_bytes(document: Json, depth: int) -> bytes:
    """Opened out to `depth` and compact below, so that a diff shows a line for each row."""
    # JSON can spell half a surrogate pair, and UTF-8 cannot: it is written back as it was spelt.
    return f"{_laid_out(document, depth, '')}\n".encode(errors="backslashreplace")


def _laid_out(value: object, depth: int, indent: str) -> str:
    inner = f"{indent}  "
    if depth and value and isinstance(value, dict):
        lines = [f"{inner}{_compact(name)}: {_laid_out(each, depth - 1, inner)}" for name, each in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if depth and value and isinstance(value, list):
        return "[\n" + ",\n".join([inner + _laid_out(each, depth - 1, inner) for each in value]) + f"\n{indent}]"
    return _compact(value)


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
