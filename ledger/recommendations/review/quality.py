"""How well checkers agree and readers do, from this workspace's own decisions. None means not measured."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, select

from core.stats.proportions import Estimate, kappa, wilson
from ledger.workspace.store.tables import Capture, ModelPeriod, Page, Proposal, Row, SecondCheck
from ledger.workspace.workspace import Workspace


@dataclass(frozen=True)
class CheckersAgreement:
    checkers: tuple[str, ...]  # a pair, or empty for everyone
    agreed: Estimate | None  # on the verdict, the product and the stance
    beyond_chance: Estimate | None  # on accepting or rejecting


@dataclass(frozen=True)
class ReaderQuality:
    model: str
    changed_at: datetime | None  # when this era of the model began, if it is not its first
    accepted: Estimate | None  # these three are shares of its decided proposals
    edited: Estimate | None
    rejected: Estimate | None
    missed: Estimate | None  # of the rows on signed-off pages that it read, the share that a person had to add


@dataclass(frozen=True)
class Quality:
    agreement: list[CheckersAgreement]  # everyone first
    readers: list[ReaderQuality]
    waiting: int
    disputed: int


def measure_quality(workspace: Workspace) -> Quality:
    with workspace.database.read() as session:
        standing = select(SecondCheck.state, func.count()).where(SecondCheck.stands)
        states = dict(session.exec(standing.group_by(SecondCheck.state)).all())
        answered = session.exec(select(SecondCheck).where(SecondCheck.stands, SecondCheck.state != "waiting")).all()
        readers = _readers(session)
    by_pair: dict[tuple[str, ...], list[SecondCheck]] = defaultdict(list)
    for check in answered:
        by_pair[tuple(sorted([check.first_checker, check.second_checker or ""]))].append(check)
    agreement = [_agreement((), list(answered)), *(_agreement(pair, by_pair[pair]) for pair in sorted(by_pair))]
    return Quality(agreement, readers, states.get("waiting", 0), states.get("disputed", 0))


def _agreement(checkers: tuple[str, ...], checks: list[SecondCheck]) -> CheckersAgreement:
    table = Counter((check.first_verdict["accepted"], check.second_verdict["accepted"]) for check in checks)
    return CheckersAgreement(
        checkers,
        wilson(sum(check.state == "agreed" for check in checks), len(checks)),
        kappa(table[True, True], table[True, False], table[False, True], table[False, False]),
    )


def _readers(session: Session) -> list[ReaderQuality]:
    """One for each era of each model: no figure is carried across a change of model."""
    counts: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    outcome = (col(Proposal.model), col(Proposal.era_id), col(Proposal.state), col(Proposal.edited))
    decided = (
        select(*outcome)
        .add_columns(func.count())
        .where(col(Proposal.change).is_(None), col(Proposal.state) != "retired")
    )
    for model, era_id, state, with_edits, number in session.connection().execute(decided.group_by(*outcome)):
        counts[model, era_id or 0]["edited" if with_edits else state] += number
    origin = (col(Capture.extracted_by), col(Capture.era_id), col(Row.proposal_id).is_(None))
    rows = select(*origin, func.count()).select_from(Row).join(Capture, col(Capture.id) == Row.capture_id)
    rows = rows.join(Page, col(Page.id) == Row.page_id).where(Row.in_force, col(Page.signed_off_by).is_not(None))
    for model, era_id, by_hand, number in session.connection().execute(rows.group_by(*origin)):
        counts[model or "", era_id or 0]["missed" if by_hand else "found"] += number
    changes = {
        era.id: era.since for era in session.exec(select(ModelPeriod).where(col(ModelPeriod.change).is_not(None)))
    }
    readers = []
    for model, era_id in sorted(key for key in counts if key[0]):
        count = counts[model, era_id]
        total = count["accepted"] + count["edited"] + count["rejected"]
        accepted, edited, rejected = (wilson(count[name], total) for name in ("accepted", "edited", "rejected"))
        missed = wilson(count["missed"], count["missed"] + count["found"])
        readers.append(ReaderQuality(model, changes.get(era_id), accepted, edited, rejected, missed))
    return readers
