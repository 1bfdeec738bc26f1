"""Reads what a passage says of each product that it names. Finding the names is the caller's work."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.language import english as grammar
from ledger.language.stances import Stance
from ledger.language.vocabulary import LANGUAGES, MARK, PRONOUN, english, words

_FIRST_MARK = ord(PRONOUN) + 1
_MOST_MARKS = 0xF8FF - _FIRST_MARK
_REACH = 160  # characters either side of a name in which a cue is sought
_A_CROWD = 4  # names in a row, which describe a market and single nothing out
_FRAGMENT_START = re.compile(r"^|(?<=[:;,(–—]) ?|(?<= - )|(?<=\bbut )|(?<=\bso )")


class Mention(NamedTuple):
    start: int
    end: int
    name: str  # the tracked product, or else the name as it is written
    is_tracked: bool = True  # known to be a product, and not only written like one
    short_name: str = ""  # the part of its name by which it was known, if that is no name that a person gave it


class Statement(NamedTuple):
    mention: Mention
    stance: Stance
    has_condition: bool = False  # also of advice against: "skip it if you need a large one"
    is_own_voice: bool = False  # "we recommend", "my pick"
    is_by_name: bool = True  # and not of "it", or of a subject that is understood
    is_implied: bool = False  # praise or disdain, which is advice only where advice was asked for


def stance_on(product: str, text: str) -> Stance:
    """What the text's last word on a product comes to. It must spell the name so, in any case."""
    found = [Mention(*each.span(), product) for each in re.finditer(rf"(?<!\w){re.escape(product)}(?!\w)", text, re.I)]
    said = [each for each in Utterance(text, found).statements() if not each.is_implied]
    firm = [each for each in said if not (each.stance.is_against and each.has_condition)]
    return firm[-1].stance if firm else Stance.MENTIONS


class Utterance:
    """A line or a paragraph. `mentions` are in order, and their places count from `offset`."""

    def __init__(self, text: str, mentions: Sequence[Mention], offset: int = 0) -> None:
        self.mentions = list(mentions[:_MOST_MARKS])
        self._in_bold = {each for each in self.mentions if text.count("**", 0, each.start - offset) % 2}
        text, parts, at = re.sub(MARK, " ", text), [], 0
        for number, mention in enumerate(self.mentions):
            parts += [text[at : mention.start - offset], chr(_FIRST_MARK + number)]
            at = mention.end - offset
        self.text = grammar.spelled_out("".join([*parts, text[at:]]))
        self._subject: list[Mention] = []  # what "it" means so far

    def statements(self, subject: Sequence[Mention] = ()) -> Iterator[Statement]:
        """`subject` is what the text is about until it names something else. A mere naming makes no statement."""
        self._subject = list(subject)
        asked_whether, pair = False, list(subject)
        for sentence in english("sentence_end").split(self.text):
            if asked_whether and (reply := english("reply").match(sentence)):
                yield from _stated(self._subject, Stance.RECOMMENDS if reply["yes"] else Stance.AGAINST, "")
            if len(named := self.named(sentence)) == 2:
                pair = named
            elif len(pair) == 2 and (which := english("one_of_two").search(sentence)):
                self._subject = [pair[which["second"] is not None]]
                sentence = sentence.replace(which[0], PRONOUN, 1)
            is_question = sentence.endswith("?") and "why not" not in sentence
            asked_whether = is_question and english("asks_whether").search(sentence) is not None
            said = list(self._read_sentence(sentence))
            yield from () if is_question else said

    def named(self, marks: str) -> list[Mention]:
        """The mentions in a part of `text`."""
        return [self.mentions[ord(mark) - _FIRST_MARK] for mark in re.findall(MARK, marks) if mark != PRONOUN]

    def _read_sentence(self, written: str) -> Iterator[Statement]:
        sentence = english("pronoun").sub(lambda pronoun: PRONOUN if pronoun[0] else f"{PRONOUN} ", written)
        carried, at, has_subject = None, 0, False
        for start, end in _groups(sentence):
            yield from self._fragments(sentence, at, start)
            before, after = sentence[max(0, start - _REACH) : start], sentence[end : end + _REACH]
            has_subject = has_subject and ";" not in sentence[at:start]
            named, is_owner = self.named(sentence[start:end]), after.startswith("'s")
            stance = None if is_owner else grammar.stance_before(before, after)
            if stance is None and not is_owner:
                stance = grammar.stance_after(before, after) or _in_other_languages(before, after)
                if stance is None and named and english("carried_on").fullmatch(sentence, at, start):
                    stance = None if english("next_clause").match(after) else carried
            if stance and stance != Stance.MENTIONS:
                carried = stance
                clause = re.split(";| but ", before)[-1] + PRONOUN + re.split(";| but ", after)[0]
                yield from _stated(named or self._subject, stance, clause, is_by_name=bool(named))
            elif stance is None and (english("unknown_to_us").search(before) or english("unproven").match(after)):
                yield from (Statement(each, Stance.MENTIONS, is_implied=True) for each in named or self._subject)
            elif stance is None and self._is_favoured(named, before, after):
                yield from (Statement(each, Stance.RECOMMENDS, is_implied=True) for each in named or self._subject)
            # A name in passing ("works with Alexa") does not take the place of the product under discussion.
            is_advised = stance is not None and stance != Stance.MENTIONS
            is_topic = is_advised or any(mention.is_tracked for mention in named) or start <= 4
            if named and is_topic and not grammar.is_compared(before) and (stance or not has_subject):
                self._subject, has_subject = named, True
            at = end
        yield from self._fragments(sentence, at, len(sentence))

    def _is_favoured(self, named: list[Mention], before: str, after: str) -> bool:
        is_stressed = not self._in_bold.isdisjoint(named) and len(f"{before}{after}".split()) > 2
        is_one_of_many = len(named) >= _A_CROWD and not is_stressed
        is_all_there_is = not re.search(r"\w", before + after)  # as in a heading or a cell, whose place says more
        return not (is_one_of_many or is_all_there_is) and grammar.is_favoured(before, after, is_stressed=is_stressed)

    def _fragments(self, sentence: str, start: int, end: int) -> Iterator[Statement]:
        """Verdicts without a subject, between two names. One that leads up to a name is about that name."""
        for opening in _FRAGMENT_START.finditer(sentence, start, end):
            fragment = sentence[opening.end() : opening.end() + _REACH]
            if (stance := grammar.stance_of_fragment(fragment)) is None:
                continue
            lead = sentence[opening.end() : end] if end < min(len(sentence), opening.end() + _REACH) else ""
            is_label = opening.end() == 0 and re.search(r"[:–—→-] (?:the )?$", lead)
            if not (is_label or english("has_verb").match(fragment) or grammar.stance_before(lead, "")):
                yield from _stated(self._subject, stance, fragment)


def _groups(sentence: str) -> Iterator[tuple[int, int]]:
    """Names joined by commas, "and" or "or". In "Avoid A, B is better" the last opens a clause of its own."""
    for group in english("names").finditer(sentence):
        start, end = group.span()
        marks = [mark.end() for mark in re.finditer(MARK, group[0])]
        before = sentence[max(0, start - _REACH) : start]
        is_object = len(marks) > 1 and (grammar.stance_before(before, "") or english("preposition").search(before))
        if is_object and english("next_clause").match(sentence, end):
            yield start, start + marks[-2]
            yield end - 1, end
        else:
            yield start, end


def _in_other_languages(before: str, after: str) -> Stance | None:
    """They have set phrases, and no grammar. All are tried, since pages often misstate their language."""
    before, after = (re.sub(MARK, "x", side) for side in (before, after))
    for key, stance in (("against", Stance.AGAINST), ("recommends", Stance.RECOMMENDS)):
        if phrase := words(key, LANGUAGES[1:]).search(f"{before}{PRONOUN}{after}"):
            lead = before[: phrase.start()]
            if words("reported", LANGUAGES[1:]).search(lead):
                return Stance.SECOND_HAND
            return None if words("no").search(re.split("[,;:]", lead)[-1]) else stance
    return None


def _stated(
    mentions: Sequence[Mention], stance: Stance, clause: str, *, is_by_name: bool = False
) -> Iterator[Statement]:
    has_condition = bool(
        (english("if").search(clause) and not (stance.is_against and "unless" in clause))
        or words("condition", LANGUAGES[1:]).search(clause)
        or (stance == Stance.AGAINST and english("for_some").search(clause))
    )
    if has_condition and stance == Stance.RECOMMENDS:
        stance = Stance.CONDITIONAL
    is_own_voice = bool(english("own_voice").search(clause) or words("own_voice", LANGUAGES[1:]).search(clause))
    return (Statement(mention, stance, has_condition, is_own_voice, is_by_name) for mention in mentions)
