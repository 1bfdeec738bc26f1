"""Notes for colleagues. One on a proposal follows it into its row."""

from core.text import one_line
from ledger.errors import Refusal
from ledger.recommendations.review.journal import deciding
from ledger.workspace.store.tables import Note, Proposal, Row
from ledger.workspace.workspace import Workspace

_LONGEST = 2000


def add_note(workspace: Workspace, subject: Proposal | Row, checker: str, text: str) -> str:
    text = one_line(text)
    if not 0 < len(text) <= _LONGEST:
        raise Refusal(f"A note needs some text, and holds at most {_LONGEST:,} characters.")
    with deciding(workspace, checker, "note") as step:
        note = Note(page_id=subject.page_id, author=step.checker, text=text)
        if isinstance(subject, Row):
            note.first_row_id, note.proposal_id = subject.first_id, subject.proposal_id
        else:
            note.proposal_id = step.proposal_id = subject.id
            if subject.change:
                note.first_row_id = step.session.get_one(Row, subject.row_id).first_id
        step.session.add(note)
        step.session.flush()
        step.set(note, stands=True)
        step.facts["text"] = text
        step.page_id, step.summary = subject.page_id, f"Left a note on {subject.product}"
        return step.summary
