"""What a product costs and whether it may compete, in whole cents."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

from core.records.board import Board, Candidate
from core.records.price import Price
from core.records.source import Source
from core.shadow.exact import NOTHING, alike, kind_of


@dataclass(frozen=True, slots=True)
class CostedOffer:
    """One offer at one workload."""

    price: Price
    standing: str  # fails, unknown or qualifies
    cents: int | None
    affordable: bool
    last_fresh: datetime

    @property
    def amount(self) -> str | None:
        return None if self.cents is None else f"{self.cents // 100}.{self.cents % 100:02}"


def in_force(prices: Sequence[Price], board: Board, sources: Mapping[str, Source]) -> list[Price]:
    """`prices` are all those of one product that exist."""
    replaced = {price.supersedes for price in prices}
    latest = {}
    for price in sorted(prices, key=lambda price: (price.verified_at, price.id)):
        status = sources[price.source_id].status if price.source_id in sources else None
        allowed = status in ("cleared", "attribution") or (status == "facts-only" and price.source_url)
        sold_here = price.region is None or price.region.casefold() == board.region.casefold()
        if allowed and sold_here and not price.retracted and price.id not in replaced:
            latest[price.plan, price.seller] = price
    return list(latest.values())


def quote(price: Price, board: Board, candidate: Candidate, use: Decimal | None) -> CostedOffer:
    stated = {name: value for name, value in price.features.items() if value is not None}
    findings = _findings(board.requirements, candidate.features | stated)
    beyond = Fraction(0)
    needs: dict[str, Fraction] = {}
    if board.workload and use is not None:
        ratios = board.workload.meters | {board.workload.unit: Decimal(1)}
        needs = {unit: Fraction(ratio) * Fraction(use) for unit, ratio in ratios.items()}
    if (charged := {price.unit, *price.unit_prices} - {None}) and charged != set(needs):
        findings.append(None)
    if price.unit is not None and price.unit in needs:
        beyond = max(beyond, needs[price.unit] - _term(price.included_units))
        findings.append(beyond == 0 or price.unit_price is not None)
    rate = Fraction(1)
    if price.currency != board.currency:
        declared = board.exchange_rates.get(price.currency)
        findings.append(True if declared else None)
        rate = Fraction(declared.rate) if declared else rate

    if False in findings or None in findings:
        return CostedOffer(price, "fails" if False in findings else "unknown", None, False, _last_fresh(price))
    months = board.horizon_months
    monthly = _term(price.monthly_fee) + beyond * _term(price.unit_price) + _term(price.maintenance_per_year) / 12
    monthly += sum(needs[unit] * Fraction(each) for unit, each in price.unit_prices.items())
    tied_on = max(_term(price.min_months) - months, Fraction(0)) * _term(price.monthly_fee)
    total = months * monthly + tied_on + _term(price.delivered_price) - _term(price.residual_value)
    cents = math.floor(total * rate * 100 + Fraction(1, 2))
    return CostedOffer(price, "qualifies", cents, cents <= Fraction(board.budget) * 100, _last_fresh(price))


def chosen(quotes: Iterable[CostedOffer], now: datetime) -> CostedOffer | None:
    priced = sorted((each for each in quotes if each.cents is not None), key=lambda each: each.price.id, reverse=True)
    return min(
        priced,
        key=lambda each: (not (each.affordable and now <= each.last_fresh), each.cents, now > each.last_fresh),
        default=None,
    )


def eligibility(quotes: Sequence[CostedOffer], board: Board, candidate: Candidate, now: datetime) -> str:
    if not quotes:
        return "excluded" if False in _findings(board.requirements, candidate.features) else "unconfirmed"
    if any(each.affordable for each in quotes):
        return "eligible"
    hopeful = (
        each.standing == "unknown" or (each.standing == "qualifies" and now > each.last_fresh) for each in quotes
    )
    return "unconfirmed" if any(hopeful) else "excluded"


def _term(amount: Decimal | None) -> Fraction:
    return Fraction(amount) if amount else NOTHING


def _last_fresh(price: Price) -> datetime:
    if price.kind == "street":
        return price.verified_at + timedelta(days=3)
    stale_from = datetime.fromordinal(price.verified_at.toordinal() + 31).replace(tzinfo=UTC)
    return stale_from - timedelta(seconds=1)


def _findings(requirements: Mapping[str, Any], features: Mapping[str, Any]) -> list[bool | None]:
    """For each requirement: met, unmet, or None where nobody has said."""
    findings: list[bool | None] = []
    for name, wanted in requirements.items():
        given: Any = features.get(name)
        if isinstance(wanted, dict):
            comparable = kind_of(given) is float
            findings.append(wanted.get("min", given) <= given <= wanted.get("max", given) if comparable else None)
        else:
            findings.append(alike(given, wanted) if kind_of(given) is kind_of(wanted) else None)
    return findings
