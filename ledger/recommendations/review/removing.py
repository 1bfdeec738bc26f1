"""Takes pages out of the work. Nothing is deleted, so undo, or adding a page again, brings it back as it was."""

from collections.abc import Collection

from sqlalchemy import func
from sqlmodel import col, delete, select

from core.text import counted
from ledger.errors import Refusal
from ledger.recommendations.review.journal import deciding
from ledger.recommendations.review.rows import end_row
from ledger.workspace.store.tables import Page, Row, Task
from ledger.workspace.workspace import Workspace


def count_rows_on(workspace: Workspace, page_ids: Collection[int]) -> int:
    with workspace.database.read() as session:
        return session.exec(select(func.count()).where(col(Row.page_id).in_(page_ids), Row.in_force)).one()


def remove_pages(workspace: Workspace, page_ids: Collection[int], checker: str, *, with_rows: bool = False) -> str:
    """A row cannot stay without its page, which would never be checked again; and none goes unless asked for."""
    with deciding(workspace, checker, "remove") as step:
        session = step.session
        pages = session.exec(select(Page).where(col(Page.id).in_(page_ids), ~col(Page.removed))).all()
        if not pages:
            raise Refusal("That page has already been removed.")
        what = (pages[0].title or pages[0].url) if len(pages) == 1 else counted(len(pages), "page")
        rows = session.exec(select(Row).where(col(Row.page_id).in_(page_ids), Row.in_force)).all()
        if rows and not with_rows:
            raise Refusal(f"Nothing was removed: the ledger has {counted(len(rows), 'row')} from {what}.")
        for row in rows:
            end_row(step, row, "withdrawn")
        for page in pages:
            step.set(page, removed=True)
            if page.status == "queued":  # its task goes, and an undo must not leave it waiting for ever
                page.status, page.problem = "failed", "Removed before it was fetched."
        about_them = col(Task.kind).in_(["fetch", "read", "extract"]), col(Task.subject).in_(page_ids)
        session.exec(delete(Task).where(*about_them))
        step.summary = f"Removed {what}" + f", and withdrew {counted(len(rows), 'row')}" * bool(rows)
        return step.summary
