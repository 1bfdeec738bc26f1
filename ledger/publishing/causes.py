"""Which of the things that happened caused each change of rank or verdict.

The board is scored again with each combination of them. A kind of event is a cause if it belongs to a smallest
combination that brings the change about, so two that were both needed, or each enough, are both named, and one that
merely coincided is not. The same is then asked of each product that the event fell on.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from math import isclose
from typing import NamedTuple, get_args

from core.engine.published import Json
from core.engine.results import ProductResult
from core.engine.verdict import decide
from core.engine.views import rank_among
from core.engine.words import STATUS, listed
from core.records.snapshot import Changes, Event, Move, Snapshot
from ledger.publishing.events import Factor
from ledger.publishing.replay import Replay

_ENGINE = "This version of the engine computes another result"
_NEAR = 1e-6


class _Outcome(NamedTuple):
    verdict: tuple[str, str | None, frozenset[str]]
    ranks: dict[str, int | None]

    @classmethod
    def published(cls, result: Json) -> "_Outcome":
        verdict = result["status"], result["best"], frozenset(result["shortlist"])
        return cls(verdict, {product["product"]: product["rank"] for product in result["products"]})

    @classmethod
    def scored(cls, products: Sequence[ProductResult]) -> "_Outcome":
        return cls(_verdict_of(products), {product.product: product.rank for product in products})

    def of(self, product: str | None) -> object:
        return self.verdict if product is None else self.ranks.get(product)


def changes_since(
    before: Snapshot, folder: str, result: Json, happenings: list[tuple[Factor, Event]], replay: Callable[[], Replay]
) -> Changes:
    then, now = _Outcome.published(before.result), _Outcome.published(result)
    changed = [each for each in (None, *(now.ranks | then.ranks)) if then.of(each) != now.of(each)]
    moves = []
    if changed:
        inquiry = _Inquiry(before.result, result, happenings, replay())
        happenings = inquiry.happenings
        for product in changed:
            text = _rank_moved(product, then, now) if product else _verdict_moved(before.result, result)
            moves.append(Move(product=product, text=text, causes=inquiry.causes(product)))
    events = tuple(event for _, event in happenings)
    return Changes(since=folder, since_seal=before.seal, moves=tuple(moves), events=events)


class _Inquiry:
    def __init__(self, then: Json, now: Json, happenings: list[tuple[Factor, Event]], replay: Replay) -> None:
        self._then, self._now = _Outcome.published(then), _Outcome.published(now)
        self._leaders = {then["leader"], now["leader"]}
        active = sorted({factor for factor, _ in happenings} - {"past"})
        # What moved nothing on the products that both definitions share can matter only under the new one.
        idle = set(get_args(Factor)) - set(active)
        self._scored = {
            factors: replay.products(factors | idle if "definition" in factors else factors)
            for size in range(len(active) + 1)
            for factors in map(frozenset, combinations(active, size))
        }
        self._outcomes = {factors: _Outcome.scored(products) for factors, products in self._scored.items()}
        self._strayed = set(_strayed(then, self._scored[frozenset()]))
        self.happenings = [*happenings, *self._engine_events(happenings)]
        self._places: dict[Factor, dict[str | None, list[int]]] = {}
        for place, (factor, event) in enumerate(self.happenings):
            self._places.setdefault(factor, {}).setdefault(event.product, []).append(place)

    def causes(self, product: str | None) -> tuple[int, ...]:
        enough = [factors for factors, each in self._outcomes.items() if each.of(product) == self._now.of(product)]
        smallest = [factors for factors in enough if not any(other < factors for other in enough)]
        involved = self._crossing(product) if product else self._deciding()
        blamed = [
            (factor, self._whose(product, factor, factors, involved)) for factors in smallest for factor in factors
        ]
        if not enough:
            blamed = [(factor, involved) for factor in self._places]
        elif self._outcomes[frozenset()].of(product) != self._then.of(product):
            blamed.append(("past", involved))
        causes: set[int] = set()
        for factor, names in blamed:
            places = self._places.get(factor, {})
            own = [place for name in (None, *names) for place in places.get(name, ())]
            causes.update(own or (place for each in places.values() for place in each))
        # The past cannot be switched off, so an edit that has moved a product concerned is always named.
        causes.update(
            place for name in self._strayed & involved for place in self._places.get("past", {}).get(name, ())
        )
        return tuple(sorted(causes))

    def _whose(self, product: str | None, factor: Factor, among: frozenset[Factor], involved: set[str]) -> set[str]:
        """The products on which this kind of event had to fall, or would have been enough."""
        if factor == "definition":
            return involved
        with_it, without = ({each.product: each for each in self._scored[key]} for key in (among, among - {factor}))
        touched = {name for name in self._places[factor] if name and (product is None or name in involved)}

        def brings_it_about(names: set[str]) -> bool:
            mixed = with_it | {name: without[name] for name in touched - names}
            products = list(mixed.values())
            outcome = _verdict_of(products) if product is None else rank_among(mixed[product], products)
            return outcome == self._now.of(product)

        if not touched <= with_it.keys() or (product and product not in with_it):
            return involved
        needed = {name for name in touched if not brings_it_about(touched - {name})}
        if brings_it_about(needed):
            return needed
        either = {name for name in touched - needed if brings_it_about(needed | {name})}
        return needed | (either or touched & involved)

    def _engine_events(self, happenings: list[tuple[Factor, Event]]) -> Iterator[tuple[Factor, Event]]:
        """The old inputs no longer give the old result, and nothing in the files accounts for it."""
        explained = {event.product for factor, event in happenings if factor == "past"}
        unexplained = sorted((self._strayed & self._now.ranks.keys()) - explained)
        yield from (("past", Event(kind="engine", what=_ENGINE, product=name)) for name in unexplained)
        if not (self._strayed or explained) and self._outcomes[frozenset()] != self._then:
            yield "past", Event(kind="engine", what=_ENGINE)

    def _crossing(self, product: str) -> set[str]:
        """The product, and whoever stood above it only before or only after."""
        above = [
            {name for name, other in outcome.ranks.items() if other and other < rank}
            for outcome in (self._then, self._now)
            if (rank := outcome.ranks.get(product))
        ]
        return {product} | (above[0] ^ above[1] if len(above) == 2 else set())

    def _deciding(self) -> set[str]:
        (*before, listed_before), (*after, listed_after) = self._then.verdict, self._now.verdict
        concerned: Collection[str] = listed_before ^ listed_after if before == after else listed_before | listed_after
        return {*concerned, *filter(None, self._leaders)}


def _verdict_of(products: Sequence[ProductResult]) -> tuple[str, str | None, frozenset[str]]:
    decision = decide(products)
    return decision.status, decision.best, frozenset(decision.shortlist)


def _strayed(then: Json, replayed: Sequence[ProductResult]) -> Iterator[str]:
    """The products whose sealed figures cannot be had again from their old rows."""
    sealed = {product["product"]: product for product in then["products"]}
    for product in replayed:
        old = sealed[product.product]
        pairs = ((old["q"], product.q), (old["low"], product.low), (old["high"], product.high))
        same = all(
            one == other or (None not in (one, other) and isclose(one, other or 0, abs_tol=_NEAR))
            for one, other in pairs
        )
        chosen, cost = product.pricing.chosen, old["cost"]
        same_offer = (cost and (cost["base"], cost["fresh"])) == (chosen and (str(chosen.cost), chosen.fresh))
        if not (same and same_offer and old["eligibility"] == product.eligibility):
            yield product.product


def _rank_moved(product: str, then: _Outcome, now: _Outcome) -> str:
    old, new = then.ranks.get(product), now.ranks.get(product)
    if old is None:
        return f"{product} entered the ranking at {new}."
    if new is None:
        return f"{product} left the ranking, from {old}."
    return f"{product} {'rose' if new < old else 'fell'} from {old} to {new}."


def _verdict_moved(then: Json, now: Json) -> str:
    old, new = (each["headline"] if each["best"] else STATUS[each["status"]] for each in (then, now))
    sentences = [f"The verdict changed from “{old}” to “{new}”."] if old != new else []
    gained = [name for name in now["shortlist"] if name not in then["shortlist"]]
    lost = [name for name in then["shortlist"] if name not in now["shortlist"]]
    moves = [f"{verb} {listed(names, len(names))}" for verb, names in (("gained", gained), ("lost", lost)) if names]
    if moves and not (then["best"] and now["best"]):
        sentences.append(f"The shortlist {', and '.join(moves)}.")
    return " ".join(sentences)
