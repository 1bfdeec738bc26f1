"""A model's eras. A new one begins when it reports another version or answers its canaries differently."""

from sqlmodel import Session, col, select

from core.text import one_line
from ledger.workspace.store.tables import ModelPeriod, now


def present_period(
    session: Session, model: str, api_base: str | None, *, version: str | None, behaviour: str | None = None
) -> ModelPeriod:
    """Note what the model has shown of itself. `behaviour` is a prompt's version, a space, and its answers."""
    eras = (
        select(ModelPeriod)
        .where(ModelPeriod.model == model, ModelPeriod.api_base == api_base)
        .order_by(col(ModelPeriod.id).desc())
    )
    era = session.exec(eras.limit(1)).first()
    change = _change(era, version, behaviour) if era else None
    if era is None or change:
        era = ModelPeriod(model=model, api_base=api_base, change=change)
        session.add(era)
        session.flush()
    era.version = version or era.version
    if behaviour:  # a line for each task, since one model may read pages and answer questions too
        others = [line for line in (era.behaviour or "").splitlines() if _task(line) != _task(behaviour)]
        era.behaviour = "\n".join([*others, one_line(behaviour)])
    return era


def change_today(era: ModelPeriod) -> str | None:
    return era.change if era.since.date() == now().date() else None


def _task(behaviour: str) -> str:
    return behaviour.partition("/")[0]


def _change(era: ModelPeriod, version: str | None, behaviour: str | None) -> str | None:
    if version and era.version and version != era.version:
        return f"it now reports itself as {version}, not {era.version}"
    # Answers to a new prompt of ours may differ without the model having changed.
    for before in (era.behaviour or "").splitlines():
        if behaviour and one_line(behaviour) != before and behaviour.split()[:1] == before.split()[:1]:
            return "it answers its canaries differently"
    return None
