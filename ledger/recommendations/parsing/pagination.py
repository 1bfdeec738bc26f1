"""Finds the other parts of an article that is spread over several pages, and joins them.

`rel="next"` alone says little: on most blogs it leads to the next article. A link leads to another part if its URL is
this one's with a neighbouring page number, or if the page counts its parts beside the link.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import parse_qsl, urljoin, urlsplit

from allowlist.errors import Refused
from allowlist.urls import normalise
from ledger.recommendations.parsing import markup
from ledger.recommendations.parsing.decoding import decode
from ledger.recommendations.parsing.document import Block, Document, Span, Unreadable
from ledger.recommendations.parsing.markup import Element, text_of
from ledger.recommendations.parsing.text import as_seen

_PAGE = r"(?:page|seite|pagina|página|strona|sida|side)"
_NEXT = r"(?:next|nächste|volgende|siguiente|próxima|prossima|następna|nästa|suivante?|successiva|weiter|older)"
_NEXT_PAGE = re.compile(rf"\W*(?:{_NEXT} {_PAGE}|{_PAGE} {_NEXT}|continued? (?:on|to) {_PAGE} \d+)\b", re.I)
_ONWARD = re.compile(rf"\W*(?:{_NEXT}|continue|more)\b|^[\s>»›→]+$", re.I)
_BACK = re.compile(r"\W*(?:prev|previous|back|zurück|vorherige|précédente?|anterior|vorige)\b|^[\s<«‹←]+$", re.I)
_COUNT = re.compile(rf"\b{_PAGE} (\d{{1,3}}) ?(?:of|von|sur|de|di|van|av|z|/) ?(\d{{1,3}})\b", re.I)
_NUMBER_IN_PATH = re.compile(rf"(?:[/,_.-](?:{_PAGE}|pg)[/_-]?|/p|[/,_-])(\d{{1,3}})$", re.I)
_NAMED_NUMBER_IN_PATH = re.compile(rf"[/,_.-](?:{_PAGE}|pg)[/_-]?\d{{1,3}}$", re.I)
_NUMBER_PARAMETER = re.compile(rf"{_PAGE}|paged|pg|p|pagenum(?:ber)?|page_?no", re.I)
_ENDING = re.compile(r"(?:/index)?\.(?:s?html?|php|aspx?)$|/+$")
_TRACKING = re.compile(r"utm_|\w*clid$|srsltid$|ref$|s$|sid$")
_OTHER_LIST = re.compile(
    r"comment|related|teaser|sidebar|widget|recommend|carousel|post-navigation|articles?[-_]list", re.I
)
_MOST_LINKS = 20_000


@dataclass(frozen=True, slots=True)
class Neighbours:
    number: int = 1  # which part this is, where the page shows that
    previous: str | None = None
    next: str | None = None
    total: int | None = None

    @property
    def is_whole(self) -> bool:
        return not (self.previous or self.next or (self.total or 1) > 1)


def neighbours(body: bytes, content_type: str | None, url: str, *, is_part: bool = False) -> Neighbours:
    """`is_part` says that an earlier part led here."""
    try:
        decoded = decode(body, content_type)
        if not decoded.is_html:
            return Neighbours()
        root = markup.parse(decoded.text)
    except Unreadable:
        return Neighbours()
    links = list(_links(root, url))
    counted = next(((link, count) for link, _ in links if (count := _count_beside(link))), None)
    found: dict[int, tuple[int, str]] = {}
    for step in (-1, 1):
        for link, target in links:
            if step not in found and (number := _number_by_url(link, url, target, step, is_part or bool(found))):
                found[step] = number, target
    if counted:
        number, total = counted[1]
        for link, target in links:
            if _count_beside(link) and urlsplit(target).hostname == urlsplit(url).hostname:
                for step in (1, -1):
                    if 1 <= number + step <= total and _points(link, step, number + step):
                        found.setdefault(step, (number, target))
    elif 1 not in found:
        for link, target in links:
            if _NEXT_PAGE.match(_label(link)) and _extends(url, target):
                found.setdefault(1, (found.get(-1, (1, ""))[0], target))
    if not found:
        return Neighbours()
    previous, following = (found[step][1] if step in found else None for step in (-1, 1))
    return Neighbours(next(iter(found.values()))[0], previous, following, counted[1][1] if counted else None)


def _links(root: Element, url: str) -> Iterator[tuple[Element, str]]:
    """Those that might turn a page, each with its normalised URL."""
    base = next((each.get("href", "") for each in root.iter("base") if each.get("href")), "")
    for link in islice(root.iter("a", "link"), _MOST_LINKS):
        href, label = link.get("href", "").strip(), _label(link)
        turns = _relations(link) & {"next", "prev", "previous"} or _ONWARD.match(label) or _BACK.match(label)
        if href[:1] not in ("", "#") and (turns or _NEXT_PAGE.match(label) or _number_on(label)):
            with suppress(ValueError, Refused):
                target = normalise(urljoin(urljoin(url, base), href))
                if target != url and not _turns_another_list(link, target):
                    yield link, target


def _label(link: Element) -> str:
    return as_seen(text_of(link, 80))[:80] or link.get("aria-label", "")[:80] or link.get("title", "")[:80]


def _number_on(label: str) -> int | None:
    found = re.fullmatch(rf"(?:{_PAGE} ?)?([0-9]{{1,3}})", label, re.I)
    return int(found[1]) if found else None


def _relations(link: Element) -> set[str]:
    return set(link.get("rel", "").lower().split())


def _turns_another_list(link: Element, target: str) -> bool:
    around = [each for each in (link, *islice(link.iterancestors(), 4)) if each.tag not in ("html", "body", "article")]
    names = " ".join(f"{each.get('class', '')} {each.get('id', '')}" for each in around)
    is_aside = any(each.tag == "aside" for each in around)
    return is_aside or bool(_OTHER_LIST.search(names)) or bool(re.search(r"comment-page|[?&]cpage=", target))


def _points(link: Element, step: int, number: int) -> bool:
    label = _label(link)
    says_so: object
    if step > 0:
        says_so = "next" in _relations(link) or _ONWARD.match(label) or _NEXT_PAGE.match(label)
    else:
        says_so = _relations(link) & {"prev", "previous"} or _BACK.match(label)
    return bool(says_so) or _number_on(label) == number


def _count_beside(link: Element) -> tuple[int, int] | None:
    """As in "Page 1 of 2", in a small element that holds the link too."""
    for parent in islice(link.iterancestors(), 3) if link.tag == "a" else ():
        text = as_seen(" ".join(map(str, islice(parent.itertext(), 100))))
        if len(text) < 200 and (count := _COUNT.search(text)) and 0 < int(count[1]) <= int(count[2]):
            return int(count[1]), int(count[2])
    return None


def _number_by_url(link: Element, url: str, target: str, step: int, is_part: bool) -> int | None:
    """This part's number, if the link leads to the one before or after it."""
    for stem, number, is_named in _readings(url):
        for other_stem, other_number, other_is_named in _readings(target):
            if (stem, number + step) != (other_stem, other_number) or not _points(link, step, other_number):
                continue
            # /review-2 and /review-3, or ?p=2 and ?p=3, may be two articles; a link that shows the number is a pager.
            is_nested = 1 in (number, other_number) and not re.search(
                r"[_-]\d+\W*(?:html?)?$", max(url, target, key=len)
            )
            if is_part or is_named or other_is_named or is_nested or _has_numbers_beside(link, other_number):
                return number
    return None


def _has_numbers_beside(link: Element, number: int) -> bool:
    around = next(islice(link.iterancestors(), 1, 2), link)
    return any(_number_on(_label(each)) == number for each in islice(around.iter("a"), 50))


def _readings(url: str) -> Iterator[tuple[object, int, bool]]:
    """Each way to take a URL: the article, the part's number, and whether the URL calls that a page."""
    parts = urlsplit(url)
    path, query = parts.path, parts.query
    if query.startswith("/"):  # forums that keep their path in the query
        path, query = path + query, ""
    path = _ENDING.sub("", path)
    parameters = {name: value for name, value in parse_qsl(query) if not _TRACKING.match(name)}

    def stem(path: str, without: str = "") -> object:
        return parts.hostname, path, {name: value for name, value in parameters.items() if name != without}

    yield stem(path), 1, False
    for name, value in parameters.items():
        if _NUMBER_PARAMETER.fullmatch(name) and re.fullmatch("[0-9]{1,3}", value):
            yield stem(path, name), int(value), name != "p" or len(parameters) > 1
    if found := _NUMBER_IN_PATH.search(path):
        yield stem(path[: found.start()]), int(found[1]), bool(_NAMED_NUMBER_IN_PATH.search(path))


def _extends(url: str, target: str) -> bool:
    """Whether it lies below this page, or beside it in a folder that is named as an article is."""
    ours, theirs = urlsplit(url), urlsplit(target)
    path = _ENDING.sub("", ours.path)
    folder = path.rpartition("/")[0]
    is_beside = folder.rpartition("/")[2].count("-") >= 2 and theirs.path.startswith(f"{folder}/")
    return ours.hostname == theirs.hostname and (theirs.path.startswith(f"{path}/") or is_beside)


def adds_to(earlier: Sequence[Document], part: Document) -> bool:
    """False where the link turned the page of something else, and the article came again as it was."""
    known = {block.text for document in earlier for block in document.blocks}
    repeated, new = (
        sum(len(block.text) for block in part.article if (block.text in known) == is_known)
        for is_known in (True, False)
    )
    first = sum(len(block.text) for block in earlier[0].article)
    return new > 0 and not (repeated > 0.8 * first and repeated > 3 * new)


def joined(parts: Sequence[Document]) -> Document:
    """One document. The title and byline that each part repeats stand once, and what is set aside comes last."""
    if len(parts) == 1:
        return parts[0]
    blocks: list[Block] = []
    numbers: dict[tuple[int, int], int] = {}
    for set_aside in (False, True):
        for index, part in enumerate(parts):
            known, is_opening = {block.text: block.number for block in blocks}, True
            for block in (block for block in part.blocks if bool(block.set_aside) == set_aside):
                is_opening = is_opening and (block.text in known or block.level == 1)
                if block.text in known and (is_opening or set_aside or not block.in_article):
                    numbers[index, block.number] = known[block.text]
                else:
                    numbers[index, block.number] = len(blocks) + 1
                    place = f"part {index + 1}" + (f", {block.place}" if block.place else "")
                    blocks.append(replace(block, number=len(blocks) + 1, place=place))

    def moved(index: int, span: Span | None) -> Span | None:
        return replace(span, block=numbers[index, span.block]) if span else None

    indices = range(len(parts))
    credited = next((index for index in indices if parts[index].reviewer), 0)
    dated = next((index for index in indices if parts[index].date), 0)
    stated = min(indices, key=lambda index: ("disclosed", "declares_none", "none_found").index(parts[index].interest))
    signals = {signal.kind: signal for part in reversed(parts) for signal in part.signals}
    return replace(
        parts[0],
        blocks=tuple(blocks),
        reviewer=parts[credited].reviewer,
        reviewer_span=moved(credited, parts[credited].reviewer_span),
        date=parts[dated].date,
        date_span=moved(dated, parts[dated].date_span),
        interest=parts[stated].interest,
        interest_span=moved(stated, parts[stated].interest_span),
        signals=tuple(signals.values()),
        hidden_text=tuple(dict.fromkeys(text for part in parts for text in part.hidden_text)),
    )
