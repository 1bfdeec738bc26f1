"""Which of the things that happened caused each change of verdict, rank, eligibility or check.

The board is scored again with each combination of them. A kind of event is a cause if it belongs to a smallest
combination that brings the change about, so two that were both needed, or each enough, are both named, and one that
merely coincided is not. The same is then asked of each product that the event fell on.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from math import isclose
from typing import Literal, NamedTuple, get_args

from core.engine.published import Json
from core.engine.results import ProductResult
from core.engine.verdict import at_the_floor, beats, competitors, decide, has_fresh_price, uncorroborated
from core.engine.views import rank_among
from core.engine.words import CONDITION, STATUS, Condition, listed
from core.records.snapshot import ChangesSince, Event, Move, Snapshot
from ledger.publishing.events import Factor
from ledger.publishing.replay import Replay

_ENGINE = "This version of the engine computes another result"
_NEAR = 1e-6


class _Question(NamedTuple):
    """One thing that may have changed. A check is asked of the product that leads both before and after."""

    about: Literal["verdict", "rank", "eligibility"] | Condition
    product: str | None = None


class _Outcome(NamedTuple):
    verdict: tuple[str, str | None, frozenset[str]]
    ranks: dict[str, int | None]
    answers: dict[_Question, object]

    @classmethod
    def published(cls, result: Json) -> "_Outcome":
        verdict = result["status"], result["best"], frozenset(result["shortlist"])
        ranks = {product["product"]: product["rank"] for product in result["products"]}
        answers: dict[_Question, object] = {_Question("verdict"): verdict}
        answers |= {_Question("rank", name): rank for name, rank in ranks.items()}
        answers |= {_Question("eligibility", each["product"]): each["eligibility"] for each in result["products"]}
        answers |= {_Question(check["condition"], result["leader"]): check["met"] for check in result["checks"]}
        return cls(verdict, ranks, answers)


def changes_since(
    before: Snapshot, folder: str, result: Json, events: list[tuple[Factor, Event]], replay: Callable[[], Replay]
) -> ChangesSince:
    then, now = _Outcome.published(before.result), _Outcome.published(result)
    asked = [
        each
        for each in now.answers | then.answers
        if each.about == "rank" or (each in then.answers and each in now.answers)
    ]
    changed = [each for each in asked if then.answers.get(each) != now.answers.get(each)]
    moves = []
    if changed:
        inquiry = _Inquiry(before.result, result, events, replay(), changed)
        events = inquiry.events
        for each in changed:
            text = _moved(each, then, now) if each.product else _verdict_moved(before.result, result)
            moves.append(Move(product=each.product, text=text, causes=inquiry.causes(each)))
    return ChangesSince(
        since=folder, since_seal=before.seal, moves=tuple(moves), events=tuple(event for _, event in events)
    )


class _Inquiry:
    def __init__(
        self, then: Json, now: Json, events: list[tuple[Factor, Event]], replay: Replay, changed: Sequence[_Question]
    ) -> None:
        self._then, self._now = _Outcome.published(then), _Outcome.published(now)
        self._leaders = {then["leader"], now["leader"]}
        active = sorted({factor for factor, _ in events} - {"past"})
        # What moved nothing on the products that both definitions share can matter only under the new one.
        idle = set(get_args(Factor)) - set(active)
        self._scored = {
            factors: replay.products(factors | idle if "definition" in factors else factors)
            for size in range(len(active) + 1)
            for factors in map(frozenset, combinations(active, size))
        }
        self._method = replay.method
        self._outcomes = {
            key: {each: _answer(each, products, replay.method(key)) for each in changed}
            for key, products in self._scored.items()
        }
        self._strayed = set(_strayed(then, self._scored[frozenset()]))
        self.events = [*events, *self._engine_events(events)]
        self._places: dict[Factor, dict[str | None, list[int]]] = {}
        for place, (factor, event) in enumerate(self.events):
            self._places.setdefault(factor, {}).setdefault(event.product, []).append(place)

    def causes(self, question: _Question) -> tuple[int, ...]:
        then, now = self._then.answers.get(question), self._now.answers.get(question)
        enough = [factors for factors, answers in self._outcomes.items() if answers[question] == now]
        smallest = [factors for factors in enough if not any(other < factors for other in enough)]
        involved = self._involved(question)
        blamed = [
            (factor, self._whose(question, factor, factors, involved)) for factors in smallest for factor in factors
        ]
        if not enough:
            blamed = [(factor, involved) for factor in self._places]
        elif self._outcomes[frozenset()][question] != then:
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

    def _whose(self, question: _Question, factor: Factor, among: frozenset[Factor], involved: set[str]) -> set[str]:
        """The products on which this kind of event had to fall, or would have been enough."""
        if factor == "definition":
            return involved
        with_it, without = ({each.product: each for each in self._scored[key]} for key in (among, among - {factor}))
        product, is_of_all = question.product, question.about in ("verdict", "margin")
        touched = {name for name in self._places[factor] if name and (is_of_all or name in involved)}

        def brings_it_about(names: set[str]) -> bool:
            mixed = with_it | {name: without[name] for name in touched - names}
            return _answer(question, list(mixed.values()), self._method(among)) == self._now.answers.get(question)

        if not touched <= with_it.keys() or (product and product not in with_it):
            return involved
        needed = {name for name in touched if not brings_it_about(touched - {name})}
        if brings_it_about(needed):
            return needed
        either = {name for name in touched - needed if brings_it_about(needed | {name})}
        return needed | (either or touched & involved)

    def _engine_events(self, events: list[tuple[Factor, Event]]) -> Iterator[tuple[Factor, Event]]:
        """The old inputs no longer give the old result, and nothing in the files accounts for it."""
        explained = {event.product for factor, event in events if factor == "past"}
        unexplained = sorted((self._strayed & self._now.ranks.keys()) - explained)
        yield from (("past", Event(kind="engine", what=_ENGINE, product=name)) for name in unexplained)
        is_as_sealed = all(
            answer == self._then.answers.get(each) for each, answer in self._outcomes[frozenset()].items()
        )
        if not (self._strayed or explained or is_as_sealed):
            yield "past", Event(kind="engine", what=_ENGINE)

    def _involved(self, question: _Question) -> set[str]:
        if question.product is None or question.about == "margin":
            return self._deciding()
        return self._crossing(question.product) if question.about == "rank" else {question.product}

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


def _answer(question: _Question, products: Sequence[ProductResult], method: int) -> object:
    if question.about == "verdict":
        decision = decide(products, method)
        return decision.status, decision.best, frozenset(decision.shortlist)
    if (product := next((each for each in products if each.product == question.product), None)) is None:
        return None
    match question.about:
        case "rank":
            return rank_among(product, products)
        case "eligibility":
            return product.eligibility
        case "margin":
            return all(beats(product, rival, method) for rival in competitors(products) if rival is not product)
        case "evidence":
            return not uncorroborated(product)
        case "price":
            return has_fresh_price(product)
        case "floor":
            return not at_the_floor(product)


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


def _moved(question: _Question, then: _Outcome, now: _Outcome) -> str:
    about, product = question
    assert product
    assert about != "verdict"
    if about == "rank":
        return _rank_moved(product, then, now)
    if about == "eligibility":
        return f"{product} was {then.answers[question]}, and is now {now.answers[question]}."
    return f"{product} {'now' if now.answers[question] else 'no longer'} passes the check “{CONDITION[about]}”."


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
