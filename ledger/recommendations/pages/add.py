"""Takes pages in. Fetching and reading follow as tasks."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlmodel import Session, select

from allowlist.errors import NotAllowed, Refused
from allowlist.limits import Limits
from allowlist.urls import host_of, normalise
from core.files.text import read_bytes
from core.text import counted, one_line
from ledger.recommendations.pages import bodies
from ledger.recommendations.pages.lists import Wanted
from ledger.workspace import tasks
from ledger.workspace.store.tables import Body, Capture, Page
from ledger.workspace.workspace import Workspace


@dataclass
class Added:
    page_ids: list[int] = field(default_factory=list)
    known: list[Wanted] = field(default_factory=list)
    not_allowed: list[Wanted] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def summary(self, pages: int) -> str:
        known = f" {counted(len(self.known), 'page was', 'pages were')} already here." if self.known else ""
        return f"Added {counted(pages, 'page')}.{known}"


def add_pages(workspace: Workspace, wanted: Iterable[Wanted], *, then_extract: bool = False) -> Added:
    """Add what the allowlist admits and report the rest. A page that failed is tried again; a removed one is back."""
    added = Added()
    for page in dict.fromkeys(wanted):
        try:
            site = workspace.permissions.policy.admit(page.url)
            body = _saved_copy(page)
        except NotAllowed:
            added.not_allowed.append(page)
        except Refused as error:
            added.problems.append(f"{one_line(page.url)}: {error}")
        except ValueError as error:
            added.problems.append(f"{page.file}: {error}.")
        else:
            # A transaction for each page: a long list must not keep a checker's decision waiting.
            with workspace.database.write() as session:
                page_id = _add(session, page, site.source, body, then_extract)
            if page_id is None:
                added.known.append(page)
            else:
                added.page_ids.append(page_id)
    return added


def queue_fetch(session: Session, page: Page, *, then_extract: bool) -> None:
    if page.capture_id is None:
        page.status, page.problem = "queued", None
    tasks.enqueue(session, "fetch", page.id, lane=host_of(page.address), then_extract=then_extract)


def _saved_copy(wanted: Wanted) -> Body | None:
    if wanted.file is None:
        return None
    # These carry the page's pictures too, so they get more room than the page itself.
    return bodies.packed(read_bytes(wanted.file, Limits().body_bytes * (5 if _has_pictures(wanted) else 1)))


def _has_pictures(wanted: Wanted) -> bool:
    return wanted.file is not None and wanted.file.suffix.lower() in (".mht", ".mhtml", ".pdf")


def _add(session: Session, wanted: Wanted, source: str, body: Body | None, then_extract: bool) -> int | None:
    """The page's id, or None if it was already here just so."""
    address = normalise(wanted.url)
    page = session.exec(select(Page).where(Page.address == address)).first()
    if page is None:
        page = Page(url=wanted.url.strip(), address=address, source=source, sources=[source])
        session.add(page)
        session.flush()
    was_removed, page.removed = page.removed, False
    if page.capture_id and (body is None or session.get_one(Capture, page.capture_id).sha256 == body.sha256):
        may_complete = body is None and page.missing and not page.saved  # the rest may be within reach by now
        if was_removed or not may_complete:
            return page.id if was_removed else None
    if body is None:
        queue_fetch(session, page, then_extract=then_extract)
        return page.id
    bodies.keep(session, body)
    session.add(Capture(page_id=page.id, sha256=body.sha256, saved=True, final_url=address))
    if page.capture_id is None:
        page.status, page.problem, page.saved = "queued", None, True
    tasks.enqueue(session, "read", page.id, then_extract=then_extract)
    return page.id
