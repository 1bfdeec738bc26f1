"""What we have put right ourselves: rows corrected or retracted, and winners withdrawn."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from core.engine.names import Names, spaced
from core.files.rows import RowLine
from core.files.sealing import row_hash
from core.records.evidence import Evidence
from core.records.snapshot import Snapshot
from core.records.source import Source, may_publish
from ledger.boards.editing.entries import is_typed
from ledger.boards.editing.rows import value_of
from ledger.publishing.history import Cause, Publication
from ledger.publishing.plan import PublicationPlan
from ledger.publishing.withheld import is_named


class Amendment(NamedTuple):
    row_id: str
    old_id: str
    product: str
    metric: str | None  # None for a price
    day: str
    text: str  # the old value, the new, and the reason


class WithdrawnBest(NamedTuple):
    name: str
    named_on: str
    folder: str  # of the publication that withdrew it
    sentence: str
    causes: tuple[Cause, ...]


class OwnCorrections(NamedTuple):
    board_id: str
    title: str
    names: Names
    withdrawals: list[WithdrawnBest]
    amendments: list[Amendment]


def amendments_in(snapshot: Snapshot, plan: PublicationPlan) -> list[Amendment]:
    """Newest first. No snapshot holds a reason, so it is read from its row, if that is still as it was sealed."""
    files, inputs = plan.files, snapshot.inputs
    found = [*_amended(inputs.evidence, files.evidence.lines, plan), *_amended(inputs.prices, files.prices.lines, plan)]
    return sorted(found, key=lambda each: each.day, reverse=True)


def of_published_rows(amendments: Sequence[Amendment], history: Sequence[Publication]) -> list[Amendment]:
    """A slip that was mended before any reader saw it is told beside its row alone."""
    events = [event for each in history if each.changes for event in each.changes.events]
    told = {
        row for event in events if event.what.endswith(("corrected", "retracted", "withdrawn")) for row in event.rows
    }
    return [each for each in amendments if not told.isdisjoint((each.row_id, each.old_id))]


def withdrawals_in(history: Sequence[Publication], register: Mapping[str, Source]) -> list[WithdrawnBest]:
    """Newest first."""
    found, named_on = [], history[0].folder
    for before, after in pairwise(history):
        best = before.result["best"]
        if best == after.result["best"]:
            continue
        if any(each.product == best for each in before.definition.candidates):  # or else it is withheld
            moves = zip(after.changes.moves if after.changes else (), after.story(register).moves, strict=True)
            causes = next((told.causes for move, told in moves if move.product is None), ())
            name = Names(before.definition).product(best)
            found.append(WithdrawnBest(name, named_on[:10], after.folder, after.result["sentence"], causes))
        named_on = after.folder
    return found[::-1]


def _amended(
    sealed: Mapping[str, str], lines: Mapping[str, RowLine[Any]], plan: PublicationPlan
) -> Iterator[Amendment]:
    def as_sealed(line: RowLine[Any]) -> bool:
        source = plan.register.get(line.row.source_id)
        is_linked = not isinstance(line.row, Evidence) and bool(line.row.source_url or line.row.retracted)
        return sealed.get(line.row.id) == row_hash(line.text) and may_publish(source, linked_fact=is_linked)

    for row_id in sealed:
        new = lines.get(row_id)
        old = lines.get(new.row.supersedes) if new and new.row.supersedes else None
        if not (new and old and as_sealed(new) and as_sealed(old)):
            continue
        row, written = new.row, json.loads(new.text)
        was, now = (spaced(value_of(each)).replace(" %", "%") for each in (old.row, row))
        if row.retracted:
            text = f"Retracted. It was {was}."
        elif old.row.retracted:
            text = f"Restored as {now}, after a retraction."
        else:
            text = (
                f"Corrected from {was} to {now}." if was != now else f"Its details were corrected; it is still {now}."
            )
        text += " The error was ours." if written.get("own_error") is True else ""
        # A form that did not ask whose error it was did not say that the reason would be published, either.
        reason = str(written.get("reason") or "").strip() if "own_error" in written or not is_typed(new) else ""
        text += f" Reason: {reason}" if reason and not is_named(reason, plan.withheld) else " No reason is given."
        metric, day = (row.metric, row.retrieved_at) if isinstance(row, Evidence) else (None, row.verified_at.date())
        yield Amendment(row_id, old.row.id, row.product, metric, str(day), text)
