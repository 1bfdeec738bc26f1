"""The ledger's pages: an index, and the rows by product and by job. No score appears on them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.records.source import Source
from ledger.publishing.pages import Pages, slug
from ledger.publishing.recommendations import Ledger, Recommendation

_ROWS_A_PAGE = 100
NO_JOB = "No job stated"


class Listed(NamedTuple):
    name: str
    address: str  # from the ledger's folder
    tally: str


class _Entry(NamedTuple):
    row: Recommendation
    body: str  # rendered once, for its product's page and its job's


def write_ledger(pages: Pages, ledger: Ledger, register: Mapping[str, Source], titles: Mapping[str, str]) -> None:
    groups: dict[str, dict[str, list[_Entry]]] = {"products": {}, "jobs": {}}
    body_of = pages.macro("ledger_entry.html", "entry")
    for row in ledger.rows:
        entry = _Entry(row, body_of(row, register[row.source_id], "../../"))
        groups["products"].setdefault(row.product, []).append(entry)
        groups["jobs"].setdefault(row.job or NO_JOB, []).append(entry)
    index: dict[str, list[Listed]] = {kind: [] for kind in groups}
    for kind, named in groups.items():
        for name in sorted(named, key=lambda name: (name.casefold(), name)):
            rows, board = named[name], ledger.boards.get(name) if kind == "jobs" else None
            starts = range(0, len(rows), _ROWS_A_PAGE)
            parts = [f"{slug(name)}{f'.{number}' if number > 1 else ''}.html" for number in range(1, len(starts) + 1)]
            tally = _tally(rows)
            about = {"name": name, "kind": kind, "tally": tally, "parts": parts, "no_job": NO_JOB}
            tied = (board, titles[board]) if board and board in titles else None
            for part, start in zip(parts, starts, strict=True):
                shown = rows[start : start + _ROWS_A_PAGE]
                values = {"rows": shown, "part": part, "board": tied}
                pages.render(f"ledger/{kind}/{part}", "ledger_rows.html", **about, **values)
            index[kind].append(Listed(name, f"{kind}/{parts[0]}", tally))
    pages.render("ledger/index.html", "ledger.html", index=index, rows=len(ledger.rows))


def _tally(entries: Sequence[_Entry]) -> str:
    stances = Counter(entry.row.stance for entry in entries)
    said = {"Pick": "pick" if stances["Pick"] == 1 else "picks", "Conditional": "conditional", "Against": "against"}
    return ", ".join(f"{stances[stance]:,} {word}" for stance, word in said.items() if stances[stance])
