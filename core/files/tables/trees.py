"""JSON, JSON Lines and YAML as lists and objects of text, so that version 3.10 keeps its zero."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from core.files.faults import quoted
from core.files.sources import json_complaint
from core.files.tables.grid import MAX_DEPTH, Exact, Quoted, check_size, too_deep

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_CHARACTERS_A_NODE = 16  # an alias of a long text multiplies as surely as one of a long list
_BETWEEN_VALUES = re.compile(r"(?:[\s,\x1e]|(?://|#)[^\n]*)*+")


class NumberedObject(dict[str, Any]):
    line: int | None = None


def _entry(pairs: list[tuple[str, Any]]) -> NumberedObject:
    check_size(rows=len(pairs))
    entry = NumberedObject(pairs)
    if len(entry) < len(pairs):
        seen: set[str] = set()
        for name, _ in pairs:
            if name in seen:
                raise ValueError(f"one entry gives {quoted(name)} twice")
            seen.add(name)
    return entry


def json_values(text: str) -> list[Any]:
    """One value for JSON; one for each line of JSON Lines."""
    check_size(cells=text.count(",") + text.count("["))
    decoder = json.JSONDecoder(
        object_pairs_hook=_entry, parse_float=Exact, parse_int=Exact, parse_constant=str, strict=False
    )
    values: list[Any] = []
    start, line = 0, 1
    position = _skipped(text, 0)
    while position < len(text):
        line, start = line + text.count("\n", start, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            raise ValueError(f"at line {error.lineno}, {json_complaint(error)}") from None
        except RecursionError:
            raise too_deep() from None
        if isinstance(value, NumberedObject):
            value.line = line
        values.append(value)
        check_size(rows=len(values))
        position = _skipped(text, position)
    return values


def _skipped(text: str, position: int) -> int:
    between = _BETWEEN_VALUES.match(text, position)
    return between.end() if between else position


@dataclass
class _Open:
    """A list or an object whose end has not come yet."""

    start: Any
    nodes_before: int
    items: list[Any] = field(default_factory=list)


def yaml_values(text: str) -> list[Any]:
    """One value for each document. Built from the parser's events, so no tag is obeyed and no limit passed."""
    check_size(rows=text.count("\n- "))  # the usual layout can be counted without parsing it
    stack, nodes = [_Open(None, 0)], 0
    anchors: dict[str | None, tuple[Any, int]] = {}  # with the number of nodes that each stands for
    try:
        for event in yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Open(event, nodes))
                if len(stack) > MAX_DEPTH + 1:
                    raise too_deep()
                continue
            if isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise ValueError(f"*{event.anchor} refers to nothing; put text that starts with * in quotes")
                value, size = anchors[event.anchor]
            elif isinstance(event, yaml.ScalarEvent):
                value, size = anchors[event.anchor] = _scalar(event), 1 + len(event.value) // _CHARACTERS_A_NODE
            elif isinstance(event, yaml.CollectionEndEvent):
                done = stack.pop()
                value, size = _closed(done), 1
                anchors[done.start.anchor] = value, nodes - done.nodes_before + 1
            else:
                continue
            nodes += size
            stack[-1].items.append(value)
            check_size(rows=len(stack[-1].items) // 2, cells=nodes // 2)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it holds a control character"
        raise ValueError(f"{f'at line {mark.line + 1}, ' if mark else ''}this is not valid YAML: {cause}") from None
    return [value for value in stack[0].items if value is not None]


def _scalar(event: yaml.ScalarEvent) -> str | None:
    if event.style:
        return Quoted(event.value)
    if event.value in ("", "~", "null", "Null", "NULL"):
        return None
    return Exact(event.value) if _NUMBER.fullmatch(event.value) else _Unquoted(event.value)


class _Unquoted(str):
    """Unlike a JSON string, which is always `Quoted`, it may stand for true or a date."""

    __slots__ = ()


def _closed(done: _Open) -> Any:
    if isinstance(done.start, yaml.SequenceStartEvent):
        return done.items
    if not all(isinstance(name, str) for name in done.items[::2]):
        raise ValueError(f"at line {done.start.start_mark.line + 1}, a field has no plain name")
    entry = _entry(list(zip(done.items[::2], done.items[1::2], strict=True)))
    merged = entry.pop("<<", [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        if isinstance(defaults, dict):
            entry.update({name: value for name, value in defaults.items() if name not in entry})
    entry.line = done.start.start_mark.line + 1
    return entry
