"""Reads the sentences of one line or table cell."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ledger.answers.parser import wording
from ledger.answers.parser.mentions import Mention, Names
from ledger.answers.parser.wording import MARK
from ledger.answers.stances import AGAINST, MENTIONS, RECOMMENDS

_PRONOUN = "\ue100"
_FIRST_MARK = 0xE101
_MOST_MARKS = 0xF8FF - _FIRST_MARK
_REACH = 160  # characters either side of a name in which a cue is sought

_SPELLED_OUT = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"[*_`\"“”™®]|\[\d+\]|[\[\]]", ""),
        ("’", "'"),
        (r"\bcan(?:'t|not)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"'d\b", " would"),
        (r"'ll\b", " will"),
        (r"'re\b", " are"),
        (r"\b(?:making|which makes) (it|them)\b", r"so \1 is"),
        (r"\b(it|that|here|there)'s\b", r"\1 is"),
        (r"\s+", " "),
        (
            r", (?:in my (?:view|opinion|experience)|however|though|overall|by far|i think|for me|on the other hand),",
            "",
        ),
        (rf"(?<={MARK}) ?\((?![^()]*(?:{MARK}|recommend|avoid|skip|best|pick|worth|choice))[^()]{{0,80}}\)", ""),
        (r" (?=[,.;:!?](?: |$))", ""),
    )
]
_PRONOUNS = re.compile(
    r"(?<!worth )\b(?:it|them|they|(?:this|that) (?:one|model|service|product)|(?:this|these|both)(?= (?:is|are)\b))\b"
    r"|(?:^|(?<=\bso )|(?<=\band ))that(?= is )"
    r"|(?:(?<=\bbut )|(?<=\band )|(?<=\byet )|(?<=\bso ))(?=(?:is|remains|should be) )"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.) ")
_JOINT = r"(?:,? (?:and|or|nor|&|as well as|followed by|then)|,| ?/) ?(?:(?:maybe|perhaps|even) )?(?:(?:the|a|an) )?"
_GROUP = re.compile(rf"{MARK}(?:{_JOINT}{MARK})*")
_NEXT_CLAUSE = re.compile(
    r" (?:is|was|has|had|does|costs|comes|can|will|would|should|remains|seems|[a-z]+s (?:a|an|the|more|less))\b"
)
# "I suggest A for speed, or B for travel": the second shares the first one's verb.
_CARRIED_ON = re.compile(
    r"(?:,? (?:for|if|when|as|at|with|because|which)\b[^;:]*?)?(?:,? (?:and|or)|,)(?: (?:the|a|an))? $"
)
_FRAGMENT_START = re.compile(r"^|(?<=[:;,(–—]) ?|(?<= - )|(?<=\bbut )")
_IF = re.compile(r"\b(?:if|unless|when|only for)\b")
_ENTRY = re.compile(
    rf"[^\w{MARK[1:-1]}]*(?:(?P<label>[^{MARK[1:-1]}]{{1,70}}?)(?::| [–—-]|—| ?→| ->) ?)?(?:(?:the|a|an) )?(?={MARK})"
)
_HEADS_ENTRY = re.compile(r"(?: [a-z-]+){0,2}?(?:[.!]? ?$|:| ?[(–—]| - |,? because\b)|[.!] ")


class Weight(IntEnum):
    """Of two things said about a product the weightier stands, and of two alike the later."""

    NAMED = 0
    CAVEAT = 1  # "skip it if you need a large one"
    LISTED = 2
    CONDITIONAL = 3
    STATED = 4
    LISTED_TO_AVOID = 5  # such an entry often opens with what is good about it


class Said(NamedTuple):
    mention: Mention
    stance: str
    weight: Weight


class Entry(NamedTuple):
    """Products that open a line, as those of a list do."""

    products: list[Mention]
    label: str  # "best overall", if that stands before them
    stands_alone: bool  # and is not the subject of a sentence


def plain(text: str) -> str:
    text = text.lower()
    for pattern, words in _SPELLED_OUT:
        text = pattern.sub(words, text)
    return text.strip()


class Prose:
    def __init__(self, text: str, names: Names, offset: int) -> None:
        """`offset` is where the text stands in the answer."""
        found = names.in_text(text)[:_MOST_MARKS]
        self.mentions = [each._replace(start=each.start + offset, end=each.end + offset) for each in found]
        self.written = plain(text)
        text, parts, at = re.sub(MARK, " ", text), [], 0
        for number, mention in enumerate(found):
            parts += [text[at : mention.start], chr(_FIRST_MARK + number)]
            at = mention.end
        self.text = plain("".join([*parts, text[at:]]))
        self.subject: list[Mention] = []  # what "it" means by the end of the text

    @property
    def says_of_list(self) -> str | None:
        """Of a list that follows. "I recommend A." says nothing of it."""
        last = _SENTENCE_END.split(self.written)[-1]
        names_one = any(mention.is_tracked for mention in self._named(_SENTENCE_END.split(self.text)[-1]))
        return None if names_one and not last.endswith(":") else wording.stance_of_list(last)

    @property
    def entry(self) -> Entry | None:
        opening = _ENTRY.match(self.text)
        if opening is None or (group := _GROUP.match(self.text, opening.end())) is None:
            return None
        after = self.text[group.end() :]
        if re.match(r"'s| (?:vs|versus)\b| ?\?", after):
            return None
        label = opening["label"] or ("avoid" if re.search("[❌🚫👎]", opening[0]) else "")
        return Entry(self._named(group[0]), label, _HEADS_ENTRY.match(after) is not None)

    def read(self, subject: Sequence[Mention] = ()) -> Iterator[Said]:
        """`subject` is what the text is about until it names something else."""
        self.subject = list(subject)
        yield from (Said(mention, MENTIONS, Weight.NAMED) for mention in self.mentions)
        asked_whether = False
        for sentence in _SENTENCE_END.split(self.text):
            if asked_whether and (reply := re.match(r"(yes|absolutely)\b|no\b|not really|probably not", sentence)):
                yield from _said(self.subject, RECOMMENDS if reply[1] else AGAINST, "")
            is_question = sentence.endswith("?") and "why not" not in sentence
            asked_whether = is_question and re.search(r"\b(?:should|worth|recommend)\b", sentence) is not None
            said = list(self._read_sentence(sentence))
            yield from () if is_question else said

    def _read_sentence(self, sentence: str) -> Iterator[Said]:
        sentence = _PRONOUNS.sub(lambda pronoun: _PRONOUN if pronoun[0] else f"{_PRONOUN} ", sentence)
        carried, at, has_subject = None, 0, False
        for start, end in self._groups(sentence):
            yield from self._fragments(sentence, at, start)
            before, after = sentence[max(0, start - _REACH) : start], sentence[end : end + _REACH]
            named = self._named(sentence[start:end])
            stance = None if after.startswith("'s") else wording.stance_before(before, after)
            if stance is None and not after.startswith("'s"):
                stance = wording.stance_after(before, after)
                if stance is None and named and _CARRIED_ON.fullmatch(sentence, at, start):
                    stance = None if _NEXT_CLAUSE.match(after) else carried
            elif stance != MENTIONS:
                carried = stance
            if stance in (RECOMMENDS, AGAINST):
                clause = re.split(";| but ", before)[-1] + re.split(";| but ", after)[0]
                yield from _said(named or self.subject, stance, clause)
            # A name in passing ("works with Alexa") does not take the place of the product under discussion.
            is_topic = stance in (RECOMMENDS, AGAINST) or any(mention.is_tracked for mention in named) or start <= 4
            if named and is_topic and not wording.is_compared(before) and (stance or not has_subject):
                self.subject, has_subject = named, True
            at = end
        yield from self._fragments(sentence, at, len(sentence))

    def _groups(self, sentence: str) -> Iterator[tuple[int, int]]:
        """Names joined by commas, "and" or "or". In "Avoid A, B is better" the last opens a clause of its own."""
        for group in _GROUP.finditer(sentence):
            start, end = group.span()
            marks = [mark.end() for mark in re.finditer(MARK, group[0])]
            before = sentence[max(0, start - _REACH) : start]
            is_object = wording.stance_before(before, "") or re.search(
                r"\b(?:of|with|to|for|about|between)(?: the)? $", before
            )
            if len(marks) > 1 and is_object and _NEXT_CLAUSE.match(sentence, end):
                yield start, start + marks[-2]
                yield end - 1, end
            else:
                yield start, end

    def _fragments(self, sentence: str, start: int, end: int) -> Iterator[Said]:
        """Verdicts without a subject, between two names. One that leads up to a name is about that name."""
        for opening in _FRAGMENT_START.finditer(sentence, start, end):
            fragment = sentence[opening.end() : opening.end() + _REACH]
            if (stance := wording.stance_of_fragment(fragment)) is None:
                continue
            lead = sentence[opening.end() : end] if end < min(len(sentence), opening.end() + _REACH) else ""
            is_label = opening.end() == 0 and re.search(r"[:–—-] (?:the )?$", lead)
            is_subject = re.match(r"[^,;:.]*? (?:is|are|depends|will|would)\b", fragment)
            if not (is_label or is_subject or wording.stance_before(lead, "")):
                yield from _said(self.subject, stance, fragment)

    def _named(self, marks: str) -> list[Mention]:
        return [self.mentions[ord(mark) - _FIRST_MARK] for mark in re.findall(MARK, marks) if mark != _PRONOUN]


def _said(mentions: Sequence[Mention], stance: str, clause: str) -> Iterator[Said]:
    is_conditional = _IF.search(clause) or (
        stance == AGAINST and re.search(r"(?:recommended|choice|suitable) for", clause)
    )
    weight = (Weight.CAVEAT if stance == AGAINST else Weight.CONDITIONAL) if is_conditional else Weight.STATED
    return (Said(mention, stance, weight) for mention in mentions)


def listed(mentions: Sequence[Mention], stance: str) -> Iterator[Said]:
    """What a place in a list or a table says of a product."""
    weight = {RECOMMENDS: Weight.LISTED, AGAINST: Weight.LISTED_TO_AVOID, MENTIONS: Weight.NAMED}[stance]
    return (Said(mention, stance, weight) for mention in mentions)
