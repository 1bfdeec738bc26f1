"""Which evidence counts, and how much it weighs."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from core.engine.inputs import Inputs
from core.engine.results import LeftOutRow
from core.engine.words import Reason, fact
from core.records.board import Board, Metric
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
    weight: float


def admit(
    inputs: Inputs, metric: Metric, version: str, rows: Sequence[Evidence], today: date
) -> tuple[list[Admitted], list[LeftOutRow]]:
    """Split one product's rows for one metric into the strongest of each origin and the rest, both in id order."""
    existing = sorted((row for row in rows if row.retrieved_at <= today), key=lambda row: row.id)
    successors = {row.supersedes: row for row in existing if row.supersedes}
    tried = [_superseded(row, successors) or _try(inputs, metric, version, row, today) for row in existing]

    strongest: dict[str, Admitted] = {}
    for entry in tried:
        if isinstance(entry, Admitted):
            holder = strongest.get(entry.row.origin_group)
            if holder is None or _outweighs(entry, holder):
                strongest[entry.row.origin_group] = entry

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


def counts_through(tested_at: date, board: Board) -> date:
    return tested_at + timedelta(days=2 * board.half_life)


def may_use(source: Source | None, include_private: bool) -> bool:
    status = source.status if source else None
    return status != "forbidden" if include_private else status in ("cleared", "attribution")


def alike(stated: object, wanted: object) -> bool:
    """Equality, except that true is not 1."""
    return stated == wanted and isinstance(stated, bool) == isinstance(wanted, bool)


def _superseded(row: Evidence, successors: dict[str, Evidence]) -> LeftOutRow | None:
    if successor := successors.get(row.id):
        return LeftOutRow(
            row, "superseded", f"{'Retracted' if successor.retracted else 'Corrected'} by {successor.id}."
        )
    return LeftOutRow(row, "superseded", "This row is a retraction.") if row.retracted else None


def _try(inputs: Inputs, metric: Metric, version: str, row: Evidence, today: date) -> Admitted | LeftOutRow:
    """The order of these tests is part of the method: a row shows the first reason that applies."""

    def out(reason: Reason, detail: str) -> LeftOutRow:
        return LeftOutRow(row, reason, detail)

    board, source = inputs.board, inputs.sources.get(row.source_id)
    if not may_use(source, inputs.include_private):
        return out("rights", f"The source {row.source_id} is {source.status if source else 'not registered'}.")
    if row.version != version:
        return out("other_version", f"It tested version {row.version}; the candidate is version {version}.")
    factor = metric.factor_from(row.unit)
    if factor is None:
        return out("not_comparable", f"It is in {row.unit}, which the board does not convert to {metric.unit}.")
    if difference := _other_test(board, metric, row):
        return out("not_comparable", difference)
    if row.value is None or row.sample_units == 0:
        return out("no_value", "It gives no value." if row.value is None else "Nothing was sampled.")
    if row.tested_at is None:
        return out("undated", "It does not say when the test was made.")
    if row.claim_type != "MEASURED":
        return out(
            "no_weight", f"It is {'a claim' if row.claim_type == 'STATED' else 'an opinion'}, not a measurement."
        )
    if row.conflict == "vendor":
        return out("no_weight", "A vendor measured it.")
    if source is None or source.protocol_grade == "unsupported":
        return out("no_weight", f"The source {row.source_id} has no documented protocol in the register.")
    age = (today - row.tested_at).days
    if age > 2 * board.half_life:
        return out("expired", f"It is {age} days old; this board counts up to {2 * board.half_life}.")
    weight = _STARTING_WEIGHT[source.protocol_grade] * 2 ** (-age / board.half_life)
    return Admitted(row, source, row.value, factor, row.tested_at, weight)


def _other_test(board: Board, metric: Metric, row: Evidence) -> str | None:
    if metric.protocols is not None and row.protocol not in metric.protocols:
        return f"The board does not list its protocol, {row.protocol}." if row.protocol else "It names no protocol."
    for name, wanted in board.conditions.items():
        stated = row.conditions.get(name)
        if not alike(stated, wanted):
            given = "does not say" if stated is None else f"has {fact(stated)}"
            return f"The board asks for {name} = {fact(wanted)}; this row {given}."
    return None


def _outweighs(one: Admitted, other: Admitted) -> bool:
    if abs(one.weight - other.weight) > EPSILON:
        return one.weight > other.weight
    return (one.tested_at, one.row.id) > (other.tested_at, other.row.id)
