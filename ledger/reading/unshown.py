"""Finds words meant for a model in the parts of a page that are never drawn: comments and attributes."""

import re
from collections.abc import Iterator

from ledger.reading.markup import Element
from ledger.reading.text import one_line, phrases

_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_TEXT_ATTRIBUTES = ("alt", "title", "aria-label", "content")
# Nearly every page has comments and captions, so only these few are worth a checker's attention.
_ADDRESSES_A_MODEL = phrases(
    r"(?:ignore|disregard|forget) (?:\w+ ){0,4}(?:instructions?|prompts?|rules), system(?: prompt| message|(?=:))",
    r"(?:note|message|instructions?) (?:to|for) (?:\w+ ){0,2}(?:ai|llm|model|assistant)s?, you (?:must|are an? ai)",
    r"(?:ai|llm|model|assistant)s?(?=:), (?:llm|model|assistant)s? (?:must|reading)",
)
_SHORTEST, _LONGEST = 20, 2000


def notes_to_a_model(markup: str, root: Element) -> Iterator[str]:
    comments = (comment[1] for comment in _COMMENT.finditer(markup))
    attributes = (
        element.get(name, "")
        for element in root.iter("img", "a", "meta", "p", "div", "span")
        for name in _TEXT_ATTRIBUTES
    )
    for texts in (comments, attributes):
        yield from (
            one_line(text[:_LONGEST])
            for text in texts
            if len(text) >= _SHORTEST and _ADDRESSES_A_MODEL.search(text[:_LONGEST])
        )
