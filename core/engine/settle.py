"""The work that would settle a board without a Best, most useful first."""

from collections.abc import Iterator, Sequence

from core.engine.cost import offer_name, rules_out
from core.engine.results import BareVerdict, MetricResult, NextStep, Plan, ProductResult
from core.engine.verdict import MARGIN, at_the_floor, beats, clears, competitors, edge, uncorroborated
from core.engine.words import UNBOUNDED, listed, money, points, quantity
from core.records.board import Board
from core.records.fields import EPSILON


def to_settle(
    board: Board, products: Sequence[ProductResult], decision: BareVerdict, leader: ProductResult | None
) -> tuple[NextStep, ...]:
    if decision.status == "best":
        return ()
    if leader is None:
        return tuple(_to_find_a_competitor(board, products))
    # A step that is wanted for two reasons keeps its earlier, more useful place.
    return tuple(dict.fromkeys(_to_find_a_best(board, leader, unbeaten_by(leader, products, board.method))))


def beside_the_plan(steps: Sequence[NextStep], plan: Plan | None) -> list[NextStep]:
    """A plan stands in for "test further", which it may find to be of no use."""
    return [step for step in steps if not (plan and step.kind == "margin")]


def unbeaten_by(leader: ProductResult, products: Sequence[ProductResult], method: int) -> list[ProductResult]:
    return [each for each in competitors(products) if not beats(leader, each, method)]


def _to_find_a_best(board: Board, leader: ProductResult, shortlist: Sequence[ProductResult]) -> Iterator[NextStep]:
    rivals = sorted((product for product in shortlist if product is not leader), key=lambda product: -product.high)
    sufficient = [product.product for product in shortlist if product.q is not None and product.q >= 100 - EPSILON]
    if len(sufficient) > 1:  # first, because it makes any further testing pointless
        text = (
            f"No evidence can separate {listed(sufficient)}: they reach sufficient on every metric. "
            "Choose on price, or revise the anchors."
        )
        yield NextStep("inseparable", sufficient[0], None, text, "edit_board")

    yield from (_origin(leader, result) for result in uncorroborated(leader))
    yield from _prices(board, leader)
    yield from (_floor(leader, result) for result in at_the_floor(leader) if result.bounds not in UNBOUNDED)
    for rival in rivals:
        if rival.eligibility == "unconfirmed":
            yield from _prices(board, rival)

    # Bounds of 0 to 100 cost a metric's whole weight, so nothing else narrows the field as much.
    unbounded = [(product, result) for product in (leader, *rivals) for result in product.metrics]
    for product, result in sorted(unbounded, key=lambda pair: -pair[1].metric.weight):
        if rivals and result.bounds in UNBOUNDED and result.metric.weight > 0:
            yield _origin(product, result)
    for result in at_the_floor(leader):
        if result.bounds in UNBOUNDED:
            yield _origin(leader, result)

    for rival in rivals:
        if not clears(leader, rival, board.method) and not {leader.product, rival.product} <= set(sufficient):
            yield _margin(leader, rival, board.method)
    for rival in rivals:
        yield from (_origin(rival, result) for result in uncorroborated(rival))
        yield from _prices(board, rival)


def _origin(product: ProductResult, result: MetricResult) -> NextStep:
    name, metric = product.product, result.metric
    if not result.counted:
        wanted = "two independent measurements" if metric.critical else "a measurement, with its interval,"
        text = f"Find {wanted} of {metric.id} for {name} (version {product.version}): none counts."
    elif len(result.counted) > 1:
        text = f"Find an interval for {name}'s {metric.id}: its origins all give one value, and no uncertainty."
    else:
        text = f"Find a second origin for {name}'s {metric.id}: only {result.counted[0].row.origin_group} counts"
        text += ", and it gives no interval." if result.bounds == "unknown" else "."
    figures = {}
    if result.bounds in UNBOUNDED:
        figures["open_points"] = 100 * metric.weight
        text += f" That leaves {points(figures['open_points'])} points open."
    return NextStep("origin", name, metric.id, text, "add_measurement", figures=tuple(figures.items()))


def _prices(board: Board, product: ProductResult) -> Iterator[NextStep]:
    name, pricing = product.product, product.pricing
    if not pricing.offers:
        yield NextStep(
            "price", name, None, f"Find a price for {name} in {board.region}: it has none that we may use.", "add_price"
        )
    deciding = [pricing.chosen] if pricing.eligibility == "eligible" and pricing.chosen else pricing.offers
    for offer in deciding:
        if offer.outcome == "unknown":
            text = f"Confirm {name}'s offer ({offer_name(offer.price)}): {'; '.join(offer.problems)}."
            # A feature or an exchange rate can be given on the board; a unit only in the price.
            unit = offer.price.unit
            other_unit = unit is not None and board.workload is not None and unit != board.workload.unit
            yield NextStep(
                "eligibility", name, None, text, "correct_price" if other_unit else "edit_board", offer.price.id
            )
        elif not offer.fresh and not rules_out(offer):
            verified = offer.price.verified_at.date()
            text = f"Verify {name}'s price ({offer_name(offer.price)}): it was last verified on {verified}."
            yield NextStep("price", name, None, text, "verify_prices")


def _floor(leader: ProductResult, result: MetricResult) -> NextStep:
    metric = result.metric
    text = (
        f"Show that {leader.product}'s {metric.id} is surely better than {quantity(metric.unacceptable, metric.unit)}, "
        "or add a better candidate: its lower bound there is 0."
    )
    return NextStep("floor", leader.product, metric.id, text, "add_measurement")


def _margin(leader: ProductResult, rival: ProductResult, method: int) -> NextStep:
    lead = edge(leader, rival, method)
    shortfall = MARGIN - lead.clear
    slack = {
        ours.metric.id: ours.metric.weight * (_centre(ours) - ours.low + theirs.high - _centre(theirs))
        for ours, theirs in zip(leader.metrics, rival.metrics, strict=True)
    }
    metric = max((result.metric for result in leader.metrics), key=lambda metric: (slack[metric.id], metric.weight))
    move = f"{leader.product}'s lower bound must rise, or {rival.product}'s upper bound fall,"
    text = (
        f"Test {leader.product} against {rival.product} further, on {metric.id} first: "
        f"{'its least lead must grow' if lead.is_head_to_head else move} by {points(shortfall, unlike=0)} points."
    )
    figures = (("shortfall", shortfall),)
    return NextStep("margin", leader.product, metric.id, text, "add_measurement", None, rival.product, figures)


def _centre(result: MetricResult) -> float:
    return 50.0 if result.score is None else result.score


def _to_find_a_competitor(board: Board, products: Sequence[ProductResult]) -> Iterator[NextStep]:
    for cost, name in sorted((product.cost, product.product) for product in products if product.cost is not None):
        excess = cost - board.budget
        text = f"Find {name} for {money(excess, board.currency)} less, or raise the budget by as much."
        yield NextStep("price", name, None, text, "add_price", figures=(("excess", float(excess)),))
    budget = money(board.budget, board.currency)
    yield NextStep(
        "candidates",
        None,
        None,
        f"Add a candidate that meets the requirements and costs {budget} or less.",
        "edit_board",
    )
