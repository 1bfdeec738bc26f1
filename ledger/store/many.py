"""Reads many ids as one text, several times as fast as a result with a line for each."""

import json
from typing import Any

from sqlalchemy import ColumnElement, String, cast, func


def joined(column: Any) -> ColumnElement[str]:
    return func.aggregate_strings(cast(column, String), ",")


def numbers_in(text: str | None) -> list[int]:
    numbers: list[int] = json.loads(f"[{text or ''}]")
    return numbers
