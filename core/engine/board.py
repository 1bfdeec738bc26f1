"""One board's verdict and ranking as of one instant. Its outlook and robustness cost more, and are asked for apart."""

from collections.abc import Mapping
from datetime import date, datetime
from operator import is_

from core.engine.cost import price_product
from core.engine.explain import explain
from core.engine.inputs import Inputs
from core.engine.results import BoardResult, MetricResult, Pricing, ProductResult, Subject
from core.engine.scores import score_metric, score_product
from core.engine.views import arrange
from core.records.board import Candidate, Metric
from core.records.fields import to_instant

_WITHHELD = Pricing("excluded", "Only a private source knows of it, so no publication names it.", (), None, None)


def score_board(
    board_id: str, inputs: Inputs, as_of: datetime, known: Mapping[Subject, MetricResult] | None = None
) -> BoardResult:
    """`known` comes from `still_true`, and only saves time."""
    as_of = to_instant(as_of)
    scored = [_score_candidate(inputs, each, as_of, known or {}) for each in inputs.board.candidates]
    products = arrange(scored, inputs.board.method)
    return BoardResult(
        board_id=board_id,
        board=inputs.board,
        as_of=as_of,
        include_private=inputs.include_private,
        verdict=explain(inputs.board, products, inputs.rules),
        products=products,
        rules=inputs.rules,
    )


def still_true(earlier: BoardResult, then: Inputs, now: Inputs, today: date) -> dict[Subject, MetricResult]:
    """The parts of an earlier result that a new row or a moved weight leaves alone, given the same observations."""
    if earlier.as_of.date() != today or _setting(then) != _setting(now):
        return {}
    versions = {candidate.product: candidate.version for candidate in now.board.candidates}
    before = {metric.id: _rule(metric) for metric in then.board.metrics}
    metrics = {metric.id: metric for metric in now.board.metrics if before.get(metric.id) == _rule(metric)}
    known = {}
    for product in earlier.products:
        for scored in product.metrics if versions.get(product.product) == product.version else ():
            subject, metric = (product.product, scored.metric.id), metrics.get(scored.metric.id)
            old, new = then.evidence.get(subject, ()), now.evidence.get(subject, ())
            if metric and len(old) == len(new) and all(map(is_, old, new)):
                known[subject] = scored if metric is scored.metric else scored.under(metric)
    return known


def _setting(inputs: Inputs) -> tuple[object, ...]:
    board = inputs.board
    conditions = repr(board.conditions)  # as text, in which true is not 1
    return inputs.sources, inputs.include_private, board.category, board.seed, conditions


def _rule(metric: Metric) -> Metric:
    return metric.model_copy(update={"weight": 0})


def _score_candidate(
    inputs: Inputs, candidate: Candidate, as_of: datetime, known: Mapping[Subject, MetricResult]
) -> ProductResult:
    name, version = candidate.product, candidate.version
    metrics = tuple(
        known.get((name, metric.id))
        or score_metric(inputs, metric, version, inputs.evidence.get((name, metric.id), ()), as_of.date())
        for metric in inputs.board.metrics
    )
    pricing = (
        _WITHHELD if name in inputs.withheld else price_product(inputs, candidate, inputs.prices.get(name, ()), as_of)
    )
    return score_product(name, version, metrics, pricing)
