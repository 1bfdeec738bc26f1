"""Gates and weighted criteria, and the rating that they make."""

import math
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from core.engine.words import points
from core.records.fields import EPSILON

ADVICE_ONLY = "The rating is advice to the editor. It never changes a score or a source's weight."


class CriterionKind(NamedTuple):
    title: str
    weight: int  # per cent
    by: Literal["rule", "model"]


CRITERIA = {
    "source_count": CriterionKind("Source count", 20, "rule"),
    "source_agreement": CriterionKind("Source agreement", 20, "rule"),
    "source_relevancy": CriterionKind("Source relevancy", 20, "model"),
    "source_history": CriterionKind("Source history", 10, "rule"),
    "prompt_subjectivity": CriterionKind("Prompt subjectivity", 10, "model"),
    "temporal_soundness": CriterionKind("Temporal soundness", 10, "model"),
    "anchor_rationale": CriterionKind("Anchor rationale", 10, "rule"),
}
BY_MODEL = tuple(name for name, kind in CRITERIA.items() if kind.by == "model")
GATES = {"source_reachability": "Source reachability", "source_blocklisted": "Source blocklisted"}


class Band(NamedTuple):
    name: str
    starts_at: int
    meaning: str


BANDS = (
    Band("Aaa", 90, "Exceptional: many independent sources answer a precise question."),
    Band("Aa", 80, "Very strong: well posed and well sourced, with little left to improve."),
    Band("A", 70, "Strong: sound, with a weakness or two worth mending."),
    Band("Baa", 60, "Adequate: usable, but a reader could fairly question parts of it."),
    Band("Ba", 50, "Questionable: several weaknesses could change what the board says."),
    Band("B", 35, "Weak: thinly sourced or loosely posed."),
    Band("Caa", 20, "Poor: most of what a sound board needs is missing."),
    Band("Ca", 10, "Very poor: it can hardly answer its own question."),
    Band("C", 0, "Structurally broken: a gate has failed, or almost nothing holds."),
)


@dataclass(frozen=True)
class RatingGate:
    name: str
    passed: bool | None  # None: not checked
    reason: str
    to_raise: str | None = None

    @property
    def outcome(self) -> str:
        return {True: "Passed", False: "Failed", None: "Not checked"}[self.passed]


@dataclass(frozen=True)
class Criterion:
    name: str
    score: float | None  # None: it could not be evaluated
    reason: str
    to_raise: str | None = None

    @property
    def kind(self) -> CriterionKind:
        return CRITERIA[self.name]


@dataclass(frozen=True)
class Rating:
    gates: tuple[RatingGate, ...]
    criteria: tuple[Criterion, ...]

    @property
    def has_failed_gate(self) -> bool:
        return any(gate.passed is False for gate in self.gates)

    @property
    def low(self) -> float:
        """A gate that was not checked may yet fail."""
        return self._sum(unknown_as=0) if all(gate.passed for gate in self.gates) else 0.0

    @property
    def high(self) -> float:
        return 0.0 if self.has_failed_gate else self._sum(unknown_as=100)

    @property
    def score(self) -> float | None:
        return self.low if self.low == self.high else None

    @property
    def headline(self) -> str:
        return "Not rated yet" if self.score is None else f"{band_of(self.score).name}, {in_points(self.score)}"

    @property
    def meaning(self) -> str:
        """Without a score: what is missing, and the advice that holds already."""
        if self.score is not None:
            return band_of(self.score).meaning
        unknown = [each for each in self.criteria if each.score is None]
        missing = ["a check of its sources"] * any(gate.passed is None for gate in self.gates)
        missing += ["a model's opinion"] * any(each.kind.by == "model" for each in unknown)
        missing += [f"data for {each.kind.title.lower()}" for each in unknown if each.kind.by == "rule"]
        known = (each for each in self.criteria if each.score is not None and each.to_raise)
        weakest = max(known, key=lambda each: (100 - (each.score or 0)) * each.kind.weight, default=None)
        advice = f" Most worth doing now: {weakest.to_raise}" if weakest else ""
        return f"Missing: {', '.join(missing)}.{advice}"

    def _sum(self, unknown_as: float) -> float:
        scores = ((unknown_as if each.score is None else each.score) * each.kind.weight for each in self.criteria)
        return round(math.fsum(scores) / 100, 9)


def band_of(score: float) -> Band:
    return next(band for band in BANDS if score >= band.starts_at - EPSILON)


def in_points(score: float) -> str:
    """59.97 must not read as the 60 that it has missed."""
    return points(score, unlike=min((band.starts_at for band in BANDS), key=lambda edge: abs(edge - score)))


def rating_json(rating: Rating) -> dict[str, Any]:
    return {
        "score": rating.score,
        "low": rating.low,
        "high": rating.high,
        "band": None if rating.score is None else band_of(rating.score).name,
        "gates": [
            {"name": gate.name, "passed": gate.passed, "reason": gate.reason, "to_raise": gate.to_raise}
            for gate in rating.gates
        ],
        "criteria": [
            {"name": each.name, "weight": each.kind.weight / 100, "by": each.kind.by, "score": each.score}
            | {"reason": each.reason, "to_raise": each.to_raise}
            for each in rating.criteria
        ],
    }
