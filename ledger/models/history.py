"""Stored runs, for people to read."""

from sqlmodel import col, select

from ledger.workspace.store.tables import Capture, ProposalRun, Run
from ledger.workspace.workspace import Workspace


def runs_of_page(workspace: Workspace, page_id: int, proposal_id: int | None = None) -> tuple[list[Run], set[int]]:
    """The page's runs, failed ones too, and the ids of those that the proposal came from. Those come first."""
    on_page = select(Run).join(Capture).where(Capture.page_id == page_id, col(Run.trial_id).is_(None))
    with workspace.database.read() as session:
        own = set(session.exec(select(ProposalRun.run_id).where(ProposalRun.proposal_id == proposal_id)))
        return sorted(session.exec(on_page), key=lambda run: (run.id not in own, -run.id)), own
