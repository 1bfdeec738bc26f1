"""Reads one page into proposals."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress

from sqlmodel import col, select

from allowlist.errors import Refused
from ledger.extraction.checks import LONGEST_NAME, Dropped, Finding, check, fold
from ledger.extraction.claims import Claim
from ledger.extraction.model_reader import Reading, read_with_model
from ledger.extraction.proposals import propose
from ledger.extraction.rules.reader import read_claims
from ledger.llm.runs import Asker
from ledger.reading.document import Document
from ledger.reading.stored import from_json
from ledger.store.tables import Capture, Job, Page, Run, now
from ledger.text import one_line, shortened
from ledger.workspace.settings import BUILT_IN_READER, Settings
from ledger.workspace.workspace import Workspace


def extract_page(
    workspace: Workspace, page_id: int, settings: Settings, is_wanted: Callable[[], bool] = lambda: True
) -> None:
    with workspace.database.read() as session:
        page = session.get_one(Page, page_id)
        capture = session.get_one(Capture, page.capture_id)
    try:
        for url in {page.address, capture.final_url}:
            workspace.permissions.policy.admit(url)
    except Refused as refusal:
        with workspace.database.write() as session:
            session.get_one(Page, page_id).note_incomplete(f"Not read: {refusal}")
        return
    document = from_json(capture.document or "")
    findings = built_in = fold(_checked(read_claims(document), document))
    reading, dropped = Reading(), dict[int, list[dict[str, str]]]()
    if settings.model != BUILT_IN_READER:
        from ledger.llm.client import ModelClient

        client = ModelClient(settings.model, settings.api_base, settings.context_tokens)
        asker = Asker(workspace.database, client, settings, capture.id, capture.extracted_at, is_wanted)
        reading = read_with_model(document, asker)
        findings, dropped = _check_runs(reading, document)

    with workspace.database.write() as session:
        for run_id, entries in dropped.items():
            session.get_one(Run, run_id).dropped = entries
        page, capture = session.get_one(Page, page_id), session.get_one(Capture, capture.id)
        capture.second_opinion = [finding.product for finding in built_in]
        if propose(session, capture, document, findings, settings.model, complete=reading.trouble is None):
            page.signed_off_by = None
        if reading.trouble:
            page.note_incomplete(str(reading.trouble))
        else:
            capture.extracted_at, capture.extracted_by = now(), settings.model
            if page.capture_id == capture.id:  # a newer capture may have arrived, and is still to be read
                page.status, page.problem = "extracted", None
        if reading.trouble and reading.trouble.general:
            # A wrong key or a spent cap would meet every waiting page too, one slow failure after another.
            for job in session.exec(select(Job).where(Job.kind == "extract", col(Job.worker).is_(None))).all():
                if job.options == settings.model_dump():
                    session.get_one(Page, job.subject).note_incomplete(str(reading.trouble))
                    session.delete(job)


def _checked(claims: Iterable[Claim], document: Document) -> list[Finding]:
    findings = []
    for claim in claims:
        with suppress(Dropped):
            findings.append(check(claim, document))
    return findings


def _check_runs(reading: Reading, document: Document) -> tuple[list[Finding], dict[int, list[dict[str, str]]]]:
    findings, dropped = [], defaultdict(list)
    for run_id, claims in reading.claims.items():
        for claim in claims:
            try:
                findings.append(check(claim, document))
                findings[-1].run_ids.add(run_id)
            except Dropped as reason:
                product = shortened(one_line(claim.product), LONGEST_NAME)
                dropped[run_id].append({"product": product, "reason": str(reason)})
    return fold(findings), dropped
