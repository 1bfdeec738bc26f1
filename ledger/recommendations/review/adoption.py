"""Takes into the database what the mirror holds and it does not: a clone's rows, and colleagues' decisions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlmodel import Session, col, select

from allowlist.links import public_link
from allowlist.urls import normalise
from core.text import counted
from ledger.recommendations.catalogue.names import find_name, name_key
from ledger.recommendations.fields import FIELDS, Fields
from ledger.recommendations.pages import bodies
from ledger.recommendations.pages.rights import note_sources
from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.parsing.stored import to_json
from ledger.recommendations.readers.evidence import quote, quote_text
from ledger.recommendations.review.journal import Step, deciding
from ledger.recommendations.review.mirror import MIRROR, Mirror, MirroredRow, key_from_content, lateness
from ledger.recommendations.review.rows import end_row, enter_row
from ledger.workspace.store.many import in_batches
from ledger.workspace.store.tables import UNDECIDED, Capture, Page, Proposal, Quote, Recommendation, Row
from ledger.workspace.workspace import Workspace

NOT_FETCHED = "Its rows came with the workspace's files, and the page itself did not. Fetch it to see it."
_IN_THE_LOG_AS = "the mirror"
_AT_ONCE = 200  # rows a transaction, so that no checker's decision waits long


def adopt(workspace: Workspace, mirror: Mirror) -> None:
    """Safe to repeat, and beside a colleague who does the same on a shared database."""
    with workspace.database.read() as session:
        pages = {
            normalise(public_link(address)): page_id for page_id, address in session.exec(select(Page.id, Page.address))
        }
        wanted = _news(session, mirror)
    for start in range(0, len(wanted), _AT_ONCE):
        with deciding(workspace, _IN_THE_LOG_AS, "adopt") as step:
            keys = wanted[start : start + _AT_ONCE]
            latest = _latest(step.session, keys)
            for key in keys:
                if _is_news(mirror, key, latest.get(key)):
                    _take(workspace, step, mirror, key, latest.get(key), pages)
            step.summary = f"Took {counted(len(keys), 'row')} from {MIRROR}"


def _news(session: Session, mirror: Mirror) -> list[str]:
    # A line with no key may be any version of a row that this database has.
    versions = select(Page.url, Row.product, Row.job, Row.checked_at).join(Page, col(Page.id) == Row.page_id)
    known_by_content = {key_from_content(*version) for version in session.exec(versions)}
    keys = [
        key
        for key in dict.fromkeys([*mirror.rows, *mirror.withdrawn])
        if key not in known_by_content or key in mirror.withdrawn or mirror.rows[key].sources
    ]
    news = []
    for batch in in_batches(keys):
        latest = _latest(session, batch)
        news += [key for key in batch if _is_news(mirror, key, latest.get(key))]
    return news


def _latest(session: Session, keys: Sequence[str]) -> dict[str, Row]:
    """Each key's row in force, or else its last."""
    rows = select(Row).where(col(Row.key).in_(keys)).order_by(col(Row.in_force), col(Row.id))
    return {row.key: row for row in session.exec(rows)}


def _is_withdrawn(mirror: Mirror, key: str) -> bool:
    return key not in mirror.rows or mirror.withdrawn.get(key, -1) > mirror.rows[key].revision


def _is_news(mirror: Mirror, key: str, ours: Row | None) -> bool:
    if _is_withdrawn(mirror, key):
        return ours is not None and ours.in_force and mirror.withdrawn[key] > ours.revision
    if ours is None:
        return True
    quoted = any(each["field"] == "stance" and each["text"] for each in ours.evidence)
    return mirror.rows[key].lateness > lateness(
        ours.revision, ours.in_force, quoted, ours.checked_at, Fields.of(ours, ours)
    )


def _take(workspace: Workspace, step: Step, mirror: Mirror, key: str, ours: Row | None, pages: dict[str, int]) -> None:
    if ours and _is_withdrawn(mirror, key):
        end_row(step, ours, "withdrawn")
        step.revisions[key] = mirror.withdrawn[key]
        return
    line = mirror.rows[key]
    page = step.session.get_one(Page, ours.page_id) if ours else _page_for(step.session, line, pages)
    page.sources = list(dict.fromkeys([*page.sources, *(each for each in line.sources if each not in page.moved_from)]))
    note_sources(page, [], workspace.permissions)
    step.set(page, removed=False)  # a row in force needs its page
    fields = line.fields
    if ours and not line.evidence:  # its quotations were kept out of the mirror, and are still here
        fields = replace(
            fields, **{name: getattr(Fields.of(ours, ours), name) for name in FIELDS if FIELDS[name].is_quoted}
        )
    passages = {each.text for each in line.evidence if each.field == "stance"}
    if ours and passages <= {each["text"] for each in ours.evidence}:
        basis: Recommendation = ours
    else:
        basis = _resting_on_excerpts(step.session, page, line)
    row = enter_row(step, basis, fields, supersedes=ours, key=key, checked=(line.checked_by, line.checked_at))
    row.first_checked_at = line.first_checked_at or row.first_checked_at
    page.is_thread |= line.thread
    step.revisions[key] = line.revision
    asked = select(Proposal).where(
        Proposal.page_id == page.id, col(Proposal.row_id).is_(None), col(Proposal.change).is_(None)
    )
    for proposal in step.session.exec(asked.where(col(Proposal.state).in_(UNDECIDED))).all():
        if name_key(proposal.product) in (name_key(fields.product), name_key(basis.evidence[0]["text"])):
            step.set(proposal, state="retired")  # decided elsewhere, and must not become a second row


def _page_for(session: Session, line: MirroredRow, pages: dict[str, int]) -> Page:
    url = public_link(line.url)
    address = normalise(url)
    page = session.get(Page, pages[address]) if address in pages else None
    page = page or session.exec(select(Page).where(Page.address == address)).first()
    if page is None:
        about: dict[str, Any] = {"source": line.source, "saved": line.saved_copy, "problem": NOT_FETCHED}
        session.add(page := Page(url=url, address=address, **about, **line.fields.page_level))
        session.flush()
    return page


def _resting_on_excerpts(session: Session, page: Page, line: MirroredRow) -> Recommendation:
    """A capture that holds only the passages which the line quotes."""
    fields = line.fields
    given = [(each.field, each.text) for each in line.evidence]
    texts = [text for _, text in sorted(given, key=lambda each: each[0] != "stance")] or [fields.product]
    whole = [text for text in dict.fromkeys(texts) if not any(text != other and text in other for other in texts)]
    blocks = [Block(number, "paragraph", text) for number, text in enumerate(whole, start=1)]

    def quoted(name: str, text: str) -> Quote:
        return quote_text(name, next(block for block in blocks if text in block.text), text)

    def of(name: str) -> list[Quote]:
        return [quoted(name, text) for field, text in given if field == name]

    named = quote("product", blocks[0], *(find_name(blocks[0].text, fields.product) or (0, len(blocks[0].text))))
    lists = {name: len(getattr(fields, name)) for name in FIELDS if FIELDS[name].kind == "phrases"}
    phrases = [each for name, count in lists.items() for each in [*of(name), *[quoted(name, "")] * count][:count]]
    others = [quoted(name, text) for name, text in given if name not in ("product", "stance", *lists)]
    evidence = [(of("product") or [named])[0], *(of("stance") or [quoted("stance", "")]), *phrases, *others]
    bodies.keep(session, body := bodies.packed(b""))
    capture = Capture(
        page_id=page.id,
        sha256=body.sha256,
        captured_at=line.read_at or line.checked_at,
        final_url=page.address,
        document=to_json(Document(tuple(blocks), is_excerpt=True)),
    )
    session.add(capture)
    session.flush()
    return Recommendation(page_id=page.id, capture_id=capture.id, model=line.model, evidence=evidence, **fields.own)
