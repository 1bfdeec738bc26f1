"""Turns plain text, with or without Markdown's headings and lists, into the HTML that it stands for."""

import html
import re

from ledger.reading.document import Unreadable
from ledger.reading.markup import MOST_TAGS, TOO_LARGE

_HEADING = re.compile(r"(#{1,6}) +(.+)")
_BULLET = re.compile(r"[-*•] +(.+)")
_NUMBERED = re.compile(r"\d{1,3}[.)] ")
_WRAP_WIDTH = 55  # a shorter line was ended on purpose


def as_html(text: str) -> str:
    if text.count("\n") > MOST_TAGS:
        raise Unreadable(TOO_LARGE)
    pieces: list[str] = []
    may_continue = False
    for raw in text.splitlines():
        line = html.escape(raw.strip())
        if heading := _HEADING.fullmatch(line):
            pieces.append(f"<h{len(heading[1])}>{heading[2]}</h{len(heading[1])}>")
        elif bullet := _BULLET.fullmatch(line):
            pieces.append(f"<li>{bullet[1]}</li>")
        elif _NUMBERED.match(line):
            pieces.append(f"<li>{line}</li>")
        elif line:
            pieces.append(f" {line}" if may_continue else f"<p>{line}")
        may_continue = len(line) >= _WRAP_WIDTH and not pieces[-1].endswith(">")
    return "".join(pieces)
