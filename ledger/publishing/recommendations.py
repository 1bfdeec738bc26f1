"""The ledger's rows as they may be published: in full, as bare facts, or not at all."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field
from sqlmodel import col, select

from core.files.faults import Fault
from core.files.rows import MAX_FILE_BYTES
from core.files.text import decode, read_bytes
from core.records.source import Source
from ledger.catalogue.names import name_key
from ledger.publishing.material import may_publish
from ledger.review.export import MIRROR, last_decision
from ledger.review.fields import INTEREST_WORDS, STANCE_WORDS
from ledger.store.tables import Capture, Name, Page, Row
from ledger.workspace.folders import DATABASE, find_private_folder
from ledger.workspace.server import read_server
from ledger.workspace.sites import read_permissions
from ledger.workspace.workspace import Workspace

_UNQUOTED = {
    "sponsored_label": "The page carries a sponsorship label",
    "vendor_author": "The page or its site offers a product that it discusses",
}


@dataclass(frozen=True, slots=True)
class Recommendation:
    """It has no id: ids are counted over all rows, and would tell how many are private."""

    product: str
    job: str
    stance: str
    reviewer: str | None
    date: str | None
    url: str
    source_id: str
    in_full: bool
    reasons: tuple[str, ...]
    quotation: str | None
    interest: str
    disclosure: str | None
    signals: tuple[str, ...]
    read_on: str | None
    checked_by: str
    checked_on: str


class Ledger(NamedTuple):
    rows: list[Recommendation]  # newest first
    boards: dict[str, str]  # by job, the board that it is tied to
    faults: tuple[Fault, ...] = ()  # with these, nobody can tell which rows may be published


def has_database(root: Path) -> bool:
    return (find_private_folder(root) / DATABASE).exists() or read_server(root) is not None


def public_ledger(root: Path) -> Ledger:
    """From the database or, in a copy of the workspace that has none of its own, from the mirror."""
    permissions = read_permissions(root)
    sources: dict[str, Source | None] = {}
    rows: list[tuple[Recommendation, object, object]] = []
    boards: dict[object, str] = {}
    any_rows, faults = False, list[Fault]()
    for fields in _stored(root, boards, faults):
        any_rows, url = True, fields["url"]
        source = sources[url] if url in sources else sources.setdefault(url, permissions.source_of(url))
        if source and may_publish(source, linked_fact=True):
            rows.append((_public(fields, source), fields["product_entry"], fields["job_entry"]))
    if faults or (any_rows and permissions.faults):
        return Ledger([], {}, (*faults, *permissions.faults))

    # The catalogue's main name may have been spelt by a private row, so each entry is named by its public ones.
    product_of = _commonest((product, row.product) for row, product, _ in rows)
    job_of = _commonest((job, row.job) for row, _, job in rows)
    named = [replace(row, product=product_of[product], job=job_of[job]) for row, product, job in rows]
    named.sort(key=lambda row: (row.url, row.product, row.job, row.stance, row.reviewer or "", row.reasons))
    named.sort(key=lambda row: row.date or "", reverse=True)
    return Ledger(named, {job: boards[entry] for entry, job in job_of.items() if entry in boards})


def _stored(root: Path, boards: dict[object, str], faults: list[Fault]) -> Iterator[dict[str, Any]]:
    if has_database(root):
        with Workspace(root) as workspace:
            if last_decision(workspace):
                yield from _from_database(workspace, boards)
                return
    if (root / MIRROR).exists():
        yield from _from_mirror(root, faults)


def _from_database(workspace: Workspace, boards: dict[object, str]) -> Iterator[dict[str, Any]]:
    own = ("product", "job", "stance", "reviewer", "date", "reasons", "evidence", "interest", "disclosure")
    columns = {name: getattr(Row, name) for name in (*own, "checked_by", "checked_at", "product_id", "job_id")}
    columns |= {"url": Page.url, "signals": Page.signals, "read_at": Capture.captured_at}
    query = select(*columns.values()).select_from(Row).join(Page, col(Page.id) == Row.page_id)
    query = query.join(Capture, col(Capture.id) == Row.capture_id).where(Row.in_force)
    with workspace.database.read() as session:
        names = session.exec(select(Name.id, Name.alias_of, Name.board)).all()
        heads = {name_id: alias_of or name_id for name_id, alias_of, _ in names}
        boards.update({name_id: board for name_id, _, board in names if board})
        for values in session.exec(query.execution_options(yield_per=500)):
            fields = dict(zip(columns, values, strict=True))
            yield fields | {"product_entry": heads[fields["product_id"]], "job_entry": heads.get(fields["job_id"])}


class _Mirrored(BaseModel):
    url: str
    product: str
    job: str
    stance: Literal["pick", "conditional", "against"]
    reviewer: str | None
    date: str | None
    reasons: list[str]
    evidence: list[dict[str, Any]]
    interest: Literal["none_found", "disclosed", "declares_none"] = Field(alias="disclosed_interest")
    disclosure: str | None
    checked_by: str
    checked_at: str


def _from_mirror(root: Path, faults: list[Fault]) -> Iterator[dict[str, Any]]:
    number = None
    try:
        for number, line in enumerate(decode(read_bytes(root / MIRROR, MAX_FILE_BYTES)).split("\n"), start=1):  # noqa: B007
            if line.strip():
                row = _Mirrored.model_validate_json(line)
                entries = {"product_entry": name_key(row.product), "job_entry": name_key(row.job)}
                yield row.model_dump() | entries | {"signals": [], "read_at": None}
    except ValueError as error:
        faults.append(Fault(MIRROR, number, None, "this is not a row of the ledger" if number else str(error)))


def _public(fields: dict[str, Any], source: Source) -> Recommendation:
    in_full = may_publish(source)
    passage = " … ".join(str(quote.get("text")) for quote in fields["evidence"] if quote.get("field") == "stance")
    # The row's own interest stands for the page's disclosure, which a checker may have corrected.
    signals = [signal for signal in fields["signals"] if signal["kind"] != "disclosure"]
    if not in_full:
        signals = [each for each in signals if each["kind"] == "affiliate_link" or each["kind"] in _UNQUOTED]
    return Recommendation(
        product=fields["product"],
        job=fields["job"],
        stance=STANCE_WORDS[fields["stance"]],
        reviewer=fields["reviewer"],
        date=fields["date"],
        url=fields["url"],
        source_id=source.id,
        in_full=in_full,
        reasons=tuple(fields["reasons"]) if in_full else (),  # they are the page's own phrases
        quotation=passage if in_full and passage else None,
        interest=INTEREST_WORDS[fields["interest"]],
        disclosure=fields["disclosure"] if in_full else None,
        signals=tuple(each["text"] if in_full else _UNQUOTED.get(each["kind"], each["text"]) for each in signals),
        read_on=fields["read_at"] and str(fields["read_at"])[:10],
        checked_by=fields["checked_by"],
        checked_on=str(fields["checked_at"])[:10],
    )


def _commonest(spellings: Iterable[tuple[object, str]]) -> dict[object, str]:
    counts = Counter(spellings)
    return dict(sorted(counts, key=lambda pair: (counts[pair], pair[1])))
