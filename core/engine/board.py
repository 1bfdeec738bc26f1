"""One board's verdict and ranking as of one instant. Its outlook and robustness cost more, and are asked for apart."""

from datetime import datetime

from core.engine.cost import price_product
from core.engine.explain import explain
from core.engine.inputs import Inputs
from core.engine.results import BoardResult, ProductResult
from core.engine.scores import score_metric, score_product
from core.engine.views import arrange
from core.records.board import Candidate
from core.records.fields import to_instant


def score_board(board_id: str, inputs: Inputs, as_of: datetime) -> BoardResult:
    as_of = to_instant(as_of)
    products = arrange([_score_candidate(inputs, candidate, as_of) for candidate in inputs.board.candidates])
    return BoardResult(
        board_id=board_id,
        board=inputs.board,
        as_of=as_of,
        include_private=inputs.include_private,
        verdict=explain(inputs.board, products),
        products=products,
    )


def _score_candidate(inputs: Inputs, candidate: Candidate, as_of: datetime) -> ProductResult:
    name, version = candidate.product, candidate.version
    metrics = tuple(
        score_metric(inputs, metric, version, inputs.evidence.get((name, metric.id), ()), as_of.date())
        for metric in inputs.board.metrics
    )
    return score_product(name, version, metrics, price_product(inputs, candidate, inputs.prices.get(name, ()), as_of))
