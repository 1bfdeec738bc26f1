"""What one reader finds on a page, once code has checked its claims."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from core.text import one_line, shortened
from ledger.models.exchange import ModelTrouble
from ledger.models.runs import Asker, note_dropped
from ledger.recommendations.catalogue.names import LONGEST_NAME
from ledger.recommendations.parsing.document import Document
from ledger.recommendations.readers.cautions import Caution
from ledger.recommendations.readers.checks import Dropped, Finding, check, fold
from ledger.recommendations.readers.claims import PageClaims
from ledger.recommendations.readers.model_reader import read_with_model
from ledger.recommendations.readers.rules.reader import read_claims


@dataclass
class ModelFindings:
    findings: list[Finding] = field(default_factory=list)
    trouble: ModelTrouble | None = None  # why part of the page is unread
    version: str | None = None  # of the model, as it reported itself
    run_ids: set[int] = field(default_factory=set)
    era_id: int | None = None
    notices: list[Caution] = field(default_factory=list)  # what the gate has to say about the model
    about_page: list[PageClaims] = field(default_factory=list)


def found_by_rules(document: Document) -> list[Finding]:
    findings = []
    for claim in read_claims(document):
        with suppress(Dropped):
            findings.append(check(claim, document))
    return fold(findings)


def found_by_model(document: Document, asker: Asker, site: str = "", offered: str = "") -> ModelFindings:
    reading = read_with_model(document, asker, site, offered)
    findings, dropped = [], defaultdict(list)
    for run_id, claims in reading.claims.items():
        for claim in claims:
            try:
                findings.append(check(claim, document))
                findings[-1].run_ids.add(run_id)
            except Dropped as reason:
                product = shortened(one_line(claim.product), LONGEST_NAME)
                dropped[run_id].append({"product": product, "reason": str(reason)})
    note_dropped(asker.database, dropped)
    return ModelFindings(
        fold(findings), reading.trouble, asker.version, set(reading.claims), about_page=reading.about_page
    )
