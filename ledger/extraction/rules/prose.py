"""Finds the sentences in which the reviewer recommends a product, or advises against one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ledger.extraction.claims import Stance
from ledger.extraction.rules.names import NAME_IN_PROSE, as_name, has_coined_word
from ledger.extraction.rules.outline import Finding, Outline
from ledger.extraction.rules.wording import BEST, FUNCTION_WORDS, NEGATION
from ledger.reading.text import any_of, phrases, sentences

_WE = r"(?:we|i)(?:['’]d| would| can| still| also| highly| strongly| really| happily| do| now){0,3}"
_WE_DO_NOT = r"(?:we|i) (?:do not|don['’]t|cannot|can['’]t|would not|wouldn['’]t|no longer|never)(?: really)?"
_PICK = r"(?:[\w-]+ ){0,2}(?:pick|choice|favou?rite|recommendation|winner)"
_IS = r"(?:is|are|remains?)(?: still| easily| simply| also| now| by far)?"
_CLAUSE_END = r"(?=[,.;:!]| (?:we|i|you|that|because|and|thanks|this year)\b|$)"
_NOUN = r"(?: \w+)?"  # as in "the Aster K1 kettle is"
_THING = r"(?: [\w$€£'’-]+){0,8}?"


@dataclass(frozen=True, slots=True)
class _Formula:
    """A way of recommending, with the name where the template has NAME."""

    cue: re.Pattern[str]  # its fixed words, which are far cheaper to look for than a name
    pattern: re.Pattern[str]
    stance: Stance
    is_explicit: bool  # said in the reviewer's own person, and so trusted on any page


def _formulas(stance: Stance, *templates: str, is_explicit: bool = True) -> Iterator[_Formula]:
    determiner = "(?i:the |an? |der |die |das |den |le |la |l['’]|el |il |de |het )?"
    for template in templates:
        before, _, after = template.partition("NAME")
        name = rf"{determiner}(?P<name>{NAME_IN_PROSE})(?: \([^()]{{1,40}}\))?"
        cue = re.compile(before or after.removeprefix(_NOUN), re.IGNORECASE)
        yield _Formula(cue, re.compile(rf"(?<!\w)(?i:{before}){name}(?i:{after})"), stance, is_explicit)


_FORMULAS = (
    *_formulas(
        "against",
        rf"{_WE_DO_NOT} (?:recommend|suggest|buy)(?: buying| using)? NAME",
        rf"(?:^|(?<=[,:;] )|{_WE} |should |and |but )(?:avoid|skip|steer clear of|stay away from|advise against) NAME",
        r"(?:do not|don['’]t) (?:buy|bother with) NAME",
        r"NAME (?:is not|isn['’]t|are not|aren['’]t) (?:recommended|worth)",
        r"(?:finger weg von|raten wir ab von|nous déconseillons|évitez|no recomendamos|sconsigliamo) NAME",
    ),
    *_formulas(
        "pick",
        rf"{_WE} (?:recommend|suggest|pick|go with|go for)(?: buying| getting| using)? NAME",
        rf"(?:our|my) (?P<label>{_PICK}{_THING}) {_IS}:? NAME",
        rf"NAME{_NOUN} {_IS} (?:our|my) (?P<label>{_PICK}{_THING}){_CLAUSE_END}",
        rf"NAME {_IS} (?:the one|what|the \w+) (?:{_WE} (?:recommend|buy)|to (?:buy|get))",
        r"(?:wir empfehlen|ich empfehle|empfehlen wir|(?:testsieger|unser favorit|unsere empfehlung) ist) NAME",
        r"NAME ist (?:unser|mein|der)e? (?:favorit|empfehlung|testsieger)",
        r"(?:nous (?:vous )?(?:recommandons|conseillons)|je (?:vous )?(?:recommande|conseille)|notre choix est) NAME",
        r"(?:recomendamos|recomiendo|recomendo|consigliamo|consiglio|polecamy|polecam|(?:vi|jag) rekommenderar) NAME",
        r"(?:wij|we) raden NAME aan",
    ),
    *_formulas(
        "pick",
        rf"NAME{_NOUN} {_IS} the (?P<label>(?:best|top|clear winner|winner)\b{_THING}){_CLAUSE_END}",
        rf"the (?P<label>(?:best|winner)\b{_THING}) {_IS} NAME",
        r"NAME is an? (?:great|excellent|good|solid|strong|better) (?:[\w-]+ )?(?:choice|pick|buy|option|alternative)",
        r"(?:^|(?<=, ))(?:get|buy|choose|pick|go with|go for|consider|try|opt for) NAME",
        rf"NAME (?:ist|est|es|è|é|is) \w+ (?!best\b)(?P<label>{BEST} \w+)",
        is_explicit=False,
    ),
)
# Cheap to look for, and in every formula.
_HINT = re.compile(
    any_of(
        "recom, suggest, pick, choice, choose, favo, winner, best, top, buy, get, go with, go for, consider, try, opt",
        "avoid, skip, steer, away, advise, bother, worth, alternative, empf, sieger, finger, raten, conseill, choix",
        "évitez, consigli, poleca, rekommend, raden, meilleur, mejor, miglior, melhor",
    )
)
_NOT_THE_REVIEWERS_VIEW = phrases(
    "used to, previously, formerly, once, last year, according to, says?, said, claims?, told, wrote, readers?",
    r"(?:people|some|many|others) (?:think|believe), früher, laut, selon, según, secondo",
)
_CONDITION = re.compile(
    r"\b(?:only )?(?:if you|if your|unless|as long as|wenn (?:sie|du)|si vous)\b[^,.;:]*", re.IGNORECASE
)
_PURPOSE_AFTER = re.compile(r" (for [^,.;:]{3,60}?)(?=[,.;:!]| because| since| and |$)")
_PURPOSE_BEFORE = re.compile(r"(For [^,.;:]{3,60}),")
_ALTERNATIVE = re.compile(rf" (?:and|or) (?:the )?({NAME_IN_PROSE})(?=[.!;]|$| for )")
_LONGEST_SENTENCE = 500


def in_sentences(outline: Outline, *, only_explicit: bool) -> Iterator[Finding]:
    for position, block in enumerate(outline.blocks):
        if block.kind == "table_row" or not _HINT.search(block.text.lower()):
            continue
        for _, sentence in sentences(block.text):
            if len(sentence) > _LONGEST_SENTENCE or sentence.endswith("?") or not _HINT.search(sentence.lower()):
                continue
            for formula in _FORMULAS:
                if (formula.is_explicit or not only_explicit) and formula.cue.search(sentence):
                    for match in formula.pattern.finditer(sentence):
                        if finding := _finding(outline, position, formula, match):
                            yield finding
                            yield from _named_alongside(outline, finding, match)


def _named_alongside(outline: Outline, finding: Finding, match: re.Match[str]) -> Iterator[Finding]:
    """The second of "We recommend the Aster K1 and the Birch B2"."""
    second = _ALTERNATIVE.match(match.string, match.end()) if match.end() == match.end("name") else None
    if second and (name := as_name(second[1])) and outline.usage.is_proper(name):
        yield replace(finding, name=name)


def _finding(outline: Outline, position: int, formula: _Formula, match: re.Match[str]) -> Finding | None:
    sentence = match.string
    before = sentence[: match.start()]
    is_quoted = before.count("“") > before.count("”") or before.count('"') % 2
    if (
        is_quoted
        or _NOT_THE_REVIEWERS_VIEW.search(before)
        or NEGATION.search(re.split(r"[,;:]", before + match[0][:1])[-1])
    ):
        return None
    words = match["name"].split()
    while words and words[0].lower() in FUNCTION_WORDS:
        words.pop(0)
    name = as_name(" ".join(words).removesuffix(" I"))
    if not name or not outline.usage.is_proper(name) or sentence[match.end("name") :].startswith(("'s", "’s")):
        return None
    # "Steel is the best material": the capital that opens a sentence proves nothing.
    if match.start("name") == 0 and " " not in name and not (formula.is_explicit or has_coined_word(name)):
        return None
    if formula.stance == "against":
        return Finding(name, position, "against")
    purpose = _PURPOSE_AFTER.match(sentence, match.end()) or _PURPOSE_BEFORE.match(sentence)
    label = match.groupdict().get("label") or (purpose[1] if purpose else "")
    return Finding(name, position, "conditional" if _CONDITION.search(sentence) else "pick", label)
