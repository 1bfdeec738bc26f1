"""Replays signed-off pages through another model or prompt, and scores it against the checkers' rows."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import Session, col, select

from ledger.errors import Refusal
from ledger.models.gate.badges import Rate, rate
from ledger.recommendations.readers.requests import Request, queue_reading
from ledger.workspace.settings import Settings
from ledger.workspace.store.tables import CanaryDay, Page, Run, Trial, TrialPage
from ledger.workspace.workspace import Workspace


@dataclass(frozen=True)
class TrialResult:
    trial: Trial
    settings: Settings
    replays: list[tuple[TrialPage, str]]  # each with its page's title
    precision: Rate
    recall: Rate
    dollars: float | None  # None where the price is unknown
    tokens: int

    @property
    def finished(self) -> list[TrialPage]:
        return [replay for replay, _ in self.replays if replay.seconds is not None and not replay.problem]

    @property
    def seconds_a_page(self) -> float | None:
        return sum(replay.seconds or 0 for replay in self.finished) / len(self.finished) if self.finished else None


def signed_off_pages(workspace: Workspace, most: int) -> list[int]:
    """The newest ones, so that trials of the same size meet the same pages."""
    signed = select(Page.id).where(col(Page.signed_off_by).is_not(None), Page.status == "extracted")
    with workspace.database.read() as session:
        return list(session.exec(signed.where(~col(Page.removed)).order_by(col(Page.id).desc()).limit(most)))


def start_trial(
    workspace: Workspace, page_ids: Collection[int], settings: Settings, *, despite_canary: bool = False
) -> None:
    if not page_ids:
        raise Refusal("No page has been signed off yet, so there is nothing to compare a model with.")
    settings = settings.changed(judge=None, judge_api_base=None)
    with workspace.database.write() as session:
        trial = Trial(settings=settings.model_dump())
        session.add(trial)
        session.flush()
        request = Request(settings=settings, despite_canary=despite_canary, trial_id=trial.id)
        for page in session.exec(select(Page).where(col(Page.id).in_(page_ids))).all():
            replay = TrialPage(trial_id=trial.id, page_id=page.id, capture_id=page.capture_id or 0)
            session.add(replay)
            session.flush()
            queue_reading(session, "replay", replay.id, request)


def trial_results(workspace: Workspace) -> list[TrialResult]:
    """Newest first."""
    with workspace.database.read() as session:
        return [_result(session, trial) for trial in session.exec(select(Trial).order_by(col(Trial.id).desc())).all()]


def _result(session: Session, trial: Trial) -> TrialResult:
    titled = select(TrialPage, func.coalesce(Page.title, Page.url)).join(Page).where(TrialPage.trial_id == trial.id)
    replays = [(replay, str(title)) for replay, title in session.exec(titled.order_by(col(TrialPage.id)))]
    scored = [replay for replay, _ in replays if not replay.problem]
    right, wrong, missed = (
        sum(len(getattr(replay, name)) for replay in scored) for name in ("right", "wrong", "missed")
    )
    runs = session.exec(
        select(Run.microdollars, col(Run.input_tokens) + col(Run.output_tokens)).where(
            Run.trial_id == trial.id, Run.outcome != "pending"
        )
    ).all()
    settings = Settings(**trial.settings)
    days = select(CanaryDay).where(CanaryDay.model == settings.model, CanaryDay.api_base == settings.api_base)
    worked_on = select(Run.started_at).where(Run.trial_id == trial.id)
    dates = {at.date().isoformat() for at in session.exec(worked_on)}
    conditions = {
        "canaries_passed": dates <= {day.day for day in session.exec(days) if not day.failures},
        "drifted": len({replay.era_id for replay in scored if replay.era_id}) > 1,
        "readers_agreed": True,  # the second reader here is a person
    }
    dollars = None if any(cost is None for cost, _ in runs) else sum(cost or 0 for cost, _ in runs) / 1e6
    precision, recall = rate(right, right + wrong, **conditions), rate(right, right + missed, **conditions)
    return TrialResult(trial, settings, replays, precision, recall, dollars, sum(tokens for _, tokens in runs))
