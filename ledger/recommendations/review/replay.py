"""One page of a trial. Runs in the worker, and leaves the queue alone."""

import time
from collections.abc import Callable

from sqlalchemy import func
from sqlmodel import select

from ledger.recommendations.catalogue.entries import spellings
from ledger.recommendations.catalogue.names import same_product
from ledger.recommendations.parsing.stored import from_json
from ledger.recommendations.readers.extract import read_page
from ledger.recommendations.readers.findings import found_by_rules
from ledger.recommendations.readers.requests import Request
from ledger.workspace.store.tables import Capture, Row, Run, TrialPage
from ledger.workspace.workspace import Workspace


def replay_page(workspace: Workspace, replay_id: int, request: Request, is_wanted: Callable[[], bool]) -> None:
    with workspace.database.read() as session:
        capture = session.get_one(Capture, session.get_one(TrialPage, replay_id).capture_id)
        rows = session.exec(select(Row).where(Row.page_id == capture.page_id, Row.in_force)).all()
        unmatched = [(row, [row.evidence[0]["text"], *spellings(session, "product", row.product)]) for row in rows]
    document, started = from_json(capture.document or ""), time.monotonic()
    built_in = [] if request.settings.calls_a_model else found_by_rules(document)
    rules_seconds = time.monotonic() - started
    reading = read_page(workspace, capture, document, built_in, request, is_wanted)
    right, wrong, found = list[str](), list[str](), [finding.product for finding in reading.findings]
    for finding in reading.findings:
        # Pick and conditional shade into each other; advice against is the opposite of both.
        alike = [entry for entry in unmatched if (entry[0].stance == "against") == (finding.stance == "against")]
        matches = [entry for entry in alike if any(same_product(name, finding.product, found) for name in entry[1])]
        (right if matches else wrong).append(finding.product)
        unmatched = [entry for entry in unmatched if entry not in matches]
    # The model's own time: waiting for a turn or for the canaries says nothing about it.
    timed = select(func.sum(Run.seconds)).where(Run.trial_id == request.trial_id, Run.capture_id == capture.id)
    with workspace.database.write() as session:
        replay = session.get_one(TrialPage, replay_id)
        replay.right, replay.wrong, replay.missed = right, wrong, [row.product for row, _ in unmatched]
        replay.problem, replay.era_id = str(reading.trouble) if reading.trouble else None, reading.era_id
        replay.seconds = session.exec(timed).one() or rules_seconds
