"""Values that repeat another origin's, rounded or not. One study under two names would confirm itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice
from typing import Any

from core.engine.words import listed
from core.files.rowset import RowSet
from core.records.evidence import Evidence
from ledger.boards.editing.rows import checked, value_of
from ledger.boards.editing.units import factor, scaled
from ledger.boards.importing.assembly import Draft
from ledger.boards.importing.questions import Question, asked

SEPARATE, SAME_AS = "separate", "same as "

_MOST_TWINS = 20  # origins that one value is matched with
_TELLING_DIGITS, _TELLING_VALUES = 3, 3  # so many equal values of so many digits are no accident, among any number


@dataclass
class _Overlap:
    """The rows of one metric that a file's origin shares with another origin."""

    shared: int = 0
    repeats: list[tuple[Evidence, Evidence]] = field(default_factory=list)

    @property
    def is_suspect(self) -> bool:
        equal = [ours for ours, theirs in self.repeats if ours.value == theirs.value]
        telling = sum(len(_digits(row).as_tuple().digits) >= _TELLING_DIGITS for row in equal)
        return 2 * len(self.repeats) + bool(equal) > self.shared or telling >= _TELLING_VALUES


def ask_about_reprints(
    drafts: Sequence[Draft], arriving: Sequence[Draft], rows: RowSet[Any], answers: dict[str, str]
) -> tuple[list[Question], list[Draft]]:
    """One question for each of the file's origins, and the drafts as the answers make them."""
    questions, amended = [], list(drafts)
    for origin, others in _suspects(arriving, rows).items():
        overlaps = next(iter(others.values())).values()
        repeats, shared = [pair for each in overlaps for pair in each.repeats], sum(each.shared for each in overlaps)
        ours, theirs = repeats[0]
        text = (
            f"Values of {origin} repeat those of {listed(list(others), at_most=3)} in {len(repeats):,} of {shared:,}"
            f" cases: {ours.product} has {value_of(ours)} here and {value_of(theirs)} there. Is it the same study?"
        )
        options = {SAME_AS + other: f"The same study: its origin is {other}" for other in others}
        question = asked("study", origin, text, options | {SEPARATE: "A separate test"}, answers)
        questions.append(question)
        if question.answer == SEPARATE:
            pairs = (pair for metrics in others.values() for each in metrics.values() for pair in each.repeats)
            marked = {id(row) for row, _ in pairs}
            amended = [_with(each, separate_test=True) if id(each.row) in marked else each for each in amended]
        elif question.answer:
            other = question.answer.removeprefix(SAME_AS)
            for place, each in enumerate(drafts):
                if isinstance(row := each.row, Evidence) and row.origin_group == origin and row.metric in others[other]:
                    amended[place] = _with(each, origin_group=other)
    return questions, amended


def _suspects(arriving: Sequence[Draft], rows: RowSet[Any]) -> dict[str, dict[str, dict[str, _Overlap]]]:
    """By the file's origin, the other origin and the metric."""
    new = [each.row for each in arriving if isinstance(each.row, Evidence)]
    known: dict[tuple[str, str], dict[str, list[Evidence]]] = {(row.product, row.metric): {} for row in new}
    for row in (line.row for line in rows.in_force()) if new else ():
        if (row.product, row.metric) in known and row.value is not None:
            known[row.product, row.metric].setdefault(row.origin_group, []).append(row)
    overlaps: dict[tuple[str, str, str], _Overlap] = {}
    products: dict[tuple[str, str], list[str]] = {}  # by the file's origin and the metric
    for row in _by_origin(new):
        origins = known[row.product, row.metric]
        if not row.separate_test:
            products.setdefault((row.origin_group, row.metric), []).append(row.product)
            for other, twin in islice(_twins(row, origins), _MOST_TWINS):
                overlaps.setdefault((row.origin_group, other, row.metric), _Overlap()).repeats.append((row, twin))
        origins.setdefault(row.origin_group, []).append(row)
    for (origin, other, metric), overlap in overlaps.items():
        overlap.shared = sum(other in known[product, metric] for product in products[origin, metric])
    suspects: dict[str, dict[str, dict[str, _Overlap]]] = {}
    for (origin, other, metric), overlap in overlaps.items():
        if overlap.is_suspect:
            suspects.setdefault(origin, {}).setdefault(other, {})[metric] = overlap
    return suspects


def _by_origin(rows: Sequence[Evidence]) -> Iterator[Evidence]:
    """One origin after another, so that of two in one file only the later is asked about."""
    origins: dict[str, list[Evidence]] = {}
    for row in rows:
        if row.value is not None and not (row.retracted or row.by_definition):  # a baseline is alike in every test
            origins.setdefault(row.origin_group, []).append(row)
    return (row for own in origins.values() for row in own)


def _twins(ours: Evidence, origins: dict[str, list[Evidence]]) -> Iterator[tuple[str, Evidence]]:
    """At most one row of each other origin."""
    value = ours.value or 0
    reach = 0.5 + abs(value) / 10  # no rounding moves it further, and exact arithmetic is slow
    for other, rows in origins.items():
        for row in rows if other != ours.origin_group else ():
            is_near = row.unit != ours.unit or abs((row.value or 0) - value) <= reach
            if is_near and row.version == ours.version and (_rounds_to(ours, row) or _rounds_to(row, ours)):
                yield other, row
                break


def _rounds_to(precise: Evidence, rounded: Evidence) -> bool:
    if not (by := factor(precise.unit, rounded.unit)):
        return False
    shown = _digits(rounded)
    digits, exponent = len(shown.as_tuple().digits), int(shown.as_tuple().exponent)
    # 4300 may be 4270 rounded, but 100 is hardly 140.
    step = Decimal(1).scaleb(exponent if digits > 1 else min(exponent, max(exponent - 1, 0)))
    return abs(scaled(_digits(precise), by) - shown) <= step / 2


def _digits(row: Evidence) -> Decimal:
    return Decimal(str(row.value)).normalize()


def _with(draft: Draft, **changes: object) -> Draft:
    fields = draft.fields | changes
    return replace(draft, fields=fields, row=checked("evidence", {"id": "new"} | fields).row)
