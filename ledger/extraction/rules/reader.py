"""Reads a document's recommendations by rule."""

from ledger.extraction.claims import Claim, Reason
from ledger.extraction.rules import prose, structure, verdict
from ledger.extraction.rules.jobs import job_for, kind_of, topic_of
from ledger.extraction.rules.outline import Finding, Outline
from ledger.extraction.rules.products import group_by_product
from ledger.extraction.rules.reasons import find_faults, find_reasons
from ledger.reading.document import Block, Document
from ledger.reading.text import phrases, sentences

_LONGEST_CARD_LINE = 100
_PROVISO = phrases(
    "(?:buy|get|choose|pick|recommend|worth) (?:it|this|them) only if",
    "only (?:buy|get|recommend|worth) (?:it|this|them) if",
)


def read_claims(document: Document) -> list[Claim]:
    """One claim for each product that the page recommends or advises against, in page order."""
    outline = Outline(document)
    findings = [*structure.in_headings(outline), *structure.under_awards(outline)]
    findings += structure.under_categories(outline, {finding.position for finding in findings})
    reviewed = verdict.in_review(outline) if len(findings) < 2 else None
    if reviewed:
        findings.insert(0, reviewed)
    elif len(findings) < 2:
        findings += structure.in_lists(outline) if outline.is_round_up else ()
    # Where the layout has named the picks, passing praise of anything else is not one more.
    is_laid_out = len(findings) >= 3
    remarks = prose.in_sentences(outline, only_explicit=is_laid_out or outline.is_review or not outline.is_round_up)
    findings += [remark for remark in remarks if remark.stance == "against" or not outline.is_aside(remark.position)]

    groups = group_by_product(findings)
    owners = {finding.position: id(group) for group in groups for finding in group}
    topic = kind_of(reviewed.name, outline) if reviewed else topic_of(outline)
    claims = [_claim(outline, group, topic, owners, is_reviewed=group[0] is reviewed) for group in groups]
    return sorted(claims, key=lambda claim: claim.blocks[0])


def _claim(outline: Outline, group: list[Finding], topic: str, owners: dict[int, int], *, is_reviewed: bool) -> Claim:
    main = group[0]
    agreeing = [finding for finding in group if (finding.stance == "against") == (main.stance == "against")]
    # The fullest name is the one with the brand in front; words added behind only describe.
    named = max((finding for finding in agreeing if finding.name.endswith(main.name)), key=lambda f: len(f.name))
    labelled = next((finding for finding in agreeing if finding.label), main)
    positions = (named.position, main.position, main.support, labelled.position, labelled.support)
    cited = [outline.blocks[position].number for position in positions if position is not None]

    if is_reviewed:
        nearby = [outline.blocks[main.support or main.position], *outline.blocks]
    else:
        nearby = [block for finding in agreeing[:2] for block in _about(outline, finding, owners, id(group))]
        # A heading alone cannot show that its pick is a past or a borrowed one; the first words about it can.
        cited += [block.number for block in nearby[:4] if not block.level and main.name in block.text][:1]
    reasons: tuple[Reason, ...]
    if main.stance == "against":
        reasons = find_faults(main.name, nearby)
    else:
        reasons = find_reasons(main.name, nearby, outline.language)
    stance = main.stance
    if stance == "pick" and (proviso := next((b for b in nearby[:4] if _PROVISO.search(b.text)), None)):
        stance = "conditional"
        cited.append(proviso.number)
    return Claim(named.name, job_for(labelled.label, topic, outline), stance, tuple(dict.fromkeys(cited)), reasons)


def _about(outline: Outline, finding: Finding, owners: dict[int, int], owner: int) -> list[Block]:
    """The text that speaks of a finding's product: its section, or its own sentence and those that go on from it."""
    block = outline.blocks[finding.position]
    if not block.level and (len(block.text) > _LONGEST_CARD_LINE or block.kind != "paragraph" or block.text[-1] == "."):
        return [Block(block.number, block.kind, _from_the_name(block.text, finding.name))]
    section = outline.section(finding.position)
    others = (at for at in range(len(section)) if owners.get(finding.position + 1 + at, owner) != owner)
    return section[: next(others, len(section))]


def _from_the_name(text: str, name: str) -> str:
    start = end = 0
    for offset, sentence in sentences(text):
        if not end and name in sentence:
            start, end = offset, offset + len(sentence)
        elif end and sentence.startswith(("It ", "Its ", "It's ", "It’s ", "They ", "Their ", "This ")):
            end = offset + len(sentence)
        elif end:
            break
    return text[start:end]
