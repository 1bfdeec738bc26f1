"""A page's rights: those of the strictest source that its text has come through.

A change of the allowlist can add a source to a page, and never takes one away. Only a person does that.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from sqlmodel import col, select

from core.records.source import Source
from ledger.workspace.sites import Permissions
from ledger.workspace.store.many import in_batches
from ledger.workspace.store.tables import Capture, Page, addresses_of
from ledger.workspace.workspace import Workspace

Publication = Literal["full", "facts", "none"]

PUBLICATION_WORDS: dict[Publication, str] = {"full": "Publishable", "facts": "Facts only", "none": "Not publishable"}
PUBLICATION_MEANINGS: dict[Publication, str] = {
    "full": "Rows from this source can be published in full.",
    "facts": "Rows from this source can be published as facts and a link, with no quotation.",
    "none": "Rows from this source stay inside the team.",
}
UNREGISTERED = "unregistered"
_BY_STRICTNESS = ("cleared", "attribution", "facts-only", "private", UNREGISTERED, "forbidden")
_PUBLICATION: dict[str, Publication] = {"cleared": "full", "attribution": "full", "facts-only": "facts"}


def strictest(sources: Sequence[str], register: Mapping[str, Source]) -> str | None:
    """Of equals, the first."""
    return max(sources, key=lambda source: _BY_STRICTNESS.index(_status(source, register)), default=None)


def rights_of(sources: Sequence[str], register: Mapping[str, Source]) -> str:
    return _status(strictest(sources, register), register)


def publication_of(sources: Sequence[str], register: Mapping[str, Source]) -> Publication:
    return _PUBLICATION.get(rights_of(sources, register), "none")


def stays_local(sources: Sequence[str], register: Mapping[str, Source]) -> bool:
    return any(register[source].local_only for source in sources if source in register)


def note_sources(page: Page, urls: Iterable[str], permissions: Permissions) -> None:
    """The page's text has come by way of these addresses."""
    page.sources, page.source = sources_with(page, urls, permissions)


def update_sources(workspace: Workspace) -> None:
    """After the allowlist or the register has changed."""
    permissions = workspace.permissions
    if permissions.faults:
        return
    chains = defaultdict[int, list[str]](list)
    read = select(Capture.page_id, Capture.redirects, Capture.final_url, Capture.parts)
    with workspace.database.read() as session:
        for page_id, redirects, final_url, parts in session.exec(read.where(col(Capture.document).is_not(None))):
            chains[page_id] += addresses_of(list(redirects), final_url, list(parts))
        pages = session.exec(select(Page)).all()
    behind = [
        page.id for page in pages if sources_with(page, chains[page.id], permissions) != (page.sources, page.source)
    ]
    if behind:
        with workspace.database.write() as session:
            for batch in in_batches(behind):
                for page in session.exec(select(Page).where(col(Page.id).in_(batch))).all():
                    note_sources(page, chains[page.id], permissions)


def sources_with(page: Page, urls: Iterable[str], permissions: Permissions) -> tuple[list[str], str | None]:
    listed = [permissions.source_listed_for(url) for url in dict.fromkeys([page.address, *urls])]
    kept = page.sources
    if not kept:  # stored before pages kept their sources: in doubt it gets none, and so is not published
        if None in listed:
            return [], page.source
        kept = [page.source] if page.source in permissions.sources else []
    sources = list(dict.fromkeys([*kept, *(source for source in listed if source and source not in page.moved_from)]))
    return sources, strictest(sources, permissions.sources)


def _status(source: str | None, register: Mapping[str, Source]) -> str:
    return register[source].status if source and source in register else UNREGISTERED
