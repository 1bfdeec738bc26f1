"""Why products are not ranked, with a reason that several share told once."""

from collections.abc import Iterable
from typing import NamedTuple

from core.charts.products import ChartedProduct
from core.engine.words import listed


class Unranked(NamedTuple):
    names: list[str]
    reason: str  # worded for one product or for several

    @property
    def sentence(self) -> str:
        verb = "is" if len(self.names) == 1 else "are"
        return f"{listed(self.names, at_most=len(self.names))} {verb} not ranked. {self.reason}"


def unranked_groups(products: Iterable[ChartedProduct]) -> list[Unranked]:
    """In the order of each group's first product."""
    groups: dict[str, list[str]] = {}
    for product in products:
        if reason := product.unranked_because:
            groups.setdefault(reason, []).append(product.product)
    return [Unranked(names, _of_each(reason) if names[1:] else reason) for reason, names in groups.items()]


def _of_each(reason: str) -> str:
    for one, several in (("It ", "Each "), ("Its ", "Each one's ")):
        if reason.startswith(one):
            return several + reason.removeprefix(one)
    return reason
