"""When two rows say the same, and when they speak of the same test or offer."""

import json
from collections.abc import Sequence
from dataclasses import fields
from decimal import Decimal
from typing import Any

from core.records.evidence import Evidence, Observations, Uncertainty
from ledger.boards.editing.rows import AnyRow

# Reading the same result again on another day does not make it another result.
_NOT_CONTENT = ("id", "retrieved_at", "supersedes")
_IDENTITY = ("source_id", "product", "version", "metric", "protocol", "conditions", "tested_at", "origin_group")
_OFFER_IDENTITY = ("source_id", "product", "plan", "seller", "region", "verified_at")


def content_of(row: AnyRow) -> str:
    return _spelled(row, [each.name for each in fields(row) if each.name not in _NOT_CONTENT])


def identity_of(row: AnyRow, dated: bool = True) -> str:
    """What two rows share if they report one test, or one look at one offer."""
    names = _IDENTITY if isinstance(row, Evidence) else _OFFER_IDENTITY
    return _spelled(row, names if dated else [name for name in names if name != "tested_at"])


def _spelled(row: AnyRow, names: Sequence[str]) -> str:
    return json.dumps([_plain(getattr(row, name)) for name in names], sort_keys=True, default=str)


def _plain(value: Any) -> Any:
    if value is None or type(value) is str:
        return value
    if isinstance(value, Observations):
        # Not the file, which changes with any other row's lines.
        return [value.clusters and sorted(value.clusters), value.scale, value.against]
    if isinstance(value, Uncertainty):
        return None if value.low is None and value.high is None else [value.low, value.high, value.kind]
    if isinstance(value, dict):
        return {name: each if isinstance(each, bool) else _plain(each) for name, each in value.items()}
    if type(value) in (int, float, Decimal):
        return [str(Decimal(str(value)).normalize())]
    return None if value is False else value
