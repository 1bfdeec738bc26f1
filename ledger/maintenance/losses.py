"""What going back to a backup would cost, found by comparing the two databases."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import func
from sqlmodel import col, select

from core.text import counted
from ledger.workspace.folders import DATABASE, private_folder
from ledger.workspace.store.database import Database
from ledger.workspace.store.files import salvage_decisions
from ledger.workspace.store.schema import TooNew
from ledger.workspace.store.tables import Decision, Page, Row, Run
from ledger.workspace.store.trouble import Damaged
from ledger.workspace.workspace import Workspace

Named = Mapping[Hashable, str]  # each thing in words, by what it is known by; two databases' ids say nothing

_MOST_LISTED = 20


@dataclass(frozen=True)
class Holdings:
    decisions: Named
    pages: Named = field(default_factory=dict)
    rows: Named = field(default_factory=dict)
    model_runs: int = 0
    first_added: tuple[object, ...] | None = None  # the first page and its moment, alike in every copy of a database
    is_whole: bool = True  # of a damaged database, only the decisions are read


def holdings_of(database: Database) -> Holdings:
    decisions = select(Decision.at, Decision.checker, Decision.summary).order_by(col(Decision.id))
    pages = select(Page.address, Page.added_at, Page.url).order_by(col(Page.id))
    rows = select(Row.checked_at, Row.product, Page.url).join(Page, col(Page.id) == Row.page_id)
    with database.read() as session:
        added, in_force = session.exec(pages).all(), session.exec(rows.where(Row.in_force).order_by(col(Row.id)))
        return Holdings(
            {(at, checker): f"{checker}: {summary}" for at, checker, summary in session.exec(decisions)},
            {address: url for address, _, url in added},
            {(at, product, url): f"{product}, on {url}" for at, product, url in in_force},
            session.exec(select(func.count(col(Run.id)))).one(),
            tuple(added[0]) if added else None,
        )


def present_holdings(root: Path) -> Holdings | None:
    """None if nothing can be read."""
    try:
        with Workspace(root) as workspace:
            return holdings_of(workspace.database)
    except (Damaged, TooNew):
        if (salvaged := salvage_decisions(private_folder(root) / DATABASE, 0)) is None:
            return None
        return Holdings({(at, checker): f"{checker}: {summary}" for at, checker, summary in salvaged}, is_whole=False)


def share_a_past(one: Holdings, other: Holdings) -> bool:
    same_start = one.first_added is not None and one.first_added == other.first_added
    return same_start or not one.decisions.keys().isdisjoint(other.decisions)


def losses_in_words(present: Holdings, backup: Holdings) -> str:
    runs = present.model_runs - backup.model_runs
    paragraphs = [
        _lacking(present.rows, backup.rows, "row", "It lacks {} of the ledger"),
        _lacking(backup.rows, present.rows, "row", "It brings {} into the ledger") if present.is_whole else "",
        _lacking(present.pages, backup.pages, "page", "It lacks {}"),
        f"It lacks {counted(runs, 'call')} to models, with the replies." if runs > 0 else "",
        _lacking(present.decisions, backup.decisions, "decision", "It lacks the {} made since"),
        "" if present.is_whole else "Pages that were added since cannot be listed.",
    ]
    return "\n\n".join(filter(None, paragraphs)) or "It lacks no page, row or decision."


def _lacking(held: Named, other: Named, noun: str, sentence: str) -> str:
    if not (lacking := [words for key, words in held.items() if key not in other]):
        return ""
    heading = sentence.format(counted(len(lacking), noun)) + (", ending with:" if lacking[_MOST_LISTED:] else ":")
    return "\n  ".join([heading, *lacking[-_MOST_LISTED:]])
