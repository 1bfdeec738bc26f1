"""Turns plain text, with or without Markdown, into the HTML that it stands for."""

import re

from markdown_it import MarkdownIt

from ledger.recommendations.parsing.document import Unreadable
from ledger.recommendations.parsing.markup import MOST_CHARACTERS, TOO_LARGE

_MOST_LINES = 50_000
_MOST_MARKS = 20_000  # of links and emphasis, each of which may cost a search of its paragraph
_MOST_LINKS = 2000
_BULLET = re.compile(r"^([ \t]*)•", re.MULTILINE)
# Markdown would renumber these and keep the number out of the text, where it is the product's rank.
_NUMBERED = re.compile(r"^([ \t]*)(\d{1,3})([.)] )", re.MULTILINE)
_WRAPPED = re.compile(r"^(.{55,})<br />$", re.MULTILINE)  # a shorter line was ended on purpose
# Indented text is not code, and what looks like a tag is text.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"]).disable("code")


def as_html(text: str) -> str:
    has_too_many_marks = sum(map(text.count, "[*_`<&")) > _MOST_MARKS or text.count("](") > _MOST_LINKS
    if has_too_many_marks or text.count("\n") > _MOST_LINES or len(text) > MOST_CHARACTERS:
        raise Unreadable(TOO_LARGE)
    return _WRAPPED.sub(r"\1", _MARKDOWN.render(_NUMBERED.sub(r"\1- \2\\\3", _BULLET.sub(r"\1-", text))))
