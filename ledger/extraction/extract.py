"""Reads one page into proposals."""

from collections.abc import Callable

from sqlmodel import Session, col, select

from allowlist.errors import Refused
from ledger.extraction.checks import Finding
from ledger.extraction.findings import ModelFindings, found_by_rules
from ledger.extraction.proposals import propose
from ledger.extraction.requests import Request
from ledger.llm.exchange import ModelTrouble
from ledger.reading.document import Document
from ledger.reading.stored import from_json
from ledger.store.tables import Capture, Job, Page, now
from ledger.workspace.settings import BUILT_IN_READER
from ledger.workspace.workspace import Workspace


def extract_page(workspace: Workspace, page_id: int, request: Request, is_wanted: Callable[[], bool]) -> None:
    with workspace.database.read() as session:
        capture = session.get_one(Capture, session.get_one(Page, page_id).capture_id)
    document = from_json(capture.document or "")
    built_in, model = found_by_rules(document), request.settings.model
    reading = read_page(workspace, capture, document, built_in, request, is_wanted)
    with workspace.database.write() as session:
        page, capture = session.get_one(Page, page_id), session.get_one(Capture, capture.id)
        capture.second_opinion = [finding.product for finding in built_in]
        if propose(session, capture, document, reading.findings, model, reading.era_id, complete=not reading.trouble):
            page.signed_off_by = None
        if reading.trouble:
            page.note_incomplete(str(reading.trouble))
            if reading.trouble.general:
                _spare_waiting_pages(session, request, str(reading.trouble))
            return
        capture.extracted_at, capture.extracted_by, capture.era_id = now(), model, reading.era_id
        if page.capture_id == capture.id:  # a newer capture may have arrived, and is still to be read
            page.status, page.problem = "extracted", None
        # With the result, not after it: run again after a crash, the job would pass for a new request and pay anew.
        job = session.exec(select(Job).where(Job.kind == "extract", Job.subject == page_id)).first()
        if job and job.options == request.model_dump():
            session.delete(job)


def read_page(
    workspace: Workspace,
    capture: Capture,
    document: Document,
    built_in: list[Finding],
    request: Request,
    is_wanted: Callable[[], bool],
) -> ModelFindings:
    """Stores runs, but changes nothing about the page or the queue."""
    with workspace.database.read() as session:
        address = session.get_one(Page, capture.page_id).address
    try:
        for url in (address, capture.final_url):
            workspace.permissions.policy.admit(url)
    except Refused as refusal:
        return ModelFindings(trouble=ModelTrouble(f"Not read: {refusal}"))
    settings, reading = request.settings, ModelFindings(built_in)
    if not settings.calls_a_model:
        return reading
    from ledger.extraction.gated import Errand, read_behind_gate, with_judgement  # loads litellm

    reuse_after = None if request.trial_id else capture.extracted_at
    errand = Errand(capture.id, reuse_after, is_wanted, request.despite_canary, request.trial_id)
    if settings.model != BUILT_IN_READER:
        reading = read_behind_gate(workspace.database, settings, document, errand, "reader")
    if settings.judge and (reading.findings or not reading.trouble):
        judged = read_behind_gate(workspace.database, settings, document, errand, "judge")
        reading.findings = with_judgement(reading.findings, judged, settings.judge)
        if judged.trouble and not reading.trouble:
            reading.trouble = ModelTrouble(f"The judge: {judged.trouble}", general=judged.trouble.general)
    return reading


def _spare_waiting_pages(session: Session, request: Request, problem: str) -> None:
    """A wrong key, a spent cap or a quarantine would meet each of them too, one slow failure after another."""
    for job in session.exec(select(Job).where(Job.kind == "extract", col(Job.worker).is_(None))).all():
        if job.options == request.model_dump():
            session.get_one(Page, job.subject).note_incomplete(problem)
            session.delete(job)
