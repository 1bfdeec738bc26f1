"""When a page changes, finds each of its rows unchanged, reworded or gone, and asks a person about the last two."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import func
from sqlmodel import Session, col, select

from ledger.catalogue.names import find_name, name_key
from ledger.extraction.cautions import Caution, wording_cautions
from ledger.extraction.checks import Finding, check
from ledger.extraction.claims import Claim, Reason
from ledger.extraction.evidence import quote_sentence, sentences, terms
from ledger.extraction.proposals import proposal_values
from ledger.pages.listing import document_of
from ledger.reading.document import Block, Document
from ledger.store.tables import UNDECIDED, Capture, Page, Proposal, Recheck, Row
from ledger.workspace.workspace import Workspace

_BACK = Caution("This row was withdrawn when it left the page, and the page names the product again.", 2)


@dataclass(frozen=True)
class _Comparison:
    outcome: str
    before: str
    after: str = ""
    finding: Finding | None = None


def recheck_rows(workspace: Workspace, page_id: int) -> None:
    """Safe to repeat: each row meets each capture once."""
    with workspace.database.read() as session:
        capture_id = session.get_one(Page, page_id).capture_id
        standing = select(Row).where(Row.page_id == page_id, Row.in_force | (Row.ended == "gone"))
        rows = [row for row in session.exec(standing) if row.capture_id != capture_id]
        if not rows or capture_id is None:
            return
        documents = {number: document_of(session, number) for number in {capture_id, *(r.capture_id for r in rows)}}
    comparisons = {row.id: _compare(row, documents[row.capture_id], documents[capture_id]) for row in rows}
    with workspace.database.write() as session:
        capture = session.get_one(Capture, capture_id)
        for row in session.exec(standing).all():
            if row.id in comparisons:
                _record(session, row, comparisons[row.id], capture, documents[capture_id])


def standing_of_rows(workspace: Workspace, page_ids: Collection[int]) -> dict[str, int]:
    """How many of these pages' rows are unchanged, and how many wait for a person as reworded or gone."""
    rows = select(func.count()).where(col(Row.page_id).in_(page_ids), Row.in_force)
    asked = select(Proposal.change).where(col(Proposal.page_id).in_(page_ids), col(Proposal.state).in_(UNDECIDED))
    with workspace.database.read() as session:
        total, changes = session.exec(rows).one(), Counter(session.exec(asked))
    reworded, gone = changes["reworded"], changes["gone"]
    return {"unchanged": total - reworded - gone, "reworded": reworded, "gone": gone}


def _record(session: Session, row: Row, comparison: _Comparison, capture: Capture, document: Document) -> None:
    history = select(Recheck).where(Recheck.first_row_id == row.first_id).order_by(col(Recheck.id).desc())
    last = session.exec(history.limit(1)).first()
    outcome = comparison.outcome
    if not row.in_force:
        outcome = "gone" if outcome == "gone" else "back"
    if last and (last.capture_id == capture.id or (last.outcome == outcome and not row.in_force)):
        return
    recheck = Recheck(
        first_row_id=row.first_id,
        capture_id=capture.id,
        outcome=outcome,
        before=comparison.before,
        after=comparison.after,
    )
    session.add(recheck)
    if last and (last.outcome, last.after) == (outcome, comparison.after):
        return  # a person has this question already, or has answered it
    asked = select(Proposal).where(Proposal.page_id == row.page_id, Proposal.row_id == row.id)
    for outdated in session.exec(asked.where(col(Proposal.state).in_(UNDECIDED))):
        outdated.state = "retired"
    if outcome == "back" or (row.in_force and outcome != "unchanged"):
        proposal = _question(row, outcome, comparison.finding, capture, document)
        session.add(proposal)
        session.flush()
        recheck.proposal_id = proposal.id


def _question(row: Row, outcome: str, finding: Finding | None, capture: Capture, document: Document) -> Proposal:
    values: dict[str, Any]
    back = [_BACK] if outcome == "back" else []
    if finding is None:  # the new capture has nothing new to show, so the entry stands on the old one
        kept = Finding(row.product, row.job, row.stance, row.reasons, row.evidence, back)
        values = proposal_values(kept, capture, Document(blocks=()), row.model) | {"capture_id": row.capture_id}
    else:
        cautions = [*finding.cautions, *back]
        values = proposal_values(replace(finding, product=row.product, cautions=cautions), capture, document, row.model)
    return Proposal(**values, change=None if outcome == "back" else outcome, row_id=row.id)


def _compare(row: Row, old: Document, new: Document) -> _Comparison:
    name, home = row.evidence[0]["text"], old.blocks[row.evidence[0]["block"] - 1]
    passage = _passage(row, old)
    before = _in_a_run(passage)
    mentions = [block for block in new.article if find_name(block.text, name)]
    if not mentions:
        return _Comparison("gone", before)
    # The old praise may well stay on the page, under a new "we no longer recommend it".
    retractions = [block for block in mentions if _has_new_doubt(block, name, row.stance, old)]
    whole = name_key(" ".join(block.text for block in new.article))
    label = _heading_above(old, home)
    same_place = any(_heading_above(new, block) == label for block in mentions)
    if not retractions and same_place and all(name_key(sentence) in whole for sentence in passage):
        return _Comparison("unchanged", before, before)
    closest = max(mentions, key=lambda block: len(terms(block.text) & terms(home.text)) / (len(terms(block.text)) + 3))
    successors = [_successor(sentence, new, closest) for sentence in passage]
    cited = [*retractions[:1], closest, *(block for block, _ in filter(None, successors))]
    reasons = tuple(Reason(reason, closest.number) for reason in row.reasons)
    claim = Claim(name, row.job, row.stance, tuple(block.number for block in cited), reasons)  # type: ignore[arg-type]
    finding = check(claim, new)
    now_said = [quote["text"] for quote in finding.evidence if quote["field"] == "stance"][: 1 + bool(retractions)]
    now_said += [sentence for _, sentence in filter(None, successors)]
    after = _in_a_run(now_said)
    if not same_place:
        before, after = _in_a_run([label, *passage]), _in_a_run([_heading_above(new, closest), *now_said])
    return _Comparison("reworded", before, after, finding)


def _in_a_run(parts: list[str]) -> str:
    """A heading has no full stop, and must not read as the start of the next sentence."""
    return " … ".join(dict.fromkeys(filter(None, parts)))


def _passage(row: Row, document: Document) -> list[str]:
    """The whole sentences that the row rests on, in page order."""
    quotes = sorted((q["block"], q["start"], q["end"]) for q in row.evidence if q["field"] in ("stance", "reasons"))
    found = (quote_sentence("", document.blocks[block - 1], start, end)["text"] for block, start, end in quotes)
    return list(dict.fromkeys(found))


def _successor(sentence: str, document: Document, mention: Block) -> tuple[Block, str] | None:
    """The sentence near the product that has most in common with an old one."""
    wanted = terms(sentence)
    nearby = [block for block in document.article if -3 <= block.number - mention.number <= 12]
    options = [(block, block.text[start:end]) for block in nearby for start, end in sentences(block.text)]
    best = max(options, key=lambda option: len(wanted & terms(option[1])) / (len(wanted | terms(option[1])) or 1))
    return best if wanted & terms(best[1]) else None


def _has_new_doubt(block: Block, name: str, stance: str, old: Document) -> bool:
    said = (block.text[start:end] for start, end in sentences(block.text))
    doubts = [sentence for sentence in said if find_name(sentence, name) and wording_cautions(sentence, stance)]
    return any(all(doubt not in earlier.text for earlier in old.blocks) for doubt in doubts)


def _heading_above(document: Document, block: Block) -> str:
    """The award that a product stands under. Below the title only: a title's year changes, and means nothing."""
    for earlier in reversed(document.blocks[: block.number - 1]):
        if earlier.kind == "heading" and (block.kind != "heading" or earlier.level < block.level):
            return earlier.text if earlier.level > 1 else ""
    return ""
