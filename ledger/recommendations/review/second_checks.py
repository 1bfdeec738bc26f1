"""A random share of decisions goes to a second checker, who is not shown the first one's verdict."""

import random
from typing import Any

from sqlmodel import select

from ledger.errors import Refusal
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.fields import REJECT_WORDS, STANCE_WORDS, Fields, check_reject_reason
from ledger.recommendations.review.journal import Step, deciding
from ledger.recommendations.review.rows import end_row, enter_row
from ledger.workspace.store.tables import Page, Proposal, Row, SecondCheck
from ledger.workspace.workspace import Workspace

Verdict = dict[str, Any]


def maybe_draw(step: Step, proposal: Proposal, verdict: Verdict, share: float) -> None:
    if proposal.change is None and random.random() < share:
        check = SecondCheck(
            page_id=proposal.page_id, proposal_id=proposal.id, first_checker=step.checker, first_verdict=verdict
        )
        step.session.add(check)
        step.session.flush()
        step.set(check, stands=True)


def answer(workspace: Workspace, proposal_id: int, checker: str, verdict: Fields | str) -> str:
    """Give the second verdict: the fields to accept, or a reason to reject. The ledger stays as it is."""
    with deciding(workspace, checker, "second_check") as step:
        check, proposal = _check_in(step, proposal_id, "waiting")
        if check.first_checker.casefold() == step.checker.casefold():
            raise Refusal("A second check needs a second person.")
        second = _verdict(verdict)
        agreed = _essence(second) == _essence(check.first_verdict)
        step.set(check, state="agreed" if agreed else "disputed", second_checker=step.checker, second_verdict=second)
        step.summary = f"Checked {proposal.product} a second time"
        return step.summary


def settle(workspace: Workspace, proposal_id: int, checker: str, verdict: Fields | str) -> str:
    """Decide a disagreement for good, and bring the ledger into line."""
    with deciding(workspace, checker, "settle") as step:
        check, proposal = _check_in(step, proposal_id, "disputed")
        step.facts["verdict"] = _verdict(verdict)
        step.set(check, state="settled")
        made = select(Row).where(Row.proposal_id == proposal_id, Row.in_force)
        row = step.session.exec(made).first()
        if isinstance(verdict, str):
            step.set(proposal, state="rejected", reject_reason=verdict, edited=False)
            if row:
                end_row(step, row, "withdrawn")
        else:
            proposed = Fields.of(proposal, row or step.session.get_one(Page, proposal.page_id))
            fields = verdict.tidied(verdict).with_stored(proposed.page_level)
            step.set(proposal, state="accepted", reject_reason=None, edited=fields != proposed)
            if row is None or Fields.of(row, row) != fields:
                enter_row(step, row or proposal, fields, supersedes=row)
        step.summary = f"Settled {proposal.product}: {'rejected' if isinstance(verdict, str) else 'accepted'}"
        return step.summary


def in_words(verdict: Verdict) -> str:
    if not verdict["accepted"]:
        return f"rejected it ({REJECT_WORDS[verdict['reason']].lower()})"
    return f"accepted “{verdict['product']}” ({STANCE_WORDS[verdict['stance']].lower()})"


def _verdict(given: Fields | str) -> Verdict:
    if isinstance(given, str):
        check_reject_reason(given)
        return {"accepted": False, "reason": given}
    return {"accepted": True, **given.tidied(given).own}


def _essence(verdict: Verdict) -> tuple[str, str] | None:
    """Two checkers agree if both reject, or both accept one product with one stance. Wording may differ."""
    return (name_key(verdict["product"]), verdict["stance"]) if verdict["accepted"] else None


def _check_in(step: Step, proposal_id: int, state: str) -> tuple[SecondCheck, Proposal]:
    standing = select(SecondCheck).where(SecondCheck.proposal_id == proposal_id, SecondCheck.stands)
    check = step.session.exec(standing).first()
    if check is None or check.state != state:
        raise Refusal("Someone else has dealt with this in the meantime.")
    step.page_id, step.proposal_id = check.page_id, proposal_id
    return check, step.session.get_one(Proposal, proposal_id)
