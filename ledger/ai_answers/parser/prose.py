"""One line or table cell of an answer: how it is laid out, and how much each of its statements weighs."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from ledger.ai_answers.parser.mentions import SoughtNames
from ledger.ai_answers.stances import AGAINST, MENTIONS, RECOMMENDS
from ledger.language.english import spelled_out, stance_of_list
from ledger.language.sentences import Mention, Statement, Utterance
from ledger.language.vocabulary import MARK, english

_OPENING = re.compile(
    rf"[^\w{MARK[1:-1]}]*(?:(?P<label>[^.{MARK[1:-1]}]{{1,110}}?)(?::| [–—-]|—| ?→| ->|\?) ?)?"
    rf"(?:(?:the|a|an) )?(?={MARK})"
)
_HEADS_ITEM = re.compile(r"(?: [a-z-]+){0,2}?(?:[.!]? ?$|:| ?[(–—]| - |,? because\b)|[.!] | ?[^\w\s,;'?]")


class Weight(IntEnum):
    """Of two things said about a product the weightier stands, and of two alike the later."""

    NAMED = 0
    IMPLIED = 1
    CAVEAT = 2  # "skip it if you need a large one"
    DESCRIBED = 3  # in a list that nothing introduces as advice, and without praise
    LISTED = 4
    CONDITIONAL = 5
    STATED = 6
    LISTED_TO_AVOID = 7  # such an item often opens with what is good about it


class Said(NamedTuple):
    mention: Mention
    stance: str
    weight: Weight


class Opening(NamedTuple):
    """Products that open a line, as those of a list do."""

    products: list[Mention]
    label: str  # "best overall", if that stands before them
    stands_alone: bool  # and is not the subject of a sentence
    remark: str  # the rest of the line


class Prose(Utterance):
    def __init__(self, text: str, names: SoughtNames, offset: int) -> None:
        """`offset` is where the text stands in the answer."""
        found = [each._replace(start=each.start + offset, end=each.end + offset) for each in names.in_text(text)]
        super().__init__(text, found, offset)
        self.opens_in_bold = text.startswith("**") and bool(found) and found[0].start == offset + 2
        self.written = spelled_out(text)

    @property
    def says_of_list(self) -> str | None:
        """Of a list that follows. "I recommend A." says nothing of it."""
        last, marked = (english("sentence_end").split(text)[-1] for text in (self.written, self.text))
        names_one = any(mention.is_tracked for mention in self.named(marked))
        return None if names_one and not last.endswith(":") else stance_of_list(last)

    @property
    def opening(self) -> Opening | None:
        # Capitals in a label ("Already on GCP: Chirp") make no product of it.
        untracked = (mark for mark in re.findall(MARK, self.text) if not any(m.is_tracked for m in self.named(mark)))
        lead = _OPENING.match(self.text.translate(dict.fromkeys(map(ord, untracked), "x")))
        if (
            lead is None
            or not lead["label"]
            or re.search(r"\d", " ".join(m.name for m in self.named(self.text[: lead.end()])))
        ):
            lead = _OPENING.match(self.text)
        if lead is None or (group := english("names").match(self.text, lead.end())) is None:
            return None
        after = self.text[group.end() :]
        if re.match(r"'s| (?:vs|versus)\b| ?\?", after):
            return None
        label = "avoid" if re.search("[❌🚫👎]", lead[0]) else lead["label"] or ""
        return Opening(self.named(group[0]), label, _HEADS_ITEM.match(after) is not None, after)

    def read(self, subject: Sequence[Mention] = ()) -> Iterator[Said]:
        """`subject` is what the text is about until it names something else."""
        yield from (Said(mention, MENTIONS, Weight.NAMED) for mention in self.mentions)
        opening = self.opening
        is_refused = opening and re.match(r"\W*(?:no|nope)[.,!]", opening.remark)
        is_dismissed = english("dismissal").search(self.text) and len(self.mentions) <= 1 and " if " not in self.text
        if is_refused or is_dismissed:
            yield from (Said(each, AGAINST, Weight.CONDITIONAL) for each in (opening.products if opening else subject))
        yield from map(_weighed, self.statements(subject))


def _weighed(statement: Statement) -> Said:
    mention, stance = statement.mention, statement.stance
    if stance.is_for:
        firmness = Weight.CONDITIONAL if statement.has_condition else Weight.STATED
        return Said(mention, RECOMMENDS, Weight.IMPLIED if statement.is_implied else firmness)
    if stance.is_against:
        return Said(mention, AGAINST, Weight.CAVEAT if statement.has_condition else Weight.STATED)
    return Said(mention, MENTIONS, Weight.LISTED if statement.is_implied else Weight.NAMED)


def listed(mentions: Sequence[Mention], stance: str) -> Iterator[Said]:
    """What a place in a list or a table says of a product."""
    weight = {RECOMMENDS: Weight.LISTED, AGAINST: Weight.LISTED_TO_AVOID, MENTIONS: Weight.NAMED}[stance]
    return (Said(mention, str(stance), weight) for mention in mentions)
