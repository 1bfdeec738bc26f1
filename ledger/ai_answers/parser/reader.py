"""Reads a whole answer: its headings, lists, tables and paragraphs."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby

from core.text import one_line
from ledger.ai_answers.parser.mentions import SoughtNames
from ledger.ai_answers.parser.prose import Prose, Said, Weight, listed
from ledger.ai_answers.parser.tables import read_table
from ledger.ai_answers.stances import MENTIONS, RECOMMENDS
from ledger.ai_answers.urls import URL
from ledger.language.english import is_kind, is_unkind, stance_of_list
from ledger.language.sentences import Mention
from ledger.language.vocabulary import english
from ledger.recommendations.catalogue.names import name_key

PARSER_VERSION = "answers-parser/2"  # change it with anything, here or in the language room, that can alter a reading

_LINK_TARGET = re.compile(rf"(?<=\])\({URL.pattern}\)|{URL.pattern}")
_ITEM = re.compile(r"(?P<indent>[ \t]*)(?:[-*+•–]|(?:\*\*)?#?(?P<number>\d{1,3})[.)])\s+")
_HEADING = re.compile(
    r" {0,3}(?P<hashes>#{1,6})\s+(?:\**\d{1,3}[.)]\s+)?|(?=\*\*[^*]+\*\*:?\s*$)(?:\*\*\d{1,3}[.)]\s+)?"
)
_QUOTATION = re.compile(r'> *[*_]*["“]')  # the asker's words, or someone else's
_CODE = re.compile(r"^```(?!text|markdown|md)\w+\n.*?^```", re.M | re.S)
_RULE = re.compile(r"[\s|:*_-]*")
_FIGURES = re.compile(r"\W*(?:about |around )?\W?\d\S*(?: \S+){0,3}")
_BOLD_HEADING = 7  # ranks below every heading that has a level


@dataclass(frozen=True)
class ParsedAnswer:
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
    names: SoughtNames
    headings: list[_Scope] = field(default_factory=list)
    paragraph: _Scope = field(default_factory=_Scope)  # the latest, which introduces whatever list comes next
    _under_heading: _Scope | None = None  # stands for the paragraph until one follows the latest heading
    items: list[_Scope] = field(default_factory=list)
    numbered_as: str | None = None  # how the latest numbered list was introduced; it may run on across paragraphs

    def read(self, text: str) -> Iterator[Said]:
        lines = [(line.start(), line[1]) for line in re.finditer(r"([^\r\n]*)(?:\r\n?|\n|$)", text)]
        for is_table, group in groupby(lines, lambda line: _is_row(line[1])):
            kept = [(start, line) for start, line in group if not (_RULE.fullmatch(line) or _QUOTATION.match(line))]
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
        self._under_heading = self.paragraph
        return _read_line(prose, above, is_listed=True, is_ranked=False)

    def _read_item(self, prose: Prose, indent: int, number: str | None) -> Iterator[Said]:
        depth = 2 * indent + (number is None)  # bullets that follow a numbered item are its details, indented or not
        self.items = [scope for scope in self.items if scope.depth < depth]
        introduction = self.paragraph
        if number and not self.items:
            self.numbered_as = introduction.stance if int(number) <= 1 else self.numbered_as
            introduction = _Scope(stance=self.numbered_as)
        above = [*self.headings, introduction, *self.items]
        self.items.append(_scope_of(prose, depth))
        return _read_line(prose, above, is_listed=True, is_ranked=number is not None)

    def _read_paragraph(self, prose: Prose, *, is_indented: bool) -> Iterator[Said]:
        if is_indented and self.items:
            return _read_line(prose, [*self.headings, *self.items], is_listed=False, is_ranked=False)
        above, scope = [*self.headings, _Scope(stance=self.paragraph.stance)], _scope_of(prose, 0)
        if scope.subject and prose.opening and prose.opening.stands_alone:
            scope.stance = self.paragraph.stance  # a list that has no bullets
        else:
            scope = _Scope(stance=prose.says_of_list)
        # A product's heading offers it, unless nothing introduced it as a pick and all that follows is a fault.
        follows_heading = self.paragraph is self._under_heading and not _stance_of(self.headings)
        is_faulted = follows_heading and self.headings and not self.headings[-1].listed_as and is_unkind(prose.text)
        faulted = [Said(each, MENTIONS, Weight.LISTED) for each in self.headings[-1].subject] if is_faulted else []
        self.paragraph, self.items = scope, []
        return chain(faulted, _read_line(prose, above, is_listed=False, is_ranked=False))


def _scope_of(prose: Prose, depth: int) -> _Scope:
    opening = prose.opening
    if opening and (_any_tracked(opening.products) or not _is_title(prose)):
        return _Scope(depth, None, opening.products)
    return _Scope(depth, prose.says_of_list)


def _read_line(prose: Prose, above: Sequence[_Scope], *, is_listed: bool, is_ranked: bool) -> Iterator[Said]:
    """A product that heads an item in the answer to a buying question is recommended, unless something says not."""
    subject = next((scope.subject for scope in reversed(above) if scope.subject), [])
    opening, inherited = prose.opening, _stance_of(above)
    # Under a heading such as "Strong candidates", paragraphs that open with a name in bold are its list.
    is_listed = is_listed or (prose.opens_in_bold and inherited is not None)
    if opening and (opening.stands_alone or is_ranked or (is_listed and inherited)):
        labelled = stance_of_list(opening.label)
        is_detail = _any_tracked(subject) or (bool(subject) and not _any_tracked(opening.products))
        has_other_label = bool(opening.label) and not (is_listed or _is_a_case(opening.label))
        if labelled or not (is_detail or has_other_label):
            is_bare = not (is_ranked or opening.label) and (
                is_unkind(opening.remark) or _FIGURES.fullmatch(opening.remark)
            )
            is_described = not (opening.label or is_ranked or is_kind(opening.remark))
            if is_described and not (inherited or is_bare):
                yield from (Said(each, RECOMMENDS, Weight.DESCRIBED) for each in opening.products)
            else:
                yield from listed(opening.products, labelled or inherited or (MENTIONS if is_bare else RECOMMENDS))
    for said in prose.read(subject):
        # Under "Others that I considered", a kind word is no advice.
        if said.weight != Weight.IMPLIED or inherited in (None, RECOMMENDS) or not is_listed:
            yield said


def read_answer(text: str, products: Mapping[str, Sequence[str]]) -> ParsedAnswer:
    """`products` gives each tracked product's other names."""
    text = _LINK_TARGET.sub(lambda link: " " * len(link[0]), _CODE.sub(lambda code: " " * len(code[0]), text))
    weightiest: dict[tuple[bool, str], Said] = {}
    places = set()
    everything = list(_Reader(SoughtNames(products, text)).read(text))
    has_a_pick = any(said.stance == RECOMMENDS and said.weight == Weight.STATED for said in everything)
    for said in everything:
        if has_a_pick and said.weight == Weight.DESCRIBED:
            continue
        mention = said.mention
        key = mention.is_tracked, mention.name if mention.is_tracked else name_key(mention.name)
        if key not in weightiest or said.weight >= weightiest[key].weight:
            weightiest[key] = said
        if mention.is_tracked:
            places.add(mention)
    stances = {product: weightiest[True, product].stance for product in products if (True, product) in weightiest}
    others = [
        said for (is_tracked, _), said in weightiest.items() if not is_tracked and _is_offered(said, text, places)
    ]
    return ParsedAnswer(stances, [one_line(said.mention.name) for said in others], sorted(places))


def _is_offered(said: Said, text: str, tracked: Collection[Mention]) -> bool:
    """A list of things to look for is laid out like a list of products, but its heads are words of the text."""
    name = said.mention.name
    if said.stance != RECOMMENDS or said.weight == Weight.IMPLIED:
        return False
    if re.search(r"\d|[a-z][A-Z]|\w\.\w", name):
        return True
    words = name.lower().split()
    if all(re.search(rf"\b{re.escape(word)}", text) for word in words):
        return False
    if said.weight > Weight.LISTED or re.search(rf"[a-z,] [*_]*{re.escape(name)}\b", text):
        return True
    if len(words) > 1:
        return not english("not_a_product").fullmatch(words[-1]) or english("generic").fullmatch(words[-1]) is not None
    # One plain word that only heads an item is a product if tracked products head items like it.
    return not name.endswith("ing") and _marker(text, said.mention) in {_marker(text, each) for each in tracked}


def _marker(text: str, mention: Mention) -> str:
    return re.sub(r"\d+", "1", text[text.rfind("\n", 0, mention.start) + 1 : mention.start])


def _stance_of(scopes: Sequence[_Scope]) -> str | None:
    return next((scope.stance for scope in reversed(scopes) if scope.stance), None)


def _any_tracked(mentions: Sequence[Mention]) -> bool:
    return any(mention.is_tracked for mention in mentions)


def _is_title(prose: Prose) -> bool:
    """Capitals alone do not tell "Travel Kettles" from a product. A number does, or a description after it."""
    has_number = any(character.isdigit() for mention in prose.mentions for character in mention.name)
    return not has_number and (prose.says_of_list is not None or not re.search("[a-z]{3}", prose.text))


def _is_a_case(label: str) -> bool:
    return label.startswith(("for ", "if ", "on a ", "when ", "need ", "want "))


def _is_row(line: str) -> bool:
    return line.count("|") >= 2 or " | " in line or ("|" in line and _RULE.fullmatch(line) is not None)


def _cells(start: int, line: str) -> list[tuple[int, str]]:
    first = len(line) - len(line.lstrip().removeprefix("|"))
    inside, cells = line[first:].rstrip().removesuffix("|"), []
    for cell in inside.split("|"):
        cells.append((start + first, cell))
        first += len(cell) + 1
    return cells
