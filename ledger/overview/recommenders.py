"""The ledger's rows that bear on a board. They are shown beside it, and never reach its score."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.catalogue.entries import list_entries
from ledger.review.browse import row_ids, rows_by_id, rows_for_products
from ledger.store.tables import Row
from ledger.workspace.workspace import Workspace

_IDS_AT_ONCE = 500


class Recommended(NamedTuple):
    row: Row
    candidate: str | None  # the board's name for the product; None if it is not on the board
    for_this_job: bool  # its job is tied to the board


def recommendations(workspace: Workspace, board_id: str, products: Sequence[str]) -> list[Recommended]:
    """Rows for the board's products, in the order given; then rows for its jobs that name other products."""
    jobs = [entry.id for entry in list_entries(workspace, "job") if entry.board == board_id]
    for_the_job = {row_id for job in jobs for row_id in row_ids(workspace, within=("job", job))}
    found = [
        Recommended(row, product, row.id in for_the_job)
        for product, rows in rows_for_products(workspace, products).items()
        for row in sorted(rows, key=lambda row: (row.id not in for_the_job, -row.id))
    ]
    others = sorted(for_the_job - {each.row.id for each in found})
    batches = (others[start : start + _IDS_AT_ONCE] for start in range(0, len(others), _IDS_AT_ONCE))
    rows = [row for batch in batches for row, _ in rows_by_id(workspace, batch)]
    return found + [Recommended(row, None, True) for row in sorted(rows, key=lambda row: row.product.casefold())]
