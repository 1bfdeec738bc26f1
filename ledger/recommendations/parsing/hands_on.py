"""Finds where the author says that they tried the products themselves."""

import re

from core.text import shortened
from ledger.recommendations.parsing.document import Signal
from ledger.recommendations.parsing.layout import Passage
from ledger.recommendations.parsing.text import phrases, sentences

_WE = r"(?:i|we|our (?:\w+ ){0,2}(?:team|editors?|testers?|experts?|reviewers?|staff))(?:['’]ve| have| has)?"
_HOW = r"(?:(?:\w+ly|also|then|now|all|been|\w+(?:ed|ght),?(?: and)?) ){0,3}"
_GAP = r"[^.!?]{0,70}?"
_A_WHILE = r"(?:hours|days|weeks?|months?|years?|miles)"
_TRIED_THEM = phrases(
    rf"{_WE} {_HOW}(?:(?:\w+-)?tested|test[- ]dr(?:ove|iven)|tried(?! to| not| and failed)|trial+ed|been testing)",
    rf"{_WE} {_HOW}(?:spent|decided to) {_GAP}(?:test(?:ing)?|trying (?:out|each|them)|using (?:each|them|it|the))",
    rf"{_WE} {_HOW}put {_GAP}(?:to the test|through (?:its|their) paces), how (?:we|i) test",
    rf"{_WE} {_HOW}(?:used|using|owned|worn|wearing|played|ridden|slept on) (?:it|this|them|these|mine|each) "
    rf"{_GAP}(?:{_A_WHILE}|daily|times)",
    r"(?:in|during|from|after|on|throughout) (?:my|our) (?:(?:own|hands-on|real-world|lab|\w+ of) )?test(?:s|ing)",
    rf"i(?:['’]ve| have) {_HOW}(?:used|using|owned|had|worn) (?:my|the) (?-i:[A-Z]){_GAP} for {_GAP}{_A_WHILE}",
    rf"{_WE} {_HOW}(?:bought|purchased) {_GAP}to test",
    r"(?:my|our) hands-on (?:tests?|testing|review)",
    rf"(?:wir|ich) haben? {_GAP}(?:getestet|ausprobiert), haben? (?:wir|ich) {_GAP}(?:getestet|ausprobiert)",
    r"(?:in|bei|während) (?:unsere|meine)[mnrs] \w*test\w*, (?:unser|mein)e?[mnrs]? test(?:wagen|gerät|bike|fahrt)\w*",
    r"(?:nous (?:l['’]|les )?avons|j['’]ai) (?:pu )?(?:testé|essayé(?! d))e?s?",
    "(?:lors de|pendant) (?:nos|notre|mes) tests?, (?:hemos|he) (?:podido )?probado, en nuestras pruebas",
    "(?:abbiamo|ho) (?:provat|testat)[oaie](?! a), testamos, testei",
    rf"(?:we|wij|ik) heb(?:ben)? {_GAP}getest, (?:prze)?testowaliśmy, (?:vi|jag) har testat",
)
_IN_A_HEADLINE = phrases(
    r"im (?:praxis|dauer|kurz)?-?test, testbericht, fahrbericht, hands-on review, tested (?:and|&) \w+ed"
)
# Far cheaper to look for than the claims, each of which holds one of these.
_HINT = re.compile(
    r"test|tri[ea][dl]|trying|paces|(?:ve|been) (?:\w+ly )?(?:us|own|w[oe]|play|rid|slept|had)"
    "|prob|prueb|provat|essay|bericht|hands"
)
_NOT_SO = phrases(
    r"not, never, \w+n['’]t, yet to, if, unless, would, nicht, nie, pas, jamais, no (?:lo|la|hemos|he), non"
)
_CLAUSE_BREAK = re.compile(r"[;:,]|\b(?:but|and|so)\b")
_LONGEST_SENTENCE = 600
_MOST_QUOTED = 200


def find_hands_on(article: list[Passage]) -> Signal | None:
    claims = (
        sentence
        for passage in article
        if passage.is_the_publishers and _HINT.search(passage.text.lower())
        for _, sentence in sentences(passage.text)
        if len(sentence) <= _LONGEST_SENTENCE and _says_so(sentence, passage)
    )
    sentence = next(claims, None)
    return Signal("hands_on", f"The page says “{shortened(sentence, _MOST_QUOTED)}”") if sentence else None


def _says_so(sentence: str, passage: Passage) -> bool:
    found = _TRIED_THEM.search(sentence) or (passage.level == 1 and _IN_A_HEADLINE.search(sentence))
    if not found or sentence.endswith("?"):
        return False
    before = passage.text[: passage.text.index(sentence) + found.start()]
    is_quoted = before.count("“") > before.count("”") or before.count('"') % 2 == 1
    clause = _CLAUSE_BREAK.split(sentence[: found.start()])[-1] + found[0]
    return (
        not is_quoted
        and not _NOT_SO.search(clause)
        and not re.match(" (?:none|no|neither)\\b", sentence[found.end() :])
    )
