"""Puts findings in the queue, without asking a decided question again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from sqlmodel import Session, col, select

from ledger.recommendations.catalogue.entries import Kind, look_up, main_name
from ledger.recommendations.catalogue.names import name_key, same_product
from ledger.recommendations.fields import FIELDS
from ledger.recommendations.parsing.document import Document
from ledger.recommendations.readers.cautions import page_cautions
from ledger.recommendations.readers.checks import Finding
from ledger.recommendations.readers.evidence import page_quotes
from ledger.workspace.settings import BUILT_IN_READER
from ledger.workspace.store.tables import Capture, Page, Proposal, ProposalRun, Recommendation, Row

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
    earlier = [proposal for proposal in session.exec(on_page) if proposal.change != "interest"]
    untouched = {each.id: each for each in earlier if each.state == "open" and each.row_id is None}
    rows = session.exec(
        select(Row).where(Row.page_id == capture.page_id, col(Row.in_force) | col(Row.ended).is_not(None))
    )
    settled: list[Recommendation] = [*(proposal for proposal in earlier if proposal.id not in untouched), *rows]
    found, posters = [each.product for each in findings], {block.poster for block in document.blocks if block.poster}
    findings = with_page_facts(_in_catalogue_words(session, findings), document)
    category = _give_category(session.get_one(Page, capture.page_id), findings, has_decisions=bool(settled))

    def is_about(known: Recommendation, finding: Finding) -> bool:
        """On a forum each poster has a say. A row from before posters were known stands for all of them."""
        same_voice = known.reviewer == finding.fields.reviewer or known.reviewer not in posters
        return same_voice and same_product(known.product, finding.product, found)

    new = 0
    for finding in findings:
        same = next((proposal for proposal in untouched.values() if is_about(proposal, finding)), None)
        if same:
            del untouched[same.id]
        elif any(is_about(known, finding) for known in settled):
            continue
        new += same is None
        values = proposal_values(finding, capture, model)
        values["era_id"] = era_id
        if name_key(values["category"] or "") == name_key(category or ""):
            values["category"] = None  # so that it follows a correction of the page's
        proposal = same.sqlmodel_update(values) if same else Proposal(**values)
        session.add(proposal)
        session.flush()
        for run_id in finding.run_ids:
            session.merge(ProposalRun(proposal_id=proposal.id, run_id=run_id))
    for proposal in untouched.values() if complete else ():
        if _is_outdated(proposal, capture, document, model):
            proposal.state = "retired"
    return new


def _in_catalogue_words(session: Session, findings: Sequence[Finding]) -> list[Finding]:
    """A category or use that the catalogue knows, also in the plural or by an alias, takes its main name."""

    @cache
    def known(kind: Kind, spelling: str | None) -> str | None:
        forms = (spelling, spelling.removesuffix("s"), f"{spelling}s") if spelling else ()
        name = next(filter(None, (look_up(session, kind, form) for form in forms)), None)
        return main_name(session, name).spelling if name else spelling

    return [
        replace(
            each,
            fields=replace(
                each.fields, category=known("category", each.fields.category), use=known("use", each.fields.use)
            ),
        )
        for each in findings
    ]


def _give_category(page: Page, findings: Sequence[Finding], *, has_decisions: bool) -> str | None:
    """Returns the reader's. The page takes it unless a person has already had the page's own in view."""
    categories = Counter(finding.fields.category for finding in findings if finding.fields.category)
    commonest = categories.most_common(1)[0][0] if categories else None
    if commonest and "category" not in page.corrected and not (page.category and has_decisions):
        page.category = commonest
    return commonest


def with_page_facts(findings: Sequence[Finding], document: Document) -> list[Finding]:
    """Each with the warnings about its whole page, and the evidence for the page's byline, date and interest."""
    cautions, quotes = page_cautions(document), page_quotes(document)
    return [replace(each, cautions=each.cautions + cautions, evidence=each.evidence + quotes) for each in findings]


def proposal_values(finding: Finding, capture: Capture, model: str | None) -> dict[str, Any]:
    cautions = sorted(finding.cautions, key=lambda caution: -caution.weight)
    return {
        "page_id": capture.page_id,
        "capture_id": capture.id,
        "model": model,
        **finding.fields.stored(name for name, each in FIELDS.items() if each.can_differ or not each.of_page),
        "evidence": finding.evidence,
        "warnings": [caution.text for caution in cautions],
        "risk": sum(caution.weight for caution in cautions),
        "disputed": any(caution.text.startswith(DISPUTED) for caution in cautions),
        "search_text": " ".join(
            finding.fields.in_words(name) for name in ("product", "category", "use", "job")
        ).casefold(),
    }


def _is_outdated(proposal: Proposal, capture: Capture, document: Document, model: str) -> bool:
    """A model's proposal outlives a reading that overlooks it. The built-in reader's becomes a possible miss."""
    if proposal.model == BUILT_IN_READER and (model != BUILT_IN_READER or proposal.capture_id == capture.id):
        return True
    return not document.naming(proposal.product)
