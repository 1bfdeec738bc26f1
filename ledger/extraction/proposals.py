"""Puts findings in the queue, without asking a decided question again."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import Session, col, select

from ledger.catalogue.names import is_short_for, name_key
from ledger.extraction.cautions import page_cautions
from ledger.extraction.checks import Finding
from ledger.extraction.evidence import page_quotes, quote_name
from ledger.reading.document import Document
from ledger.store.tables import Capture, Proposal, ProposalRun, Row
from ledger.workspace.settings import BUILT_IN_READER

DISPUTED = "It is disputed: "  # how such a warning begins


def propose(
    session: Session,
    capture: Capture,
    document: Document,
    findings: Sequence[Finding],
    model: str,
    era_id: int | None,
    *,
    complete: bool,
) -> int:
    """Store what a reader found, and return how many questions are new."""
    on_page = select(Proposal).where(Proposal.page_id == capture.page_id, Proposal.state != "retired")
    earlier = session.exec(on_page).all()
    untouched = [proposal for proposal in earlier if proposal.state == "open" and proposal.row_id is None]
    rows = select(Row.product).where(Row.page_id == capture.page_id, col(Row.in_force) | col(Row.ended).is_not(None))
    settled = [*(proposal.product for proposal in earlier if proposal not in untouched), *session.exec(rows)]
    found = [finding.product for finding in findings]
    new = 0
    for finding in findings:
        same = next((p for p in untouched if same_product(p.product, finding.product, found)), None)
        if same:
            untouched.remove(same)
        elif any(same_product(name, finding.product, found) for name in settled):
            continue
        new += same is None
        values = proposal_values(finding, capture, document, model)
        values["era_id"] = era_id
        proposal = same.sqlmodel_update(values) if same else Proposal(**values)
        session.add(proposal)
        session.flush()
        for run_id in finding.run_ids:
            session.merge(ProposalRun(proposal_id=proposal.id, run_id=run_id))
    for proposal in untouched if complete else ():
        if _is_outdated(proposal, capture, document, model):
            proposal.state = "retired"
    return new


def proposal_values(finding: Finding, capture: Capture, document: Document, model: str | None) -> dict[str, Any]:
    cautions = sorted([*finding.cautions, *page_cautions(document)], key=lambda caution: -caution.weight)
    return {
        "page_id": capture.page_id,
        "capture_id": capture.id,
        "model": model,
        "product": finding.product,
        "job": finding.job,
        "stance": finding.stance,
        "reasons": finding.reasons,
        "evidence": [*finding.evidence, *page_quotes(document)],
        "warnings": [caution.text for caution in cautions],
        "risk": sum(caution.weight for caution in cautions),
        "disputed": any(caution.text.startswith(DISPUTED) for caution in cautions),
        "search_text": f"{finding.product} {finding.job}".casefold(),
    }


def same_product(known: str, name: str, also_found: Sequence[str] = ()) -> bool:
    """Whether two names on one page mean one product. A name that was found in its own right means only itself."""
    if name_key(known) == name_key(name):
        return True
    taken = any(name_key(known) == name_key(other) for other in also_found)
    return not taken and (is_short_for(known, name) or is_short_for(name, known))


def _is_outdated(proposal: Proposal, capture: Capture, document: Document, model: str) -> bool:
    """A model's proposal outlives a reading that overlooks it. The built-in reader's becomes a possible miss."""
    if proposal.model == BUILT_IN_READER and (model != BUILT_IN_READER or proposal.capture_id == capture.id):
        return True
    return quote_name("product", document.article, proposal.product) is None
