"""Finds the names in a reviewer's sentences, and keeps those that are recommended or advised against."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ledger.language.passages import gives_advice, gives_orders, is_plain_word, is_reported, verdict_of
from ledger.language.sentences import Mention, Statement, Utterance
from ledger.language.stances import Stance as Said
from ledger.recommendations.parsing.text import sentences
from ledger.recommendations.readers.claims import Stance
from ledger.recommendations.readers.rules.names import NAME_IN_PROSE, as_name, has_coined_word
from ledger.recommendations.readers.rules.outline import Outline, Sighting
from ledger.recommendations.readers.rules.wording import BEST, FUNCTION_WORDS

_NAME = re.compile(rf"(?:(?<=\b[ld]['’])(?=[A-Z])\w+(?: [A-Z\d]\w*)*|{NAME_IN_PROSE})")
_PICK = r"(?:[\w-]+ ){0,2}(?:pick|choice|favou?rite|recommendation|winner)"
_THING = r"(?: [\w$€£'’-]+){0,8}?"
_AWARD = rf"(?:(?:our|my) (?={_PICK})|(?:the|der|die|das|l[ea]|el|il|[oa]|de|het) (?={BEST}|top|clear winner|winner))"
_LABEL_BEFORE = re.compile(rf"\b{_AWARD}(\w+{_THING}) (?:is|are|remains?)(?: \w+)?:?(?: the| an?)? $", re.IGNORECASE)
_LABEL_AFTER = re.compile(
    rf"(?: \([^()]*\))?(?: \w+){{1,4}}? {_AWARD}(\w+{_THING})"
    r"(?=[,.;:!]| (?:we|i|you|that|because|and|thanks|this year)\b|$)",
    re.IGNORECASE,
)
_PURPOSE_AFTER = re.compile(r" (for [^,.;:]{3,60}?)(?=[,.;:!]| because| since| and |$)")
_PURPOSE_BEFORE = re.compile(r"(For [^,.;:]{3,60}),")
_AN_EXAMPLE = re.compile(r"\b(?:like|such as|including)\b[^.;:]{0,40}$")
_DESCRIBES = re.compile(r"\ban?(?: [a-z-]+)? $")
_A_KIND = re.compile(r" (?:alternatives?|tools?|software|management)\b")
_LONGEST_SENTENCE = 500


def in_sentences(outline: Outline) -> Iterator[Sighting]:
    for position, block in enumerate(outline.blocks):
        if block.kind == "table_row" or not gives_advice(block.text):
            continue
        for _, sentence in sentences(block.text):
            if len(sentence) > _LONGEST_SENTENCE or not gives_advice(sentence) or gives_orders(sentence):
                continue
            if mentions := list(_mentions(outline, sentence)):
                for said in Utterance(sentence, mentions).statements():
                    if _counts(said, sentence):
                        # What reviewers say in their own person is trusted on any page.
                        is_plain = (said.is_own_voice or outline.is_round_up) and not outline.is_aside(position)
                        yield replace(_sighting(said, sentence, position), is_plain=is_plain)


def _mentions(outline: Outline, sentence: str) -> Iterator[Mention]:
    for run in _NAME.finditer(sentence):
        words = run[0].removesuffix(" I").split()
        while words and (words[0].lower() in FUNCTION_WORDS or _only_opens(words[0], run)):
            words.pop(0)
        if (name := as_name(" ".join(words))) and outline.usage.is_proper(name) and name in run[0]:
            start = sentence.index(name, run.start())
            yield Mention(start, start + len(name), name)


def _only_opens(word: str, run: re.Match[str]) -> bool:
    """As in "Avoid Aster K1" and "Wir empfehlen", whose capitals name nothing."""
    return run.start() == 0 and run[0].startswith(word) and is_plain_word(word)


def _counts(said: Statement, sentence: str) -> bool:
    before, name = sentence[: said.mention.start], said.mention.name
    is_quoted = before.count("“") > before.count("”") or before.count('"') % 2
    if said.is_implied or is_quoted or is_reported(before):
        return False
    if said.stance.is_against:
        # "I wouldn't take it far, but it would be a great starter pack" turns, and so warns of nothing.
        turn = re.split(r"; | but | yet ", sentence[said.mention.end :], maxsplit=1)[1:]
        is_redeemed = any(verdict_of(rest) == Said.RECOMMENDS and not _NAME.search(rest) for rest in turn)
        return not (said.has_condition or is_redeemed)
    if not (said.stance.is_for and said.is_by_name) or _AN_EXAMPLE.search(before):
        return False
    if " " not in name and not has_coined_word(name):
        # "Steel is the best material": the capital that opens a sentence proves nothing. Nor does that of "an HR tool".
        is_doubtful = (
            (not before and not said.is_own_voice)
            or _DESCRIBES.search(before)
            or _A_KIND.match(sentence, said.mention.end)
        )
        if is_doubtful:
            return False
    return True


def _sighting(said: Statement, sentence: str, position: int) -> Sighting:
    start, end, name, *_ = said.mention
    if said.stance.is_against:
        return Sighting(name, position, "against", is_said=True)
    label = (
        _LABEL_BEFORE.search(sentence, 0, start)
        or _LABEL_AFTER.match(sentence, end)
        or _PURPOSE_AFTER.match(sentence, end)
        or _PURPOSE_BEFORE.match(sentence)
    )
    stance: Stance = "conditional" if said.has_condition else "pick"
    return Sighting(name, position, stance, label[1] if label else "", is_said=True)
