"""Who recommends what: the rows in force, grouped and searched, and the story of each."""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, func
from sqlmodel import Session, col, or_, select

from ledger.catalogue.entries import family, look_up, row_column
from ledger.review.sheet import Publication, publication_of
from ledger.store.many import joined, numbers_in
from ledger.store.tables import Decision, Name, Note, Page, Proposal, Recheck, Row, RowText
from ledger.workspace.workspace import Workspace

Grouping = Literal["product", "job", "reviewer", "source"]
GroupKey = int | str | None  # a catalogue entry's id, or a source's

_RECHECK_WORDS = {
    "unchanged": "The page changed; this row is unchanged",
    "reworded": "Reworded on the page",
    "gone": "Gone from the page",
    "back": "Back on the page",
}


@dataclass(frozen=True)
class Group:
    key: GroupKey
    name: str
    rows: int


@dataclass(frozen=True)
class Event:
    at: datetime
    text: str
    who: str | None = None
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Story:
    row: Row
    page: Page
    publication: Publication
    proposal: Proposal | None
    events: list[Event]


def row_ids(workspace: Workspace, search: str = "", within: tuple[Grouping, GroupKey] | None = None) -> list[int]:
    """Newest first. Every word of the search must occur in a row's names, reasons or evidence."""
    query = select(joined(Row.id)).where(*_matching(search))
    if within:
        grouping, key = within
        if grouping == "source":
            query = query.where(col(Row.page_id).in_(select(Page.id).where(Page.source == key)))
        elif key is None:
            query = query.where(row_column(grouping).is_(None))
        else:
            query = query.where(
                row_column(grouping).in_(select(Name.id).where(or_(Name.id == key, Name.alias_of == key)))
            )
    with workspace.database.read() as session:
        return sorted(numbers_in(session.exec(query).one()), reverse=True)


def groups(workspace: Workspace, grouping: Grouping, search: str = "") -> list[Group]:
    """Most rows first. An alias counts with its main name."""
    column = col(Row.page_id) if grouping == "source" else row_column(grouping)
    # Asked for "is true", SQLite passes over the grouping's own index, and takes nine times as long.
    conditions = _matching(search) if search.split() else [col(Row.in_force).is_not(False)]
    counted: Any = select(column.label("member"), func.count().label("rows")).where(*conditions)
    members = counted.group_by(column).subquery()
    query: Any
    if grouping == "source":
        query = select(Page.source, Page.source, members.c.rows).join(members, members.c.member == Page.id)
    else:
        main = Name.__table__.alias()  # type: ignore[attr-defined]
        query = select(main.c.id, main.c.spelling, members.c.rows).select_from(members)
        query = query.outerjoin(Name, col(Name.id) == members.c.member)
        query = query.outerjoin(main, main.c.id == func.coalesce(Name.alias_of, Name.id))
    totals: Counter[tuple[GroupKey, str]] = Counter()
    with workspace.database.read() as session:
        for key, name, rows in session.connection().execute(query).all():
            totals[key, name or "Not given"] += rows
    ordered = sorted(totals.items(), key=lambda total: (-total[1], total[0][1].casefold()))
    return [Group(key, name, rows) for (key, name), rows in ordered]


def rows_by_id(workspace: Workspace, ids: Collection[int]) -> list[tuple[Row, str | None]]:
    """Each row with its page's source."""
    query = select(Row, Page.source).join(Page, col(Page.id) == Row.page_id).where(col(Row.id).in_(ids))
    with workspace.database.read() as session:
        return list(session.exec(query))


def rows_for_products(workspace: Workspace, products: Collection[str]) -> dict[str, list[Row]]:
    """The rows in force for each product, under any of its names."""
    found = {}
    with workspace.database.read() as session:
        for product in products:
            if name := look_up(session, "product", product):
                ids = [member.id for member in family(session, name)]
                found[product] = list(session.exec(select(Row).where(col(Row.product_id).in_(ids), Row.in_force)))
    return found


def story(workspace: Workspace, row_id: int) -> Story:
    with workspace.database.read() as session:
        row = session.get_one(Row, row_id)
        page = session.get_one(Page, row.page_id)
        proposal = session.get(Proposal, row.proposal_id) if row.proposal_id else None
        notes = select(Note).where(Note.page_id == page.id, Note.stands)
        events = [
            Event(note.at, f"Note: {note.text}", note.author)
            for note in session.exec(notes)
            if note.first_row_id == row.first_id or (proposal and note.proposal_id == proposal.id)
        ]
        for recheck in session.exec(select(Recheck).where(Recheck.first_row_id == row.first_id)):
            wording = {} if recheck.outcome == "unchanged" else {"before": recheck.before, "after": recheck.after}
            events.append(Event(recheck.at, _RECHECK_WORDS[recheck.outcome], None, **wording))
        events += _decisions(session, row)
    publication = publication_of(workspace.permissions.source_of(page.address))
    return Story(row, page, publication, proposal, sorted(events, key=lambda event: event.at))


def _matching(search: str) -> list[ColumnElement[bool]]:
    conditions: list[ColumnElement[bool]] = [col(Row.in_force).is_(True)]
    if words := search.casefold().split():
        holding = [col(RowText.text).contains(word, autoescape=True) for word in words]
        conditions.append(col(Row.id).in_(select(RowText.row_id).where(*holding)))
    return conditions


def _decisions(session: Session, row: Row) -> list[Event]:
    versions = {version.id: version for version in session.exec(select(Row).where(Row.first_id == row.first_id))}
    events, told = [], set()
    for decision in session.exec(select(Decision).where(Decision.page_id == row.page_id).order_by(col(Decision.id))):
        changes = json.loads(decision.detail).get("changes", [])
        touched = [versions[c["id"]] for c in changes if c["table"] == Row.__tablename__ and c["id"] in versions]
        if touched or decision.undoes in told:
            told.add(decision.id)
            new = next((version for version in touched if version.supersedes in {v.id for v in touched}), None)
            differences = _differences(versions[new.supersedes], new) if new and new.supersedes else ("", "")
            events.append(Event(datetime.fromisoformat(decision.at), decision.summary, decision.checker, *differences))
    return events


def _differences(old: Row, new: Row) -> tuple[str, str]:
    names = ("product", "job", "stance", "reasons", "reviewer", "date", "interest", "disclosure")
    changed = [name for name in names if getattr(old, name) != getattr(new, name)]

    def told(row: Row) -> str:
        values = {name: "; ".join(row.reasons) if name == "reasons" else getattr(row, name) for name in changed}
        return ", ".join(f"{name} “{value}”" if value else f"no {name}" for name, value in values.items())

    return told(old), told(new)
