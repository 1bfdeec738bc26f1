"""Reads the ledger into the plain records that the counting takes.

With `publishable`, only rows that may be published are read, under public names and links, and without the
quotations of a source that allows only facts.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, exists, select, true
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, or_

from allowlist.links import public_link
from core.engine.words import listed
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import family, list_entries, look_up, main_name
from ledger.recommendations.consensus.changes import History, PickChange, Version, changes_since
from ledger.recommendations.consensus.counting import Consensus, Filters, RowInForce, count, count_all, verdict_of
from ledger.recommendations.pages.rights import Publication, publication_of, strictest
from ledger.recommendations.review.interests import MARKS, interests_in
from ledger.recommendations.review.naming import main_names, public_names
from ledger.recommendations.review.publishers import brands_of, is_own, owners_of, source_name
from ledger.workspace.store.many import in_batches
from ledger.workspace.store.tables import Decision, Name, Page, Row
from ledger.workspace.workspace import Workspace

_NAMED = ("category", "product", "use")
_COMMON = ("id", "page_id", "stance", "top_pick", "rank", "date", *_NAMED, *(f"{kind}_id" for kind in _NAMED))
_ENDINGS = ("withdrawn", "gone")


class _Page(NamedTuple):
    url: str
    source: str | None
    source_name: str
    owner: str
    publication: Publication
    in_thread: bool
    brands: frozenset[str]


def consensus_of(workspace: Workspace, category: str | None, filters: Filters | None = None) -> list[Consensus]:
    """Of one category, by any of its names, or of all."""
    opinions = rows_in_force(workspace, category)
    if filters and filters.use:
        with workspace.database.read() as session:
            if use := look_up(session, "use", filters.use):
                filters = replace(filters, use=main_name(session, use).spelling)
    return [count(category, [])] if category and not opinions else count_all(opinions, filters)


def changes_of(workspace: Workspace, day: date, category: str | None = None) -> list[PickChange]:
    return changes_since(read_histories(workspace, category), day)


def rows_in_force(workspace: Workspace, category: str | None = None, *, publishable: bool = False) -> list[RowInForce]:
    """Of one category, or all: then also those that have none."""
    with workspace.database.read() as session:
        ids = None if category is None else _category_ids(workspace, session, category)
    return _in_force(workspace, [true() if ids is None else col(Row.category_id).in_(ids)], publishable)


def rows_among(workspace: Workspace, ids: Sequence[int]) -> list[RowInForce]:
    return _in_force(workspace, [col(Row.id).in_(batch) for batch in in_batches(ids)], publishable=False)


def _in_force(workspace: Workspace, batches: Sequence[ColumnElement[bool]], publishable: bool) -> list[RowInForce]:
    query = _select("reasons", "drawbacks", "reviewer", "marks").where(col(Row.in_force).is_not(False))
    with workspace.database.read() as session:
        rows = [row for batch in batches for row in session.connection().execute(query.where(batch))]
        pages, names = _pages_and_names(workspace, session, rows, publishable)
        tied = session.connection().execute(select(col(Name.id)).where(col(Name.board).is_not(None))).scalars()
        entries = [family(session, session.get_one(Name, name_id)) for name_id in tied.all()]
        boards = {name.id: entry[0].board for entry in entries for name in entry}
    opinions = []
    for row in rows:
        row_id, page_id, stance, top_pick, rank, day, kind, spelt, use, kind_id, product_id, use_id, *more = row
        reasons, drawbacks, reviewer, marks = more
        if (page := pages.get(page_id)) is None:
            continue
        product, quotes = names.get(product_id, spelt), not publishable or page.publication == "full"
        opinions.append(
            RowInForce(
                row=row_id,
                category=names.get(kind_id, kind) if kind_id else "",
                product=product,
                owner=page.owner,
                url=page.url,
                stance=stance,
                top_pick=top_pick,
                date=day,
                use=names.get(use_id, use),
                rank=rank,
                reasons=reasons if quotes else (),
                drawbacks=drawbacks if quotes else (),
                reviewer=reviewer,
                source=page.source,
                source_name=page.source_name,
                interests=interests_in(marks),
                hands_on=bool(marks & MARKS["hands_on"]),
                is_own_product=is_own(product, page.brands) or is_own(spelt, page.brands),
                in_thread=page.in_thread,
                board=boards.get(kind_id),
            )
        )
    return opinions


def read_histories(workspace: Workspace, category: str | None = None, *, publishable: bool = False) -> list[History]:
    """What is published leaves out the desk's own mistakes: rows that it withdrew, and versions that it corrected."""
    query = _select("first_id", "capture_id", "checked_at", "first_checked_at", "ended")
    query = query.where(or_(col(Row.in_force), col(Row.ended).is_not(None))).order_by(col(Row.id))
    with workspace.database.read() as session:
        wanted = None if category is None else _category_ids(workspace, session, category)
        if wanted:
            ever = aliased(Row)
            query = query.where(
                col(Row.first_id).in_(select(col(ever.first_id)).where(col(ever.category_id).in_(wanted)))
            )
        by_first = defaultdict(list)
        for row in session.connection().execute(query):
            by_first[row.first_id].append(row)
        pages, names = _pages_and_names(workspace, session, [rows[-1] for rows in by_first.values()], publishable)
        endings = _endings(session)
    histories = []
    for rows in by_first.values():
        last = rows[-1]
        if (page := pages.get(last.page_id)) is None or (wanted and last.category_id not in wanted):
            continue
        versions = list(_versions(rows, endings))
        if publishable and not (versions := _as_the_page_had_it(versions)):
            continue
        kind, product, use = (names.get(getattr(last, f"{name}_id"), getattr(last, name)) for name in _NAMED)
        histories.append(
            History(kind, product, page.source, page.url, versions, page.source_name, use, last.date, page.in_thread)
        )
    return histories


def _select(*more: str) -> Any:
    return select(*(getattr(Row, name) for name in (*_COMMON, *more)))


def _category_ids(workspace: Workspace, session: Session, category: str) -> list[int]:
    if name := look_up(session, "category", category):
        return [member.id for member in family(session, name)]
    known = sorted(list_entries(workspace, "category"), key=lambda entry: -entry.rows)
    others = f"It has {listed([entry.name for entry in known], at_most=12)}." if known else "No row has one yet."
    raise Refusal(f"The ledger has no category “{category}”. {others}")


def _pages_and_names(
    workspace: Workspace, session: Session, rows: Sequence[Any], publishable: bool
) -> tuple[dict[int, _Page], dict[int | None, str]]:
    register = workspace.permissions.sources
    owners, pages = owners_of(register, publishable=publishable), {}
    query = select(col(Page.id), col(Page.url), col(Page.sources), col(Page.is_thread), col(Page.signals))
    for batch in in_batches(list({row.page_id for row in rows})):
        for page_id, url, sources, is_thread, signals in session.connection().execute(
            query.where(col(Page.id).in_(batch))
        ):
            publication, source = publication_of(sources, register), strictest(sources, register)
            if publication != "none" or not publishable:
                name = source_name(source, url, register)
                brands = frozenset() if is_thread else brands_of(url, register.get(source or ""), signals)
                link = public_link(url) if publishable else url
                pages[page_id] = _Page(
                    link, source, name, owners.get(source or "", name), publication, is_thread, brands
                )
    if publishable:
        return pages, public_names(session, register)
    return pages, main_names(session, {each for row in rows for each in (row.category_id, row.product_id, row.use_id)})


def _endings(session: Session) -> dict[int, tuple[datetime, str]]:
    """When and why each row left the ledger, by the decisions that stand."""
    reversal = aliased(Decision)
    query = select(col(Decision.at), col(Decision.detail)).where(
        or_(*(col(Decision.detail).contains(f'"ended": "{why}"') for why in _ENDINGS)),
        ~exists().where(col(reversal.undoes) == Decision.id),
    )
    return {
        change["id"]: (datetime.fromisoformat(at), change["after"]["ended"])
        for at, detail in session.connection().execute(query.order_by(col(Decision.id)))
        for change in json.loads(detail)["changes"]
        if change["table"] == Row.__tablename__ and change["after"].get("ended") in _ENDINGS
    }


def _versions(rows: list[Any], endings: dict[int, tuple[datetime, str]]) -> Iterator[Version]:
    for before, row in zip([None, *rows], rows, strict=False):
        at = row.checked_at if before else row.first_checked_at or row.checked_at
        is_correction = before is not None and before.capture_id == row.capture_id and before.id not in endings
        yield Version(row.id, at, verdict_of(row.stance, row.top_pick), row.rank, is_correction)
        if row.ended and row.id in endings:
            ended_at, why = endings[row.id]
            yield Version(row.id, ended_at, None, by_checker=why == "withdrawn")


def _as_the_page_had_it(versions: list[Version]) -> list[Version]:
    kept: list[Version] = []
    for version in versions:
        if not version.by_checker:
            kept.append(version)
        elif version.verdict and kept:
            kept[-1] = version._replace(at=kept[-1].at, by_checker=False)
        else:
            kept.clear()
    return kept
