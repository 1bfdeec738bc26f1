"""How states look on the desk. Each has a sign or a word as well as its colour."""

from desktop.theme import Tone
from desktop.widgets.tables import ListItem
from ledger.recommendations.pages.rights import Publication
from ledger.recommendations.review.sheet import Item

PUBLICATION_TONES: dict[Publication, Tone] = {"full": "good", "facts": "muted", "none": "warn"}
STANCE_TONES: dict[str, Tone] = {"pick": "good", "conditional": "warn", "against": "bad"}
_SIGNS: dict[str, tuple[str, Tone]] = {"accepted": ("✓", "good"), "rejected": ("✕", "bad"), "parked": ("P", "warn")}
_CHANGES = {
    "reworded": "Reworded on the page",
    "reversed": "Reversed on the page",
    "gone": "Gone from the page",
    "interest": "Interest or signals",
}


def mark_for(item: Item) -> tuple[str, Tone]:
    return _SIGNS.get(item.state, ("●", "muted"))


def heading_for(item: Item) -> tuple[str, Tone]:
    if item.question == "second_check":
        return "Second check", "accent"
    if item.question == "settle":
        return "Checkers disagree", "warn"
    if item.state == "open" and item.proposal.disputed:
        return "Disputed", "warn"
    if item.state == "open":
        return (_CHANGES[item.proposal.change], "warn") if item.proposal.change else ("To check", "accent")
    return item.outcome, _SIGNS[item.state][1]


def entry_for(item: Item) -> ListItem:
    needs_care = (item.proposal.risk and item.warnings) or item.proposal.change
    badge, tone = _SIGNS.get(item.state, ("⚠" if needs_care else "", "warn"))
    subject = "The page's interest" if item.proposal.change == "interest" else item.amended.product
    return ListItem(subject, badge=badge, tone=tone, faded=not item.asked)
