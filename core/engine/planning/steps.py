"""Which further tests are worth offering, each with its chance of giving the board a Best."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache, partial
from math import ceil

import numpy as np

from core.engine import verdict
from core.engine.planning.beliefs import MOST_NEW_ORIGINS, MOST_PRODUCTS, Beliefs, FutureRows, is_sampled
from core.engine.planning.futures import FutureCell, share_settled
from core.engine.planning.wording import LIKELY, plan_text, step_text
from core.engine.results import BoardResult, CountedRow, Plan, PlanStep, ProductResult
from core.engine.words import Obstacle, StepKind, Unit
from core.records.board import BY_BOUNDS, HEAD_TO_HEAD
from core.records.evidence import Evidence
from core.stats.sample import Sample

_FACTORS = (1.5, 2, 3, 5, 10)
_NEW_ORIGINS = (1, 2, 3, 5, MOST_NEW_ORIGINS)
_WORTH_SAYING, _NEARLY_SURE = 0.15, 0.8


class Planner:
    def __init__(
        self, result: BoardResult, close: Sequence[ProductResult], ratings_of: Callable[[Evidence], Sample | None]
    ) -> None:
        """`close` are the leader and those that it does not beat, each with a row for every metric that matters."""
        self._board, self._shortlist, self._ratings_of = result.board, result.verdict.shortlist, ratings_of
        self._field, self._tested = verdict.competitors(result.products), close[:MOST_PRODUCTS]
        self._names = tuple(product.product for product in self._tested)
        self._places = tuple(n for n, metric in enumerate(self._board.metrics) if metric.weight or metric.critical)
        # The other products' rows show how far these origins disagree.
        others = [p for p in result.products if p.product not in self._names and self._is_measured(p)]
        self._basis = [*self._tested, *others][:MOST_PRODUCTS]
        self._beliefs: dict[int, Beliefs] = {}
        self._later: dict[tuple[StepKind, float, int, str], FutureCell] = {}  # one serves both methods
        self._today = {product.product: [FutureCell(each) for each in product.metrics] for product in self._field}

    def plan(self) -> Generator[None, None, Plan]:
        """It pauses often, so that a new verdict need not wait for it."""
        for place in self._places:
            yield
            self._beliefs[place] = Beliefs(self._board.seed, place, {p.product: p.metrics[place] for p in self._basis})
        method, steps = self._board.method, []
        sampled = tuple(n for n in self._places if any(map(is_sampled, self._rows_on(n))))
        loosest = max(sampled, key=self._looseness, default=0)
        for places in dict.fromkeys([(loosest,), sampled]) if sampled else ():
            steps += yield from self._ladder("samples", places, _FACTORS, method)
        can_sample = bool(steps)
        if self._amounts("gaps", self._places, 0)[0][1]:
            steps += yield from self._ladder("gaps", self._places, (0,), method)
        steps += yield from self._ladder("origins", self._places, _NEW_ORIGINS, method)
        if method == BY_BOUNDS and not any(step.chance >= LIKELY for step in steps):
            steps += yield from self._ladder("origins", self._places, (0, *_NEW_ORIGINS), HEAD_TO_HEAD)
        tie, obstacle = self._tie(), self._obstacle(bool(sampled), can_sample)
        if tie >= LIKELY and not any(step.chance >= LIKELY for step in steps):
            obstacle = "equal"
        basis = tuple(product.product for product in self._basis)
        return Plan(self._names, basis, tie, obstacle, tuple(steps), plan_text(self._names, tie, obstacle))

    def _ladder(
        self, kind: StepKind, places: tuple[int, ...], sizes: Sequence[float], method: int
    ) -> Generator[None, None, list[PlanStep]]:
        """The least that is likely to do and the least that is nearly sure to or, failing both, the most hopeful."""
        chance = cache(partial(self._chance, kind, places, method))
        yield
        if max(chance(sizes[0]), chance(sizes[-1])) < _WORTH_SAYING:
            return []
        offered: list[float] = []
        for size in sizes:
            yield
            if chance(size) >= (_NEARLY_SURE if offered else LIKELY):
                offered.append(size)
            if chance(size) >= _NEARLY_SURE:
                break
        if not offered:
            most = max(map(chance, sizes))
            offered = [next(size for size in sizes if chance(size) >= 0.8 * most)]
        metrics = tuple(self._board.metrics[place].id for place in places)
        steps = [
            PlanStep(kind, metrics, size, method, self._amounts(kind, places, size), chance(size), "")
            for size in offered
        ]
        return [step._replace(text=step_text(step, self._names, self._shortlist, self._board)) for step in steps]

    def _chance(self, kind: StepKind, places: tuple[int, ...], method: int, size: float) -> float:
        cells = dict(self._today)
        for product in self._tested:
            own = cells[product.product] = list(cells[product.product])
            for place in places:
                if (key := (kind, size, place, product.product)) not in self._later:
                    self._later[key] = FutureCell(product.metrics[place], self._rows_after(*key))
                own[place] = self._later[key]
        return share_settled(self._field, cells, method)

    def _rows_after(self, kind: StepKind, size: float, place: int, product: str) -> FutureRows:
        beliefs = self._beliefs[place]
        if kind == "samples":
            return beliefs.with_more_samples(product, size)
        if kind == "gaps":
            return beliefs.with_more_origins(product, self._origins_on(place))
        return beliefs.with_new_origins(product, int(size))

    def _amounts(self, kind: StepKind, places: tuple[int, ...], size: float) -> tuple[tuple[Unit, int], ...]:
        """Nothing, if a row does not say how large its sample was."""
        if kind == "origins":
            return (("origin", int(size)),)
        if kind == "gaps":
            wanted = [(p, n, origin) for p in self._tested for n in places for origin in self._origins_on(n)]
            lacking = {
                (p.product, origin)
                for p, n, origin in wanted
                if all(each.row.origin_group != origin for each in p.metrics[n].counted)
            }
            return (("test", len(lacking)),)
        # One sample serves every metric, and one rater or item every product.
        sizes: dict[tuple[Unit, str, str], int] = {}
        for row in (each.row for place in places for each in self._rows_on(place) if is_sampled(each)):
            counts: dict[tuple[Unit, str, str], int]
            if sample := self._ratings_of(row):
                counts = {
                    ("rater", row.origin_group, ""): len(set(sample.clusters["listener"])),
                    ("item", row.origin_group, ""): len(set(sample.clusters["item"])),
                }
            elif row.sample_units:
                counts = {("sample", row.origin_group, row.product): row.sample_units}
            else:
                return ()
            sizes |= {key: max(count, sizes.get(key, 0)) for key, count in counts.items()}
        totals: dict[Unit, int] = {}
        for (unit, _, _), count in sizes.items():
            totals[unit] = totals.get(unit, 0) + ceil(count * (size - 1))
        return tuple(totals.items())

    def _tie(self) -> float:
        """The chance that, in truth, none of them is ahead of the others by the margin."""
        metrics = self._board.metrics
        truths = [
            sum(metrics[n].weight * np.clip(self._beliefs[n].level(name), 0, 100) for n in self._places)
            for name in self._names
        ]
        second, first = np.sort(np.array(truths), axis=0)[-2:]
        return float(np.mean(first - second < verdict.MARGIN))

    def _obstacle(self, has_samples: bool, can_sample: bool) -> Obstacle | None:
        if can_sample:
            return None
        critical = [each for each in self._tested[0].metrics if each.metric.critical]
        if not all(each.corroborated for each in critical):
            return "one_origin"
        return "origins" if has_samples else "no_samples"

    def _is_measured(self, product: ProductResult) -> bool:
        return all(product.metrics[place].counted for place in self._places)

    def _rows_on(self, place: int) -> Iterator[CountedRow]:
        return (each for product in self._tested for each in product.metrics[place].counted)

    def _origins_on(self, place: int) -> list[str]:
        return sorted({each.row.origin_group for each in self._rows_on(place)})

    def _looseness(self, place: int) -> float:
        widths = [each.high - each.low for each in self._rows_on(place) if is_sampled(each)]
        return round(self._board.metrics[place].weight * sum(widths) / len(widths), 9)
