"""A model's periods. A new one begins when it reports another version or answers its canaries differently."""

from sqlmodel import Session, col, select

from core.text import one_line
from ledger.workspace.store.tables import ModelPeriod, now


def present_period(
    session: Session, model: str, api_base: str | None, *, version: str | None, behaviour: str | None = None
) -> ModelPeriod:
    """Note what the model has shown of itself. `behaviour` is a prompt's version, a space, and its answers."""
    periods = (
        select(ModelPeriod)
        .where(ModelPeriod.model == model, ModelPeriod.api_base == api_base)
        .order_by(col(ModelPeriod.id).desc())
    )
    period = session.exec(periods.limit(1)).first()
    change = _change(period, version, behaviour) if period else None
    if period is None or change:
        period = ModelPeriod(model=model, api_base=api_base, change=change)
        session.add(period)
        session.flush()
    period.version = version or period.version
    if behaviour:  # a line for each task, since one model may read pages and answer questions too
        others = [line for line in (period.behaviour or "").splitlines() if _task(line) != _task(behaviour)]
        period.behaviour = "\n".join([*others, one_line(behaviour)])
    return period


def change_today(period: ModelPeriod) -> str | None:
    return period.change if period.since.date() == now().date() else None


def _task(behaviour: str) -> str:
    return behaviour.partition("/")[0]


def _change(period: ModelPeriod, version: str | None, behaviour: str | None) -> str | None:
    if version and period.version and version != period.version:
        return f"it now reports itself as {version}, not {period.version}"
    # Answers to a new prompt of ours may differ without the model having changed.
    for before in (period.behaviour or "").splitlines():
        if behaviour and one_line(behaviour) != before and behaviour.split()[:1] == before.split()[:1]:
            return "it answers its canaries differently"
    return None
