"""The tables within lists and objects: each entry is a row, and nested fields get dotted names."""

import json
from collections.abc import Iterator
from typing import Any, TypeGuard

from core.files.tables.grid import MAX_DEPTH, Exact, Grid, GridRow, Quoted, check_size, too_deep


def grids_in(values: list[Any]) -> list[Grid]:
    """Several where one object holds several lists, which are then offered as sheets."""
    document = values[0] if len(values) == 1 else values
    if isinstance(document, list) and document and all(isinstance(row, list) for row in document):
        check_size(rows=len(document), columns=max(map(len, document)))
        rows = [
            GridRow(number, [_cell(cell, 0) for cell in row]) for number, row in enumerate(document, start=1) if row
        ]
        return [Grid(noun="entry", rows=rows)]
    if isinstance(document, list):
        return [_grid("", document, [])]
    if not isinstance(document, dict):
        raise ValueError("it holds no list of entries")
    if lists := dict(_lists(document, "", 0)):
        beside = [f"{name}: {_cell(value, 0)}" for name, value in document.items() if isinstance(value, str | bool)]
        return [_grid(name, entries, beside) for name, entries in lists.items()]
    if document and all(isinstance(value, dict) for value in document.values()):
        heading = "key" if any("name" in entry for entry in document.values()) else "name"
        return [_grid("", [{heading: name} | entry for name, entry in document.items()], [])]
    return [_grid("", [document], [])]


def _is_table(value: Any) -> TypeGuard[list[dict[str, Any]]]:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, dict) for entry in value)


def _lists(document: dict[str, Any], path: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    if depth > MAX_DEPTH:
        raise too_deep()
    for name, value in document.items():
        if _is_table(value):
            yield path + name, value
        elif isinstance(value, dict):
            yield from _lists(value, f"{path}{name}.", depth + 1)


def _grid(name: str, entries: list[Any], preamble: list[str]) -> Grid:
    check_size(rows=len(entries))
    lines = [getattr(entry, "line", None) for entry in entries]
    by_line = None not in lines and len(set(lines)) == len(lines)
    places: dict[str, int] = {}
    rows: list[GridRow] = []
    total = 0
    for position, (entry, line) in enumerate(zip(entries, lines, strict=True), start=1):
        if not isinstance(entry, dict | None):
            _cell(entry, 1)  # if it is nested too deeply, that is the more useful thing to say
            raise ValueError(f"entry {position} is not a set of named fields")
        for fields in _records(entry or {}):
            given = {places.setdefault(heading, len(places)): cell for heading, cell in fields.items()}
            total += len(places)
            check_size(len(rows), len(places), total)
            if any(given.values()):
                cells = [given.get(place, "") for place in range(len(places))]
                rows.append(GridRow(line if line and by_line else position, cells))
    return Grid(name, "line" if by_line else "entry", rows, list(places), preamble)


def _records(entry: dict[str, Any]) -> Iterator[dict[str, str]]:
    """An entry that lists its results, and is not a result itself, gives one row for each."""
    inner = [name for name, value in entry.items() if _is_table(value)]
    if len(inner) != 1 or "value" in entry or "plan" in entry:
        yield dict(_flattened(entry, "", 1))
        return
    outer = dict(_flattened({name: value for name, value in entry.items() if name != inner[0]}, "", 1))
    for result in entry[inner[0]]:
        own = _flattened(result, "", 2)
        yield outer | {f"{inner[0]}.{name}" if name in outer else name: cell for name, cell in own}


def _flattened(entry: dict[str, Any], path: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > MAX_DEPTH:
        raise too_deep()
    for name, value in entry.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{path}{name}.", depth + 1)
        else:
            yield path + name, _cell(value, depth)


def _cell(value: Any, depth: int) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return Quoted(value) if type(value) is str else value
    return _as_json(value, depth)


def _as_json(value: Any, depth: int) -> str:
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, list):
        return f"[{', '.join(_as_json(item, depth + 1) for item in value)}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{json.dumps(name)}: {_as_json(item, depth + 1)}' for name, item in value.items())}}}"
    return value if isinstance(value, Exact) else json.dumps(value, ensure_ascii=False)
