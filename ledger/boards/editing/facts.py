"""Conditions, features and requirements as one line of text: "litres = 1.7; cordless = yes"."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from core.files.numbers import DecimalMark, UnclearNumber, read_number
from core.files.tables.grid import Exact, Quoted
from core.records.fields import as_typed

FLAGS = {"true": True, "yes": True, "false": False, "no": False}

_PAIR = re.compile(r'\s*([^=:;]+?)\s*[=:]\s*("(?:\\.|[^"\\])*"|[^;]*?)\s*(?:;|$)')


def read_fact(cell: str, mark: DecimalMark | None = None) -> Any:
    """Yes or no, a bare number, or else text. Quotes keep "120" text. Raises UnclearNumber."""
    text = as_typed(cell)
    if isinstance(cell, Quoted):
        return text
    if text.lower() in FLAGS:
        return FLAGS[text.lower()]
    if text.startswith(('"', "[")):
        try:
            return json.loads(text, parse_constant=str)
        except (ValueError, RecursionError):
            return text
    if re.match(r"0\d", text) or re.fullmatch(r"\d+(\.\d+){2,}", text):  # a code or a version
        return text
    try:
        number = read_number(text, "point" if isinstance(cell, Exact) else mark)
    except UnclearNumber:
        if re.search(r"[^\d.,+-]", text):
            return text
        raise
    except ValueError:
        return text
    return text if number.unit or number.prefix or abs(number.value.adjusted()) > 100 else as_number(number.value)


def as_number(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() and abs(value) < 2**53 else float(value)


def read_facts(text: str) -> dict[str, Any]:
    """Also reads a JSON object. Raises ValueError."""
    text = as_typed(text)
    if text.startswith("{"):
        try:
            return dict(json.loads(text, parse_constant=str))
        except (ValueError, RecursionError):
            raise ValueError("is not a JSON object") from None
    facts, position = {}, 0
    while text[position:].strip("; "):
        pair = _PAIR.match(text, position)
        # "a = 1, b = 2" must not become a single fact.
        if not pair or not pair[2] or (not pair[2].startswith('"') and "=" in pair[2]) or pair[1] in facts:
            raise ValueError("must give each name once, like this: litres = 1.7; cordless = yes")
        facts[pair[1]], position = read_fact(pair[2], mark_when_typed(pair[2])), pair.end()
    return facts


def mark_when_typed(text: str) -> DecimalMark | None:
    """The application shows numbers with a decimal point, so a point typed into it is one. A comma stays in doubt."""
    return None if "," in text else "point"


def fact_text(value: object) -> str:
    """What `read_fact` reads back as this value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, str) and re.fullmatch(r'[^;=",]+', value) and read_fact(value, "point") == value:
        return value
    return json.dumps(value, ensure_ascii=False, default=str)


def facts_text(facts: Mapping[str, object]) -> str:
    return "; ".join(f"{name} = {fact_text(value)}" for name, value in facts.items() if value is not None)
