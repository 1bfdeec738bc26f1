"""Rows from more invented publishers, with a past, so that the sample has a consensus and changes to show.

A person asks for them, and they are that person's decisions. Their pages are saved copies, and are never fetched.
"""

import tomllib
from datetime import datetime, timedelta
from html import escape
from importlib.resources import files
from typing import Any

from sqlmodel import select

from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import main_name, name_for
from ledger.recommendations.fields import Fields, job_of
from ledger.recommendations.pages import bodies
from ledger.recommendations.parsing.document import SIGNAL_WORDS, Block, Document, Signal
from ledger.recommendations.parsing.stored import to_json
from ledger.recommendations.readers.evidence import quote_text
from ledger.recommendations.review.journal import Step, deciding
from ledger.recommendations.review.rows import end_row, enter_row
from ledger.sample.build import is_built_in_sample
from ledger.workspace.sites import update_source
from ledger.workspace.store.tables import Capture, Page, Recommendation, Row, now
from ledger.workspace.workspace import Workspace

_TITLE = "The best electric kettles (invented sample)"
_SENTENCES = {
    "top_pick": "The {} is our top pick.",
    "pick": "We recommend the {}.",
    "conditional": "The {} is worth a look.",
    "against": "We do not recommend the {}.",
}
_READ_AGAIN = timedelta(days=6)  # ago


def can_add_sample_rows(workspace: Workspace) -> bool:
    if not is_built_in_sample(workspace.root):
        return False
    with workspace.database.read() as session:
        theirs = select(Row.id).join(Page).where(Page.address == _told()["pages"][0]["url"], Row.in_force)
        return session.exec(theirs.limit(1)).first() is None


def add_sample_rows(workspace: Workspace, checker: str) -> str:
    if not can_add_sample_rows(workspace):
        raise Refusal("These rows are for the sample alone, and only once.")
    told = _told()
    for source, fields in told["sources"].items():
        update_source(workspace.root, {"id": source, **fields})
    with deciding(workspace, checker, "add") as step:
        for given in told["pages"]:
            _add_page(step, given, told["category"])
        step.set(main_name(step.session, name_for(step.session, "category", told["category"])), board=told["board"])
        step.summary = f"Added the rows of {len(told['sources'])} invented publishers"
        return step.summary


def _told() -> dict[str, Any]:
    return tomllib.loads(files("resources").joinpath("sample/publishers.toml").read_text(encoding="utf-8"))


def _add_page(step: Step, given: dict[str, Any], category: str) -> None:
    written = now() - timedelta(days=given["age"])
    shared: dict[str, Any] = {
        "category": category,
        "reviewer": given.get("reviewer"),
        "date": written.date().isoformat(),
        "interest": "disclosed" if "disclosure" in given else "none_found",
        "disclosure": given.get("disclosure"),
        "signals": tuple(Signal(kind, SIGNAL_WORDS[kind]) for kind in given.get("signals", ())),
    }
    url, source = given["url"], given["source"]
    page = step.session.exec(select(Page).where(Page.address == url)).first()  # there, if this was undone before
    page = page or Page(url=url, address=url, source=source, sources=[source], **Fields(**shared).page_level)
    page.title, page.saved, page.status, page.is_thread = _TITLE, True, "extracted", given.get("thread", False)
    step.session.add(page)
    step.session.flush()
    step.set(page, signed_off_by=step.checker, removed=False)
    picks = given["picks"]
    first = [_fields(pick, pick.get("verdict", "pick"), shared) for pick in picks]
    rows = [enter_row(step, *each, checked=(step.checker, written)) for each in _read(step, page, first, written)]
    if any("then" in pick for pick in picks):
        verdicts = [pick.get("then", pick.get("verdict", "pick")) for pick in picks]
        later = [
            _fields(pick, verdict, shared) for pick, verdict in zip(picks, verdicts, strict=True) if verdict != "gone"
        ]
        read = {each[1].product: each for each in _read(step, page, later, now() - _READ_AGAIN)}
        for pick, row in zip(picks, rows, strict=True):
            if pick.get("then") == "gone":
                end_row(step, row, "gone")
            elif "then" in pick:
                enter_row(step, *read[row.product], supersedes=row, checked=(step.checker, now() - _READ_AGAIN))


def _fields(pick: dict[str, Any], verdict: str, shared: dict[str, Any]) -> Fields:
    stance, job = verdict.removeprefix("top_"), job_of(shared["category"], pick.get("use"))
    fields = Fields(**shared, stance=stance, top_pick=verdict == "top_pick", job=job).with_stored(pick)
    return fields.with_stored({"reasons": []} if stance == "against" else {})


def _read(step: Step, page: Page, picks: list[Fields], at: datetime) -> list[tuple[Recommendation, Fields]]:
    """A capture that says this, and each pick with its evidence there."""
    blocks, evidence = [Block(1, "heading", _TITLE, level=1)], []
    blocks += [Block(2, "paragraph", page.disclosure)] if page.disclosure else []
    for pick in picks:
        sentence = _SENTENCES["top_pick" if pick.top_pick else pick.stance].format(pick.product)
        lists = {"Best for": "use", "Only": "condition", "Pros:": "reasons", "Cons:": "drawbacks"}
        text = sentence + "".join(
            f" {lead} {pick.in_words(name)}." for lead, name in lists.items() if pick.in_words(name)
        )
        blocks.append(
            block := Block(len(blocks) + 1, "paragraph", text, poster=pick.reviewer if page.is_thread else None)
        )
        quoted = [("product", pick.product), ("stance", sentence), *(("reasons", each) for each in pick.reasons)]
        evidence.append(
            [
                quote_text(name, block, said)
                for name, said in (*quoted, *(("drawbacks", each) for each in pick.drawbacks))
            ]
        )
    bodies.keep(step.session, body := bodies.packed("".join(f"<p>{escape(each.text)}</p>" for each in blocks).encode()))
    document = to_json(Document(tuple(blocks), _TITLE, "en", page.reviewer, page.date))
    capture = Capture(page_id=page.id, sha256=body.sha256, final_url=page.address, document=document, saved=True)
    capture.captured_at = capture.extracted_at = page.fetched_at = at
    step.session.add(capture)
    step.session.flush()
    page.capture_id = capture.id
    return [
        (Recommendation(page_id=page.id, capture_id=capture.id, evidence=quotes, **pick.own), pick)
        for pick, quotes in zip(picks, evidence, strict=True)
    ]
