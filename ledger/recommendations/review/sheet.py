"""One page on the checker's desk: its proposals, what each asks, and the verdicts that answer them."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from sqlalchemy import Integer, and_, bindparam
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import Select

from ledger.errors import Refusal
from ledger.recommendations.fields import FIELDS, INTEREST_FIELDS, OWN_FIELDS, PAGE_FIELDS, REJECT_WORDS, Fields
from ledger.recommendations.pages.rights import Publication, publication_of
from ledger.recommendations.review import decide, second_checks
from ledger.recommendations.review.leases import held_by_colleagues
from ledger.recommendations.review.queue import Filter, questions
from ledger.workspace.store.tables import UNDECIDED, Note, Page, Proposal, Quote, Recheck, Row, SecondCheck
from ledger.workspace.workspace import Workspace

Question = Literal["decide", "second_check", "settle"]

_LOOSE_ENDS = " ,;:|"  # which a drag of the mouse picks up
# A sheet is read within a key press, and building its queries takes longer than running them.
_PAGE = bindparam("page", type_=Integer)
_NOTES = select(Note).where(Note.page_id == _PAGE, Note.stands).order_by(col(Note.id))
_ADDED_BY_HAND = select(Row).where(Row.page_id == _PAGE, Row.in_force, col(Row.proposal_id).is_(None))
_ENTERED = select(Row).where(Row.page_id == _PAGE, Row.in_force, col(Row.proposal_id).in_(bindparam("proposals")))


@dataclass
class Item:
    proposal: Proposal
    fields: Fields
    state: str  # the proposal's, or "unknown" while a second check must not learn it
    question: Question | None = None
    asked: bool = False  # whether the view asks about it
    notes: list[Note] = field(default_factory=list)
    change: Recheck | None = None
    verdicts: list[str] = field(default_factory=list)  # of a disagreement
    warnings: list[str] = field(default_factory=list)
    taken: list[Quote] = field(default_factory=list)  # text that the checker has selected for a field; not yet stored

    @property
    def amended(self) -> Fields:
        """What accepting would enter."""
        fields = self.fields
        for quote in self.taken:
            fields = with_text(fields, quote["field"], quote["text"])
        return fields

    @property
    def evidence(self) -> list[Quote]:
        replaced = {quote["field"]: quote for quote in self.taken if FIELDS[quote["field"]].kind == "text"}
        quotes = (*self.proposal.evidence, *self.taken)
        return [quote for quote in quotes if replaced.get(quote["field"], quote) is quote]

    @property
    def has_poster(self) -> bool:
        return self.proposal.reviewer is not None

    @property
    def can_be_edited(self) -> bool:
        return self.question is not None and self.proposal.change != "gone"

    @property
    def outcome(self) -> str:
        """What has become of it, in words."""
        if self.state == "rejected":
            reason = REJECT_WORDS[self.proposal.reject_reason or "other"].lower()
            return "Kept as it was" if self.proposal.change else f"Rejected: {reason}"
        if self.state == "accepted" and self.proposal.change == "gone":
            return "Row withdrawn"
        if self.state == "accepted":
            return "Accepted, with edits" if self.proposal.edited else "Accepted"
        return {"open": "To check", "parked": "Parked", "unknown": "Decided by a colleague"}[self.state]

    def note_verdict(self, reject_reason: str | None) -> None:
        """One that is already stored."""
        self.state = self.proposal.state = "rejected" if reject_reason else "accepted"
        self.proposal.reject_reason = reject_reason
        self.question, self.asked = None, False


@dataclass
class Sheet:
    page: Page
    items: list[Item]
    added: list[Row]  # rows in force that a person found
    publication: Publication
    held_by: str | None  # the colleague who has it open

    @property
    def asked(self) -> list[Item]:
        return [item for item in self.items if item.asked]

    @property
    def is_confirmed(self) -> bool:
        """Whether someone has decided with the page's facts in view, as its present capture gives them."""
        decided = [item.proposal for item in self.items if item.state in ("accepted", "rejected")]
        is_present = any(each.capture_id == self.page.capture_id for each in (*decided, *self.added))
        return is_present or bool(self.page.signed_off_by)

    def own_fields(self, item: Item) -> list[str]:
        """The fields of a proposal that the page's facts do not already give."""
        if item.proposal.change == "interest":
            return list(INTEREST_FIELDS)
        own = {*OWN_FIELDS, *item.fields.differing_from(Fields.blank(self.page), PAGE_FIELDS)}
        own |= {"reviewer", "date"} if item.has_poster else set()
        return [name for name in FIELDS if name in own]

    def leave_to_page(self, notices: Collection[str]) -> None:
        """What is said of the whole page is not repeated on its proposals."""
        for item in self.items:
            item.warnings = [warning for warning in item.warnings if warning not in notices]

    @property
    def awaits_sign_off(self) -> bool:
        return not self.page.signed_off_by and not any(item.proposal.state == "open" for item in self.items)


def open_sheet(workspace: Workspace, page_id: int, wanted: Filter) -> Sheet:
    on_page = {"page": page_id}
    with workspace.database.read() as session:
        page = session.get_one(Page, page_id)
        found = session.exec(_proposals(wanted), params=on_page).all()
        items = [_item(session, page, proposal, check, bool(asked), wanted) for proposal, check, asked in found]
        if edited := {item.proposal.id: item for item in items if item.proposal.edited and item.question is None}:
            for row in session.exec(_ENTERED, params={"page": page_id, "proposals": list(edited)}):
                edited[row.proposal_id or 0].fields = Fields.of(row, row)  # or the edit would seem to be lost
        notes = session.exec(_NOTES, params=on_page).all()
        added = list(session.exec(_ADDED_BY_HAND, params=on_page))
        held_by = held_by_colleagues(session).get(page_id)
    for item in items:
        row_id = item.change.first_row_id if item.change else 0
        item.notes = [note for note in notes if note.proposal_id == item.proposal.id or note.first_row_id == row_id]
        if item.state == "unknown":
            item.notes = []  # a note may give the first verdict away
    items.sort(
        key=lambda item: (
            item.proposal.change != "interest",
            -item.proposal.risk * wanted.riskiest_first,
            *position(item.proposal),
        )
    )
    return Sheet(page, items, added, publication_of(page.sources, workspace.permissions.sources), held_by)


def give_verdict(workspace: Workspace, item: Item, checker: str, verdict: Fields | str | None) -> str:
    """Answer whatever the item asks: None accepts it as shown, fields accept it so edited, a reason rejects it."""
    proposal_id = item.proposal.id
    if verdict is None and item.taken:
        verdict = item.amended
    if item.question == "second_check":
        return second_checks.answer(workspace, proposal_id, checker, verdict or item.fields)
    if item.question == "settle":
        return second_checks.settle(workspace, proposal_id, checker, verdict or item.fields)
    if isinstance(verdict, str):
        return decide.reject(workspace, proposal_id, checker, verdict)
    return decide.accept(workspace, proposal_id, checker, verdict, seen=item.fields)


def with_text(fields: Fields, name: str, selected: str) -> Fields:
    """Selected text joins a list, or replaces a single value. Raises Refusal if the field cannot hold it."""
    declared, text = FIELDS[name], selected.strip(_LOOSE_ENDS)
    if not text:
        raise Refusal("Select some words on the page first.")
    value = (*getattr(fields, name), text) if declared.kind == "phrases" else text
    return replace(fields, **{name: declared.tidied(value)})


def position(recommendation: Proposal | Row) -> tuple[int, int, int]:
    named = recommendation.evidence[0]
    return named["block"], named["start"], recommendation.id


@lru_cache(maxsize=8)
def _proposals(wanted: Filter) -> "Select[Proposal, SecondCheck, bool]":
    standing = and_(col(SecondCheck.proposal_id) == Proposal.id, col(SecondCheck.stands))
    query = select(Proposal, SecondCheck, and_(*questions(wanted, _PAGE))).outerjoin(SecondCheck, standing)
    return query.where(Proposal.page_id == _PAGE, Proposal.state != "retired")


def _item(
    session: Session, page: Page, proposal: Proposal, check: SecondCheck | None, asked: bool, wanted: Filter
) -> Item:
    item = Item(proposal, decide.fields_of(session, proposal, page), proposal.state, asked=asked)
    item.warnings = proposal.warnings
    if proposal.state in UNDECIDED:
        item.question = "decide"
    elif check and check.state == "waiting" and check.first_checker.casefold() != wanted.checker.casefold():
        item.state, item.question = "unknown", "second_check"
    elif check and check.state == "disputed":
        item.question = "settle"
        verdicts = [(check.first_checker, check.first_verdict), (check.second_checker, check.second_verdict)]
        item.verdicts = [f"{checker} {second_checks.in_words(verdict)}." for checker, verdict in verdicts]
        accepted = next(verdict for _, verdict in verdicts if verdict["accepted"])
        item.fields = item.fields.with_stored(accepted)
    if proposal.change:
        item.change = session.exec(select(Recheck).where(Recheck.proposal_id == proposal.id)).first()
    return item
