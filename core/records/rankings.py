"""One round of experts' blind rankings. It says nothing of who they are, and never becomes evidence."""

from typing import Self

from pydantic import BaseModel, model_validator

from core.records.fields import EPSILON, RECORD, Day, Name, Number


class Rankings(BaseModel):
    model_config = RECORD

    ranked_on: Day
    versions: dict[Name, Name]  # by product
    orders: tuple[dict[Name, Number], ...]  # each expert's place for each product, the least being the best
    sample: bool = False

    @model_validator(mode="after")
    def _every_product_is_placed(self) -> Self:
        if any(order.keys() != self.versions.keys() for order in self.orders):
            raise ValueError("each of the orders must place exactly the products that versions names")
        return self

    def among(self, versions: dict[str, str]) -> "Rankings":
        """Of these alone. Places are counted afresh and the orders sorted, so nothing shows of what is left out."""
        kept = {name: version for name, version in sorted(self.versions.items()) if versions.get(name) == version}
        orders = [
            {name: 1.0 + sum(order[name] - order[other] > EPSILON for other in kept) for name in kept}
            for order in self.orders
        ]
        orders.sort(key=lambda order: list(order.values()))
        return Rankings(ranked_on=self.ranked_on, versions=kept, orders=tuple(orders), sample=self.sample)
