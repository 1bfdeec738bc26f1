"""Has a model, and its judge if there is one, read a page behind the runtime gate."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast

from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, func, select

from ledger.models.client import ModelClient
from ledger.models.exchange import Message, ModelTrouble
from ledger.models.gate.canaries import failures_today, quarantine_notice
from ledger.models.gate.drift import present_period
from ledger.models.gate.hygiene import Duplicates
from ledger.models.runs import Asker
from ledger.recommendations.catalogue.entries import main_name
from ledger.recommendations.catalogue.names import same_product
from ledger.recommendations.parsing.document import Document
from ledger.recommendations.readers.canaries import run_canaries
from ledger.recommendations.readers.cautions import Caution
from ledger.recommendations.readers.checks import Finding
from ledger.recommendations.readers.findings import ModelFindings, found_by_model
from ledger.recommendations.readers.prompt import offer, offered_in
from ledger.recommendations.readers.proposals import DISPUTED
from ledger.workspace.settings import Settings
from ledger.workspace.store.database import Database
from ledger.workspace.store.tables import Name, Row, Run, now

_MOST_OFFERED = 40


@dataclass(frozen=True)
class Errand:
    """Why a page is being read, and for how long the answer is wanted."""

    capture_id: int
    reuse_after: datetime | None
    is_wanted: Callable[[], bool]
    despite_canary: bool = False
    trial_id: int | None = None
    site: str = ""


def read_behind_gate(
    database: Database, settings: Settings, document: Document, errand: Errand, role: str
) -> ModelFindings:
    """`role` is "reader" or "judge"."""
    client = ModelClient.for_role(settings, role)

    def asker(purpose: str, **scope: Any) -> Asker:
        return Asker(database, client, settings, purpose, Duplicates(), is_wanted=errand.is_wanted, **scope)

    def read_canary(page: Document) -> ModelFindings:
        return found_by_model(page, asker("canary", reuse_after=now().replace(hour=0, minute=0, second=0)))

    try:
        failures = failures_today(
            database, client.model, client.api_base, "extraction", lambda: run_canaries(read_canary)
        )
    except ModelTrouble as trouble:
        if trouble.general or not errand.despite_canary:
            return ModelFindings(trouble=ModelTrouble(str(trouble), general=True))
        failures = [f"They could not be run: {trouble}"]
    if failures and not errand.despite_canary:
        message = quarantine_notice(client.model, failures)
        return ModelFindings(
            trouble=ModelTrouble(
                f"{message} To use it despite that, say so when reading again (--despite-canary).", general=True
            )
        )
    scope = {"capture_id": errand.capture_id, "trial_id": errand.trial_id, "reuse_after": errand.reuse_after}
    reader = asker(role, instructions=settings.prompt if role == "reader" else None, **scope)
    reading = found_by_model(document, reader, errand.site, _offered(database, errand))
    with database.write(quietly=True) as session:
        era = present_period(session, client.model, client.api_base, version=reading.version)
    reading.era_id, notices = era.id, reading.notices
    if failures:
        notices.append(Caution(f"Proposed despite a failed canary: {client.model} is quarantined today.", 2))
    if era.change and era.since.date() == now().date():
        notices.append(Caution(f"Model changed today ({client.model}): {era.change}.", 1))
    for finding in reading.findings:
        finding.cautions += notices
    return reading


def _offered(database: Database, errand: Errand) -> str:
    """The workspace's commonest categories and uses. A reading that was begun goes on with those that it had then,
    or its finished parts would be paid for again."""
    begun = select(Run.messages).where(Run.capture_id == errand.capture_id, Run.trial_id == errand.trial_id)
    begun = begun.where(Run.started_at > errand.reuse_after) if errand.reuse_after else begun
    with database.read() as session:
        if messages := session.exec(begun.order_by(col(Run.id).desc()).limit(1)).first():
            return offered_in(cast(list[Message], messages))
        return offer(*(_commonest(session, column) for column in (col(Row.category_id), col(Row.use_id))))


def _commonest(session: Session, column: Mapped[int | None]) -> list[str]:
    counted = select(column).where(Row.in_force, column.is_not(None)).group_by(column)
    ids = session.exec(counted.order_by(func.count().desc(), column).limit(_MOST_OFFERED)).all()
    return sorted({main_name(session, session.get_one(Name, name_id)).spelling for name_id in ids})


def with_judgement(found: list[Finding], judged: ModelFindings, judge: str) -> list[Finding]:
    """The judge has read the page on its own. Wherever the two readings part, the proposal is disputed."""
    unmatched, names = list(judged.findings), [finding.product for finding in found]
    for finding in found:
        others = [other.product for other in judged.findings]
        voice = (other for other in unmatched if other.fields.reviewer == finding.fields.reviewer)
        second = next((other for other in voice if same_product(finding.product, other.product, others)), None)
        finding.cautions += judged.notices
        finding.run_ids |= second.run_ids if second else judged.run_ids
        if second:
            unmatched.remove(second)
        if second is None and judged.trouble:
            finding.cautions.append(Caution(f"Not judged: {judge} could not read the whole page.", 2))
        elif second is None:
            finding.cautions.append(_disputed(f"the judge, {judge}, did not find this recommendation"))
        elif second.stance != finding.stance:
            finding.cautions.append(_disputed(f"the judge, {judge}, reads its stance as “{second.stance}”"))
    extra = [finding for finding in unmatched if not any(same_product(name, finding.product) for name in names)]
    for finding in extra:
        finding.cautions.append(_disputed(f"only the judge, {judge}, found this recommendation"))
    return sorted([*found, *extra], key=lambda finding: finding.position)


def _disputed(why: str) -> Caution:
    return Caution(f"{DISPUTED}{why}.", 5)
