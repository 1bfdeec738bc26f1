"""Picks out the short phrases in which a page says why it likes a product."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from ledger.language.passages import is_negated
from ledger.language.vocabulary import words
from ledger.recommendations.parsing.document import Block
from ledger.recommendations.parsing.text import any_of, phrases, sentences
from ledger.recommendations.readers.claims import Reason
from ledger.recommendations.readers.rules.wording import CONS, FUNCTION_WORDS, PRAISE, PRAISE_ELSEWHERE, PROS

MOST_REASONS = 3

_PROS_LABEL = re.compile(rf"\W*{PROS}(?: of [^:]{{1,40}})? ?(?:[:|] ?|$)", re.IGNORECASE)
_CONS_LABEL = re.compile(rf"\W*{CONS}(?: of [^:]{{1,40}})? ?(?:[:|] ?|$)", re.IGNORECASE)
_FEATURES_LABEL = re.compile(r"(?:key |main )?features(?: include)?(?:: ?|$)", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[,;:.!|](?: |$)| [-–] |—|[()“”•]| (?:because|thanks to|but|while|which|so) ")
_CONTENT_WORD = rf"(?!{any_of(*sorted(FUNCTION_WORDS))}\b)[^\W_][\w'’-]*"
_DEGREE = r"(?:(?:very|really|remarkably|impressively|surprisingly|extremely) )?"
_PRAISED = re.compile(
    r"(?<![\w-])"
    + any_of(
        rf"{PRAISE} enough (?:to|for)(?: \w+){{1,4}}$, costs (?:half as much|less), \w+ lasts(?: \w+){{2,3}}$",
        r"\w+ stays (?:cool|warm|put|dry)",
        r"(?:easy|simple|quick|comfortable) to (?!perform|see|say|miss|forget|do\b)\w+(?: up)?(?= and |$)",
        r"easy to (?:use|clean|set up|carry|install)",
        rf"{PRAISE}(?<!ly)(?: {_CONTENT_WORD}){{1,3}}(?![\w'’-]| {_CONTENT_WORD})",
        rf"(?:{_CONTENT_WORD} ){{1,2}}(?:is|are|feels?|sounds?) {_DEGREE}{PRAISE}(?= and |$)",
        rf"(?<=is ){_DEGREE}{PRAISE}(?: and {PRAISE})?$, {_CONTENT_WORD}s (?:quickly|quietly|evenly|fast)",
    )
    + r"(?![\w-])",
    re.IGNORECASE,
)
_HAS_PRAISE = phrases(PRAISE, "costs, lasts, stays")
_OPENS_WITH_PRAISE = re.compile(rf"{PRAISE} (?!to |and |enough )", re.IGNORECASE)
_HAS_PRAISE_ELSEWHERE = phrases(PRAISE_ELSEWHERE)
_FAULT = phrases(
    r"too \w+, poor(?:ly)?, flimsy, noisy, loud, slow(?:ly)?, leak\w*, broke, failed, unreliable, overpriced, weak",
    "cracked",
)
_COMPLAINT = phrases(
    r"(?:is|are|feels?|gets?|can be)(?: \w+){0,2} (?:too \w+|poor|flimsy|noisy|loud|slow|weak|clunky|bulky|heavy"
    r"|pricey|expensive|overpriced|unreliable|limited|dated|confusing|cramped|fiddly|hot)",
    r"lacks, leaks, leaked, struggles, steep learning curve, (?:hard|difficult|awkward) to (?:use|clean|set up|fill)",
)
_ABOUT_OTHERS = phrases(
    r"than, unlike, compared, if, when, others?, many, most, some, competitors?, rivals?, whose, who"
)
# Praise that says no more than the recommendation does, or is not about the product.
_EMPTY_PRAISE = phrases(
    r"choice, pick, option, alternative, buy, deal, thing, idea, news, way, time, enough, reason, job, look",
    r"chunk, list, pair, set(?! up), amount, number, one, replacement, fit for, start\w*, step\w*, place, many",
    r"aspects?, rundown, overview, sale, focus, path, various, question, example, point",
    r"(?:choice|pick|option|alternative|deal|idea|fit)s, match, spots?, surprise, wins",
)
_VAGUE_PRAISE = words("vague_quality", form=r"{} ")
_ASPECT = words("aspect", form=r"(?<![\w-]){}$")
_ONLY_A_KIND = words("any_kind", form=r" {}$")
# A phrase that ends in one of these has run on into the rest of its sentence, or stops short of its noun.
_RUN_ON = re.compile(
    r"(?: (?:\w+[^e\W]ed|able|capable|such|built|made|makes?|helps?|allows?|lets?|gives?|keeps?|means?|\w{5,}ly"
    r"|available|everywhere|feel|through|across|toward|towards|like|within|via|around|per))+$"
)
_UNFINISHED = phrases(r"(?:free|mobile|extra|desktop|online|native|digital|visual|editorial|all-in-one|built-in)$")
_NO_LIST_ENTRY = re.compile(r"(?:if you|start(?:ing|s)? (?:at|from)|try|buy|shop|read|visit|source)\b", re.IGNORECASE)
_ABOUT_SOMETHING_ELSE = phrases("than, unlike, compared, if, wish, however, although, though, unfortunately")
_LEADING_FILLER = re.compile(r"^(?:[^\w$€£]+|(?:and|but|with|an?|the|its?|has|und|et|y) )+", re.IGNORECASE)
_NEXT_PREDICATE = re.compile(r" and (?:it )?(?=[a-z]+(?:s|ed) )")
_IS_PRAISED = re.compile(rf"(?:is|are) ({_DEGREE}{PRAISE}(?: enough .*)?)")
_POSSESSION = re.compile(r"(?:has|have|offers?|includes?|features?) (?:an? (?!lot |few )|the )?")
_ACTION = re.compile(r"(?!(?:is|was|does|seems|looks|comes|came|\w+ly)\b)[a-z]+(?:s|ed) ")
_NO_MERIT = phrases(
    "costs?, charges?, retails?, starts, weighs, requires?, needs?, struggle[sd]?, suffers?, tends?, only, used to",
    "issues?, problems?, drawbacks?, downsides?, limited, (?:our|my) (?:top )?(?:pick|favou?rite), launched, been",
    "started, began, stands out, founded",
    # These describe it, or whom it is for, and give no reason to choose it.
    "targets?, focus(?:es|ed), aims?, speciali[sz]es, serves, caters, announces, manages, brings, remains, became",
    "becomes, follows, takes, goes, sits, represents, continues, claims, says, known",
)
_MOST_WORDS = 9
_PROSE_READ = 1500


def find_reasons(product: str, blocks: Sequence[Block], language: str | None) -> tuple[Reason, ...]:
    """From a list of pros if there is one, then from praise in the prose, then from a list of features.

    Where there is none of those, what the opening sentences say that the product has or does stands in.
    """
    favourable = list(_until_cons(blocks))
    praise = _praise(favourable, language)
    reasons = _first_few(product, _listed(_PROS_LABEL, blocks), praise, _listed(_FEATURES_LABEL, blocks))
    if not reasons and language in (None, "en"):
        return _first_few(product, _merits(product, favourable))
    return reasons


def find_faults(product: str, blocks: Sequence[Block]) -> tuple[Reason, ...]:
    """The reasons for advising against a product."""
    faults = (Reason(c, block.number) for block in blocks[:4] for c in _clauses(block.text) if _FAULT.search(c))
    return _first_few(product, faults) or _first_few(product, _said_of_it(blocks[:1]))


def find_drawbacks(product: str, blocks: Sequence[Block]) -> tuple[Reason, ...]:
    """From a list of cons, then from the prose's complaints."""
    return _first_few(product, _listed(_CONS_LABEL, blocks), _complaints(blocks))


def is_mostly_praise(blocks: Sequence[Block]) -> bool:
    """Whether a review that gives no verdict praises more often than it complains."""
    praised = faulted = 0
    for clause in (clause for block in blocks[:200] for clause in _clauses(block.text)):
        is_praise = _HAS_PRAISE.search(clause) or _HAS_PRAISE_ELSEWHERE.search(clause)
        is_fault = _FAULT.search(clause) or (is_praise and is_negated(clause))
        praised, faulted = praised + bool(is_praise and not is_fault), faulted + bool(is_fault)
    return praised > max(1, faulted)


def _complaints(blocks: Sequence[Block]) -> Iterator[Reason]:
    for block in blocks[:8]:
        for _, sentence in sentences(block.text[:_PROSE_READ] if not block.level else ""):
            if _ABOUT_OTHERS.search(sentence):
                continue
            for clause in _clauses(sentence):
                fault = _COMPLAINT.search(clause)
                if fault and not is_negated(clause[: fault.start()]) and len(clause.split()) > 1:
                    yield Reason(_POSSESSION.sub("", clause) if _POSSESSION.match(clause) else clause, block.number)


def _said_of_it(blocks: Sequence[Block]) -> Iterator[Reason]:
    """What follows "Avoid the Aster K1." explains it, whatever the words."""
    for block in blocks:
        for _, sentence in sentences(block.text[:_PROSE_READ]):
            if sentence.startswith(("It ", "Its ")):
                yield Reason(next(_clauses(sentence), ""), block.number)


def _first_few(product: str, *sources: Iterator[Reason]) -> tuple[Reason, ...]:
    chosen: dict[str, Reason] = {}
    for reason in (reason for source in sources for reason in source):
        key = reason.text.casefold()
        is_new = product not in reason.text and not any(known in key or key in known for known in chosen)
        if is_new and 2 < len(reason.text) <= 80 and len(reason.text.split()) <= _MOST_WORDS:
            chosen[key] = reason
        if len(chosen) == MOST_REASONS:
            break
    return tuple(chosen.values())


def _until_cons(blocks: Sequence[Block]) -> Iterator[Block]:
    in_cons = False
    for block in blocks:
        in_cons = bool(_CONS_LABEL.match(block.text)) or (in_cons and block.kind == "list_item")
        if not in_cons and not block.level:
            yield block


def _listed(heading: re.Pattern[str], blocks: Sequence[Block]) -> Iterator[Reason]:
    in_list, other = False, _PROS_LABEL if heading is _CONS_LABEL else _CONS_LABEL
    for before, block in pairwise([*blocks[:1], *blocks]):
        label = heading.match(block.text)
        rest = block.text[label.end() :] if label else ""
        if other.match(rest or block.text):
            in_list = False
        elif label:
            in_list = not rest
            clauses = list(_clauses(next(sentences(rest), (0, ""))[1].partition(" Cons:")[0].partition(" Pros:")[0]))
            # "Pros: quiet, light, cheap" is a list; anything longer is prose, and read as that.
            if all(len(clause.split()) <= 6 for clause in clauses[:MOST_REASONS]):
                yield from (Reason(clause, block.number) for clause in clauses)
        elif in_list and not block.level and _goes_on(block, before):
            yield Reason(_entry(block.text, is_con=heading is _CONS_LABEL), block.number)
        else:
            in_list = False


def _goes_on(block: Block, before: Block) -> bool:
    """A list may be set as short paragraphs, but one that has bullets ends with them."""
    is_short_line = before.kind != "list_item" and len(block.text) < 80 and not _NO_LIST_ENTRY.match(block.text)
    return block.kind == "list_item" or is_short_line


def _entry(text: str, *, is_con: bool) -> str:
    """Of "Looks good, but leaks", a list of cons means the second half."""
    if is_con and " but " in text:
        text = text.partition(" but ")[2]
        if text.startswith(("it ", "it'", "it’", "they", "this ", "that")):  # alone, it would seem to mean the product
            return ""
    is_short = len(text.split()) <= _MOST_WORDS and ":" not in text and " but " not in text
    entry = text.strip("+✓✔✅❌✗✘−–-•. ") if is_short else next(_clauses(text), "")
    return entry if is_short or entry.rpartition(" ")[2] not in FUNCTION_WORDS else ""


def _praise(blocks: Sequence[Block], language: str | None) -> Iterator[Reason]:
    for block in blocks[:8]:
        for _, sentence in sentences(
            block.text[:_PROSE_READ].rpartition(" ")[0] if len(block.text) > _PROSE_READ else block.text
        ):
            if _ABOUT_SOMETHING_ELSE.search(sentence.partition(", ")[2] if sentence.startswith("If ") else sentence):
                continue
            for clause in _clauses(sentence):
                if is_negated(clause) or _FAULT.search(clause) or _COMPLAINT.search(clause) or clause.startswith("If "):
                    continue
                if language not in (None, "en"):
                    found = [clause] if _HAS_PRAISE_ELSEWHERE.search(clause) else []
                else:
                    found = list(_praised_in(clause)) if _HAS_PRAISE.search(clause) else []
                yield from (Reason(text, block.number) for text in found if not _is_empty(text, language))


def _praised_in(clause: str) -> Iterator[str]:
    for found in _PRAISED.findall(clause):
        if not _OPENS_WITH_PRAISE.match(found):
            yield found
        elif " " in (text := _RUN_ON.sub("", found)) and _names_a_merit(text):
            yield text


def _names_a_merit(praise: str) -> bool:
    """Anything can be great, a friend or a gift, so such a word makes a reason only with an aspect of products."""
    if _UNFINISHED.search(praise) or _ONLY_A_KIND.search(praise):
        return False
    return not _VAGUE_PRAISE.match(praise) or _ASPECT.search(praise) is not None


def _is_empty(praise: str, language: str | None) -> bool:
    """Also a name that opens with a word of praise, and a figure that was cut at its decimal point."""
    is_a_name = language in (None, "en") and " " in praise and praise.istitle()
    return is_a_name or praise.rpartition(" ")[2].isdigit() or _EMPTY_PRAISE.search(praise) is not None


def _merits(product: str, blocks: Sequence[Block]) -> Iterator[Reason]:
    subject = f"(?:it|they|(?:the )?{re.escape(product)})"
    for block in blocks[:2]:
        for _, sentence in sentences(block.text[:_PROSE_READ]):
            if said := re.match(rf"{subject} (?:also )?(.*)", _CLAUSE_BREAK.split(sentence)[0], re.IGNORECASE):
                first, *others = _NEXT_PREDICATE.split(said[1])
                for merit in takewhile(bool, map(_merit, (first, *others))):
                    yield Reason(merit, block.number)


def _merit(predicate: str) -> str:
    """The "gooseneck spout" of "has a gooseneck spout". Anything that may be a complaint gives nothing."""
    if (
        is_negated(predicate)
        or _FAULT.search(predicate)
        or _COMPLAINT.search(f"it {predicate}")
        or _NO_MERIT.search(predicate)
    ):
        return ""
    if quality := _IS_PRAISED.fullmatch(predicate):
        return quality[1]
    if possession := _POSSESSION.match(predicate):
        return had if " " in (had := predicate[possession.end() :]) else ""
    return predicate if _ACTION.match(predicate) else ""


def _clauses(text: str) -> Iterator[str]:
    clauses = (_LEADING_FILLER.sub("", clause.strip()) for clause in _CLAUSE_BREAK.split(text[:_PROSE_READ]))
    return (clause for clause in clauses if clause)
