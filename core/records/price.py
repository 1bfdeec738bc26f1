"""One offer of one product, as a line of prices/*.jsonl gives it."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from typing import Annotated, Literal, Self

from pydantic import model_validator
from pydantic.dataclasses import dataclass

from core.records.fields import (
    ROW,
    Amount,
    BlankIsAbsent,
    BrokenRule,
    Currency,
    Facts,
    Instant,
    Name,
    NullIsEmpty,
    OptionalName,
    refuse_all,
)

Term = Annotated[Amount | None, BlankIsAbsent]


@dataclass(frozen=True, slots=True, kw_only=True, config=ROW)
class Price:
    id: Name
    product: Name
    plan: Name
    kind: Literal["tariff", "street"]
    seller: Name
    currency: Currency
    region: OptionalName = None  # None: anywhere
    verified_at: Instant
    source_url: OptionalName = None
    source_id: Name
    supersedes: OptionalName = None
    retracted: bool | None = None
    features: Facts = field(default_factory=dict)
    delivered_price: Term = None
    monthly_fee: Term = None
    maintenance_per_year: Term = None
    residual_value: Term = None
    min_months: Term = None
    unit: OptionalName = None  # None: unmetered
    included_units: Term = None
    unit_price: Term = None  # None: nothing is sold beyond the included units
    unit_prices: Annotated[dict[Name, Amount], NullIsEmpty] = field(default_factory=dict)  # of further meters, by unit

    @model_validator(mode="after")
    def _terms_make_sense(self) -> Self:
        refuse_all(self._broken_rules())
        return self

    def _broken_rules(self) -> Iterator[BrokenRule]:
        if self.unit is None and (self.unit_price is not None or self.included_units is not None):
            yield BrokenRule("is required when unit_price or included_units is given", "unit")
        if (self.residual_value or 0) > (self.delivered_price or 0):
            yield BrokenRule(f"must not be above delivered_price ({self.delivered_price or 0})", "residual_value")
        if self.unit in self.unit_prices:
            yield BrokenRule(f"must not name {self.unit}, which is already the metered unit", "unit_prices")
        amounts = self.delivered_price, self.monthly_fee, self.unit_price
        # A retraction withdraws a price and offers none of its own.
        if not self.retracted and not self.unit_prices and amounts == (None, None, None):
            message = "one of delivered_price, monthly_fee and unit_price is required; write 0 for free"
            yield BrokenRule(message, "delivered_price")


def by_product(prices: Iterable[Price]) -> dict[str, list[Price]]:
    grouped: dict[str, list[Price]] = {}
    for price in prices:
        grouped.setdefault(price.product, []).append(price)
    return grouped
