"""The ledger's rows that bear on a board. They are shown beside it, and never reach its score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlmodel import col, or_, select

from ledger.recommendations.catalogue.entries import family, look_up
from ledger.workspace.store.tables import Name, Row
from ledger.workspace.workspace import Workspace


class Recommended(NamedTuple):
    row: Row
    candidate: str | None  # the board's name for the product; None if it is not on the board
    for_this_job: bool  # its category or its job is tied to the board


def recommendations(
    workspace: Workspace, board_id: str, products: Sequence[str], shown_as: Callable[[str], str] = str
) -> list[Recommended]:
    """Rows for the board's products, in the order given; then rows for its jobs that name other products."""
    mains = select(Name.id).where(Name.board == board_id).correlate(None)
    tied = select(Name.id).where(or_(Name.board == board_id, col(Name.alias_of).in_(mains)))
    in_force, found = select(Row).where(col(Row.in_force).is_not(False)), []
    with workspace.database.read() as session:
        for_the_job = {
            row.id: row
            for column in (Row.job_id, Row.category_id)
            for row in session.exec(in_force.where(col(column).in_(tied)))
        }
        for product in products:
            names = filter(None, (look_up(session, "product", each) for each in (product, shown_as(product))))
            if ids := {each.id for name in names for each in family(session, name)}:
                rows = session.exec(in_force.where(col(Row.product_id).in_(ids)))
                in_order = sorted(rows, key=lambda row: (row.id not in for_the_job, -row.id))
                found += [Recommended(row, product, row.id in for_the_job) for row in in_order]
    others = [for_the_job[row_id] for row_id in sorted(for_the_job.keys() - {each.row.id for each in found})]
    return found + [Recommended(row, None, True) for row in sorted(others, key=lambda row: row.product.casefold())]
