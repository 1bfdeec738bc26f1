"""The gates and criteria that a rule decides."""

import math
from collections.abc import Mapping
from statistics import fmean
from typing import NamedTuple

from core.engine.words import listed, points
from core.text import counted
from ledger.boards.definition_rating.dossier import Dossier, SourceRecord
from ledger.boards.definition_rating.rating import Criterion, RatingGate

ENOUGH_ORIGINS = 5


class Reach(NamedTuple):
    answered: bool | None  # None: it was not asked, or has failed only for now
    why: str = ""
    is_outage: bool = False  # it failed for now, which its history remembers


class Outages(NamedTuple):
    days_checked: int = 0
    days_down: int = 0


def reachability(dossier: Dossier, reaches: Mapping[str, Reach]) -> RatingGate:
    """`reaches` is by source."""
    name = "source_reachability"
    for answered, advice in (
        (False, "Correct its address in Sources, or replace its rows."),
        (None, "Give each source its address, put that on the allowlist in Sources, and check the sources again."),
    ):
        by_cause: dict[str, list[str]] = {}
        for record in dossier.sources:
            if (reach := reaches[record.source.id]).answered is answered:
                by_cause.setdefault(reach.why, []).append(record.name)
        if by_cause:
            return RatingGate(
                name, answered, " ".join(f"{listed(who)}: {why}" for why, who in by_cause.items()), advice
            )
    return RatingGate(name, True, "Every source answered." if dossier.sources else "The board has no source to check.")


def blocklist(dossier: Dossier) -> RatingGate:
    if barred := [record.name for record in dossier.sources if record.source.status == "forbidden"]:
        advice = "Retract those rows, or find the same facts at a source whose terms allow this use."
        return RatingGate("source_blocklisted", False, f"The register forbids {listed(barred)}.", advice)
    return RatingGate("source_blocklisted", True, "No source is forbidden.")


def source_count(dossier: Dossier) -> Criterion:
    origins = dossier.origins
    reason = f"{counted(len(origins), 'independent origin')}: {listed(origins)}." if origins else "No evidence counts."
    lacking = max(0, ENOUGH_ORIGINS - len(origins))
    advice = f"Add evidence from {counted(lacking, 'more origin')}, for 20 points each." if lacking else None
    return Criterion("source_count", 100.0 * (ENOUGH_ORIGINS - lacking) / ENOUGH_ORIGINS, reason, advice)


def source_agreement(dossier: Dossier) -> Criterion:
    overlaps = [each for each in dossier.overlaps if each.weight]
    if not overlaps:
        reason = "No two origins have measured the same product and metric, so there is nothing to compare."
        return Criterion("source_agreement", None, reason, "Add a second origin for a product that has one.")
    spread = math.fsum(each.spread * each.weight for each in overlaps) / math.fsum(each.weight for each in overlaps)
    widest = max(overlaps, key=lambda each: each.spread * each.weight)
    reason = f"Origins overlap in {counted(len(overlaps), 'place')}, and differ by {points(spread)} points on average."
    advice = (
        f"Find out why they differ by {points(widest.spread)} points on {widest.metric} for {widest.product}. "
        "If they test different things, name the protocols or conditions that count."
    )
    return Criterion("source_agreement", max(0.0, 100 - spread), reason, advice if widest.spread else None)


def source_history(dossier: Dossier, outages: Mapping[str, Outages]) -> Criterion:
    """`outages` is by source."""
    if not dossier.sources:
        return Criterion("source_history", None, "The board has no source yet.", "Add evidence and prices.")
    records = [(record, outages.get(record.source.id, Outages())) for record in dossier.sources]
    scores = [_history(*each) for each in records]
    marked = [
        each for score, each in sorted(zip(scores, records, strict=True), key=lambda each: each[0]) if score < 100
    ]
    if not marked:
        return Criterion("source_history", 100.0, "No source has had a correction, a retraction or an outage here.")
    reason = " ".join(f"{record.name}: {_marks(record, down)}." for record, down in marked[:3])
    more = f" {counted(len(marked) - 3, 'more source')} with a mark." if len(marked) > 3 else ""
    advice = f"Rely less on {marked[0][0].name}. Its record mends as sound rows and answered checks are added."
    return Criterion("source_history", fmean(scores), reason + more, advice)


def anchor_rationale(dossier: Dossier) -> Criterion:
    metrics, published = dossier.board.metrics, dossier.published_anchors
    unexplained = [each.id for each in metrics if not (each.rationale or "").strip()]
    anchors = {each.id: (each.unacceptable, each.sufficient) for each in metrics}
    moved = [name for name, ends in anchors.items() if published.get(name, ends) != ends]
    reasons, advice = [], []
    if unexplained:
        reasons.append(f"No reason is given for the anchors of {listed(unexplained)}.")
        advice.append(f"Say why the anchors of {listed(unexplained)} are what they are.")
    if moved:
        reasons.append(f"The anchors of {listed(moved)} have moved since publication.")
        advice.append("Put the moved anchors back, or publish the new revision.")
    sound = "Every metric says why its anchors are what they are" + (", and none has moved." if published else ".")
    score = 100 * (len(metrics) - len({*unexplained, *moved})) / len(metrics)
    return Criterion("anchor_rationale", score, " ".join(reasons) or sound, " ".join(advice) or None)


def _history(record: SourceRecord, outages: Outages) -> float:
    unsound = (record.corrections + 2 * record.retractions) / max(1, record.rows)
    return 100 * max(0.0, 1 - unsound) * (1 - outages.days_down / max(1, outages.days_checked))


def _marks(record: SourceRecord, outages: Outages) -> str:
    counts = ((record.corrections, "correction"), (record.retractions, "retraction"))
    errors = " and ".join(counted(count, noun) for count, noun in counts if count)
    down = f"down on {outages.days_down} of {counted(outages.days_checked, 'day')} checked" if outages.days_down else ""
    return "; ".join(filter(None, (errors and f"{errors} in {counted(record.rows, 'row')}", down)))
