"""The story of a row: its page, its rights, and all that has happened to it."""

import json
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, or_, select

from ledger.recommendations.fields import FIELDS, Fields
from ledger.recommendations.pages.rights import Publication, publication_of
from ledger.workspace.store.tables import Decision, Note, Page, Proposal, Recheck, Row
from ledger.workspace.workspace import Workspace

_OF_MANY_PAGES = ("add", "regroup", "remove", "undo")
_RECHECK_WORDS = {
    "unchanged": "The page changed; this row is unchanged",
    "reworded": "Reworded on the page",
    "reversed": "Reversed on the page",
    "interest": "The page's interest or signals changed",
    "gone": "Gone from the page",
    "back": "Back on the page",
}


@dataclass(frozen=True)
class RowEvent:
    at: datetime
    text: str
    who: str | None = None
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class RowHistory:
    row: Row
    page: Page
    publication: Publication
    proposal: Proposal | None
    events: list[RowEvent]


def story(workspace: Workspace, row_id: int) -> RowHistory:
    with workspace.database.read() as session:
        row = session.get_one(Row, row_id)
        page = session.get_one(Page, row.page_id)
        proposal = session.get(Proposal, row.proposal_id) if row.proposal_id else None
        notes = select(Note).where(Note.page_id == page.id, Note.stands)
        events = [
            RowEvent(note.at, f"Note: {note.text}", note.author)
            for note in session.exec(notes)
            if note.first_row_id == row.first_id or (proposal and note.proposal_id == proposal.id)
        ]
        for recheck in session.exec(select(Recheck).where(Recheck.first_row_id == row.first_id)):
            wording = {} if recheck.outcome == "unchanged" else {"before": recheck.before, "after": recheck.after}
            events.append(RowEvent(recheck.at, _RECHECK_WORDS[recheck.outcome], None, **wording))
        events += _decisions(session, row)
    publication = publication_of(page.sources, workspace.permissions.sources)
    return RowHistory(row, page, publication, proposal, sorted(events, key=lambda event: event.at))


def _decisions(session: Session, row: Row) -> list[RowEvent]:
    versions = {version.id: version for version in session.exec(select(Row).where(Row.first_id == row.first_id))}
    events, told = [], set()
    names_it = or_(*(col(Decision.detail).contains(f'"id": {each}, "table": "ledger_row"') for each in versions))
    of_many = (
        col(Decision.page_id).is_(None)
        & col(Decision.kind).in_(_OF_MANY_PAGES)
        & (names_it | (col(Decision.kind) == "undo"))
    )
    about = select(Decision).where((col(Decision.page_id) == row.page_id) | of_many)
    for decision in session.exec(about.order_by(col(Decision.id))):
        changes = json.loads(decision.detail).get("changes", [])
        touched = [versions[c["id"]] for c in changes if c["table"] == Row.__tablename__ and c["id"] in versions]
        if touched or decision.undoes in told:
            told.add(decision.id)
            new = next((version for version in touched if version.supersedes in {v.id for v in touched}), None)
            differences = _differences(versions[new.supersedes], new) if new and new.supersedes else ("", "")
            events.append(
                RowEvent(datetime.fromisoformat(decision.at), decision.summary, decision.checker, *differences)
            )
    return events


def _differences(old: Row, new: Row) -> tuple[str, str]:
    before, after = Fields.of(old, old), Fields.of(new, new)

    def told(fields: Fields) -> str:
        texts = {FIELDS[name].title.lower(): fields.in_words(name) for name in before.differing_from(after)}
        return ", ".join(f"{title} “{text}”" if text else f"no {title}" for title, text in texts.items())

    return told(before), told(after)
