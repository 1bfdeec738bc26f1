"""The ledger's rows as they may be published: in full, as bare facts, or not at all."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from sqlalchemy import inspect
from sqlmodel import Session, col, select

from allowlist.links import public_link
from core.engine.names import looks_like_an_id
from core.engine.words import listed
from core.files.faults import Fault
from core.records.board import Board
from core.records.source import Source
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.consensus.changes import PickChange, changes_since
from ledger.recommendations.consensus.counting import Consensus, RowInForce, count_all
from ledger.recommendations.consensus.queries import read_histories, rows_in_force
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.rights import publication_of, strictest
from ledger.recommendations.parsing.document import SIGNAL_WORDS
from ledger.recommendations.review.naming import public_names
from ledger.recommendations.review.publishers import brands_of, is_own
from ledger.recommendations.review.rows import is_quotation
from ledger.recommendations.review.syncing import has_ledger, ledger_faults
from ledger.workspace.store.tables import Capture, Name, Page, Row
from ledger.workspace.workspace import Workspace

_OF_A_SELLER = ("vendor_author", "sells_it")


@dataclass(frozen=True, slots=True)
class PublicRow:
    """It has no id: ids are counted over all rows, and would tell how many are private."""

    product: str
    category: str | None
    job: str
    spelt: tuple[str, str | None, str]  # those three, as this row has them
    board: str | None  # that its category or job is tied to
    stance: str
    top_pick: bool
    rank: int | None
    reviewer: str | None
    date: str | None
    url: str
    source_id: str
    in_full: bool
    award: str | None
    condition: str | None
    reasons: tuple[str, ...]
    drawbacks: tuple[str, ...]
    quotation: str | None
    interest: str
    disclosure: str | None  # only ever the page's own sentence
    findings: tuple[str, ...]  # the signals of an interest, the most telling first
    hands_on: bool
    read_on: str
    checked_by: str | None  # if they have chosen to be named
    checked_on: str
    counted_as: RowInForce = field(compare=False, repr=False)


@dataclass(frozen=True)
class Ledger:
    rows: list[PublicRow] = field(default_factory=list)  # newest first
    categories: list[Consensus] = field(default_factory=list)
    changes: list[PickChange] = field(default_factory=list)  # by category, then newest first
    faults: tuple[Fault, ...] = ()  # with these, nobody can tell which rows may be published
    product_names: Mapping[str, str] = field(default_factory=dict)  # by the key of any spelling, the public one

    def naming(self, board: Board) -> Board:
        """With the catalogue's name for each candidate that readers would otherwise know by an id."""
        candidates = list(board.candidates)
        for place, each in enumerate(candidates):
            name = self.product_names.get(name_key(each.product))
            if name and not each.name and looks_like_an_id(each.product) and not looks_like_an_id(name):
                candidates[place] = each.model_copy(update={"name": name})
        return board.model_copy(update={"candidates": tuple(candidates)})


class _PublicPage(NamedTuple):
    url: str
    source_id: str
    in_full: bool
    brands: frozenset[str]


def public_ledger(root: Path) -> Ledger:
    if not has_ledger(root):
        return Ledger()
    with Workspace(root) as workspace:
        if faults := ledger_faults(workspace):
            return Ledger(faults=tuple(faults))
        register, may_be_named = workspace.permissions.sources, workspace.manifest.named_checkers
        counted = {each.row: each for each in rows_in_force(workspace, publishable=True)}
        with workspace.database.read() as session:
            names = public_names(session, register)
            rows = list(_public_rows(session, register, names, may_be_named, counted))
            products = _product_names(session, names)
        categories = count_all(counted.values())
        changes = changes_since(read_histories(workspace, publishable=True), date.min) if categories else []
    rows.sort(key=lambda row: (row.url, row.product, row.job, row.stance, row.reviewer or "", row.reasons))
    rows.sort(key=lambda row: row.date or "", reverse=True)
    return Ledger(rows, categories, changes, product_names=products)


def _product_names(session: Session, public: Mapping[int | None, str]) -> dict[str, str]:
    query = select(Name.id, Name.alias_of, Name.spelling, Name.is_chosen).where(Name.kind == "product")
    entries = session.exec(query).all()
    shown = {name_id: spelling for name_id, _, spelling, is_chosen in entries if is_chosen} | dict(public)
    return {name_key(spelling): name for name_id, main, spelling, _ in entries if (name := shown.get(main or name_id))}


def _public_rows(
    session: Session,
    register: Mapping[str, Source],
    names: Mapping[int | None, str],
    may_be_named: Collection[str],
    counted: Mapping[int, RowInForce],
) -> Iterator[PublicRow]:
    pages = dict(_public_pages(session, register))
    entries = session.exec(select(Name.id, Name.alias_of, Name.board)).all()
    tied = {name_id: board for name_id, _, board in entries if board}
    boards = {name_id: tied.get(alias_of or name_id) for name_id, alias_of, _ in entries}
    own = defaultdict[int, set[str]](set)  # by page, the products that are its publisher's
    for page_id, name_id, spelt in session.exec(select(Row.page_id, Row.product_id, Row.product).where(Row.in_force)):
        product, brands = names.get(name_id, spelt), pages[page_id].brands if page_id in pages else frozenset()
        if is_own(product, brands) or is_own(spelt, brands):
            own[page_id].add(product)
    # Bare columns, which load several times as fast as records that the session would track.
    columns = [*inspect(Row).columns, col(Capture.captured_at)]
    query: Any = select(*columns).join(Capture, col(Capture.id) == Row.capture_id)
    keys = query.selected_columns.keys()
    for found in session.execute(query.where(Row.in_force).order_by(Row.id).execution_options(yield_per=500)):
        row = SimpleNamespace(**dict(zip(keys, found, strict=True)))
        if (page := pages.get(row.page_id)) is None or row.id not in counted:  # private, or accepted this instant
            continue
        fields = Fields.of(row, row) if page.in_full else Fields.of(row, row).without_quotations()
        passage = " … ".join(quote["text"] for quote in row.evidence if quote["field"] == "stance")
        product = names.get(row.product_id, fields.product)
        is_quoted = is_quotation("disclosed_interest", fields.disclosure, row.evidence)
        yield PublicRow(
            product=product,
            category=names.get(row.category_id, fields.category),
            job=names.get(row.job_id, fields.job),
            spelt=(fields.product, fields.category, fields.job),
            board=boards.get(row.category_id) or boards.get(row.job_id),
            stance=fields.in_words("stance"),
            top_pick=fields.top_pick and fields.stance == "pick",
            rank=fields.rank,
            reviewer=fields.reviewer,
            date=fields.date,
            url=page.url,
            source_id=page.source_id,
            in_full=page.in_full,
            award=fields.award if is_quotation("award", fields.award, row.evidence) else None,
            condition=fields.condition,
            reasons=fields.reasons,
            drawbacks=fields.drawbacks,
            quotation=passage if page.in_full and passage else None,
            interest=fields.interest,
            disclosure=fields.disclosure if is_quoted else None,
            findings=_findings(fields, product, own[row.page_id]),
            hands_on=any(signal.kind == "hands_on" for signal in fields.signals),
            read_on=f"{row.captured_at:%Y-%m-%d}",
            checked_by=row.checked_by if row.checked_by in may_be_named else None,
            checked_on=f"{row.checked_at:%Y-%m-%d}",
            counted_as=counted[row.id],
        )


def _public_pages(session: Session, register: Mapping[str, Source]) -> Iterator[tuple[int, _PublicPage]]:
    query: Any = select(col(Page.id), col(Page.url), col(Page.sources), col(Page.is_thread))
    for page_id, url, sources, is_thread, signals in session.execute(query.add_columns(col(Page.signals))):
        if (publication := publication_of(sources, register)) != "none":
            source = strictest(sources, register) or ""
            brands = frozenset() if is_thread else brands_of(url, register.get(source), signals)
            yield page_id, _PublicPage(public_link(url), source, publication == "full", brands)


def _findings(fields: Fields, product: str, own: Collection[str]) -> tuple[str, ...]:
    signals = sorted(fields.signals, key=lambda signal: signal.kind not in _OF_A_SELLER)
    texts = [signal.text for signal in signals if signal.kind != "hands_on"]
    if own and any(signal.kind == "vendor_author" for signal in signals):
        offered = f"{product} itself" if product in own else f"{listed(sorted(own))}, which it also lists"
        return f"This page's publisher offers {offered}", *(
            each for each in texts if each != SIGNAL_WORDS["vendor_author"]
        )
    # Without a signal that a checker has seen, only the names speak for it.
    return (f"{product} bears the name of this page's publisher", *texts) if product in own else tuple(texts)
