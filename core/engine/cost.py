"""What a product costs for the board's workload, and whether that makes it eligible."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import partial
from typing import Any, NamedTuple

from core.engine.admission import alike, may_use
from core.engine.inputs import Inputs
from core.engine.instants import end_of
from core.engine.results import Offer, Pricing
from core.engine.words import Eligibility, Outcome, fact, money, use
from core.records.board import Board, Candidate
from core.records.price import Price

TARIFF_LIFE = timedelta(days=30)
STREET_PRICE_LIFE = timedelta(hours=72)

_ZERO, _CENT = Decimal(0), Decimal("0.01")

Problem = tuple[Outcome, str]


class Meter(NamedTuple):
    unit: str
    included: Decimal
    price: Decimal | None  # None: nothing is sold beyond what is included


def meters_of(price: Price) -> list[Meter]:
    first = [Meter(price.unit, price.included_units or _ZERO, price.unit_price)] if price.unit is not None else []
    return first + [Meter(unit, _ZERO, each) for unit, each in sorted(price.unit_prices.items())]


def monthly_uses(board: Board, workload: Decimal) -> dict[str, Decimal]:
    """By unit, when this many of the workload's own unit are used."""
    if board.workload is None:
        return {}
    further = board.workload.meters
    with localcontext(prec=120):
        uses = {unit: workload * further[unit] for unit in sorted(further)}
    return uses | {board.workload.unit: workload}


def price_product(inputs: Inputs, candidate: Candidate, prices: Sequence[Price], as_of: datetime) -> Pricing:
    board = inputs.board
    in_force = _in_force(inputs, prices, as_of)
    base, low = (board.workload.base, board.workload.low) if board.workload else (_ZERO, _ZERO)
    offers = tuple(_try_offer(board, candidate, price, base, as_of) for price in in_force)
    chosen = _choose(offers)
    metered = low != base and any(price.unit is not None or price.unit_prices for price in in_force)
    chosen_for_low = _choose([_try_offer(board, candidate, p, low, as_of) for p in in_force]) if metered else chosen
    eligibility, reason = _eligibility(board, candidate, offers, chosen)
    return Pricing(eligibility, reason, offers, chosen, chosen_for_low)


def fresh_until(price: Price) -> datetime:
    if price.kind == "street":
        return price.verified_at + STREET_PRICE_LIFE
    return end_of(price.verified_at.date() + TARIFF_LIFE)


def rules_out(offer: Offer) -> bool:
    """A stale price may have fallen since, so it rules nobody out."""
    return offer.outcome == "fails" or (offer.outcome == "qualifies" and offer.fresh and not offer.within_budget)


def offer_name(price: Price) -> str:
    return f"{price.plan} from {price.seller}"


def prices_left_out(inputs: Inputs, prices: Sequence[Price], as_of: datetime) -> list[tuple[Price, str]]:
    """One product's prices that are not in force, newest first, each with the reason."""
    existing = [price for price in prices if price.verified_at <= as_of]
    in_force = {price.id for price in _in_force(inputs, prices, as_of)}
    successors = {price.supersedes: price for price in existing}

    def reason(price: Price) -> str:
        if successor := successors.get(price.id):
            return f"{'Retracted' if successor.retracted else 'Corrected'} by {successor.id}."
        if price.retracted:
            return "This row is a retraction."
        if not inputs.board.covers(price.region):
            return f"It is for {price.region}, not {inputs.board.region}."
        if not _rights_allow(inputs, price):
            source = inputs.sources.get(price.source_id)
            unlinked = ", and the price has no link" if source and source.status == "facts-only" else ""
            return f"The source {price.source_id} is {source.status if source else 'not registered'}{unlinked}."
        return "A later price for this plan and seller replaces it."

    newest_first = sorted(existing, key=lambda price: (price.verified_at, price.id), reverse=True)
    return [(price, reason(price)) for price in newest_first if price.id not in in_force]


def latest_offers(board: Board, existing: Sequence[Price], allowed: Callable[[Price], bool]) -> list[Price]:
    """Of one product's prices, the latest for each plan and seller that stands and applies on this board."""
    superseded = {price.supersedes for price in existing}
    latest = {
        (price.plan, price.seller): price
        for price in sorted(existing, key=lambda price: (price.verified_at, price.id))
        if not (price.retracted or price.id in superseded) and board.covers(price.region) and allowed(price)
    }
    return sorted(latest.values(), key=lambda price: price.id)


def _in_force(inputs: Inputs, prices: Sequence[Price], as_of: datetime) -> list[Price]:
    existing = [price for price in prices if inputs.foresight or price.verified_at <= as_of]
    return latest_offers(inputs.board, existing, partial(_rights_allow, inputs))


def _rights_allow(inputs: Inputs, price: Price) -> bool:
    return may_use(inputs.sources.get(price.source_id), inputs.include_private, price.source_url is not None)


def _try_offer(board: Board, candidate: Candidate, price: Price, workload: Decimal, as_of: datetime) -> Offer:
    features = candidate.features | {name: value for name, value in price.features.items() if value is not None}
    problems = [*_requirement_problems(board, features), *_term_problems(board, price, workload)]
    failures = tuple(text for outcome, text in problems if outcome == "fails")
    cost = None if problems else _cost(board, price, workload)
    lasts_until = fresh_until(price)
    return Offer(
        price=price,
        outcome="fails" if failures else "unknown" if problems else "qualifies",
        problems=failures or tuple(text for _, text in problems),
        cost=cost,
        within_budget=cost is not None and cost <= board.budget,
        fresh=as_of <= lasts_until,
        fresh_until=lasts_until,
    )


def _requirement_problems(board: Board, features: Mapping[str, Any]) -> Iterator[Problem]:
    for name, wanted in board.requirements.items():
        stated = features.get(name)
        if stated is None:
            yield "unknown", f"{name} is not stated"
        elif (met := _meets(stated, wanted)) is None:
            yield "unknown", f"{name} is {fact(stated)}, which cannot be compared with {asked(wanted)}"
        elif not met:
            yield "fails", f"{name} is {fact(stated)} and must be {asked(wanted)}"


def _meets(stated: Any, wanted: Any) -> bool | None:
    """None for a value of another kind: "yes" is not known to meet true, nor known to miss it."""
    is_number = type(stated) in (int, float)
    if isinstance(wanted, dict):
        return bool(wanted.get("min", stated) <= stated <= wanted.get("max", stated)) if is_number else None
    comparable = type(stated) is type(wanted) or (is_number and type(wanted) in (int, float))
    return alike(stated, wanted) if comparable else None


def asked(wanted: object) -> str:
    if not isinstance(wanted, dict):
        return fact(wanted)
    limits = (("min", "at least"), ("max", "at most"))
    return " and ".join(f"{words} {fact(wanted[end])}" for end, words in limits if end in wanted)


def _term_problems(board: Board, price: Price, workload: Decimal) -> Iterator[Problem]:
    uses, meters = monthly_uses(board, workload), meters_of(price)
    for unit, included, unit_price in meters:
        if not uses:
            yield "unknown", f"it is metered in {unit}, and the board has no workload"
        elif unit not in uses:
            yield "unknown", f"it is metered in {unit}, not {' or '.join(uses)}"
        elif unit_price is None and uses[unit] > included:
            yield "fails", f"it stops at {use(included, unit)} a month, and {uses[unit]} are needed"
    named = {meter.unit for meter in meters}
    if named and named < uses.keys():  # a blank is not free
        yield "unknown", f"it has no price for {' or '.join(unit for unit in uses if unit not in named)}"
    if price.currency != board.currency and price.currency not in board.exchange_rates:
        yield "unknown", f"the board has no exchange rate for {price.currency}"


def _cost(board: Board, price: Price, workload: Decimal) -> Decimal:
    months = Decimal(board.horizon_months)
    rate = 1 if price.currency == board.currency else board.exchange_rates[price.currency].rate
    with localcontext(prec=120):
        uses = monthly_uses(board, workload)
        metered = sum(max(_ZERO, uses[unit] - included) * (each or _ZERO) for unit, included, each in meters_of(price))
        without_upkeep = (
            (price.delivered_price or _ZERO)
            + (price.monthly_fee or _ZERO) * max(months, price.min_months or _ZERO)
            + metered * months
            - (price.residual_value or _ZERO)
        )
        # The one inexact step, dividing by 12, comes last, where it cannot tip an exact half cent.
        twelfths = without_upkeep * 12 + (price.maintenance_per_year or _ZERO) * months
        return (twelfths * rate / 12).quantize(_CENT, ROUND_HALF_UP)


def _choose(offers: Sequence[Offer]) -> Offer | None:
    qualifying = [offer for offer in offers if offer.cost is not None]
    preferred = [offer for offer in qualifying if offer.fresh and offer.within_budget] or qualifying
    greatest_id_first = sorted(preferred, key=lambda offer: offer.price.id, reverse=True)
    return min(greatest_id_first, key=lambda offer: (offer.cost, not offer.fresh), default=None)


def _eligibility(
    board: Board, candidate: Candidate, offers: Sequence[Offer], chosen: Offer | None
) -> tuple[Eligibility, str | None]:
    if chosen and chosen.within_budget:
        return "eligible", None
    if not offers:
        failures = [text for outcome, text in _requirement_problems(board, candidate.features) if outcome == "fails"]
        if failures:
            return "excluded", f"It fails a requirement: {'; '.join(failures)}."
        return "unconfirmed", f"It has no usable price for {board.region}."
    open_offers = [offer for offer in offers if not rules_out(offer)]
    shown = open_offers or offers
    reason = _obstacle(board, chosen if chosen and chosen in shown else shown[0])
    return "unconfirmed" if open_offers else "excluded", reason


def _obstacle(board: Board, offer: Offer) -> str:
    name = offer_name(offer.price)
    if offer.cost is None:
        verb = "fails" if offer.outcome == "fails" else "cannot be confirmed"
        return f"Its offer ({name}) {verb}: {'; '.join(offer.problems)}."
    over = f"It costs {money(offer.cost, board.currency)}, over the budget of {money(board.budget, board.currency)}"
    return f"{over}." if offer.fresh else f"{over}, but that price ({name}) is stale."
