"""A document as the JSON that is kept with its capture."""

from functools import cache

from pydantic import TypeAdapter

from ledger.recommendations.parsing.document import Document


def to_json(document: Document) -> str:
    return _adapter().dump_json(document, exclude_defaults=True).decode()


def from_json(stored: str) -> Document:
    return _adapter().validate_json(stored)


@cache
def _adapter() -> TypeAdapter[Document]:
    return TypeAdapter(Document)
