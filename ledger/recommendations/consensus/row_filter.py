"""What the table is asked to show. Unlike the answer, this needs no numpy."""

from dataclasses import dataclass

from sqlmodel import col, func, select

from ledger.recommendations.review.interests import INTEREST_KINDS
from ledger.workspace.store.tables import Row
from ledger.workspace.workspace import Workspace

INTEREST_FILTERS = {"any": "Any interest found", **INTEREST_KINDS, "none": "None found"}
NOT_GIVEN = 0  # in place of an entry's id
IN_FORCE = col(Row.in_force) == True  # noqa: E712  (with "is true", no index is used)


@dataclass(frozen=True)
class RowFilter:
    search: str = ""
    category: int | None = None  # an entry's id
    use: int | None = None
    source: str | None = None
    verdict: str | None = None  # of VERDICT_WORDS; top picks are picks too
    interest: str | None = None  # of INTEREST_FILTERS
    among: tuple[int, ...] | None = None  # the rows behind a count
    sort: str | None = None  # of COLUMNS; newest first without one
    descending: bool = False


def count_rows(workspace: Workspace) -> int:
    with workspace.database.read() as session:
        return session.exec(select(func.count()).where(IN_FORCE)).one()
