"""A verdict as one sentence in a shopper's words, the same in the window, the terminal and the public site."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from core.engine.words import UNBOUNDED, Condition, Status, listed

_ONE_LEADS: dict[Condition, str] = {
    "evidence": "too few independent tests back it up",
    "price": "its price or features need checking",
    "floor": "it may not be good enough",
    "margin": "not clearly over every rival",
}


class Contender(NamedTuple):
    name: str
    competes: bool
    is_eligible: bool
    is_open: bool  # some metric's bounds are 0 to 100 for want of evidence
    is_measured: bool


def sentence(status: Status, shortlist: Sequence[str], unmet: Collection[str], contenders: Sequence[Contender]) -> str:
    """`unmet` are the conditions that the leader fails."""
    names, others = listed(shortlist), sum(each.competes for each in contenders) > 1
    if status == "best":
        return f"{names} is the best choice." if others else f"{names} is the only eligible product, and good enough."
    if status == "no_eligible_product":
        return "No product fits the budget and the requirements." if contenders else "No products are compared yet."
    if len(shortlist) == 1:
        doubt = next(words for condition, words in _ONE_LEADS.items() if condition in unmet)
        return f"No winner yet. {names} {'leads' if others else 'is the only contender'}, but {doubt}."
    short = [each for each in contenders if each.name in shortlist]
    if not any(each.is_measured for each in short):
        return "No winner yet. No contender has a test result that counts."
    if status == "insufficient_evidence":
        why = "which need more independent tests"
    elif not all(each.is_eligible for each in short):
        why = "with prices or features still to check"
    elif any(each.is_open for each in short):
        why = "with test results still missing"
    else:
        why = "which are too close to call"
    return f"No winner yet. Shortlist: {names}, {why}."


def sentence_in(result: Mapping[str, Any], name_of: Callable[[str], str] = str) -> str:
    """Of a snapshot's result, whichever release sealed it."""
    contenders = [
        Contender(
            name_of(each["product"]),
            each["eligibility"] != "excluded",
            each["eligibility"] == "eligible",
            any(cell["bounds"] in UNBOUNDED for cell in each["metrics"].values()),
            any(cell["evidence_ids"] for cell in each["metrics"].values()),
        )
        for each in result["products"]
    ]
    unmet = [check["condition"] for check in result["checks"] if not check["met"]]
    return sentence(result["status"], [*map(name_of, result["shortlist"])], unmet, contenders)
