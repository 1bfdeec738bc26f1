"""When a page changes, finds each of its rows unchanged, reworded, reversed or gone, and asks a person about those."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, cast

from sqlalchemy import func
from sqlmodel import Session, col, select

from ledger.language.sentences import stance_on
from ledger.language.stances import Stance as Said
from ledger.recommendations.catalogue.names import find_name, name_key
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.listing import document_of
from ledger.recommendations.pages.parts import stored_article
from ledger.recommendations.parsing.document import Block, Document, Unreadable
from ledger.recommendations.readers.cautions import Caution, wording_cautions
from ledger.recommendations.readers.checks import Finding, check
from ledger.recommendations.readers.claims import Claim, Reason, Stance
from ledger.recommendations.readers.evidence import quote, quote_sentence, sentences, terms
from ledger.recommendations.readers.proposals import proposal_values
from ledger.recommendations.review.interest_changes import ask_about_interest
from ledger.workspace.store.tables import UNDECIDED, Capture, Page, Proposal, Recheck, Row
from ledger.workspace.workspace import Workspace

_BACK = Caution("This row was withdrawn when it left the page, and the page names the product again.", 2)


@dataclass(frozen=True)
class _Comparison:
    outcome: str
    before: str
    after: str = ""
    finding: Finding | None = None


def recheck_rows(workspace: Workspace, page_id: int) -> None:
    """Safe to repeat: each row meets each capture once, and again after the page has been away."""
    with workspace.database.read() as session:
        capture_id = session.get_one(Page, page_id).capture_id
        if capture_id is None:
            return
        rows = [row for row in _standing(session, page_id) if _is_due(row, _last(session, row), capture_id)]
        numbers = {capture_id, *(row.capture_id for row in rows)} if rows else ()
        documents = {number: document_of(session, number) for number in numbers}
    comparisons = {row.id: _compare(row, documents[row.capture_id], documents[capture_id]) for row in rows}
    changed = [row for row in rows if comparisons[row.id].outcome != "unchanged"]
    anew = _read_anew(workspace, {row.capture_id for row in changed if not documents[row.capture_id].is_excerpt})
    for row in changed:
        found, again = comparisons[row.id], anew.get(row.capture_id)
        if again and _is_the_parsers(found, row, documents[row.capture_id], again, documents[capture_id]):
            comparisons[row.id] = _Comparison("unchanged", found.before, found.before)
    if comparisons:
        with workspace.database.write() as session:
            capture = session.get_one(Capture, capture_id)
            for row in _standing(session, page_id):
                if row.id in comparisons:
                    _record(session, row, comparisons[row.id], capture, documents[capture_id])
    ask_about_interest(workspace)


def _read_anew(workspace: Workspace, capture_ids: set[int]) -> dict[int, Document]:
    with workspace.database.read() as session:
        articles = {number: stored_article(session, session.get_one(Capture, number)) for number in capture_ids}
    documents = {}
    for number, article in articles.items():
        with suppress(Unreadable):
            documents[number] = article.read()
    return documents


def _is_the_parsers(found: _Comparison, row: Row, old: Document, anew: Document, new: Document) -> bool:
    """Another release may have read the row's capture. A change that its own bytes show as well is not the page's."""
    same = _compare(row, old, anew)
    name = row.evidence[0]["text"]
    then, now = ({block.text for block in each.blocks if find_name(block.text, name)} for each in (anew, new))
    return (same.outcome, same.after) == (found.outcome, found.after) and then <= now


def note_page_gone(workspace: Workspace, page_id: int) -> None:
    """Its site says that there is no such page, so each of its rows is gone."""
    with workspace.database.write() as session:
        current = session.get_one(Page, page_id).capture_id
        for row in _standing(session, page_id):
            document, capture = (
                document_of(session, row.capture_id),
                session.get_one(Capture, current or row.capture_id),
            )
            _record(session, row, _Comparison("gone", _in_a_run(_passage(row, document))), capture, document)


def standing_of_rows(workspace: Workspace, page_ids: Collection[int]) -> dict[str, int]:
    """How many of these pages' rows are unchanged, and how many wait for a person, by their change."""
    rows = select(func.count()).where(col(Row.page_id).in_(page_ids), Row.in_force)
    asked = select(Proposal.change).where(col(Proposal.page_id).in_(page_ids), col(Proposal.state).in_(UNDECIDED))
    with workspace.database.read() as session:
        total, changes = session.exec(rows).one(), Counter(session.exec(asked))
    waiting = {change: changes[change] for change in ("reworded", "reversed", "gone")}
    return {"unchanged": total - sum(waiting.values()), **waiting, "interest": changes["interest"]}


def _standing(session: Session, page_id: int) -> Sequence[Row]:
    return session.exec(select(Row).where(Row.page_id == page_id, Row.in_force | (Row.ended == "gone"))).all()


def _last(session: Session, row: Row) -> Recheck | None:
    history = select(Recheck).where(Recheck.first_row_id == row.first_id, Recheck.outcome != "interest")
    return session.exec(history.order_by(col(Recheck.id).desc()).limit(1)).first()


def _is_due(row: Row, last: Recheck | None, capture_id: int) -> bool:
    if last and last.outcome == "gone":
        return True
    return capture_id not in (row.capture_id, last and last.capture_id)


def _record(session: Session, row: Row, comparison: _Comparison, capture: Capture, document: Document) -> None:
    last, outcome = _last(session, row), comparison.outcome
    if not row.in_force:
        outcome = "gone" if outcome == "gone" else "back"
    if last and last.outcome == outcome and (last.capture_id == capture.id or not row.in_force):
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
        kept = Finding(Fields.of(row, row), row.evidence, back)
        values = proposal_values(kept, capture, Document(blocks=()), row.model) | {"capture_id": row.capture_id}
    else:
        cautions = [*finding.cautions, *back]
        values = proposal_values(
            replace(
                finding,
                fields=replace(finding.fields, product=row.product, job=row.job, category=row.category),
                cautions=cautions,
            ),
            capture,
            document,
            row.model,
        )
    return Proposal(**values, change=None if outcome == "back" else outcome, row_id=row.id)


def _compare(row: Row, old: Document, new: Document) -> _Comparison:
    name, home = row.evidence[0]["text"], old.blocks[row.evidence[0]["block"] - 1]
    passage = _passage(row, old)
    before = _in_a_run(passage)
    if not home.in_article:  # a checker found it in what was set aside
        new = replace(new, blocks=tuple(replace(block, in_article=True) for block in new.blocks))
    mentions = [block for block in new.article if find_name(block.text, name) and home.poster in (None, block.poster)]
    if not mentions:
        return _Comparison("gone", before)
    # The old praise may well stay on the page, under a new "we no longer recommend it".
    for numbers, sentence, said in _new_statements(name, mentions, old, new):
        stance: Stance = "against" if said.is_against else "conditional" if said == Said.CONDITIONAL else "pick"
        if said == Said.USED_TO and row.stance != "against":
            return _Comparison("gone", before, sentence)
        if (said.is_for or said.is_against) and (stance == "against") != (row.stance == "against"):
            finding = check(Claim(name, row.use, stance, numbers), new)
            return _Comparison("reversed", before, sentence, _resting_on(finding, sentence, new.blocks[numbers[0] - 1]))
    retractions = [block for block in mentions if _has_new_doubt(block, name, row.stance, old)]
    whole = name_key(" ".join(block.text for block in new.article))
    label = _heading_above(old, home)
    same_place = old.is_excerpt or any(_heading_above(new, block) == label for block in mentions)
    if not retractions and same_place and all(name_key(sentence) in whole for sentence in passage):
        return _Comparison("unchanged", before, before)
    closest = max(mentions, key=lambda block: len(terms(block.text) & terms(home.text)) / (len(terms(block.text)) + 3))
    successors = [_successor(sentence, new, closest) for sentence in passage]
    cited = [*retractions[:1], closest, *(block for block, _ in filter(None, successors))]
    reasons, drawbacks = (
        tuple(Reason(text, closest.number) for text in texts) for texts in (row.reasons, row.drawbacks)
    )
    # Each is kept only if the page still bears it out.
    claim = Claim(name, row.use, cast(Stance, row.stance), tuple(block.number for block in cited), reasons, drawbacks)
    claim = replace(
        claim, award=row.award, rank=row.rank, top_pick=row.top_pick and same_place, condition=row.condition
    )
    finding = check(claim, new)
    now_said = [each["text"] for each in finding.evidence if each["field"] == "stance"][: 1 + bool(retractions)]
    now_said += [sentence for _, sentence in filter(None, successors)]
    after = _in_a_run(now_said)
    if not same_place:
        before, after = _in_a_run([label, *passage]), _in_a_run([_heading_above(new, closest), *now_said])
    return _Comparison("reworded", before, after, finding)


def _new_statements(
    name: str, mentions: list[Block], old: Document, new: Document
) -> Iterator[tuple[tuple[int, ...], str, Said]]:
    """What each sentence that is new says of the product, by its name or as "it", with the blocks that show this."""
    earlier = "\n".join(block.text for block in old.blocks)
    for mention in mentions:
        below = takewhile(lambda block: block.kind != "heading", new.blocks[mention.number : mention.number + 2])
        for block in (mention, *(below if mention.kind == "heading" else ())):
            for sentence in (block.text[start:end] for start, end in sentences(block.text)):
                if sentence not in earlier:
                    span = find_name(sentence, name)
                    said = (
                        stance_on(sentence[slice(*span)], sentence) if span else stance_on(name, f"{name}. {sentence}")
                    )
                    yield (block.number, mention.number), sentence, said


def _resting_on(finding: Finding, sentence: str, block: Block) -> Finding:
    """With no word of the old verdict, which would be quoted as if it bore out the new one."""
    start = block.text.index(sentence)
    others = [each for each in finding.evidence[1:] if each["field"] != "stance"]
    return replace(
        finding,
        cautions=[],
        evidence=[finding.evidence[0], quote("stance", block, start, start + len(sentence)), *others],
    )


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
