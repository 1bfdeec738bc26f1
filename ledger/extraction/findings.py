"""What one reader finds on a page, once code has checked its claims."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from ledger.catalogue.names import LONGEST_NAME
from ledger.extraction.cautions import Caution
from ledger.extraction.checks import Dropped, Finding, check, fold
from ledger.extraction.model_reader import read_with_model
from ledger.extraction.rules.reader import read_claims
from ledger.llm.exchange import ModelTrouble
from ledger.llm.runs import Asker, note_dropped
from ledger.reading.document import Document
from ledger.text import one_line, shortened


@dataclass
class ModelFindings:
    findings: list[Finding] = field(default_factory=list)
    trouble: ModelTrouble | None = None  # why part of the page is unread
    version: str | None = None  # of the model, as it reported itself
    run_ids: set[int] = field(default_factory=set)
    era_id: int | None = None
    notices: list[Caution] = field(default_factory=list)  # what the gate has to say about the model


def found_by_rules(document: Document) -> list[Finding]:
    findings = []
    for claim in read_claims(document):
        with suppress(Dropped):
            findings.append(check(claim, document))
    return fold(findings)


def found_by_model(document: Document, asker: Asker) -> ModelFindings:
    reading = read_with_model(document, asker)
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
    return ModelFindings(fold(findings), reading.trouble, asker.version, set(reading.claims))
