"""Which reader a file needs. Its content decides before its name does."""

import re
from collections.abc import Callable

from core.files.tables.delimited import read_delimited
from core.files.tables.documents import grids_in
from core.files.tables.grid import MAX_CHARACTERS, MAX_YAML_BYTES, Grid
from core.files.text import MEGABYTE, decode

SUFFIXES = ("csv", "tsv", "txt", "xlsx", "xls", "ods", "json", "jsonl", "ndjson", "yaml", "yml")

_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_JSON = re.compile(r'\s*(\[\s*[\[{]|\{\s*")')
_MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table)", re.IGNORECASE)


def read_grids(data: bytes, suffix: str, encoding: str | None, is_field: Callable[[str], bool]) -> list[Grid]:
    """The file's sheets that have rows; at least one. Raises ValueError with the cause."""
    if data.startswith(b"PK\x03\x04"):
        from core.files.tables.workbook import read_workbook  # openpyxl loads numpy

        grids = read_workbook(data)
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        from core.files.tables.xls import read_xls

        grids = read_xls(data)
    else:
        grids = _from_text(decode(data, encoding), suffix.lower(), is_field)
    if not (filled := [grid for grid in grids if grid.rows]):
        raise ValueError("it has no rows")
    # A workbook stores a text once, however many cells show it.
    if sum(sum(map(len, row.cells)) for grid in filled for row in grid.rows) > MAX_CHARACTERS:
        raise ValueError(f"its cells hold more than {MAX_CHARACTERS:,} characters, which is the limit; split it")
    return filled


def _from_text(text: str, suffix: str, is_field: Callable[[str], bool]) -> list[Grid]:
    from core.files.tables.trees import json_values, yaml_values

    if text.lstrip().startswith("```"):
        text = _CODE_FENCE.sub("", text)
    if not text.strip():
        raise ValueError("it is empty")
    if _MARKUP.match(text):
        raise ValueError("this is a web page or XML, not a table; save the table as XLSX or CSV")
    if suffix in (".yaml", ".yml"):
        if len(text) > MAX_YAML_BYTES:
            raise ValueError(f"the limit for YAML is {MAX_YAML_BYTES // MEGABYTE} MB; split it")
        return grids_in(yaml_values(text.replace(":\u00a0", ": ")))  # as pasting from a web page leaves it
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text):
        return grids_in(json_values(text))
    return [read_delimited(text, is_field)]
