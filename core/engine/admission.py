"""Which evidence counts, and how much it weighs."""

from collections.abc import Iterator, Sequence
from datetime import date
from operator import attrgetter

from core.engine.inputs import Inputs
from core.engine.results import LeftOutRow
from core.engine.words import Reason, fact
from core.records.board import HALF_LIFE_DAYS, Metric
from core.records.evidence import Evidence
from core.records.fields import EPSILON
from core.records.source import Source, may_publish

_STARTING_WEIGHT = {"auditable": 1.0, "documented": 0.5}


# A row, its source, its age and its weight. Bare, since a large workspace makes one for each of 100,000 rows.
Admitted = tuple[Evidence, Source, int, float]


def admit(
    inputs: Inputs, metric: Metric, version: str, rows: Sequence[Evidence], today: date
) -> tuple[list[Admitted], list[LeftOutRow]]:
    """Split one product's rows for one metric into the strongest of each origin and the rest, both in id order."""
    existing = [row for row in rows if inputs.foresight or row.retrieved_at <= today]
    existing.sort(key=attrgetter("id"))
    successors = {row.supersedes: row for row in existing if row.supersedes}
    half_life = inputs.board.half_life
    passed: list[Admitted] = []
    left_out: list[LeftOutRow] = []
    strongest: dict[str, Admitted] = {}
    for row in existing:
        if row.retracted or row.id in successors:
            left_out.append(_superseded(row, successors.get(row.id)))
        elif objection := next(objections(inputs, metric, version, row, today), None):
            left_out.append(LeftOutRow(row, *objection))
        else:
            assert row.tested_at is not None
            source, age = inputs.sources[row.source_id], (today - row.tested_at).days
            weight = _STARTING_WEIGHT[source.protocol_grade] * 2 ** (-age / half_life)
            passed.append(entry := (row, source, age, weight))
            holder = strongest.get(row.origin_group)
            if holder is None or outweighs(row, weight, holder[0], holder[3]):
                strongest[row.origin_group] = entry
    if len(strongest) == len(passed):
        return passed, left_out

    for row, *_ in passed:
        if (kept := strongest[row.origin_group][0]) is not row:
            detail = f"The origin {row.origin_group} already counts once, through {kept.id}."
            left_out.append(LeftOutRow(row, "same_origin", detail))
    admitted = [entry for entry in passed if strongest[entry[0].origin_group] is entry]
    return admitted, sorted(left_out, key=attrgetter("row.id"))


def may_use(source: Source | None, include_private: bool, linked_fact: bool = False) -> bool:
    if include_private:
        return source is None or source.status != "forbidden"
    return may_publish(source, linked_fact=linked_fact)


def alike(stated: object, wanted: object) -> bool:
    """Equality, except that true is not 1."""
    return stated == wanted and (type(stated) is bool) == (type(wanted) is bool)


def _superseded(row: Evidence, successor: Evidence | None) -> LeftOutRow:
    if successor is None:
        return LeftOutRow(row, "superseded", "This row is a retraction.")
    return LeftOutRow(row, "superseded", f"{'Retracted' if successor.retracted else 'Corrected'} by {successor.id}.")


def objections(
    inputs: Inputs, metric: Metric, version: str, row: Evidence, today: date
) -> Iterator[tuple[Reason, str]]:
    """All that keeps a row from counting on its own. The order is part of the method: a board shows the first."""
    board, source = inputs.board, inputs.sources.get(row.source_id)
    if not may_use(source, inputs.include_private):
        yield "rights", f"The source {row.source_id} is {source.status if source else 'not registered'}."
    if row.version != version:
        yield "other_version", f"It tested version {row.version}; the candidate is version {version}."
    if row.unit != metric.unit and metric.factor_from(row.unit) is None:
        yield "not_comparable", f"It is in {row.unit}, which the board does not convert to {metric.unit}."
    if (protocols := metric.protocols) is not None and row.protocol not in protocols:
        unlisted = f"The board does not list its protocol, {row.protocol}."
        yield "not_comparable", unlisted if row.protocol else "It names no protocol."
    for name, wanted in board.conditions.items():
        if not alike(stated := row.conditions.get(name), wanted):
            given = "does not say" if stated is None else f"has {fact(stated)}"
            yield "not_comparable", f"The board asks for {name} = {fact(wanted)}; this row {given}."
    if row.value is None or row.sample_units == 0:
        yield "no_value", "It gives no value." if row.value is None else "Nothing was sampled."
    if row.tested_at is None:
        yield "undated", "It does not say when the test was made."
    if row.claim_type != "MEASURED":
        yield "no_weight", f"It is {'a claim' if row.claim_type == 'STATED' else 'an opinion'}, not a measurement."
    if row.conflict == "vendor":
        yield "no_weight", "A vendor measured it."
    if source is None or source.protocol_grade == "unsupported":
        yield "no_weight", f"The source {row.source_id} has no documented protocol in the register."
    if row.tested_at and (age := (today - row.tested_at).days) > (life := 2 * HALF_LIFE_DAYS[board.category]):
        yield "expired", f"It is {age} days old; this board counts up to {life}."


def outweighs(row: Evidence, weight: float, other: Evidence, others_weight: float) -> bool:
    if abs(weight - others_weight) > EPSILON:
        return weight > others_weight
    return (row.tested_at, row.id) > (other.tested_at, other.id)
