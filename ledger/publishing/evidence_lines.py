"""A board's evidence in words, a line for each row."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from core.engine import words
from core.engine.names import Names, spaced
from core.engine.published import Json
from core.records.board import Metric
from core.records.snapshot import Snapshot
from ledger.publishing.own_corrections import Amendment
from ledger.publishing.pages import anchor, web_address

_CONFLICTS = {"vendor": "Measured by a vendor", "affiliate": "Has affiliate links", "sponsored": "Sponsored"}
_BASES = {"observations": "from its observations", "stated": "as stated", "source_tolerance": "the source's"}


class EvidenceLine(NamedTuple):
    """Worded here and not in the template, which would take several times as long over a large board."""

    id: str
    anchor: str
    counts: bool
    origin: str
    about: str
    url: str | None
    value: str
    interval: str
    observations: str | None
    tested: str
    outcome: str
    detail: str
    amendment: str


def evidence_lines(
    snapshot: Snapshot, names: Names, observations: Mapping[str, str], amendments: Sequence[Amendment]
) -> dict[tuple[str, str], list[EvidenceLine]]:
    """By product and metric."""
    metrics = {metric.id: metric for metric in snapshot.definition.metrics}
    amended = {each.row_id: f"On {each.day}: {each.text}" for each in amendments if each.metric}
    cells = [cell for product in snapshot.result["products"] for cell in product["metrics"].values()]
    reasons = {row["id"]: row["reason"] for cell in cells for row in cell["left_out"]}
    lines: dict[tuple[str, str], list[EvidenceLine]] = {}
    for row in snapshot.result["evidence"]:
        counted, row_id = row["counted"], row["id"]
        stated = "No value" if row["value"] is None else _exactly(row["value"], row["unit"])
        sampled = row["sample_units"] and f"sample of {row['sample_units']:,}"
        about = (row["protocol"], sampled, row.get("grounds"), _CONFLICTS.get(row["conflict"]))
        if counted:
            outcome = f"Scores {words.points(counted['score'])}"
            detail = f"Weighs {counted['weight']:.3f}; counts to {counted['counts_through']}"
        else:
            outcome, detail = f"Left out: {words.REASON[reasons[row_id]].lower()}", names.within(row["text"] or "")
            if reasons[row_id] == "expired":
                last_day = date.fromisoformat(row["tested_at"]) + timedelta(2 * snapshot.definition.half_life)
                detail = f"It expired at the end of {last_day}."
        source = names.source(row["source_id"])
        is_reprint = row["origin_group"] != row["source_id"]
        line = EvidenceLine(
            id=row_id,
            anchor=anchor(row_id),
            counts=counted is not None,
            origin=f"{names.source(row['origin_group'])}, in {source}" if is_reprint else source,
            about=" · ".join(filter(None, about)),
            url=web_address(row["source_url"]),
            value=stated,
            interval=_interval(row, metrics[row["metric"]]) if counted else "",
            observations=observations.get(row_id),
            tested=row["tested_at"] or "Undated",
            outcome=outcome,
            detail=detail,
            amendment=amended.get(row_id, ""),
        )
        lines.setdefault((row["product"], row["metric"]), []).append(line)
    return lines


def _exactly(value: float, unit: str) -> str:
    return f"{value:.12g}%" if unit == "%" else f"{value:.12g} {spaced(unit)}"


def _interval(row: Json, metric: Metric) -> str:
    counted = row["counted"]
    converted = "" if row["unit"] == metric.unit else f"= {words.quantity(counted['value'], spaced(metric.unit))}; "
    if (span := counted["interval"]) is None:
        return f"{converted}no interval"
    kind = "95% interval" if span["kind"] == "ci95" else "tolerance"
    ends = f"{words.figure(span['low'])} to {words.quantity(span['high'], spaced(metric.unit))}"
    return f"{converted}{ends} ({kind}, {_BASES[span['basis']]})"
