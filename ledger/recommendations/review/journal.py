"""Makes decisions and undoes them.

A decision changes other tables only through `Step.set`, which logs each value before and after.
So one undo serves every kind of decision, and works as well after a restart.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import exists, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from core.text import one_line
from ledger.errors import Refusal
from ledger.workspace.store import log
from ledger.workspace.store.tables import UNDECIDED, Decision, Name, Note, Numbered, Page, Proposal, Row, SecondCheck
from ledger.workspace.workspace import Workspace

_LONGEST_CHECKER = 100
_DECIDABLE = {table.__tablename__: table for table in (Name, Note, Page, Proposal, Row, SecondCheck)}


@dataclass
class Step:
    """A decision being made."""

    session: Session
    checker: str
    kind: str
    summary: str = ""
    page_id: int | None = None
    proposal_id: int | None = None
    facts: dict[str, object] = field(default_factory=dict)  # what was decided, for the hash to cover
    changes: list[dict[str, Any]] = field(default_factory=list)
    revisions: dict[str, int] = field(default_factory=dict)  # by key, of the rows that it touches
    names: dict[int, Name] = field(default_factory=dict)  # by id, those that it touches

    def set(self, record: Numbered, **values: object) -> None:
        before = {name: getattr(record, name) for name in values}
        if before != values:
            self.changes.append({"table": record.__tablename__, "id": record.id, "before": before, "after": values})
            for name, value in values.items():
                setattr(record, name, value)
            if isinstance(record, Row):
                self.revisions.setdefault(record.key, record.revision + 1)
            elif isinstance(record, Name):
                self.names[record.id] = record


@contextmanager
def deciding(workspace: Workspace, checker: str, kind: str) -> Iterator[Step]:
    """One decision in one transaction. It is on disk when the block ends; a Refusal leaves no trace."""
    checker = checker_name(checker)
    with workspace.database.write() as session:
        step = Step(session, checker, kind)
        yield step
        _revise(session, step.revisions)
        for name in step.names.values():
            name.revision += 1
        log.append(
            session,
            checker=checker,
            kind=step.kind,
            summary=step.summary,
            page_id=step.page_id,
            proposal_id=step.proposal_id,
            detail={**step.facts, "changes": step.changes},
        )


def undo(workspace: Workspace, checker: str) -> Decision:
    """Reverse this checker's latest decision that still stands, and return that decision."""
    checker = checker_name(checker)
    reversal = aliased(Decision)
    standing = select(Decision).where(
        Decision.checker == checker, Decision.kind != "undo", ~exists().where(col(reversal.undoes) == Decision.id)
    )
    if login := workspace.database.login:  # there a name is not enough; decisions from before the move have no login
        standing = standing.where((col(Decision.login) == login) | col(Decision.login).is_(None))
    with workspace.database.write() as session:
        decision = session.exec(standing.order_by(col(Decision.id).desc()).limit(1)).first()
        if decision is None:
            raise Refusal(f"{checker} has no decision to undo.")
        records = [_reverse(session, change, decision) for change in reversed(json.loads(decision.detail)["changes"])]
        _revise(session, {row.key: row.revision + 1 for row in records if isinstance(row, Row)})
        for row in records:
            if isinstance(row, Row) and row.in_force:  # a colleague may have removed its page since
                session.get_one(Page, row.page_id).removed = False
        for name in {name.id: name for name in records if isinstance(name, Name)}.values():
            name.revision += 1
        for page_id in {decision.page_id, *(row.page_id for row in records if isinstance(row, Row))}:
            _retire_moot_questions(session, page_id)
        log.append(
            session,
            checker=checker,
            kind="undo",
            summary=f"Undid: {decision.summary}",
            page_id=decision.page_id,
            proposal_id=decision.proposal_id,
            undoes=decision.id,
            detail={},
        )
    return decision


def _reverse(session: Session, change: dict[str, Any], decision: Decision) -> Numbered:
    record = session.get_one(_DECIDABLE[change["table"]], change["id"])
    for name, before in change["before"].items():
        # A value that is already back, as when a new reading reopens a signed-off page, is no obstacle.
        if getattr(record, name) not in (change["after"][name], before):
            raise Refusal(f"“{decision.summary}” cannot be undone: a colleague has built on it since.")
        setattr(record, name, before)
    return record


def _revise(session: Session, revisions: dict[str, int]) -> None:
    """Every version of a row has the revision of its whole history. An undo raises it too."""
    for key, revision in revisions.items():
        if revision:
            session.exec(update(Row).where(col(Row.key) == key).values(revision=revision))


def _retire_moot_questions(session: Session, page_id: int | None) -> None:
    """A change is asked about only while its row is in force, and a pick's return only while it is not."""
    asking = select(Proposal, Row).join(Row, col(Row.id) == Proposal.row_id).where(Proposal.page_id == page_id)
    for proposal, row in session.exec(asking.where(col(Proposal.state).in_(UNDECIDED))):
        if row.in_force != bool(proposal.change):
            proposal.state = "retired"
    on_page = select(Row.id).where(Row.page_id == page_id, Row.in_force)
    interest = select(Proposal).where(Proposal.page_id == page_id, Proposal.change == "interest", ~on_page.exists())
    for proposal in session.exec(interest.where(col(Proposal.state).in_(UNDECIDED))):
        proposal.state = "retired"


def checker_name(checker: str) -> str:
    checker = one_line(checker)
    if not checker or len(checker) > _LONGEST_CHECKER:
        raise Refusal(
            f"A decision needs the name of the person who makes it, in at most {_LONGEST_CHECKER} characters."
        )
    return checker
