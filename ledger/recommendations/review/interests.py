"""A row's interest by kind, for filters and columns. Each kind is a fact that a checker had in view."""

from collections.abc import Iterable

INTEREST_KINDS = {
    "affiliate_link": "Affiliate links",
    "sponsored_label": "Sponsor",
    "vendor_author": "Makes a listed product",
    "sells_it": "Sells it",
    "disclosed": "Discloses an interest",
}
# Stored with each row as one number, so that a filter reads no JSON. A bit never changes its meaning.
MARKS = {"affiliate_link": 1, "sponsored_label": 2, "vendor_author": 4, "sells_it": 8, "disclosed": 16, "hands_on": 32}
ANY_INTEREST = sum(MARKS[kind] for kind in INTEREST_KINDS)


def marks_of(interest: str, signal_kinds: Iterable[str]) -> int:
    return sum(MARKS.get(kind, 0) for kind in {interest, *signal_kinds})


def interests_in(marks: int) -> tuple[str, ...]:
    return tuple(kind for kind in INTEREST_KINDS if marks & MARKS[kind])


def interest_in_words(kinds: Iterable[str], *, is_own_product: bool = False) -> str:
    """Empty if none was found."""
    words = {kind: INTEREST_KINDS[kind] for kind in kinds}
    if not is_own_product:
        return ", ".join(words.values())
    # Without a signal that a checker has seen, only the names speak for it.
    return ", ".join(["Makes it" if words.pop("vendor_author", None) else "Bears its name", *words.values()])
