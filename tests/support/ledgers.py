"""Rows from several invented publishers, entered without reading a page."""

from ledger.recommendations.fields import Fields
from ledger.recommendations.pages import bodies
from ledger.recommendations.parsing.document import Block, Document, Span
from ledger.recommendations.parsing.stored import to_json
from ledger.recommendations.review.decide import add_missed
from ledger.recommendations.review.listing import rows_json
from ledger.workspace.store.tables import Capture, Page
from tests.support.pages import allow


def enter(workspace, source, *picks, rights="attribution", is_thread=False, **of_page):
    """One page, with a row for each pick: a product's name, or its fields. Returns the rows' ids."""
    allow(workspace.root, f"https://{source}.example/", source, rights)
    shared = {"category": "kettle", "date": "2026-03"} | of_page
    picks = [Fields(**shared | ({"product": pick} if isinstance(pick, str) else pick)) for pick in picks]
    blocks = tuple(Block(n, "paragraph", f"We tried the {pick.product}.") for n, pick in enumerate(picks, start=1))
    url = f"https://{source}.example/{shared['date']}?utm_source=letter"
    with workspace.database.write() as session:
        about = {"title": f"Guide by {source}", "status": "extracted", "is_thread": is_thread}
        page = Page(url=url, address=url, source=source, sources=[source], **about, **Fields(**shared).page_level)
        session.add(page)
        bodies.keep(session, body := bodies.packed(b""))
        session.flush()
        capture = Capture(page_id=page.id, sha256=body.sha256, final_url=url, document=to_json(Document(blocks)))
        session.add(capture)
        session.flush()
        page.capture_id = capture.id
    for block, pick in zip(blocks, picks, strict=True):
        add_missed(workspace, page.id, capture.id, Span(block.number, 13, len(block.text) - 1), "Ada", pick)
    return [row["id"] for row in rows_json(workspace)][-len(picks) :]
