"""Reads a whole answer: its headings, lists, tables and paragraphs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ledger.answers.parser import wording
from ledger.answers.parser.mentions import Mention, Names
from ledger.answers.parser.prose import Prose, Said, Weight, listed
from ledger.answers.parser.tables import read_table
from ledger.answers.stances import RECOMMENDS
from ledger.answers.urls import URL
from ledger.catalogue.names import name_key
from ledger.text import one_line

PARSER_VERSION = "answers-parser/1"  # change it with anything in this folder that can alter a reading

_LINK_TARGET = re.compile(rf"(?<=\])\({URL.pattern}\)|{URL.pattern}")
_ITEM = re.compile(r"(?P<indent>[ \t]*)(?:[-*+•–]|(?:\*\*)?#?(?P<number>\d{1,3})[.)])\s+")
_HEADING = re.compile(
    r" {0,3}(?P<hashes>#{1,6})\s+(?:\**\d{1,3}[.)]\s+)?|(?=\*\*[^*]+\*\*:?\s*$)(?:\*\*\d{1,3}[.)]\s+)?"
)
_RULE = re.compile(r"[\s|:*_-]*")
_TOPIC = re.compile(
    r"\b(?:price|pricing|cost|speed|size|capacity|quality|accuracy|features?|design|safety|materials?|warranty|support"
    r"|life|level|noise|ease|durability|performance|efficiency|privacy|languages?|reviews?|brand|control|tips?|guide"
    r"|thoughts|options?|comparison|overview|introduction|needs)\b",
    re.I,
)
_BOLD_HEADING = 7  # ranks below every heading that has a level
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Reading:
    stances: dict[str, str]  # by tracked product, for those that are named
    others: list[str]  # the names of further products that seem to be recommended
    places: list[Mention]  # where the tracked products are named


@dataclass
class _Scope:
    """A heading, a paragraph or a list item, which speaks for the lines beneath it."""

    depth: int = 0
    stance: str | None = None  # of the products listed beneath it
    subject: list[Mention] = field(default_factory=list)  # the products that it is about
    listed_as: str | None = None


@dataclass
class _Reader:
    names: Names
    headings: list[_Scope] = field(default_factory=list)
    paragraph: _Scope = field(default_factory=_Scope)  # the latest, which introduces whatever list comes next
    items: list[_Scope] = field(default_factory=list)
    numbered_as: str | None = None  # how the latest numbered list was introduced; it may run on across paragraphs

    def read(self, text: str) -> Iterator[Said]:
        lines = [(line.start(), line[1]) for line in re.finditer(r"([^\r\n]*)(?:\r\n?|\n|$)", text)]
        for is_table, group in groupby(lines, lambda line: _is_row(line[1])):
            kept = [(start, line) for start, line in group if not _RULE.fullmatch(line)]
            if is_table and len(kept) > 1:
                rows = [[Prose(cell, self.names, at) for at, cell in _cells(*line)] for line in kept]
                yield from read_table(rows, _stance_of([*self.headings, self.paragraph]))
                continue
            for start, line in kept:
                marker = _HEADING.match(line) or _ITEM.match(line)
                opening = marker.end() if marker else 0
                prose = Prose(line[opening:], self.names, start + opening)
                if marker is None:
                    yield from self._read_paragraph(prose, is_indented=line[0].isspace())
                elif marker.re is _HEADING:
                    yield from self._read_heading(prose, len(marker["hashes"] or "") or _BOLD_HEADING)
                else:
                    yield from self._read_item(prose, len(marker["indent"].expandtabs(4)), marker["number"])

    def _read_heading(self, prose: Prose, depth: int) -> Iterator[Said]:
        siblings = [scope for scope in self.headings if scope.depth == depth and scope.subject]
        self.headings = [scope for scope in self.headings if scope.depth < depth]
        # Headings that are products make a list, which the paragraph before the first one introduced.
        introduced_as = siblings[0].listed_as if siblings else self.paragraph.stance
        above = [*self.headings, _Scope(stance=introduced_as)]
        scope = _scope_of(prose, depth)
        scope.listed_as = introduced_as
        self.headings.append(scope)
        self.paragraph, self.items = _Scope(), []
        return _read_entry(prose, above, is_listed=True, is_ranked=False)

    def _read_item(self, prose: Prose, indent: int, number: str | None) -> Iterator[Said]:
        depth = 2 * indent + (number is None)  # bullets that follow a numbered item are its details, indented or not
        self.items = [scope for scope in self.items if scope.depth < depth]
        introduction = self.paragraph
        if number and not self.items:
            self.numbered_as = introduction.stance if int(number) <= 1 else self.numbered_as
            introduction = _Scope(stance=self.numbered_as)
        above = [*self.headings, introduction, *self.items]
        self.items.append(_scope_of(prose, depth))
        return _read_entry(prose, above, is_listed=True, is_ranked=number is not None)

    def _read_paragraph(self, prose: Prose, *, is_indented: bool) -> Iterator[Said]:
        if is_indented and self.items:
            return _read_entry(prose, [*self.headings, *self.items], is_listed=False, is_ranked=False)
        above, scope = [*self.headings, _Scope(stance=self.paragraph.stance)], _scope_of(prose, 0)
        if scope.subject and prose.entry and prose.entry.stands_alone:
            scope.stance = self.paragraph.stance  # a list that has no bullets
        else:
            scope = _Scope(stance=prose.says_of_list)
        self.paragraph, self.items = scope, []
        return _read_entry(prose, above, is_listed=False, is_ranked=False)


def _scope_of(prose: Prose, depth: int) -> _Scope:
    entry = prose.entry
    if entry and (_any_tracked(entry.products) or not _is_title(prose)):
        return _Scope(depth, None, entry.products)
    return _Scope(depth, prose.says_of_list)


def _read_entry(prose: Prose, above: Sequence[_Scope], *, is_listed: bool, is_ranked: bool) -> Iterator[Said]:
    """A product that heads an entry in the answer to a buying question is recommended, unless something says not."""
    subject = next((scope.subject for scope in reversed(above) if scope.subject), [])
    entry, inherited = prose.entry, _stance_of(above)
    if entry and (entry.stands_alone or is_ranked or (is_listed and inherited)):
        labelled = wording.stance_of_list(entry.label)
        is_detail = _any_tracked(subject) or (bool(subject) and not _any_tracked(entry.products))
        has_other_label = bool(entry.label) and not (is_listed or _is_a_case(entry.label))
        if labelled or not (is_detail or has_other_label):
            yield from listed(entry.products, labelled or inherited or RECOMMENDS)
    yield from prose.read(subject)


def read_answer(text: str, products: Mapping[str, Sequence[str]]) -> Reading:
    """`products` gives each tracked product's other names."""
    text = _LINK_TARGET.sub(lambda link: " " * len(link[0]), text)
    weightiest: dict[tuple[bool, str], Said] = {}
    places = set()
    for said in _Reader(Names(products, text)).read(text):
        mention = said.mention
        key = mention.is_tracked, mention.name if mention.is_tracked else name_key(mention.name)
        if key not in weightiest or said.weight >= weightiest[key].weight:
            weightiest[key] = said
        if mention.is_tracked:
            places.add(mention)
    stances = {product: weightiest[True, product].stance for product in products if (True, product) in weightiest}
    others = [said for (is_tracked, _), said in weightiest.items() if not is_tracked and _is_offered(said, text)]
    return Reading(stances, [one_line(said.mention.name) for said in others], sorted(places))


def _is_offered(said: Said, text: str) -> bool:
    """A list of things to look for is laid out like a list of products, but its heads are words of the text."""
    name = said.mention.name
    if said.stance != RECOMMENDS or len(name) > _LONGEST_NAME or (name.isupper() and name.isalpha() and len(name) < 4):
        return False
    is_everyday = all(re.search(rf"\b{re.escape(word.lower())}", text) for word in name.split())
    return not is_everyday and (said.weight > Weight.LISTED or not _TOPIC.search(name))


def _stance_of(scopes: Sequence[_Scope]) -> str | None:
    return next((scope.stance for scope in reversed(scopes) if scope.stance), None)


def _any_tracked(mentions: Sequence[Mention]) -> bool:
    return any(mention.is_tracked for mention in mentions)


def _is_title(prose: Prose) -> bool:
    """Capitals alone do not tell "Travel Kettles" from a product. A number does, or a description after it."""
    has_number = any(character.isdigit() for mention in prose.mentions for character in mention.name)
    return not has_number and (prose.says_of_list is not None or not re.search("[a-z]{3}", prose.text))


def _is_a_case(label: str) -> bool:
    return label.startswith(("for ", "if ", "on a ", "when "))


def _is_row(line: str) -> bool:
    return line.count("|") >= 2 or " | " in line or ("|" in line and _RULE.fullmatch(line) is not None)


def _cells(start: int, line: str) -> list[tuple[int, str]]:
    first = len(line) - len(line.lstrip().removeprefix("|"))
    inside, cells = line[first:].rstrip().removesuffix("|"), []
    for cell in inside.split("|"):
        cells.append((start + first, cell))
        first += len(cell) + 1
    return cells
