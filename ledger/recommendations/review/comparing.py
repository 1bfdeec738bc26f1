"""Finds a row unchanged, reworded, reversed or gone in a new capture of its page. Pure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import cast

from ledger.language.sentences import stance_on
from ledger.language.stances import Stance as Said
from ledger.recommendations.catalogue.names import find_name, name_key
from ledger.recommendations.fields import Fields
from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.parsing.text import sentences
from ledger.recommendations.readers.cautions import wording_cautions
from ledger.recommendations.readers.checks import Finding, check
from ledger.recommendations.readers.claims import Claim, Reason, Stance
from ledger.recommendations.readers.evidence import quote_sentence, quote_text, terms
from ledger.recommendations.review.placings import placed_anew, placing_in_words
from ledger.workspace.store.tables import Row

_RESTED_ON = ("stance", "condition", "reasons", "drawbacks")


@dataclass(frozen=True)
class Comparison:
    outcome: str
    before: str
    after: str = ""
    finding: Finding | None = None


def compare(row: Row, old: Document, new: Document) -> Comparison:
    """`old` is the capture that the row rests on."""
    name, home = row.evidence[0]["text"], old.blocks[row.evidence[0]["block"] - 1]
    before = wording_of(row, old)
    if not home.in_article:  # a checker found it in what was set aside
        new = replace(new, blocks=tuple(replace(block, in_article=True) for block in new.blocks))
    mentions = [block for block in new.naming(name) if home.poster in (None, block.poster)]
    if not mentions:
        return Comparison("gone", before)

    # The old praise may well stay on the page, under a new "we no longer recommend it".
    for numbers, sentence, said in _new_statements(name, mentions, old, new):
        stance: Stance = "against" if said.is_against else "conditional" if said == Said.CONDITIONAL else "pick"
        if said == Said.USED_TO and row.stance != "against":
            return Comparison("gone", before, sentence)
        if (said.is_for or said.is_against) and (stance == "against") != (row.stance == "against"):
            finding = check(Claim(name, row.use, stance, numbers), new)
            return Comparison("reversed", before, sentence, _resting_on(finding, sentence, new.blocks[numbers[0] - 1]))
    return _by_wording(row, old, new, mentions)


def wording_of(row: Row, document: Document) -> str:
    return _in_a_run(_passage(row, document))


def _by_wording(row: Row, old: Document, new: Document, mentions: list[Block]) -> Comparison:
    """Of a product that the page still names, and has not changed sides on."""
    name, home = row.evidence[0]["text"], old.blocks[row.evidence[0]["block"] - 1]
    passage, label = _passage(row, old), _heading_above(old, home)
    retractions = [block for block in mentions if _has_new_doubt(block, name, row.stance, old)][:1]
    same_place = old.is_excerpt or any(_heading_above(new, block) == label for block in mentions)
    was, now = Fields.of(row, row), placed_anew(row, old, new, same_heading=same_place)
    whole = name_key(" ".join(block.text for block in new.article))
    if not retractions and same_place and now == was and all(name_key(sentence) in whole for sentence in passage):
        return Comparison("unchanged", _in_a_run(passage), _in_a_run(passage))

    closest = max(mentions, key=lambda block: len(terms(block.text) & terms(home.text)) / (len(terms(block.text)) + 3))
    successors = [found for sentence in passage if (found := _successor(sentence, new, closest))]
    finding = check(_claim(name, now, [*retractions, closest, *(block for block, _ in successors)], closest), new)
    now_said = [each["text"] for each in finding.evidence if each["field"] == "stance"][: 1 + len(retractions)]
    now_said += [sentence for _, sentence in successors]
    if not same_place:
        passage, now_said = [label, *passage], [_heading_above(new, closest), *now_said]
    if now != was:
        passage, now_said = [placing_in_words(was), *passage], [placing_in_words(finding.fields), *now_said]
    return Comparison("reworded", _in_a_run(passage), _in_a_run(now_said), finding)


def _claim(name: str, fields: Fields, cited: list[Block], closest: Block) -> Claim:
    """Checking it keeps only what the page still bears out."""
    return Claim(
        name,
        fields.use,
        cast(Stance, fields.stance),
        tuple(block.number for block in cited),
        tuple(Reason(text, closest.number) for text in fields.reasons),
        tuple(Reason(text, closest.number) for text in fields.drawbacks),
        award=fields.award,
        rank=fields.rank,
        top_pick=fields.top_pick,
        condition=fields.condition,
    )


def _new_statements(
    name: str, mentions: list[Block], old: Document, new: Document
) -> Iterator[tuple[tuple[int, ...], str, Said]]:
    """What each sentence that is new says of the product, by its name or as "it", with the blocks that show this."""
    earlier = "\n".join(block.text for block in old.blocks)
    for mention in mentions:
        below = takewhile(lambda block: block.kind != "heading", new.blocks[mention.number : mention.number + 2])
        for block in (mention, *(below if mention.kind == "heading" else ())):
            for _, sentence in sentences(block.text):
                if sentence not in earlier:
                    span = find_name(sentence, name)
                    said = (
                        stance_on(sentence[slice(*span)], sentence) if span else stance_on(name, f"{name}. {sentence}")
                    )
                    yield (block.number, mention.number), sentence, said


def _resting_on(finding: Finding, sentence: str, block: Block) -> Finding:
    """With no word of the old verdict, which would be quoted as if it bore out the new one."""
    named, *others = (each for each in finding.evidence if each["field"] != "stance")
    return replace(finding, cautions=[], evidence=[named, quote_text("stance", block, sentence), *others])


def _in_a_run(parts: list[str]) -> str:
    """A heading has no full stop, and must not read as the start of the next sentence."""
    return " … ".join(dict.fromkeys(filter(None, parts)))


def _passage(row: Row, document: Document) -> list[str]:
    """The whole sentences that the row rests on, in page order."""
    quotes = sorted((q["block"], q["start"], q["end"]) for q in row.evidence if q["field"] in _RESTED_ON)
    found = (quote_sentence("", document.blocks[block - 1], start, end)["text"] for block, start, end in quotes)
    return list(dict.fromkeys(found))


def _successor(sentence: str, document: Document, mention: Block) -> tuple[Block, str] | None:
    """The sentence near the product that has most in common with an old one."""
    wanted = terms(sentence)
    nearby = [block for block in document.article if -3 <= block.number - mention.number <= 12]
    options = [(block, text) for block in nearby for _, text in sentences(block.text)]
    best = max(options, key=lambda option: len(wanted & terms(option[1])) / (len(wanted | terms(option[1])) or 1))
    return best if wanted & terms(best[1]) else None


def _has_new_doubt(block: Block, name: str, stance: str, old: Document) -> bool:
    said = (sentence for _, sentence in sentences(block.text))
    doubts = [sentence for sentence in said if find_name(sentence, name) and wording_cautions(sentence, stance)]
    return any(all(doubt not in earlier.text for earlier in old.blocks) for doubt in doubts)


def _heading_above(document: Document, block: Block) -> str:
    """The award that a product stands under. Below the title only: a title's year changes, and means nothing."""
    for earlier in document.before(block):
        if earlier.kind == "heading" and (block.kind != "heading" or earlier.level < block.level):
            return earlier.text if earlier.level > 1 else ""
    return ""
