"""A table with citations as HTML, Markdown or tabbed text. In each, a page's words stay words."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from core.files.inert import inert
from core.text import counted, one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&!$@]|(?<=\w):(?=//)|(?<=www)\.")  # the last would become links


class Phrase(NamedTuple):
    text: str
    citation: int = 0  # from 1


class Citation(NamedTuple):
    name: str
    url: str
    facts: list[str]

    @property
    def link(self) -> str:
        return quote(self.url, safe="%/:?#&=+,;@~")


Cell = list[Phrase]


@dataclass(frozen=True)
class CitedTable:
    caption: str
    headers: list[str]
    rows: list[list[Cell]]
    citations: list[Citation]
    left_out: int  # rows that may not be published

    @property
    def summary(self) -> str:
        copied = (
            f"Copied a table of {counted(len(self.rows), 'line')}, with {counted(len(self.citations), 'citation')}."
        )
        return copied + f" It leaves out {counted(self.left_out, 'row')} that may not be published." * bool(
            self.left_out
        )

    def as_html(self) -> str:
        def cell(phrases: Cell) -> str:
            return _joined(
                phrases, escape, lambda n: f'<sup><a href="{escape(self.citations[n - 1].link)}">[{n}]</a></sup>'
            )

        lines = [f"<p>{escape(self.caption)}</p>", '<table border="1" cellspacing="0" cellpadding="4">']
        lines.append("<thead><tr>" + "".join(f"<th>{escape(each)}</th>" for each in self.headers) + "</tr></thead>")
        rows = ("<tr>" + "".join(f"<td>{cell(each)}</td>" for each in row) + "</tr>" for row in self.rows)
        cited = (
            f'<li><a href="{escape(each.link)}">{escape(each.name)}</a>{escape(_after(each))}</li>'
            for each in self.citations
        )
        return "\n".join([*lines, "<tbody>", *rows, "</tbody>", "</table>", "<ol>", *cited, "</ol>", ""])

    def as_markdown(self) -> str:
        def mark(number: int) -> str:
            return f" [\\[{number}\\]]({self.citations[number - 1].link})"

        rows = [self.headers, ["---"] * len(self.headers)]
        rows += [[_joined(cell, _in_markdown, mark) for cell in row] for row in self.rows]
        cited = (
            f"{number}. [{_in_markdown(each.name)}]({each.link}){_in_markdown(_after(each))}"
            for number, each in enumerate(self.citations, start=1)
        )
        return "\n".join([_in_markdown(self.caption), "", *(f"| {' | '.join(row)} |" for row in rows), "", *cited, ""])

    def as_text(self) -> str:
        rows = [self.headers, *([_joined(cell, str, lambda n: f" [{n}]") for cell in row] for row in self.rows)]
        cited = [[f"[{n}] {each.name}, {each.link}{_after(each)}"] for n, each in enumerate(self.citations, start=1)]
        # A spreadsheet would take a cell's opening quotation mark for its own, and run what stands within.
        return "".join(
            "\t".join(re.sub('^"', "“", inert(one_line(cell))) for cell in row) + "\n"
            for row in ([self.caption], *rows, [], *cited)
        )


def _joined(cell: Cell, plain: Callable[[str], str], mark: Callable[[int], str]) -> str:
    return "; ".join(plain(one_line(text)) + (mark(citation) if citation else "") for text, citation in cell)


def _after(citation: Citation) -> str:
    return "".join(f". {one_line(fact).rstrip('.')}" for fact in citation.facts) + "."


def _in_markdown(text: str) -> str:
    return _MARKUP.sub(lambda found: "\\" + found[0], one_line(text))
