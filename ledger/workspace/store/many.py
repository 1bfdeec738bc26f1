"""Reads many ids as one text, several times as fast as a result with a line for each."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, String, cast, func

T = TypeVar("T")


def joined(column: Any) -> ColumnElement[str]:
    return func.aggregate_strings(cast(column, String), ",")


def numbers_in(text: str | None) -> list[int]:
    numbers: list[int] = json.loads(f"[{text or ''}]")
    return numbers


def in_batches(ids: Sequence[T]) -> Iterator[Sequence[T]]:
    """Few enough for one query's parameters."""
    return (ids[start : start + 900] for start in range(0, len(ids), 900))
