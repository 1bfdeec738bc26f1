"""Tables for an article, with citations. They hold only what may be published, and count only that."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from core.engine.names import source_name
from core.text import counted
from ledger.errors import Refusal
from ledger.recommendations.consensus.changes import CHANGE_WORDS, changes_since
from ledger.recommendations.consensus.columns import COLUMNS, lines_by_id
from ledger.recommendations.consensus.counting import Filters, RowInForce, count
from ledger.recommendations.consensus.queries import read_histories, rows_in_force
from ledger.recommendations.consensus.reasons import commonest
from ledger.recommendations.consensus.table_formats import Cell, Citation, CitedTable, Phrase
from ledger.recommendations.review.interests import interest_in_words
from ledger.workspace.workspace import Workspace

MOST_ROWS = 1000


class _Citations:
    def __init__(self, workspace: Workspace) -> None:
        self._register, self._is_sample = workspace.permissions.sources, workspace.manifest.sample
        self._by_url: dict[str, tuple[int, Citation]] = {}

    def cite(self, text: str, url: str, source: str | None, day: str | None, interest: str = "") -> Phrase:
        known = self._register[source or ""]
        name = source_name(known)
        facts = (day, interest and f"Interest: {interest.lower()}", known.attribution, known.licence)
        citation = Citation(name, url, [fact for fact in facts if fact and fact != name])
        return Phrase(text, self._by_url.setdefault(url, (len(self._by_url) + 1, citation))[0])

    def voice(self, text: str, opinion: RowInForce) -> Phrase:
        return self.cite(text, opinion.url, opinion.source, opinion.date, interest_in_words(opinion.interests))

    def table(self, caption: str, headers: Sequence[str], rows: list[list[Cell]], left_out: int) -> CitedTable:
        if not rows:
            why = "None of this may be published: see its sources' rights, under Sources."
            raise Refusal(why if left_out else "There is nothing to copy.")
        used = [place for place in range(len(headers)) if any(phrase.text for row in rows for phrase in row[place])]
        return CitedTable(
            "SAMPLE: not buying advice. " * self._is_sample + caption,
            [headers[place] for place in used],
            [[row[place] for place in used] for row in rows],
            [citation for _, citation in self._by_url.values()],
            left_out,
        )


def consensus_table(workspace: Workspace, category: str, filters: Filters) -> CitedTable:
    every, public = rows_in_force(workspace, category), rows_in_force(workspace, category, publishable=True)
    shown = {each.row for one in count(category, every, Filters(filters.use)).products for each in one.rows}
    public = [each for each in public if each.row in shown]  # a use may have another name in public
    found = count(public[0].category if public else "", public, replace(filters, use=None))
    citations, rows = _Citations(workspace), []
    for standing in (each for each in found.products if each.voices):
        voices = [standing.saying(verdict) for verdict in ("top_pick", "pick", "conditional", "against")]
        voices.append([voice for voice in standing.voices.values() if voice.is_own_product])
        row = [[Phrase(standing.product)], [Phrase(f"{standing.picked_by} of {len(found.owners)}")]]
        row += [[citations.voice(voice.source_name, voice) for voice in each] for each in voices]
        for kind in ("reasons", "drawbacks"):
            points = commonest(standing.voices.values(), kind, most=2)
            row.append([citations.voice(point.text, point.said_in) for point in points])
        rows.append(row)
    narrowed = (
        filters.use and public and f"for {public[0].use}",
        filters.since and f"pages dated since {filters.since}",
        filters.without_interest and "pages with no interest found",
        filters.hands_on and "hands-on reviews",
    )
    subject = ", ".join(each for each in (found.category, *narrowed) if isinstance(each, str) and each)
    headers = (
        *("Product", "Picked by", "Top pick of", "Also picked by", "On a condition", "Against"),
        *("Its maker (not counted)", "Reasons", "Drawbacks"),
    )
    caption = f"Who recommends what: {subject}. {found.headline} Titles with one owner count once."
    return citations.table(caption, headers, rows, len(shown) - len(public))


def rows_table(workspace: Workspace, ids: Sequence[int], columns: Sequence[str]) -> CitedTable:
    _refuse_too_many(len(ids))
    lines, citations = lines_by_id(workspace, ids, publishable=True), _Citations(workspace)
    columns, rows = [name for name in columns if name != "source"], []
    for line in (lines[row_id] for row_id in ids if row_id in lines):
        cells = line.cells
        cited = citations.cite(cells["source"], cells["url"], line.source, None, interest_in_words(line.interests))
        rows.append([*([Phrase(cells[name])] for name in columns), [cited]])
    headers = [*(COLUMNS[name] for name in columns), COLUMNS["source"]]
    return citations.table("Who recommends what.", headers, rows, len(ids) - len(rows))


def changes_table(workspace: Workspace, day: date, category: str | None, kind: str | None = None) -> CitedTable:
    histories = (read_histories(workspace, category, publishable=each) for each in (False, True))
    every, public = ([one for one in changes_since(each, day) if kind in (None, one.kind)] for each in histories)
    _refuse_too_many(len(public))
    citations, rows = _Citations(workspace), []
    for each in public:
        texts = [each.of.category or "", each.date, CHANGE_WORDS[each.kind], each.of.product]
        texts += (each.before.in_words if each.before else "", each.after.in_words)
        cited = citations.cite(each.of.source_name, each.of.url, each.of.source, each.of.date)
        rows.append([*([Phrase(text)] for text in texts), [cited]])
    headers = ("Category", "Noted on", "Change", "Product", "Was", "Is", "Source")
    return citations.table(f"What has changed since {day}.", headers, rows, max(0, len(every) - len(public)))


def _refuse_too_many(rows: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal(f"That is {counted(rows, 'row')}, and a copied table holds {MOST_ROWS:,}. Narrow it, or export.")
