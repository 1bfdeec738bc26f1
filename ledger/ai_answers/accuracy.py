"""How well the readers read, by the blind labels of this workspace's own people and by nothing else."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from sqlmodel import col, select

from core.stats.proportions import Estimate, kappa, wilson
from core.text import counted
from ledger.ai_answers.labels import to_read
from ledger.ai_answers.stances import Stances, recommended
from ledger.models.gate.badges import FEWEST
from ledger.workspace.store.answer_tables import AnswerLabel
from ledger.workspace.workspace import Workspace

NOT_MEASURED = "not measured"

_IDS_AT_ONCE = 500


@dataclass(frozen=True)
class ReaderAccuracy:
    """At finding "recommends". Each is None until it rests on enough."""

    precision: Estimate | None = None
    recall: Estimate | None = None

    def __str__(self) -> str:
        if not (self.precision or self.recall):
            return NOT_MEASURED
        return f"precision {_in_words(self.precision)}; recall {_in_words(self.recall)}"


@dataclass(frozen=True)
class Accuracy:
    labelled_once: int = 0
    labelled_twice: int = 0
    differing: int = 0  # products in answers on which the two people differ, and which therefore prove nothing
    people_agree: Estimate | None = None  # Cohen's kappa
    parser: ReaderAccuracy = field(default_factory=ReaderAccuracy)
    judge: ReaderAccuracy = field(default_factory=ReaderAccuracy)

    @property
    def headline(self) -> str:
        return f"The parser's accuracy on real answers: {self.parser}."

    @property
    def sentences(self) -> list[str]:
        if not (self.parser.precision or self.parser.recall):
            so_far = f"{counted(self.labelled_twice, 'answer')} so far"
            return [
                f"The parser's accuracy is {NOT_MEASURED}. It takes two people to "
                f"label the same answers, blind: {so_far}."
            ]
        basis = f"From {counted(self.labelled_twice, 'answer')} that two people labelled blind, with 95% intervals."
        if self.differing:
            basis += f" {counted(self.differing, 'reading')} on which they differ left out."
        if agree := self.people_agree:
            basis += (
                f" Their agreement beyond chance (kappa) is {agree.value:.2f} ({agree.low:.2f} to {agree.high:.2f})."
            )
        return [f"The parser: {self.parser}.", f"The judge: {self.judge}.", basis]


def measure_accuracy(workspace: Workspace) -> Accuracy:
    """The parser is tried as it is today; the judge, by what it said at the time."""
    labels: dict[int, list[Stances]] = defaultdict(list)
    blind = select(AnswerLabel).where(AnswerLabel.blind, AnswerLabel.stands).order_by(col(AnswerLabel.id))
    with workspace.database.read() as session:
        for label in session.exec(blind):
            labels[label.answer_id].append(label.stances)
    twice = [answer_id for answer_id, given in labels.items() if len(given) > 1]
    people: Counter[tuple[bool, bool]] = Counter()
    parser: Counter[tuple[bool, bool]] = Counter()
    judge: Counter[tuple[bool, bool]] = Counter()
    for start in range(0, len(twice), _IDS_AT_ONCE):
        for answer_id, (shown, measurement) in to_read(workspace, twice[start : start + _IDS_AT_ONCE]).items():
            first, second = map(recommended, labels[answer_id][:2])
            parsed = _parsed(shown.text, json.dumps(measurement.products))
            for product in measurement.products:
                people[product in first, product in second] += 1
                if (product in first) == (product in second):
                    parser[product in first, product in parsed] += 1
                    if shown.answer.judged is not None:
                        judge[product in first, product in recommended(shown.answer.judged)] += 1
    differing = people[True, False] + people[False, True]
    agree = kappa(people[True, True], people[True, False], people[False, True], people[False, False])
    return Accuracy(len(labels) - len(twice), len(twice), differing, agree, _scored(parser), _scored(judge))


@lru_cache(maxsize=4096)  # the figures are worked out again after each label
def _parsed(text: str, products: str) -> set[str]:
    from ledger.ai_answers.parser.reader import read_answer

    return recommended(read_answer(text, json.loads(products)).stances)


def _scored(pairs: Counter[tuple[bool, bool]]) -> ReaderAccuracy:
    """`pairs` counts what is so against what the reader found."""
    right = pairs[True, True]
    found, there = right + pairs[False, True], right + pairs[True, False]
    return ReaderAccuracy(*(wilson(right, n) if n >= FEWEST else None for n in (found, there)))


def _in_words(estimate: Estimate | None) -> str:
    if estimate is None:
        return NOT_MEASURED
    return f"{estimate.value:.0%} ({estimate.low:.0%} to {estimate.high:.0%}, n = {estimate.n})"
