"""Changes to a board's TOML that touch only what differs, so that a person's comments and layout stay."""

from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT, Comment, Float, Null, Table, Whitespace

Document = MutableMapping[str, Any]


def put(table: Document, name: str, value: Any) -> None:
    """Set a field, whose name may be dotted. None, or nothing in it, removes it."""
    group, _, member = name.partition(".")
    if member:
        held = table.get(group)
        value = (dict(held) if isinstance(held, dict) else {}) | {member: value}
        value = {key: each for key, each in value.items() if each is not None}
    if value is None or value == {} or value == []:
        table.pop(group, None)
    else:
        _merge(table, group, value)


def rewrite_entries(document: Document, name: str, entries: Sequence[tuple[int | None, Mapping[str, Any]]]) -> None:
    """Each entry is its position in the file, or None if it is new, and the fields to set. Others are removed."""
    count = len(document[name]) if isinstance(document.get(name), list) else 0
    for position, fields in entries:
        if position is None:
            append_entry(document, name, fields)
        else:
            table = document[name][position]
            below = _take_trailing_comments(table)
            for field, value in fields.items():
                put(table, field, value)
            _put_below(table, below)
    kept = {position for position, _ in entries}
    for position in reversed(range(count)):
        if position not in kept:
            _remove(document, name, position)


def append_entry(document: Document, name: str, fields: Mapping[str, Any]) -> None:
    if not document.get(name):
        document.pop(name, None)
        document[name] = tomlkit.aot()
    entries = document[name]
    table = tomlkit.table() if isinstance(entries, AoT) else tomlkit.inline_table()
    for field, value in fields.items():
        put(table, field, value)
    if isinstance(table, Table):
        table.trivia.indent = "\n"
        # What follows the last entry heads the next section, and must stay just above that.
        _put_below(table, _take_trailing_comments(entries[-1]) if entries else [])
    entries.append(table)


def pin_first_comment(document: tomlkit.TOMLDocument) -> None:
    """Tie the comment above the first [[table]] to it, or a new setting would come between the two."""
    body = document.body
    first, entries = next(((at, item) for at, (_, item) in enumerate(body) if isinstance(item, AoT)), (0, None))
    while entries and first and isinstance(above := body[first - 1][1], Comment | Whitespace):
        first -= 1
        entries[0].trivia.indent = above.as_string() + entries[0].trivia.indent
        body[first] = None, Null()


def quote_versions(document: Document) -> None:
    """`version = 3.10` is a fault that a form, where every version is text, could neither show nor mend."""
    candidates = document.get("candidates")
    for candidate in candidates if isinstance(candidates, list) else ():
        if isinstance(candidate, dict) and isinstance(version := candidate.get("version"), Float):
            candidate["version"] = version.as_string()


def _merge(table: Document, name: str, value: Any) -> None:
    held = table.get(name)
    if isinstance(value, dict) and isinstance(held, dict):
        below = _take_trailing_comments(held)
        for key in [key for key in held if key not in value]:
            del held[key]
        for key, each in value.items():
            _merge(held, key, each)
        _put_below(held, below)
    elif held != value or isinstance(held, bool) != isinstance(value, bool):
        table[name] = _inline(value)


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({name: _inline(each) for name, each in value.items() if each is not None})
    return table


def _remove(document: Document, name: str, position: int) -> None:
    """The comments below an entry belong to what comes next, though TOML files them under this one."""
    entries = document[name]
    below = _take_trailing_comments(entries[position])
    above = entries[position].trivia.indent if isinstance(entries, AoT) else ""
    del entries[position]
    if "#" in above and position < len(entries):
        entries[position].trivia.indent = above + entries[position].trivia.indent.lstrip("\n")
    if not any(isinstance(item, Comment) for item in below):
        return
    if position < len(entries):
        entries[position].trivia.indent += "".join(item.as_string() for item in below).lstrip("\n")
    elif entries:
        _put_below(entries[-1], below)


def _put_below(table: object, items: list[Any]) -> None:
    if isinstance(table, Table):
        table.value.body.extend((None, item) for item in items)


def _take_trailing_comments(table: object) -> list[Any]:
    body = table.value.body if isinstance(table, Table) else []
    taken: list[Any] = []
    while body and isinstance(body[-1][1], Comment | Whitespace):
        taken.insert(0, body.pop()[1])
    return taken
