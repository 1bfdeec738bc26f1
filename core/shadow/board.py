"""Every figure that is published about one board, worked out from the records and laid out as its JSON is."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from fractions import Fraction

from core.records.board import Board
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.rankings import Rankings
from core.records.rules import FIRST_RULES
from core.records.source import Source
from core.shadow import duels, lines, offers
from core.shadow.decision import MARGIN, Judge, Ruling, Standing, Weights
from core.shadow.entrant import SECOND, Entrant
from core.shadow.exact import TOLERANCE, written
from core.shadow.experts import expert_figures
from core.shadow.measurements import Method
from core.shadow.products import (
    Figures,
    add_rank_ranges,
    pair_figures,
    product_figures,
    row_figures,
    stamp,
    value_figures,
)


class Shadow:
    def __init__(
        self,
        board: Board,
        evidence: Iterable[Evidence],
        prices: Iterable[Price],
        sources: Mapping[str, Source],
        lines_of: Callable[[Evidence], lines.Lines],
        as_of: datetime,
        rules: int,
        rankings: Sequence[Rankings] = (),
    ) -> None:
        self._board, self._now, self._lines_of, self._rankings = board, as_of, lines_of, rankings
        rows: dict[str, list[Evidence]] = defaultdict(list)
        sold: dict[str, list[Price]] = defaultdict(list)
        for row in evidence:
            if row.retrieved_at <= as_of.date():
                rows[row.product].append(row)
        for price in prices:
            if price.verified_at <= as_of:
                sold[price.product].append(price)

        def bootstrap(row: Evidence) -> tuple[float, float] | None:
            from core.shadow import resampling  # numpy, which the window must not load

            return resampling.interval(row, lines_of(row), board.seed)

        method = Method(rules, board.half_life, bootstrap, lines_of)
        self._entrants = {
            each.product: Entrant(board, each, rows[each.product], sold[each.product], sources, method, as_of)
            for each in board.candidates
        }
        self._standings = [entrant.standing for entrant in self._entrants.values()]
        self._judge, self._rules = Judge(board, rules, as_of.date()), rules
        self._decision = self._judge.decide(self._standings)

    def figures(self, claimed: Figures) -> Figures:
        """Of `claimed` it reads only what the method leaves free: which of equals leads, and what is listed."""
        entrants = list(self._entrants.values())
        leader = _leader(self._judge.leaders(self._standings, self._decision), claimed["leader"])
        outlook = list(self._outlook())
        named = {(each["kind"], each["name"], each["direction"]): each["leader"] for each in claimed["variations"]}
        nearest = next((each.get("rival") for each in claimed["checks"] if each["condition"] == "margin"), None)
        found: Figures = _verdict(self._decision) | {
            "as_of": stamp(self._now),
            "leader": leader and leader.product,
            "checks": self._checks(leader, nearest) if leader else [],
            "to_settle": [self._step(step) for step in claimed["to_settle"]],
            "valid_until": next((each["last_instant"] for each in outlook if each["changes_verdict"]), None),
            "products": product_figures(entrants),
            "evidence": [row for entrant in entrants for row in row_figures(entrant)],
            "value": [ratio for entrant in entrants for ratio in value_figures(entrant)],
            "outlook": outlook,
            "variations": [self._varied(*each, named) for each in self._variations()],
            "reliability": list(self._reliability()),
        }
        versions = {each.product: each.version for each in self._board.candidates}
        scores = {(each["product"], versions[each["product"]]): each["q"] for each in found["products"]}
        if experts := list(expert_figures(self._rankings, scores)):
            found["experts"] = experts
        if self._rules == FIRST_RULES:
            return found
        add_rank_ranges(found["products"], entrants, self._judge)
        pairs = [(self._entrants[each["product"]], self._entrants[each["rival"]]) for each in claimed["head_to_head"]]
        return found | {
            "plan": claimed["plan"] and self._plan(claimed["plan"]),
            "method": self._board.method,
            "head_to_head": [pair_figures(*pair, self._judge) for pair in pairs],
            "origins": [
                record
                for place, metric in enumerate(self._board.metrics)
                for record in duels.record_figures(metric, [entrant.cells[place] for entrant in entrants])
            ],
        }

    def _checks(self, leader: Standing, nearest: str | None) -> list[Figures]:
        rivals = [each for each in self._standings if each is not leader and each.eligibility != "excluded"]
        eligible, is_clear, figures = leader.eligibility == "eligible", not rivals, {}
        if rivals and eligible:
            edges = {
                each.product: self._judge.edge(leader, each, self._judge.paired)
                for each in self._judge.nearest(leader, rivals)
            }
            least = min(gap - held for gap, held in edges.values())
            equals = {name: edge for name, edge in edges.items() if edge[0] - edge[1] <= least + TOLERANCE}
            gap, held = equals.get(nearest or "") or next(iter(equals.values()))
            is_clear = least + TOLERANCE >= MARGIN
            figures["margin"] = {"lead": float(gap)} | ({"needed": float(MARGIN + held)} if held > TOLERANCE else {})
        met = {
            "margin": is_clear,
            "evidence": leader.corroborated,
            "price": eligible and leader.fresh,
            "floor": leader.above_the_floor,
        }
        return [{"condition": name, "met": met[name], "figures": figures.get(name, {})} for name in met]

    def _plan(self, claimed: Figures) -> Figures:
        from core.shadow.forecast import plan_figures  # numpy, which the window must not load

        return plan_figures(claimed, self._board, self._entrants, self._lines_of)

    def _step(self, step: Figures) -> Figures:
        own, rival = self._entrants.get(step["product"]), self._entrants.get(step["rival"])
        metric = next((metric for metric in self._board.metrics if metric.id == step["metric"]), None)
        known = {}
        if metric:
            known["open_points"] = 100 * written(metric.weight)
        if own and (price := offers.chosen(own.quotes, self._now)) and price.cents is not None:
            known["excess"] = Fraction(price.cents, 100) - Fraction(self._board.budget)
        if own and rival:
            known["shortfall"] = MARGIN - self._judge.clear(own.standing, rival.standing)
            if metric and metric.weight:  # which snapshots of the first edition state
                scale = abs(written(metric.sufficient) - written(metric.unacceptable))
                known["narrowing"] = scale * known["shortfall"] / known["open_points"]
        return {"figures": {name: float(known[name]) for name in step["figures"] if name in known}}

    def _outlook(self) -> Iterator[Figures]:
        moves: dict[datetime, list[Standing]] = defaultdict(list)
        for entrant in self._entrants.values():
            for instant, standing in entrant.future():
                moves[instant].append(standing)
        standings, before = {each.product: each for each in self._standings}, self._decision
        for instant in sorted(moves):
            standings.update((each.product, each) for each in moves[instant])
            after = self._judge.decide(list(standings.values()))
            yield _verdict(after) | {"last_instant": stamp(instant - SECOND), "changes_verdict": after != before}
            before = after

    def _variations(self) -> Iterator[tuple[tuple[str, str, str | None], Fraction | None, list[Standing]]]:
        entrants = self._entrants.values()
        for origin in {each.row.origin_group for entrant in entrants for cell in entrant.cells for each in cell.rows}:
            yield ("origin", origin, None), None, [entrant.without(origin) for entrant in entrants]
        weights = [written(metric.weight) for metric in self._board.metrics]
        for place, metric in enumerate(self._board.metrics):
            if not TOLERANCE < weights[place] < 1 - TOLERANCE:
                continue
            for direction, fifths in (("up", 6), ("down", 4)):
                weight = min(weights[place] * fifths / 5, Fraction(1))
                moved = [other * (1 - weight) / (sum(weights) - weights[place]) for other in weights]
                moved[place] = weight
                shares = Weights.of(moved)
                yield ("weight", metric.id, direction), weight, [entrant.reweighted(shares) for entrant in entrants]

    def _varied(
        self,
        test: tuple[str, str, str | None],
        weight: Fraction | None,
        standings: Sequence[Standing],
        named: Mapping[tuple[str, str, str | None], str | None],
    ) -> Figures:
        decision = self._judge.decide(standings)
        equals = self._judge.leaders(standings, decision)
        leader = _leader([each for each in equals if each.measured], named.get(test))
        return _verdict(decision) | {
            **dict(zip(("kind", "name", "direction"), test, strict=True)),
            "weight": None if weight is None else float(weight),
            "leader": leader and leader.product,
            "changes_verdict": decision != self._decision,
        }

    def _reliability(self) -> Iterator[Figures]:
        groups: dict[tuple[str, str], list[list[Fraction]]] = defaultdict(list)
        for entrant in self._entrants.values():
            for metric, cell in zip(self._board.metrics, entrant.cells, strict=True):
                for row in (each.row for each in cell.rows):
                    if row.observations and (repeats := lines.repeats(self._lines_of(row))):
                        factor = 1.0 if row.unit == metric.unit else metric.convert[row.unit]
                        scale = written(row.observations.scale or 1.0) * written(factor)
                        groups[row.origin_group, metric.id] += ([scale * each for each in group] for group in repeats)
        for (origin, metric_id), repeats in groups.items():
            correlation, distance = lines.reliability(repeats)
            figures = {"repeats": len(repeats), "correlation": correlation, "mean_difference": distance}
            yield {"origin": origin, "metric": metric_id} | figures


def _verdict(decision: Ruling) -> Figures:
    return {"status": decision.status, "best": decision.best, "shortlist": sorted(decision.shortlist)}


def _leader(equals: Sequence[Standing], claimed: str | None) -> Standing | None:
    return next((each for each in equals if each.product == claimed), equals[0] if equals else None)
