"""The gate's recent record, for people to read."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import func
from sqlmodel import col, select

from core.text import counted
from ledger.models.gate.hygiene import LEFT_OUT_WORDS
from ledger.workspace.store.tables import CanaryDay, ModelPeriod, Run, now
from ledger.workspace.workspace import Workspace

DAYS_SHOWN = 30


@dataclass(frozen=True)
class GateEvent:
    day: str
    model: str
    kind: Literal["Canaries passed", "Quarantined", "Model changed", "Left out"]
    detail: str


def recent_events(workspace: Workspace) -> list[GateEvent]:
    """Newest first."""
    since = now() - timedelta(days=DAYS_SHOWN)
    cause = (col(Run.model), col(Run.outcome), col(Run.problem))
    left_out = select(*cause, func.count(), func.max(Run.started_at))  # type: ignore[call-overload]
    left_out = left_out.where(Run.started_at >= since, col(Run.outcome).not_in(["ok", "pending"])).group_by(*cause)
    with workspace.database.read() as session:
        events = [
            GateEvent(day.day, day.model, "Quarantined" if day.failures else "Canaries passed", " ".join(day.failures))
            for day in session.exec(select(CanaryDay).where(CanaryDay.day >= since.date().isoformat()))
        ]
        for period in session.exec(
            select(ModelPeriod).where(col(ModelPeriod.change).is_not(None), ModelPeriod.since >= since)
        ):
            events.append(
                GateEvent(
                    f"{period.since:%Y-%m-%d}", period.model, "Model changed", f"Figures start again: {period.change}."
                )
            )
        for model, outcome, problem, runs, last in session.exec(left_out):
            detail = f"{counted(runs, 'run')}, {LEFT_OUT_WORDS[outcome].lower()}. {problem}"
            events.append(GateEvent(f"{last:%Y-%m-%d}", model, "Left out", detail))
    return sorted(events, key=lambda event: event.day, reverse=True)
