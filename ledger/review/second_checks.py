"""A random share of decisions goes to a second checker, who is not shown the first one's verdict."""

import random
from dataclasses import replace
from typing import Any

from sqlmodel import select

from ledger.catalogue.names import name_key
from ledger.errors import Refusal
from ledger.review.fields import REJECT_WORDS, STANCE_WORDS, Fields, check_reject_reason
from ledger.review.journal import Entry, deciding
from ledger.review.rows import end_row, enter_row
from ledger.store.tables import Page, Proposal, Row, SecondCheck
from ledger.workspace.workspace import Workspace

Verdict = dict[str, Any]


def maybe_draw(entry: Entry, proposal: Proposal, verdict: Verdict, share: float) -> None:
    if proposal.change is None and random.random() < share:
        check = SecondCheck(
            page_id=proposal.page_id, proposal_id=proposal.id, first_checker=entry.checker, first_verdict=verdict
        )
        entry.session.add(check)
        entry.session.flush()
        entry.set(check, stands=True)


def answer(workspace: Workspace, proposal_id: int, checker: str, verdict: Fields | str) -> str:
    """Give the second verdict: the fields to accept, or a reason to reject. The ledger stays as it is."""
    with deciding(workspace, checker, "second_check") as entry:
        check, proposal = _check_in(entry, proposal_id, "waiting")
        if check.first_checker.casefold() == entry.checker.casefold():
            raise Refusal("A second check needs a second person.")
        second = _verdict(verdict)
        agreed = _essence(second) == _essence(check.first_verdict)
        entry.set(check, state="agreed" if agreed else "disputed", second_checker=entry.checker, second_verdict=second)
        entry.summary = f"Checked {proposal.product} a second time"
        return entry.summary


def settle(workspace: Workspace, proposal_id: int, checker: str, verdict: Fields | str) -> str:
    """Decide a disagreement for good, and bring the ledger into line."""
    with deciding(workspace, checker, "settle") as entry:
        check, proposal = _check_in(entry, proposal_id, "disputed")
        entry.facts["verdict"] = _verdict(verdict)
        entry.set(check, state="settled")
        made = select(Row).where(Row.proposal_id == proposal_id, Row.in_force)
        row = entry.session.exec(made).first()
        if isinstance(verdict, str):
            entry.set(proposal, state="rejected", reject_reason=verdict, edited=False)
            if row:
                end_row(entry, row, "withdrawn")
        else:
            proposed = Fields.of(proposal, row or entry.session.get_one(Page, proposal.page_id))
            fields = replace(verdict.tidied(), **proposed.page_level)
            entry.set(proposal, state="accepted", reject_reason=None, edited=fields != proposed)
            if row is None or Fields.of(row, row) != fields:
                enter_row(entry, row or proposal, fields, supersedes=row)
        entry.summary = f"Settled {proposal.product}: {'rejected' if isinstance(verdict, str) else 'accepted'}"
        return entry.summary


def in_words(verdict: Verdict) -> str:
    if not verdict["accepted"]:
        return f"rejected it ({REJECT_WORDS[verdict['reason']].lower()})"
    return f"accepted “{verdict['product']}” ({STANCE_WORDS[verdict['stance']].lower()})"


def _verdict(given: Fields | str) -> Verdict:
    if isinstance(given, str):
        check_reject_reason(given)
        return {"accepted": False, "reason": given}
    return {"accepted": True, **given.tidied().own}


def _essence(verdict: Verdict) -> tuple[str, str] | None:
    """Two checkers agree if both reject, or both accept one product with one stance. Wording may differ."""
    return (name_key(verdict["product"]), verdict["stance"]) if verdict["accepted"] else None


def _check_in(entry: Entry, proposal_id: int, state: str) -> tuple[SecondCheck, Proposal]:
    standing = select(SecondCheck).where(SecondCheck.proposal_id == proposal_id, SecondCheck.stands)
    check = entry.session.exec(standing).first()
    if check is None or check.state != state:
        raise Refusal("Someone else has dealt with this in the meantime.")
    entry.page_id, entry.proposal_id = check.page_id, proposal_id
    return check, entry.session.get_one(Proposal, proposal_id)
