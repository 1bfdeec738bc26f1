"""Checks a reader's claims against the page. What the page does not bear out is dropped or warned of."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from core.text import one_line, shortened
from ledger.language.passages import gives_orders
from ledger.recommendations.catalogue.names import (
    LONGEST_NAME,
    LONGEST_PHRASE,
    find_name,
    is_short_for,
    name_key,
    short_keys,
)
from ledger.recommendations.fields import FIELDS, LOWEST_RANK, Fields
from ledger.recommendations.parsing.document import Block, Document
from ledger.recommendations.parsing.text import sentence_spans
from ledger.recommendations.readers.cautions import Caution, lacks_advice, wording_cautions
from ledger.recommendations.readers.claims import Claim, Reason
from ledger.recommendations.readers.copied_lines import is_copied_line
from ledger.recommendations.readers.evidence import quote, quote_name, quote_sentence, quote_support
from ledger.workspace.store.tables import Quote

_MOST_REASONS = 5
_MOST_CITED = 4
_DOUBTFUL = 0.5
_NEAR = 12  # blocks after a mention, and a quarter as many before it
# What a model copies along with a name from a heading: its rank, its award, its price.
_TRIMMINGS = re.compile(r"^#?\d{1,2}[.)] |^(?:best|our|top|\w+ pick)\b[^:]*: | \([$€£][\d,.]+\)$", re.IGNORECASE)


@dataclass
class Finding:
    """A claim that the page bears out."""

    fields: Fields
    evidence: list[Quote]
    cautions: list[Caution]
    run_ids: set[int] = field(default_factory=set)
    other_names: tuple[str, ...] = ()

    @property
    def product(self) -> str:
        return self.fields.product

    @property
    def stance(self) -> str:
        return self.fields.stance

    @property
    def position(self) -> tuple[int, int]:
        return self.evidence[0]["block"], self.evidence[0]["start"]


class Dropped(Exception):
    """Why a claim does not become a proposal."""


def check(claim: Claim, document: Document) -> Finding:
    name = one_line(claim.product)
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise Dropped("this is not a product's name")
    spellings = _spellings(name)
    if is_copied_line(spellings[0], document.article):
        raise Dropped("this is a line of the page, not a product's name")
    cited = [b for number in dict.fromkeys(claim.blocks) if (b := document.block(number)) and b.in_article]
    cautions = []
    named = _quote_any(cited, spellings)
    if named is None:
        named = _quote_any(sorted(document.article, key=lambda block: block.level < 2), spellings)
        if named is None:
            raise Dropped("the product is not on the page")
        cautions.append(Caution("The name is on the page, but not in the blocks that the reader cited.", 3))
        cited = []
    name = named["text"]
    home = document.blocks[named["block"] - 1]
    verdicts = _verdict_quotes(named, home, [*cited, *_first_words_under(home, document, name)])
    near = _near(document, name, home)
    reasons, unsupported = _backed("reasons", claim.reasons, name, near)
    drawbacks, _ = _backed("drawbacks", claim.drawbacks, name, near)
    if unsupported > len(reasons):
        cautions.append(Caution(f"{unsupported} of the reasons given were not found near it, and are left out.", 1))
    use, category, condition = (_phrase(text) for text in (claim.use, claim.category, claim.condition))
    award = quote_name("award", [home, *cited, *near], _phrase(claim.award) or "")
    condition_quote = quote_support("condition", near, condition) if condition else None
    use_quote = quote_support("use", [home, *cited, *near, *document.article[:1]], use) if use else None
    orders = [block.text for block in (home, *cited) if gives_orders(block.text)]
    passage = " ".join([*(verdict["text"] for verdict in verdicts), *orders])
    cautions += wording_cautions(passage, claim.stance, document.language)
    cautions += _claim_cautions(claim, name, [home, *cited], document)
    is_for = claim.stance != "against"
    fields = Fields(
        product=name,
        category=category,
        use=use,
        stance=claim.stance,
        condition=condition if condition_quote else None,
        award=award["text"] if award else None,
        rank=claim.rank if _prints_rank(claim.rank, near) else None,
        top_pick=claim.top_pick and is_for,
        reasons=tuple(reasons),
        drawbacks=tuple(drawbacks),
        reviewer=home.poster,
        date=home.posted,
    )
    quotes = filter(None, (use_quote, condition_quote, award, *reasons.values(), *drawbacks.values()))
    return Finding(fields, [named, *verdicts, *quotes], cautions, other_names=claim.other_names)


def fold(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for each product, or on a forum for each product and poster, in page order."""
    kept: list[Finding] = []
    by_key: dict[str, list[int]] = defaultdict(list)  # places in `kept`, under every name that could lead there
    for finding in sorted(findings, key=lambda finding: -len(name_key(finding.product))):
        keys = [name_key(name) for name in (finding.product, *finding.other_names)]
        related = (kept[place] for place in sorted({place for key in keys for place in by_key[key]}))
        voice = [other for other in related if other.fields.reviewer == finding.fields.reviewer]
        named_alike = (other for other in voice if _goes_by(other, finding.product) or _goes_by(finding, other.product))
        fuller = [other for other in voice if is_short_for(finding.product, other.product)]
        if same := next(named_alike, fuller[0] if len(fuller) == 1 else None):
            _absorb(same, finding)
        else:
            for key in (*keys, *short_keys(finding.product)):
                by_key[key].append(len(kept))
            kept.append(finding)
    return sorted(kept, key=lambda finding: finding.position)


def _goes_by(finding: Finding, name: str) -> bool:
    return name_key(name) in map(name_key, (finding.product, *finding.other_names))


def _phrase(text: str | None) -> str | None:
    return shortened(one_line(text or ""), LONGEST_PHRASE) or None


def _prints_rank(rank: int | None, near: list[Block]) -> bool:
    """A numbered list's own numbers are not in its text."""
    if rank is None or not 0 < rank <= LOWEST_RANK:
        return False
    return any(block.kind == "list_item" or re.search(rf"(?<!\d)0?{rank}(?!\d)", block.text) for block in near)


def _spellings(name: str) -> list[str]:
    """The name as given, then as prose has it: "Aster's K1" for "Aster K1"."""
    words = (_TRIMMINGS.sub("", name) or name).split()
    possessives = (f"{' '.join(words[:at])}'s {' '.join(words[at:])}" for at in range(1, min(len(words), 3)))
    return [" ".join(words), *possessives]


def _quote_any(blocks: list[Block], spellings: list[str]) -> Quote | None:
    return next(filter(None, (quote_name("product", blocks, spelling) for spelling in spellings)), None)


def _claim_cautions(claim: Claim, name: str, blocks: list[Block], document: Document) -> list[Caution]:
    """How far the page, and the way that the claim came about, make it likely. Raises Dropped."""
    home = blocks[0]
    heading = next((block for block in document.before(home) if block.level), home)
    around = [heading, *blocks, *_first_words_under(home, document, name)]
    is_bare = lacks_advice(" ".join([document.title or "", *(block.text for block in around)]), document.language)
    if is_bare and claim.is_disowned:
        raise Dropped("the model itself said that the page gives no advice, and no words near the name give any")
    doubts = (
        (claim.is_disowned, Caution("The model listed this, yet said that the page gives no advice.", 4)),
        (
            is_bare and not (claim.award or claim.rank or claim.reasons),
            Caution("No words of advice stand near the name: it may only be mentioned.", 2),
        ),
        (name.islower() and name.replace(" ", "").isalpha(), Caution("This may be a kind of thing, not a name.", 2)),
        (claim.doubt >= _DOUBTFUL, Caution("The reader was not sure that this is a recommendation.", 2)),
        (claim.is_afterthought, Caution("The model left this out at first, and named it on a second look.", 1)),
    )
    return [caution for applies, caution in doubts if applies]


def _absorb(kept: Finding, repeat: Finding) -> None:
    kept.run_ids |= repeat.run_ids
    gaps = [name for name in FIELDS if FIELDS[name].kind != "phrases" and not getattr(kept.fields, name)]
    kept.fields = kept.fields.with_stored(repeat.fields.stored(gaps))
    kept.evidence += [each for each in repeat.evidence if each["field"] in gaps]
    if repeat.stance != kept.stance:
        repeat.cautions.append(Caution(f"It was read both as “{kept.stance}” and as “{repeat.stance}”.", 3))
    kept.cautions += [caution for caution in repeat.cautions if caution not in kept.cautions]
    for name in ("reasons", "drawbacks"):
        phrases, backing = list(getattr(kept.fields, name)), (q for q in repeat.evidence if q["field"] == name)
        for phrase, evidence in zip(getattr(repeat.fields, name), backing, strict=True):
            if phrase not in phrases and len(phrases) < _MOST_REASONS:
                phrases.append(phrase)
                kept.evidence.append(evidence)
        kept.fields = kept.fields.with_stored({name: phrases})
    kept.evidence += [e for e in repeat.evidence if e["field"] == "stance" and e not in kept.evidence][:_MOST_CITED]


def _verdict_quotes(named: Quote, home: Block, cited: list[Block]) -> list[Quote]:
    """The sentence that names the product, and one from each other cited block."""
    quotes = [quote_sentence("stance", home, named["start"], named["end"])]
    for block in [block for block in dict.fromkeys(cited) if block is not home][: _MOST_CITED - 1]:
        span = find_name(block.text, named["text"])
        quotes.append(quote_sentence("stance", block, *span) if span else quote("stance", block, *_opening(block)))
    return quotes


def _first_words_under(home: Block, document: Document, name: str) -> list[Block]:
    """A heading only announces a verdict. The paragraph below it may hedge it, or give it to someone else."""
    below = takewhile(lambda block: block.kind != "heading", document.blocks[home.number : home.number + 3])
    return [block for block in below if home.kind == "heading" and block.in_article and find_name(block.text, name)][:1]


def _opening(block: Block) -> tuple[int, int]:
    return next(sentence_spans(block.text), (0, 0))


def _near(document: Document, name: str, home: Block) -> list[Block]:
    """The blocks that can be about the product, nearest to its cited mention first."""
    numbers: set[int] = set()
    for mention in document.naming(name):
        numbers.update(range(mention.number - _NEAR // 4, _end_of_passage(document, mention)))
    blocks = (document.block(number) for number in sorted(numbers, key=lambda n: (abs(n - home.number), -n)))
    return [block for block in blocks if block and block.in_article]


def _end_of_passage(document: Document, mention: Block) -> int:
    if mention.kind != "heading":
        return mention.number + _NEAR + 1
    peers = (each.number for each in document.after(mention) if each.kind == "heading" and each.level <= mention.level)
    return max(next(peers, len(document.blocks) + 1), mention.number + _NEAR + 1)


def _backed(field: str, reasons: Iterable[Reason], name: str, near: list[Block]) -> tuple[dict[str, Quote], int]:
    backed: dict[str, Quote] = {}
    unsupported = 0
    for reason in reasons:
        phrase = one_line(reason.text)
        if name_key(phrase) in ("", name_key(name)) or len(backed) == _MOST_REASONS:
            continue
        if support := quote_support(field, sorted(near, key=lambda block: block.number != reason.block), phrase):
            backed[shortened(phrase, LONGEST_PHRASE)] = support
        else:
            unsupported += 1
    return backed, unsupported
