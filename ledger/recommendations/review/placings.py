"""A pick's placing after its page has changed: its award, rank and proviso.

A page that reshuffles its picks keeps nearly all of its words, so finding a row's words again says nothing of these.
"""

from dataclasses import replace
from functools import lru_cache

from ledger.recommendations.catalogue.names import find_name, names_overlap, same_product
from ledger.recommendations.fields import FIELDS, Fields
from ledger.recommendations.parsing.document import Document
from ledger.recommendations.readers.findings import found_by_rules
from ledger.recommendations.readers.rules.headlines import rank_in
from ledger.workspace.store.tables import Row

_PLACING = ("stance", "condition", "award", "rank", "top_pick")


def placed_anew(row: Row, old: Document, new: Document, *, same_heading: bool) -> Fields:
    """The row's fields as the new capture has them. A checker's edit stays unless the page has changed that field."""
    fields = Fields.of(row, row)
    if row.stance == "against":
        return fields
    now = _as_read(row, new)
    if not (same_heading or (now and now.top_pick)):
        fields = replace(fields, top_pick=False)
    if not old.is_excerpt:
        fields = _without_lost_labels(fields, row, old, new)
    if now is None:
        return fields
    changed = _changed(row, old, now)
    return fields.with_stored(now.stored([*changed, "use", "top_pick"] if "award" in changed else changed))


def placing_in_words(fields: Fields) -> str:
    verdict = FIELDS["top_pick"].title if fields.top_pick else fields.in_words("stance")
    return ", ".join(filter(None, (verdict, f"no. {fields.rank}" if fields.rank else None, fields.award)))


def _as_read(row: Row, document: Document) -> Fields | None:
    """What the built-in reader makes of the row's product, if it takes it for a pick."""
    picks = [each for each in _picks(document) if each.reviewer in (None, row.reviewer)]
    names = [each.product for each in picks]
    return next((each for each in picks if same_product(row.evidence[0]["text"], each.product, names)), None)


@lru_cache(maxsize=4)
def _picks(document: Document) -> list[Fields]:
    return [finding.fields for finding in found_by_rules(document) if finding.stance != "against"]


def _changed(row: Row, old: Document, now: Fields) -> list[str]:
    if not old.is_excerpt:
        then = _as_read(row, old)
        return now.differing_from(then, _PLACING) if then else []
    # The mirror holds too little of the page to read, so only what contradicts the row counts.
    said = {name: (Fields.of(row, row).in_words(name), now.in_words(name)) for name in ("award", "rank")}
    return [name for name, (one, other) in said.items() if one and other and not names_overlap(one, other)]


def _without_lost_labels(fields: Fields, row: Row, old: Document, new: Document) -> Fields:
    """For labels that the built-in reader cannot see: each must stand by the name as it did."""
    name = row.evidence[0]["text"]
    if row.award and (places := _distances(row.award, name, old)) and not places & _distances(row.award, name, new):
        fields = replace(fields, award=None, top_pick=False)
    if row.rank in _ranks(name, old) - (ranks := _ranks(name, new)):
        fields = replace(fields, rank=ranks.pop() if len(ranks) == 1 else None)
    return fields


def _distances(award: str, name: str, document: Document) -> set[int]:
    """In blocks, from the award to the namings that are next to it."""
    labelled = (block.number for block in document.blocks if find_name(block.text, award))
    beside = ((step, document.block(number + step)) for number in labelled for step in (-1, 0, 1))
    return {step for step, block in beside if block and find_name(block.text, name)}


def _ranks(name: str, document: Document) -> set[int]:
    headings = (block.text for block in document.naming(name) if block.level)
    return {rank for text in headings if (rank := rank_in(text)[0])}
