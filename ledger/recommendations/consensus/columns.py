"""A row as the table shows it: a column for each declared field, and a few about where it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from allowlist.links import public_link
from ledger.recommendations.catalogue.entries import KINDS
from ledger.recommendations.fields import FIELDS, Fields
from ledger.recommendations.pages.rights import publication_of, strictest
from ledger.recommendations.review.interests import interest_in_words, interests_in
from ledger.recommendations.review.naming import main_names, public_names
from ledger.recommendations.review.publishers import brands_of, is_own, owners_of, source_name
from ledger.recommendations.review.rows import is_quotation
from ledger.workspace.store.many import in_batches
from ledger.workspace.store.tables import Page, Row
from ledger.workspace.workspace import Workspace

COLUMNS = {
    "product": "Product",
    "spelling": "Named on the page",
    **{name: field.title for name, field in FIELDS.items() if name != "product"},
    "source": "Source",
    "owner": "Owner",
    "url": "Link",
    "checked_by": "Checked by",
    "checked_at": "Checked on",
}
USUAL_COLUMNS = ("product", "category", "use", "stance", "reviewer", "date", "interest", "source")
_EXPORTED: dict[str, tuple[str, ...]] = {
    **{name: (field.key,) for name, field in FIELDS.items()},
    **{kind: (f"merged_{kind}", kind) for kind in KINDS},
    "spelling": ("product",),
    "stance": ("stance", "top_pick"),
    "interest": ("interests", "disclosed_interest"),
    "source": ("source_name", "source"),
}


@dataclass(frozen=True)
class TableLine:
    row: Row
    cells: dict[str, str]
    source: str | None
    interests: tuple[str, ...]


def export_keys(columns: Sequence[str]) -> list[str]:
    """Whichever columns are shown, a file says where each row is from, and what may be done with it."""
    return [*dict.fromkeys([*(key for name in columns for key in _EXPORTED.get(name, (name,))), "url", "rights"])]


def lines_by_id(workspace: Workspace, ids: Sequence[int], *, publishable: bool = False) -> dict[int, TableLine]:
    """With `publishable`, only such rows, and only what may be published of each."""
    register, named = workspace.permissions.sources, workspace.manifest.named_checkers
    query = select(Row, Page.url, Page.sources, Page.is_thread).join(Page, col(Page.id) == Row.page_id)
    with workspace.database.read() as session:
        found = [each for batch in in_batches(ids) for each in session.exec(query.where(col(Row.id).in_(batch)))]
        name_ids = {getattr(row, f"{kind}_id") for row, *_ in found for kind in KINDS}
        names = public_names(session, register) if publishable else main_names(session, name_ids)
    owners, lines = owners_of(register, publishable=publishable), {}
    for row, url, sources, is_thread in found:
        publication, source = publication_of(sources, register), strictest(sources, register)
        if publishable and publication == "none":
            continue
        fields, interests = Fields.of(row, row), interests_in(row.marks)
        cells = _cells(fields.without_quotations() if publishable and publication != "full" else fields, row, names)
        brands = frozenset() if is_thread else brands_of(url, register.get(source or ""), row.signals)
        makes_it = is_own(cells["product"], brands) or is_own(row.product, brands)
        cells["interest"] = interest_in_words(interests, is_own_product=makes_it) or cells["interest"]
        cells["source"] = source_name(source, url, register)
        cells |= {"owner": owners.get(source or "", cells["source"]), "url": public_link(url) if publishable else url}
        if publishable:
            cells["checked_by"] *= row.checked_by in named
            cells["disclosure"] *= is_quotation("disclosed_interest", cells["disclosure"], row.evidence)
            cells["award"] *= is_quotation("award", cells["award"], row.evidence)
        lines[row.id] = TableLine(row, cells, source, interests)
    return lines


def _cells(fields: Fields, row: Row, names: Mapping[int | None, str]) -> dict[str, str]:
    cells = {name: fields.in_words(name) for name in FIELDS}
    cells |= {kind: names.get(getattr(row, f"{kind}_id"), cells[kind]) for kind in KINDS}
    if fields.top_pick and fields.stance == "pick":
        cells["stance"] = FIELDS["top_pick"].title
    return cells | {"spelling": row.product, "checked_by": row.checked_by, "checked_at": f"{row.checked_at:%Y-%m-%d}"}
