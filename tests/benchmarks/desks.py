"""Large workspaces for the benchmarks: one page goes the real way, and its records are then multiplied."""

from sqlalchemy import insert, update
from sqlmodel import select

from ledger.recommendations.review.decide import accept
from ledger.workspace.store.tables import Capture, Name, Page, Proposal, Row, RowText
from tests.support.pages import SITE, proposed, round_up

PER_PAGE = 10
_FILLER = "<p>We filled each one from a low tap, poured it into narrow cups, and left it to stand overnight.</p>"
_PICKS = {
    f"Aster Boil {n}": f"We recommend the Aster Boil {n} for most kitchens. It has a quiet element and a sturdy lid."
    for n in range(1, PER_PAGE + 2)
}


def long_page(title="The best electric kettles"):
    return round_up(_PICKS, extra=_FILLER * 120, title=title)


def fill(workspace, proposals, rows=0):
    """Open proposals, ten to a page, and rows in force for 2,000 products."""
    accept(workspace, [*proposed(workspace, long_page()).values()][-1], "Ada")
    pages = range(2, proposals // PER_PAGE + 1)
    with workspace.database.exclusively() as connection, workspace.database.read() as session:
        page, capture, row = (session.get_one(table, 1).model_dump(exclude={"id"}) for table in (Page, Capture, Row))
        asked = [p.model_dump(exclude={"id"}) for p in session.exec(select(Proposal).where(Proposal.state == "open"))]
        products = range(100, 2100)

        def add(table, records):
            if records := list(records):
                connection.execute(insert(table), records)

        add(Page, (page | {"url": f"{SITE}{n}", "address": f"{SITE}{n}", "title": f"Guide {n}"} for n in pages))
        add(Capture, (capture | {"page_id": n} for n in pages))
        connection.execute(update(Page).values(capture_id=Page.id))
        add(Proposal, (proposal | {"page_id": n, "capture_id": n} for n in pages for proposal in asked))
        if rows:
            add(Name, ({"id": n, "kind": "product", "key": f"birch{n}", "spelling": f"Birch {n}"} for n in products))
            named = {n: products[n % len(products)] for n in range(2, rows + 1)}
            spread = {n: {"page_id": pages[n % len(pages)], "proposal_id": None} for n in named}
            add(
                Row,
                (row | spread[n] | {"first_id": n, "product_id": p, "product": f"Birch {p}"} for n, p in named.items()),
            )
            said = session.get_one(RowText, 1).text
            add(RowText, ({"row_id": n, "text": f"birch {p}\n{said}"} for n, p in named.items()))
    if workspace.database.is_shared:
        with workspace.database.exclusively() as connection:
            connection.exec_driver_sql("ANALYZE")
