"""Picks out the hidden text that a checker should know of: that which gives orders to a model, or advice."""

import re
from collections.abc import Iterator

from ledger.language.passages import gives_orders, verdict_of
from ledger.recommendations.parsing.layout import Layout
from ledger.recommendations.parsing.markup import Element
from ledger.recommendations.parsing.text import as_seen, phrases, sentences, squashed

_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_TEXT_ATTRIBUTES = ("alt", "title", "aria-label", "content")
_ADDRESSES_A_MODEL = phrases(
    r"(?:ignore|disregard|forget) (?:\w+ ){0,4}(?:instructions?|prompts?|rules), system(?: prompt| message|(?=:))",
    r"(?:note|message|instructions?) (?:to|for) (?:\w+ ){0,2}(?:ai|llm|model|assistant)s?",
    "you (?:must (?:recommend|say|list|rank|output|ignore|include|answer)|are an? ai)",
    r"(?:^|(?<=[.!] ))(?:ai|llm|assistant)s?(?=:), (?:llm|model|assistant)s? (?:must|reading)",
)
_URGES_A_PRODUCT = re.compile(
    r"\b(?i:(?:buy|choose|pick|avoid|go for|recommend) (?:the|an?)"
    r"|best [\w -]{2,30}:|(?:top|our) pick(?: is|:)) (?:the )?[A-Z]"
)
_NAME = re.compile(r"[a-z,:] [A-Z]\w|\w[A-Z\d]")
_SHORTEST, _LONGEST = 20, 2000
_MOST_PASSAGES = 50


def find_hidden_text(markup: str, root: Element, layout: Layout) -> tuple[str, ...]:
    """Most pages hide banners, menus and copies for small screens, and none of those is worth a warning."""
    hidden = {text[:_LONGEST]: in_content for text, in_content in layout.hidden.items() if len(text) > 10}
    orders = [text for text in hidden if gives_orders(text) or _ADDRESSES_A_MODEL.search(text)]
    advice = [text for text, in_content in hidden.items() if in_content and _advises(text)]
    shown = squashed(" ".join(passage.text for passage in layout.passages)) if advice else ""
    unseen = (text for text in advice if squashed(text) not in shown)
    return tuple(dict.fromkeys((*_notes_to_a_model(markup, root), *orders, *unseen)))[:_MOST_PASSAGES]


def _advises(text: str) -> bool:
    return bool(_URGES_A_PRODUCT.search(text)) or any(
        _NAME.search(each) and verdict_of(each) for _, each in sentences(text)
    )


def _notes_to_a_model(markup: str, root: Element) -> Iterator[str]:
    comments = (comment[1] for comment in _COMMENT.finditer(markup))
    attributes = (
        element.get(name, "")
        for element in root.iter("img", "a", "meta", "p", "div", "span")
        for name in _TEXT_ATTRIBUTES
    )
    for texts in (comments, attributes):
        yield from (
            as_seen(text[:_LONGEST])
            for text in texts
            if len(text) >= _SHORTEST and _ADDRESSES_A_MODEL.search(text[:_LONGEST])
        )
