"""The one name under which a catalogue entry is shown: at the desk, and in whatever leaves it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import aliased
from sqlmodel import Session, col

from core.records.source import Source
from ledger.recommendations.catalogue.entries import KINDS, row_column
from ledger.recommendations.pages.rights import publication_of
from ledger.workspace.store.many import in_batches
from ledger.workspace.store.tables import Name, Page, Row

_MAIN = aliased(Name)
_WITH_MAIN = select(col(Name.id), col(_MAIN.spelling), col(_MAIN.id), col(_MAIN.is_chosen)).join(
    _MAIN, col(_MAIN.id) == func.coalesce(Name.alias_of, Name.id)
)


def main_names(
    session: Session, ids: Collection[int | None] | None = None, *, kind: str | None = None
) -> dict[int | None, str]:
    """By the id of any of an entry's names."""
    if ids is None:
        queries = [_WITH_MAIN.where(col(Name.kind) == kind) if kind else _WITH_MAIN]
    else:
        queries = [_WITH_MAIN.where(col(Name.id).in_(batch)) for batch in in_batches([*filter(None, ids)])]
    return {found[0]: found[1] for query in queries for found in session.connection().execute(query).all()}


def public_names(session: Session, register: Mapping[str, Source]) -> dict[int | None, str]:
    """For entries that have a publishable row. A main name may be known from a private row alone, and then a
    publishable row's spelling stands in for it. One that a person typed for the entry is always used.
    """
    run = session.connection().execute
    names = run(_WITH_MAIN).all()
    main_of = {name_id: main_id for name_id, _, main_id, _ in names}
    pages = run(select(col(Page.id), col(Page.sources))).all()
    public = {page_id for page_id, sources in pages if publication_of(sources, register) != "none"}
    spellings = defaultdict[int, Counter[tuple[bool, str]]](Counter)
    columns: list[Any] = [column for kind in KINDS for column in (row_column(kind), getattr(Row, kind))]
    for page_id, *named in run(select(col(Row.page_id), *columns).where(col(Row.in_force))):
        for name_id, spelling in zip(named[::2], named[1::2], strict=True) if page_id in public else ():
            if name_id in main_of:
                spellings[main_of[name_id]][name_id == main_of[name_id], spelling] += 1
    best = {
        main_id: max(counts, key=lambda each: (each[0], counts[each], len(each[1]), each[1]))[1]
        for main_id, counts in spellings.items()
    }
    return {
        name_id: spelling if is_chosen else best[main_id]
        for name_id, spelling, main_id, is_chosen in names
        if main_id in best
    }
