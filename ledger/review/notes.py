"""Notes for colleagues. One on a proposal follows it into its row."""

from ledger.errors import Refusal
from ledger.review.journal import deciding
from ledger.store.tables import Note, Proposal, Row
from ledger.text import one_line
from ledger.workspace.workspace import Workspace

_LONGEST = 2000


def add_note(workspace: Workspace, subject: Proposal | Row, checker: str, text: str) -> str:
    text = one_line(text)
    if not 0 < len(text) <= _LONGEST:
        raise Refusal(f"A note needs some text, and holds at most {_LONGEST:,} characters.")
    with deciding(workspace, checker, "note") as entry:
        note = Note(page_id=subject.page_id, author=entry.checker, text=text)
        if isinstance(subject, Row):
            note.first_row_id, note.proposal_id = subject.first_id, subject.proposal_id
        else:
            note.proposal_id = entry.proposal_id = subject.id
            if subject.change:
                note.first_row_id = entry.session.get_one(Row, subject.row_id).first_id
        entry.session.add(note)
        entry.session.flush()
        entry.set(note, stands=True)
        entry.facts["text"] = text
        entry.page_id, entry.summary = subject.page_id, f"Left a note on {subject.product}"
        return entry.summary
