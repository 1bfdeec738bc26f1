"""Which evidence counts, and how much it weighs."""

from collections.abc import Iterator, Sequence
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from core.engine.inputs import Inputs
from core.engine.results import CountedRow, LeftOutRow
from core.engine.words import Reason, fact
from core.records.board import Metric
from core.records.evidence import Evidence
from core.records.fields import EPSILON
from core.records.source import Source

_STARTING_WEIGHT = {"auditable": 1.0, "documented": 0.5}


class Admitted(NamedTuple):
    row: Evidence
    source: Source
    value: float
    factor: float  # from the row's unit into the metric's
    tested_at: date
    age: int
    weight: float


def admit(
    inputs: Inputs, metric: Metric, version: str, rows: Sequence[Evidence], today: date
) -> tuple[list[Admitted], list[LeftOutRow]]:
    """Split one product's rows for one metric into the strongest of each origin and the rest, both in id order."""
    existing = [row for row in rows if inputs.foresight or row.retrieved_at <= today]
    existing.sort(key=attrgetter("id"))
    successors = {row.supersedes: row for row in existing if row.supersedes}
    half_life = inputs.board.half_life
    tried: list[Admitted | LeftOutRow] = []
    strongest: dict[str, Admitted] = {}
    for row in existing:
        if row.retracted or row.id in successors:
            tried.append(_superseded(row, successors.get(row.id)))
            continue
        tried.append(entry := _try(inputs, metric, version, row, today, half_life))
        if type(entry) is Admitted:
            holder = strongest.get(row.origin_group)
            if holder is None or outweighs(entry, holder):
                strongest[row.origin_group] = entry

    admitted, left_out = [], []
    for entry in tried:
        if isinstance(entry, LeftOutRow):
            left_out.append(entry)
        elif (kept := strongest[entry.row.origin_group]) is entry:
            admitted.append(entry)
        else:
            detail = f"The origin {entry.row.origin_group} already counts once, through {kept.row.id}."
            left_out.append(LeftOutRow(entry.row, "same_origin", detail))
    return admitted, left_out


def may_use(source: Source | None, include_private: bool) -> bool:
    status = source.status if source else None
    return status != "forbidden" if include_private else status in ("cleared", "attribution")


def alike(stated: object, wanted: object) -> bool:
    """Equality, except that true is not 1."""
    return stated == wanted and isinstance(stated, bool) == isinstance(wanted, bool)


def _superseded(row: Evidence, successor: Evidence | None) -> LeftOutRow:
    if successor is None:
        return LeftOutRow(row, "superseded", "This row is a retraction.")
    return LeftOutRow(row, "superseded", f"{'Retracted' if successor.retracted else 'Corrected'} by {successor.id}.")


def _try(
    inputs: Inputs, metric: Metric, version: str, row: Evidence, today: date, half_life: int
) -> Admitted | LeftOutRow:
    for reason, detail in objections(inputs, metric, version, row, today):
        return LeftOutRow(row, reason, detail)
    source, factor = inputs.sources[row.source_id], metric.factor_from(row.unit)
    assert factor is not None
    assert row.value is not None
    assert row.tested_at is not None
    age = (today - row.tested_at).days
    weight = _STARTING_WEIGHT[source.protocol_grade] * 2 ** (-age / half_life)
    return Admitted(row, source, row.value, factor, row.tested_at, age, weight)


def objections(
    inputs: Inputs, metric: Metric, version: str, row: Evidence, today: date
) -> Iterator[tuple[Reason, str]]:
    """All that keeps a row from counting on its own. The order is part of the method: a board shows the first."""
    board, source = inputs.board, inputs.sources.get(row.source_id)
    if not may_use(source, inputs.include_private):
        yield "rights", f"The source {row.source_id} is {source.status if source else 'not registered'}."
    if row.version != version:
        yield "other_version", f"It tested version {row.version}; the candidate is version {version}."
    if metric.factor_from(row.unit) is None:
        yield "not_comparable", f"It is in {row.unit}, which the board does not convert to {metric.unit}."
    if metric.protocols is not None and row.protocol not in metric.protocols:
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
    if row.tested_at and (age := (today - row.tested_at).days) > 2 * board.half_life:
        yield "expired", f"It is {age} days old; this board counts up to {2 * board.half_life}."


def outweighs(one: Admitted | CountedRow, other: Admitted | CountedRow) -> bool:
    if abs(one.weight - other.weight) > EPSILON:
        return one.weight > other.weight
    return (one.row.tested_at, one.row.id) > (other.row.tested_at, other.row.id)
