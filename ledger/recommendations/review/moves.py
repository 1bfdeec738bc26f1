"""Moves pages to another source, which is the only way that their rights become looser."""

from collections.abc import Collection

from core.text import counted
from ledger.errors import Refusal
from ledger.recommendations.review.journal import deciding
from ledger.workspace.store.tables import Page
from ledger.workspace.workspace import Workspace


def move_pages(workspace: Workspace, page_ids: Collection[int], source: str, checker: str) -> str:
    if source not in workspace.permissions.sources:
        raise Refusal(f'There is no source "{source}" in the rights register.')
    with deciding(workspace, checker, "move") as step:
        for page_id in page_ids:
            page = step.session.get_one(Page, page_id)
            left = sorted({*page.moved_from, *page.sources} - {source})
            step.set(page, source=source, sources=[source], moved_from=left)
        if not step.changes:
            raise Refusal("Nothing was changed.")
        step.summary = f"Moved {counted(len(page_ids), 'page')} to the source {source}"
        return step.summary
