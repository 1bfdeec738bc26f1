"""What an answer can say of a product."""

from collections.abc import Mapping

RECOMMENDS, MENTIONS, AGAINST = "recommends", "mentions", "against"
STANCE_WORDS = {RECOMMENDS: "Recommends", MENTIONS: "Mentions", AGAINST: "Advises against", None: "Not named"}

Stances = Mapping[str, str]  # by product, for those that the answer names


def recommended(stances: Stances) -> set[str]:
    return {product for product, stance in stances.items() if stance == RECOMMENDS}


def disagreements(one: Stances, other: Stances) -> list[str]:
    """Only "recommends" moves a rate, so nobody is asked to choose between "mentions" and "advises against"."""
    return sorted(recommended(one) ^ recommended(other))
