"""A page for each product: its boards, with measurements and prices, and who recommends it and who does not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from core.text import counted
from ledger.publishing.directory import Directory, Product
from ledger.publishing.ledger_pages import IndexEntry, LedgerPages, category_address, forward_parts, tally
from ledger.publishing.pages import Pages, slug
from ledger.publishing.recommendations import Ledger
from ledger.publishing.showings import Showing


def write_products(
    pages: Pages, directory: Directory, showings: Iterable[Showing], ledger: Ledger, ledger_pages: LedgerPages
) -> Iterator[IndexEntry]:
    boards, counts = defaultdict[Product, list[Showing]](list), defaultdict[Product, list[object]](list)
    for showing in showings:
        boards[directory[showing.product]].append(showing)
    for consensus in ledger.categories:
        for standing in consensus.products:
            if standing.product in directory:
                counts[directory[standing.product]].append((consensus, standing, category_address(consensus.category)))
    for product in directory.products:
        measured = f"On {counted(len(boards[product]), 'board')}" if boards[product] else ""
        about = "; ".join(filter(None, (measured, tally(product.rows))))
        known = {"product": product, "showings": boards[product], "counts": counts[product], "about": about}
        # A warning is rare, and must not be lost on a later page.
        rows = sorted(product.rows, key=lambda row: row.stance != "Against")
        for part, values in ledger_pages.paged(product.address, rows):
            pages.render(part, "product.html", **known, **values, tally=tally(rows))
        for name in sorted(product.names):
            forward_parts(pages, f"products/{slug(name)}.html", product.address, product.name, len(rows))
        for name in sorted({row.spelt[0] for row in rows} | {row.product for row in rows}):
            forward_parts(pages, f"ledger/products/{slug(name)}.html", product.address, product.name, len(rows))
        yield IndexEntry(product.name, product.address, about, product.other_names)
