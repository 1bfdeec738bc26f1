"""From answers to rates."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from sqlmodel import Session, select

from core.text import counted
from ledger.ai_answers.stances import Stances, disagreements, recommended
from ledger.models.gate.badges import Count, Rate, rate_with
from ledger.recommendations.catalogue.names import name_key
from ledger.workspace.store.answer_tables import Answer, Measurement

COUNTING = ("parsed", "agreed", "settled")  # the states of a valid answer
STATE_WORDS = {
    "parsed": "Read by the parser alone",
    "agreed": "The parser and the judge agree",
    "settled": "Settled by a person",
    "disputed": "Disputed, until a person decides",
    "left_out": "Left out",
}


class Disputed(Protocol):
    @property
    def parsed(self) -> Stances: ...
    @property
    def judged(self) -> Stances | None: ...


class Tallied(Protocol):
    """A measurement in the database, or a sealed one."""

    @property
    def judge(self) -> str | None: ...
    @property
    def drift(self) -> str | None: ...
    @property
    def canary_failures(self) -> Sequence[str]: ...
    @property
    def judge_failures(self) -> Sequence[str]: ...
    @property
    def valid(self) -> int: ...
    @property
    def disputes(self) -> Sequence[Disputed]: ...
    @property
    def unjudged(self) -> int: ...
    @property
    def recommended(self) -> dict[str, int]: ...
    @property
    def products(self) -> dict[str, list[str]]: ...


def reading_that_counts(state: str, parsed: Stances, settled: Stances | None) -> Stances | None:
    return (settled if state == "settled" else parsed) if state in COUNTING else None


def count_recommendations(products: Iterable[str], readings: Iterable[Stances | None]) -> dict[str, int]:
    counts = Counter(product for reading in readings if reading for product in recommended(reading))
    return {product: counts[product] for product in products}


def note_judgement(answer: Answer, judged: Stances) -> None:
    differing = disagreements(answer.parsed, judged)
    answer.judged, answer.state = dict(judged), "disputed" if differing else "agreed"
    answer.reason = f"The readers differ on {', '.join(differing)}." if differing else None


def recount(session: Session, measurement: Measurement) -> None:
    answers = session.exec(select(Answer).where(Answer.measurement_id == measurement.id)).all()
    states = Counter(answer.state for answer in answers)
    readings = [reading_that_counts(answer.state, answer.parsed, answer.settled) for answer in answers]
    measurement.asked, measurement.valid = len(answers), sum(states[state] for state in COUNTING)
    measurement.disputed, measurement.unjudged = states["disputed"], states["parsed"]
    measurement.recommended = count_recommendations(measurement.products, readings)
    session.refresh(measurement, ["disputes"])
    spellings: dict[str, str] = {}
    valid = (answer for answer in answers if answer.state != "left_out")
    others = ({spellings.setdefault(name_key(name), name) for name in answer.others} for answer in valid)
    measurement.others = dict(Counter(name for names in others for name in sorted(names)))


def faults_of(measurement: Tallied) -> list[str]:
    """The gate's conditions that it does not meet, apart from the number of runs and each rate's own interval."""
    faults = []
    if measurement.canary_failures:
        faults.append(f"The model failed its canaries, and was not asked. {' '.join(measurement.canary_failures)}")
    if measurement.drift:
        faults.append(f"Model changed: {measurement.drift}.")
    if measurement.judge_failures and measurement.unjudged:
        faults.append(f"The judge failed its canaries, and was not used. {' '.join(measurement.judge_failures)}")
    elif measurement.unjudged:
        faults.append("No judge from another provider read the answers, so only the parser's reading counts.")
    if measurement.disputes:
        answers = counted(len(measurement.disputes), "answer")
        faults.append(
            f"The readers do not agree on {answers}. Until a person decides, the rates allow for either reading."
        )
    return faults


def count_of(measurement: Tallied, product: str) -> Count:
    """A disputed answer is undecided for the products on which its readers differ: all, if one gave no reading."""
    successes, undecided = measurement.recommended.get(product, 0), 0
    for answer in measurement.disputes:
        is_parsed = product in recommended(answer.parsed)
        if answer.judged is None or is_parsed != (product in recommended(answer.judged)):
            undecided += 1
        else:
            successes += is_parsed
    return Count(successes, measurement.valid + len(measurement.disputes), undecided)


def rates_of(measurement: Tallied) -> dict[str, Rate]:
    """The most recommended first."""
    rates = {product: rate_of(measurement, product) for product in measurement.products}
    return dict(sorted(rates.items(), key=lambda each: -2 * each[1].counted.successes - each[1].counted.undecided))


def rate_of(measurement: Tallied, product: str) -> Rate:
    return rate_with(count_of(measurement, product), measurement.valid, faults_of(measurement))


def rate_json(product: str, rate: Rate) -> dict[str, Any]:
    estimate = rate.estimate
    return {
        "product": product,
        "valid_runs": rate.n,
        "rate": estimate.value if estimate else None,
        "low": estimate.low if estimate else None,
        "high": estimate.high if estimate else None,
        "badge": rate.badge,
        "failed": list(rate.failed),
        "undecided_runs": rate.counted.undecided,
    }


def rate_in_words(rate: Rate) -> str:
    """Empty with insufficient data, when no percentage may be shown."""
    if (estimate := rate.estimate) is None:
        return ""
    successes, runs, undecided = rate.counted
    share = (
        f"{successes / runs * 100:.0f}–{(successes + undecided) / runs:.0%}" if undecided else f"{estimate.value:.0%}"
    )
    return f"{share} ({estimate.low:.0%} to {estimate.high:.0%})"
