"""The sheets of an OpenDocument spreadsheet (ODS), with each cell as its author sees it."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import IO
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse
from pydantic import TypeAdapter

from core.files.tables.grid import MAX_COLUMNS, Grid, MergedCells, check_size
from core.files.tables.sheet_cells import UNCALCULATED, add_row, shown

_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text", "style")
)
_DURATION = TypeAdapter(timedelta)


def read_ods(content: IO[bytes]) -> list[Grid]:
    """Row by row: a few bytes can repeat a row a million times, and every sheet ends that way."""
    grids, hidden = [], set[str | None]()
    grid, number, total = Grid(), 1, 0
    for event, element in iterparse(content, events=("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            grid, number = Grid(name=element.get(f"{_TABLE}name", ""), noun="row"), 1
            if element.get(f"{_TABLE}style-name") not in hidden:
                grids.append(grid)
        elif event == "end" and element.tag == f"{_STYLE}style":
            if any(each.get(f"{_TABLE}display") == "false" for each in element):
                hidden.add(element.get(f"{_STYLE}name", ""))
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            texts, times = _row(element, grid, number), _count(element, "rows-repeated")
            if texts:
                total += len(texts) * times
                check_size(rows=len(grid.rows) + times - 1, cells=total)
                for offset in range(times):
                    add_row(grid, number + offset, list(texts))
            number += times
            element.clear()
    return grids


def _row(row: Element, grid: Grid, number: int) -> list[str]:
    texts: list[str] = []
    place = 0
    for cell in row:
        times, down, across = (_count(cell, name) for name in ("columns-repeated", "rows-spanned", "columns-spanned"))
        if down > 1 or across > 1:
            grid.spans.append(MergedCells(number, place, number + down - 1, min(place + across, MAX_COLUMNS) - 1))
        if cell.tag == f"{_TABLE}table-cell" and (text := _text(cell)).strip():
            check_size(columns=place + times)
            texts += [""] * (place - len(texts)) + [text] * times
        place += times
    return texts


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{name}", 1)))


def _text(cell: Element) -> str:
    words = "\n".join("".join(_words(each)) for each in cell.findall(f"{_TEXT}p"))
    match "string" if words.startswith(("#", "Err:")) else cell.get(f"{_OFFICE}value-type"):
        case "percentage":
            return shown(float(cell.attrib[f"{_OFFICE}value"]), "%")
        case "float" | "currency":
            value = float(cell.attrib[f"{_OFFICE}value"])
            # The cell holds what it shows, which stands in for its format. 1,200 does not show 1200's decimals.
            is_plain = re.fullmatch(r"\d+([.,]\d+)?", words) and float(words.replace(",", ".")) == value
            currency = cell.get(f"{_OFFICE}currency")
            return shown(
                value, f"[${currency}]" if currency else re.sub(r"\d", "0", words.replace(",", ".")) * bool(is_plain)
            )
        case "date":
            return shown(datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"]))
        case "time":
            return shown(_DURATION.validate_python(cell.attrib[f"{_OFFICE}time-value"]))
        case "boolean":
            return cell.attrib[f"{_OFFICE}boolean-value"]
        case None if not words and cell.get(f"{_TABLE}formula") and not len(cell):
            return UNCALCULATED
    return words


def _words(element: Element) -> Iterator[str]:
    yield " " if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break") else element.text or ""
    for inner in element:
        yield from _words(inner)
        yield inner.tail or ""
