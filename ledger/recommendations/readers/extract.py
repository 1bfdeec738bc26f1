"""Reads one page into proposals."""

from collections.abc import Callable

from sqlmodel import Session, col, select

from allowlist.errors import Refused
from allowlist.urls import host_of
from ledger.models.exchange import ModelTrouble
from ledger.recommendations.pages.rights import rights_of, sources_with, stays_local
from ledger.recommendations.parsing.document import Document
from ledger.recommendations.parsing.stored import from_json
from ledger.recommendations.readers.checks import Finding
from ledger.recommendations.readers.findings import ModelFindings, found_by_rules
from ledger.recommendations.readers.page_facts import take_page_facts, with_page_claims
from ledger.recommendations.readers.proposals import propose
from ledger.recommendations.readers.requests import Request, kept_local
from ledger.workspace.settings import BUILT_IN_READER
from ledger.workspace.store.tables import Capture, Page, Task, now
from ledger.workspace.workspace import Workspace


def extract_page(workspace: Workspace, page_id: int, request: Request, is_wanted: Callable[[], bool]) -> None:
    with workspace.database.read() as session:
        page = session.get_one(Page, page_id)
        capture = session.get_one(Capture, page.capture_id)
    settings = kept_local(request.settings) if _stays_local(workspace, page, capture) else request.settings
    document = from_json(capture.document or "")
    built_in, model = found_by_rules(document), settings.model
    reading = read_page(
        workspace, capture, document, built_in, request.model_copy(update={"settings": settings}), is_wanted
    )
    with workspace.database.write() as session:
        page, capture = session.get_one(Page, page_id), session.get_one(Capture, capture.id)
        if page.capture_id == capture.id:
            parsed, document = document, with_page_claims(document, reading.about_page)
            take_page_facts(page, parsed, document)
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
            page.status, page.problem = "extracted", page.missing
        # With the result, not after it: run again after a crash, the task would pass for a new request and pay anew.
        task = session.exec(select(Task).where(Task.kind == "extract", Task.subject == page_id)).first()
        if task and task.options == request.model_dump():
            session.delete(task)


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
        page = session.get_one(Page, capture.page_id)
    try:
        for url in (page.address, capture.final_url, *(part["url"] for part in capture.parts)):
            workspace.permissions.policy.admit(url)
    except Refused as refusal:
        return ModelFindings(trouble=ModelTrouble(f"Not read: {refusal}"))
    settings, reading = request.settings, ModelFindings(built_in)
    if rights_of(page.sources, workspace.permissions.sources) == "forbidden":
        return ModelFindings(trouble=ModelTrouble("Not read: it came through a source that is marked forbidden."))
    if _stays_local(workspace, page, capture) and kept_local(settings) != settings:
        return ModelFindings(trouble=ModelTrouble("Not read: its source is marked to stay on this computer."))
    if not settings.calls_a_model:
        return reading
    from ledger.recommendations.readers.gated import Errand, read_behind_gate, with_judgement  # loads litellm

    reuse_after = None if request.trial_id else capture.extracted_at
    errand = Errand(capture.id, reuse_after, is_wanted, request.despite_canary, request.trial_id, host_of(page.address))
    if settings.model != BUILT_IN_READER:
        reading = read_behind_gate(workspace.database, settings, document, errand, "reader")
    if settings.judge and (reading.findings or not reading.trouble):
        judged = read_behind_gate(workspace.database, settings, document, errand, "judge")
        reading.findings = with_judgement(reading.findings, judged, settings.judge)
        if judged.trouble and not reading.trouble:
            reading.trouble = ModelTrouble(f"The judge: {judged.trouble}", general=judged.trouble.general)
    return reading


def _stays_local(workspace: Workspace, page: Page, capture: Capture) -> bool:
    """By the allowlist as it is now too: the page may not have caught up with it."""
    permissions = workspace.permissions
    sources = sources_with(page, capture.came_through, permissions)[0]
    return stays_local(sources, permissions.sources)


def _spare_waiting_pages(session: Session, request: Request, problem: str) -> None:
    """A wrong key, a spent cap or a quarantine would meet each of them too, one slow failure after another."""
    for task in session.exec(select(Task).where(Task.kind == "extract", col(Task.worker).is_(None))).all():
        if task.options == request.model_dump():
            session.get_one(Page, task.subject).note_incomplete(problem)
            session.delete(task)
