"""Which rows the table shows, and in what order.

The database hands over ids and sort keys as two long texts, read from one narrow index, and numpy orders them.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, String, case, cast, func
from sqlmodel import Session, col, or_, select

from core.engine.names import source_name
from core.records.source import Source
from ledger.recommendations.catalogue.entries import KINDS, row_column
from ledger.recommendations.consensus.row_filter import IN_FORCE, NOT_GIVEN, RowFilter
from ledger.recommendations.review.interests import ANY_INTEREST, MARKS
from ledger.recommendations.review.naming import main_names
from ledger.recommendations.review.publishers import owners_of
from ledger.workspace.store.many import joined
from ledger.workspace.store.tables import Name, Page, Row
from ledger.workspace.store.words import begins, indexed, rows_holding, words_of
from ledger.workspace.workspace import Workspace

Ids = NDArray[np.int64]
_BETWEEN = "\x1f"
_MOST_WORDS = 12
_VERDICT = case(
    (col(Row.stance) == "against", 4), (col(Row.stance) == "conditional", 3), (col(Row.top_pick), 1), else_=2
)
_NUMBERS: dict[str, Any] = {  # nought is an empty cell
    "stance": _VERDICT,
    "top_pick": case((col(Row.top_pick), 1), else_=0),
    "rank": Row.rank,
    "interest": col(Row.marks).bitwise_and(ANY_INTEREST),
    "signals": Row.marks,
}
_BY_ID: dict[str, Any] = {  # their texts are kept elsewhere, once for many rows
    **{kind: row_column(kind) for kind in KINDS},
    **dict.fromkeys(("source", "owner", "url"), Row.page_id),
    "spelling": Row.product_id,
}


def row_ids(workspace: Workspace, shown: RowFilter | None = None) -> list[int]:
    """Empty cells sort last, either way."""
    shown, register = shown or RowFilter(), workspace.permissions.sources
    with workspace.database.read() as session:
        ids, keys = _ids_and_keys(session, shown, register)
        wanted = np.ones(len(ids), dtype=bool)
        for found in _searched(session, shown.search, register):
            wanted &= np.isin(ids, found)
    if shown.among is not None:
        wanted &= np.isin(ids, shown.among)
    ids, keys = ids[wanted], keys[wanted]
    keys = np.where(keys == 0, 2**30, -keys if shown.descending else keys)
    ordered: list[int] = ids[np.argsort(keys * 2**32 - ids)].tolist()
    return ordered


def _ids_and_keys(session: Session, shown: RowFilter, register: Mapping[str, Source]) -> tuple[Ids, Ids]:
    def read(key: Any) -> tuple[Ids, str]:
        ids, keys = session.exec(select(joined(Row.id), key).where(IN_FORCE, *_conditions(shown))).one()
        return _numbers(ids), keys or ""

    sort = shown.sort
    if sort is None:
        ids = _numbers(session.exec(select(joined(Row.id)).where(IN_FORCE, *_conditions(shown))).one())
        return ids, np.zeros_like(ids)
    if sort in _NUMBERS:
        ids, keys = read(joined(func.coalesce(_NUMBERS[sort], 0)))
        return ids, _numbers(keys)
    if sort in _BY_ID:
        ids, keys = read(joined(func.coalesce(_BY_ID[sort], 0)))
        texts = _texts(session, sort, register)
        places, numbers = _places(set(texts.values())), _numbers(keys)
        by_id = np.zeros(max(numbers.max(initial=0), *filter(None, texts), 0) + 1, dtype=np.int64)
        by_id[np.array(list(texts), dtype=np.int64)] = [places[text] for text in texts.values()]
        return ids, by_id[numbers]
    text = cast(getattr(Row, sort), String)
    ids, keys = read(func.aggregate_strings(func.coalesce(func.replace(text, _BETWEEN, " "), ""), _BETWEEN))
    cells = keys.split(_BETWEEN)[: len(ids)]
    return ids, np.fromiter(map(_places(set(cells)).__getitem__, cells), np.int64, len(cells))


def _conditions(shown: RowFilter) -> list[ColumnElement[bool]]:
    conditions: list[ColumnElement[bool]] = []
    for column, entry in ((row_column("category"), shown.category), (row_column("use"), shown.use)):
        if entry is not None:
            names = select(Name.id).where(or_(Name.id == entry, Name.alias_of == entry))
            conditions.append(column.is_(None) if entry == NOT_GIVEN else column.in_(names))
    if shown.source:
        conditions.append(col(Row.page_id).in_(select(Page.id).where(Page.source == shown.source)))
    if shown.verdict:
        conditions.append(_VERDICT == 1 if shown.verdict == "top_pick" else col(Row.stance) == shown.verdict)
    if shown.interest:
        marks = col(Row.marks).bitwise_and(MARKS.get(shown.interest, ANY_INTEREST))
        conditions.append(marks == 0 if shown.interest == "none" else marks != 0)
    return conditions


def _searched(session: Session, search: str, register: Mapping[str, Source]) -> list[Ids]:
    """A row must be in each of these. A word also finds it by its entries' other names, and by its source's."""
    words = list(dict.fromkeys(words_of(search)))[:_MOST_WORDS]
    if not words:
        return [_numbers("")] if search.strip() else []
    merged = select(Name.id, Name.kind, Name.spelling, Name.alias_of)
    merged = merged.where(or_(col(Name.alias_of).is_not(None), col(Name.id).in_(select(Name.alias_of))))
    names, owners, found, plain = session.exec(merged).all(), owners_of(register), [], []
    for word in words:
        mains = defaultdict(set)
        for name_id, kind, spelling, alias_of in names:
            if _holds(spelling, word):
                mains[kind].add(alias_of or name_id)
        also = [
            getattr(Row, f"{kind}_id").in_([each[0] for each in names if (each[3] or each[0]) in entries])
            for kind, entries in mains.items()
        ]
        if sources := [key for key, each in register.items() if _holds(f"{key} {each.name or ''} {owners[key]}", word)]:
            also.append(col(Row.page_id).in_(select(Page.id).where(col(Page.source).in_(sources))))
        if also:
            others = (_numbers(session.exec(select(joined(Row.id)).where(each)).one()) for each in also)
            found.append(np.concatenate([_numbers(rows_holding(session.connection(), [word])), *others]))
        else:
            plain.append(word)
    return found + ([_numbers(rows_holding(session.connection(), plain))] if plain else [])


def _holds(name: str, word: str) -> bool:
    return any(begins(word, each) for each in _words(name))


@lru_cache(maxsize=16384)
def _words(name: str) -> list[str]:
    return indexed([name]).split()


def _texts(session: Session, column: str, register: Mapping[str, Source]) -> dict[int | None, str]:
    if column in KINDS:
        return main_names(session, kind=column)
    if column == "spelling":
        return dict(session.exec(select(Name.id, Name.spelling).where(Name.kind == "product")).all())
    named = owners_of(register) if column == "owner" else {key: source_name(each) for key, each in register.items()}
    pages = session.connection().execute(select(Page.id, Page.url if column == "url" else Page.source)).all()
    return {page_id: named.get(text, text) or "" for page_id, text in pages}


def _places(texts: set[str]) -> dict[str, int]:
    return {text: place for place, text in enumerate(sorted(texts, key=str.casefold), start=1)} | {"": 0, "[]": 0}


def _numbers(text: str | None) -> Ids:
    return np.fromstring(text or "", dtype=np.int64, sep=",")
