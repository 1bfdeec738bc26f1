"""Whether a verdict survives the loss of an origin or a change of weights, and how repeatable its ratings are."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from core.engine.explain import difference
from core.engine.results import BoardResult, MetricResult, ProductResult, Reliability, Subject, Variation
from core.engine.scores import combine, score_product
from core.engine.verdict import decide, leader_of
from core.engine.views import in_order
from core.engine.words import listed, quantity, share
from core.records.board import Metric
from core.records.evidence import Evidence
from core.records.fields import EPSILON
from core.stats.reliability import intraclass_correlation, mean_difference, repeated_ratings
from core.stats.sample import Sample
from core.text import counted

WEIGHT_MOVE = 0.2


def variations(result: BoardResult) -> Iterator[Variation]:
    method = result.board.method
    before = decide(result.products, method)

    def varied(
        kind: Literal["origin", "weight"],
        name: str,
        text: str,
        touched: Sequence[Subject],
        products: Sequence[ProductResult],
        weight: float | None = None,
    ) -> Variation:
        ordered = in_order(products)
        decision = decide(ordered, method)
        leader = leader_of(ordered, decision, method, result.rules)
        return Variation(
            kind,
            name,
            text,
            tuple(touched),
            decision,
            leader.product if leader and leader.is_measured else None,  # without evidence, only its name puts it first
            not decision.same_as(before),
            difference(before, decision),
            weight,
        )

    for origin, subjects in sorted(_subjects_by_origin(result).items()):
        products = [_without(product, origin, subjects, result.rules) for product in result.products]
        yield varied("origin", origin, f"Without {origin}", list(subjects), products)
    metrics = result.board.metrics
    for position, metric in enumerate(metrics):
        if not EPSILON < metric.weight < 1 - EPSILON:  # nothing to move, or nothing to rescale
            continue
        for direction, factor in (("up", 1 + WEIGHT_MOVE), ("down", 1 - WEIGHT_MOVE)):
            moved = with_weight(metrics, metric.id, min(1.0, metric.weight * factor))
            text = f"Weight of {metric.id} {direction}, from {share(metric.weight)} to {share(moved[position].weight)}"
            touched = [(product.product, metric.id) for product in result.products]
            reweighted = [_reweighted(product, moved) for product in result.products]
            yield varied("weight", metric.id, text, touched, reweighted, moved[position].weight)


def with_weight(metrics: Sequence[Metric], metric_id: str, weight: float) -> tuple[Metric, ...]:
    """The others share what is left in their old proportions, or equally if they had no weight."""
    others = [metric.weight for metric in metrics if metric.id != metric_id]
    rest = sum(others)

    def new_weight(metric: Metric) -> float:
        if metric.id == metric_id:
            return weight if others else 1.0
        return (1 - weight) * (metric.weight / rest if rest else 1 / len(others))

    return tuple(metric.model_copy(update={"weight": new_weight(metric)}) for metric in metrics)


def fragility(found: Sequence[Variation]) -> str | None:
    def names(kind: str) -> list[str]:
        return list(dict.fromkeys(each.name for each in found if each.changes_verdict and each.kind == kind))

    causes = []
    if origins := names("origin"):
        causes.append(f"if the origin {listed(origins, joined_by='or')} is left out")
    if metrics := names("weight"):
        causes.append(f"if the weight of {listed(metrics, joined_by='or')} moves by {share(WEIGHT_MOVE)}")
    return f"The verdict changes {', or '.join(causes)}." if causes else None


def real_doubt(best: str | None, found: Sequence[Variation]) -> str | None:
    """Any Best on the fewest origins that will do lapses without one of them, so that alone tells nothing."""
    if best is None:
        return None
    return fragility([each for each in found if each.kind == "weight" or each.leader not in (best, None)])


def reliability(result: BoardResult, ratings_of: Callable[[Evidence], Sample | None]) -> Iterator[Reliability]:
    """For each origin and metric whose counted observations repeat a listener and item, over all its products."""
    for position, metric in enumerate(result.board.metrics):
        groups: dict[str, list[list[float]]] = {}
        subjects: dict[str, list[Subject]] = {}
        for product in result.products:
            for row in (each.row for each in product.metrics[position].counted):
                if row.observations and (sample := ratings_of(row)) and (repeats := repeated_ratings(sample)):
                    scale = (row.observations.scale or 1) * (metric.factor_from(row.unit) or 1)
                    groups.setdefault(row.origin_group, []).extend([v * scale for v in each] for each in repeats)
                    subjects.setdefault(row.origin_group, []).append((product.product, metric.id))
        for origin, repeats in sorted(groups.items()):
            correlation, apart = intraclass_correlation(repeats), mean_difference(repeats)
            text = (
                f"{counted(len(repeats), 'item')} rated again by the same listener, "
                f"{quantity(apart, metric.unit)} apart on average"
                + ("." if correlation is None else f"; intraclass correlation {correlation:.2f}.")
            )
            yield Reliability(origin, metric, len(repeats), correlation, apart, tuple(subjects[origin]), text)


def _subjects_by_origin(result: BoardResult) -> dict[str, dict[Subject, None]]:
    found: dict[str, dict[Subject, None]] = {}
    for product in result.products:
        for scored in product.metrics:
            for each in scored.counted:
                found.setdefault(each.row.origin_group, {})[product.product, scored.metric.id] = None
    return found


def _without(product: ProductResult, origin: str, subjects: dict[Subject, None], rules: int) -> ProductResult:
    # Only rows of the same origin, twins among them, ever wait in reserve, so none takes the place of those that go.
    def lessened(scored: MetricResult) -> MetricResult:
        return combine(scored.metric, tuple([c for c in scored.counted if c.row.origin_group != origin]), (), rules)

    touched = [(product.product, scored.metric.id) in subjects for scored in product.metrics]
    if not any(touched):
        return product
    metrics = tuple(lessened(each) if hit else each for each, hit in zip(product.metrics, touched, strict=True))
    return score_product(product.product, product.version, metrics, product.pricing)


def _reweighted(product: ProductResult, metrics: Sequence[Metric]) -> ProductResult:
    moved = tuple(map(MetricResult.under, product.metrics, metrics))
    return score_product(product.product, product.version, moved, product.pricing)
