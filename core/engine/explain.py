"""A verdict in sentences, with the numbers that decided it."""

from collections.abc import Sequence

from core.engine.names import Names
from core.engine.results import BareVerdict, Check, Figures, ProductResult, Verdict
from core.engine.sentence import Contender, sentence
from core.engine.settle import to_settle
from core.engine.verdict import (
    MARGIN,
    at_the_floor,
    beats,
    competitors,
    decide,
    edge,
    has_fresh_price,
    leader_of,
    uncorroborated,
)
from core.engine.words import NO_CANDIDATES, STATUS, UNBOUNDED, listed, moment, money, points
from core.records.board import Board
from core.records.fields import EPSILON


def explain(board: Board, products: Sequence[ProductResult], rules: int) -> Verdict:
    decision, field = decide(products, board.method), competitors(products)
    leader = leader_of(field, decision, board.method, rules)
    checks: tuple[Check, ...] = ()
    if leader:
        rivals = [product for product in field if product is not leader]
        checks = (_margin(leader, rivals, board.method), _evidence(leader), _price(board, leader), _floor(leader))
    unmet = [check.condition for check in checks if not check.met]
    names = Names(board)
    shortlist, contenders = [*map(names.product, decision.shortlist)], [_contender(each, names) for each in products]
    return Verdict(
        status=decision.status,
        best=decision.best,
        shortlist=decision.shortlist,
        leader=leader.product if leader else None,
        headline=headline(decision) if products else NO_CANDIDATES,
        sentence=sentence(decision.status, shortlist, unmet, contenders),
        explanation=_explanation(decision, checks) if checks else _nobody_left(board, products),
        checks=checks,
        to_settle=to_settle(board, products, decision, leader),
    )


def headline(decision: BareVerdict) -> str:
    status = STATUS[decision.status]
    return f"{status}: {listed(decision.shortlist)}" if decision.shortlist else status


def difference(before: BareVerdict, after: BareVerdict) -> str:
    if after.same_as(before):
        return "The verdict holds."
    if (before.status, before.best) != (after.status, after.best):
        return f"The verdict becomes “{headline(after)}”."
    gained = [name for name in after.shortlist if name not in before.shortlist]
    lost = [name for name in before.shortlist if name not in after.shortlist]
    moves = [f"{verb} {listed(names)}" for verb, names in (("gains", gained), ("loses", lost)) if names]
    return f"The shortlist {' and '.join(moves)}."


def _contender(product: ProductResult, names: Names) -> Contender:
    is_open = any(result.bounds in UNBOUNDED for result in product.metrics)
    return Contender(
        names.product(product.product),
        product.eligibility != "excluded",
        product.eligibility == "eligible",
        is_open,
        product.is_measured,
    )


def _explanation(decision: BareVerdict, checks: Sequence[Check]) -> str:
    margin, evidence, *_ = checks
    if decision.status == "best":
        return margin.text
    if decision.status == "insufficient_evidence":
        opening = "No shortlisted product has two independent origins on every critical metric."
        return f"{opening} {evidence.text}"
    return " ".join(check.text for check in checks if not check.met)


def _nobody_left(board: Board, products: Sequence[ProductResult]) -> str:
    if not products:
        return "The board has no candidates yet."
    budget = money(board.budget, board.currency)
    costs = [(product.cost, product.product) for product in products if product.cost is not None]
    if not costs:
        return "Every candidate fails a requirement or cannot carry the workload."
    cost, name = min(costs)
    return f"Nothing suitable fits the budget of {budget}. The cheapest, {name}, costs {money(cost, board.currency)}."


def _margin(leader: ProductResult, rivals: Sequence[ProductResult], method: int) -> Check:
    name, eligible = leader.product, leader.eligibility == "eligible"
    if not rivals:
        return Check("margin", True, f"{name} is the only {'eligible product' if eligible else 'competitor'}.")
    if not eligible:
        return Check("margin", False, "No competitor is confirmed as eligible, so none can beat another.")
    found, rival = min([(edge(leader, each, method), each) for each in rivals], key=lambda pair: pair[0].clear)
    gap, needed = found.least, MARGIN + found.caution
    if found.is_head_to_head:
        lead = f"leads {rival.product} by at least {points(gap, unlike=needed)}"
        text = f"Head to head, {name} {lead if gap >= 0 else f'may trail {rival.product} by {points(-gap)}'}"
    else:
        distance = f"{points(gap, unlike=needed)} above" if gap >= 0 else f"{points(-gap)} below"
        text = (
            f"{name}'s lower bound {points(leader.low)} is {distance} "
            f"{rival.product}'s upper bound {points(rival.high)}"
        )
    figures: Figures = (("lead", gap),)
    if found.caution > EPSILON:
        why = "too few origins measured both" if found.is_head_to_head else "origins disagree or stand alone"
        text += f"; a lead of {points(needed)} is needed, because {why}."
        figures += (("needed", needed),)
    else:
        text += f"; a lead of {MARGIN} is needed."
    return Check("margin", beats(leader, rival, method), text, figures, rival.product)


def _evidence(leader: ProductResult) -> Check:
    lacking = [
        f"{'only one origin' if result.counted else 'no evidence'} for {result.metric.id}"
        for result in uncorroborated(leader)
    ]
    if lacking:
        return Check("evidence", False, f"{leader.product} has {listed(lacking)}.")
    support = [
        f"{len(result.counted)} origins for {result.metric.id}"
        if len(result.counted) > 1
        else f"a safeguarded own test of {result.metric.id}"
        for result in leader.metrics
        if result.metric.critical
    ]
    return Check("evidence", True, f"{leader.product} has {listed(support)}.")


def _price(board: Board, leader: ProductResult) -> Check:
    chosen = leader.pricing.chosen
    if leader.pricing.reason or chosen is None or chosen.cost is None:
        return Check("price", False, f"{leader.product} is unconfirmed. {leader.pricing.reason}")
    state = "is fresh until" if chosen.fresh else "was fresh only until"
    text = (
        f"{leader.product} costs {money(chosen.cost, board.currency)}; its price {state} {moment(chosen.fresh_until)}."
    )
    return Check("price", has_fresh_price(leader), text)


def _floor(leader: ProductResult) -> Check:
    if doubtful := [result.metric.id for result in at_the_floor(leader)]:
        text = f"{leader.product}'s lower bound on {listed(doubtful)} is 0, so it may be unacceptable."
        return Check("floor", False, text)
    return Check("floor", True, f"{leader.product}'s lower bound is above 0 on every critical metric.")
