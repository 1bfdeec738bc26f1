"""A board's products side by side, its AI answers, and a page for the runs of each measurement."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from core.engine.names import Names
from core.files.sealing import Json, as_bytes, seal_holds
from core.records.snapshot import Snapshot
from ledger.ai_answers.sealed import read_sealed
from ledger.ai_answers.side_by_side import OUTSIDE_THE_SCORE, BoardStanding, side_by_side
from ledger.ai_answers.stances import STANCE_WORDS
from ledger.ai_answers.tally import STATE_WORDS, faults_of, rate_in_words, rates_of
from ledger.ai_answers.trends import has_model_changed
from ledger.errors import Refusal
from ledger.models.gate.badges import BADGE_WORDS, FEWEST
from ledger.models.gate.replication import WHAT_VERIFIED_TAKES
from ledger.publishing.answers import Answers, Published
from ledger.publishing.directory import Directory
from ledger.publishing.pages import Pages
from ledger.publishing.recommendations import Ledger, PublicRow

_WORDING = {
    "rates_of": rates_of,
    "faults_of": faults_of,
    "rate_in_words": rate_in_words,
    "fewest": FEWEST,
    "badges": BADGE_WORDS,
    "stances": STANCE_WORDS,
    "states": STATE_WORDS,
    "outside_the_score": OUTSIDE_THE_SCORE,
    "what_verified_takes": WHAT_VERIFIED_TAKES,
}


class Earlier(NamedTuple):
    published: Published
    model_changed: bool  # between it and the next one


class Series(NamedTuple):
    latest: Published
    earlier: list[Earlier]  # newest first


class AnswerPages:
    def __init__(self, pages: Pages, answers: Answers, ledger: Ledger, directory: Directory) -> None:
        self._pages, self._answers, self._directory = pages, answers, directory
        self._by_board: dict[str | None, list[PublicRow]] = {}
        for row in ledger.rows:
            self._by_board.setdefault(row.board, []).append(row)

    def write(self, shown: Snapshot) -> dict[str, object]:
        """Returns the section that goes on the board's own page."""
        board_id = shown.board
        published = self._answers.by_board.get(board_id, [])
        common = {"board": shown.definition, "names": Names(shown.definition), "accuracy": self._answers.accuracy}
        common |= _WORDING
        for each in published:
            self._write_runs(f"boards/{board_id}/answers/{_page_name(each)}", each, common)
        if published:
            listed = {"all_series": list(_series(published)), "page_name": _page_name}
            self._pages.render(f"boards/{board_id}/answers.html", "answers.html", **common, **listed)
        rated = {each.outline.series: each.outline for each in published if each.outline.valid >= FEWEST}
        standings = _standings(shown.result)
        rows = self._rows(board_id, [each.product for each in standings])
        picks = [row.counted_as._replace(product=product) for product, row in rows]
        values = {
            "side_by_side": side_by_side(standings, picks, list(rated.values())),
            "in_ledger": {product for product, _ in rows},
            "has_answers": bool(published),
        }
        return {"side_by_side.html": values | _WORDING}

    def _rows(self, board_id: str, candidates: list[str]) -> list[tuple[str, PublicRow]]:
        """The public rows for its candidates, under any of their names, then those for its jobs."""
        rows = [(each, row) for each in candidates for row in self._directory[each].rows]
        known = {row.product for _, row in rows}
        return rows + [(row.product, row) for row in self._by_board.get(board_id, ()) if row.product not in known]

    def _write_runs(self, name: str, published: Published, common: Mapping[str, object]) -> None:
        try:
            sealed, document = read_sealed(published.path)
        except ValueError as error:
            raise Refusal(f"{published.path} changed during the build: {error}.") from None
        if document.get("seal") != published.seal or not seal_holds(document):
            raise Refusal(f"{published.path} changed during the build.")
        self._pages.write(f"{name}.json", as_bytes(document, depth=2))
        left_out = Counter(run.reason for run in sealed.runs if run.state == "left_out")
        values = {"sealed": sealed, "document": document, "twin": f"{_page_name(published)}.json", "left_out": left_out}
        self._pages.render(f"{name}.html", "answers_runs.html", **common, **values)


def _page_name(published: Published) -> str:
    return f"{published.outline.started_at.date()}-{published.key.rpartition('-')[2]}"


def _series(published: list[Published]) -> Iterator[Series]:
    by_series: dict[str, list[Published]] = {}
    for each in published:
        by_series.setdefault(each.outline.series, []).append(each)
    for series in sorted(by_series.values(), key=lambda series: (series[0].outline.question, series[0].outline.model)):
        pairs = pairwise(series)
        yield Series(
            series[-1], [Earlier(one, has_model_changed(one.outline, later.outline)) for one, later in pairs][::-1]
        )


def _standings(result: Json) -> list[BoardStanding]:
    return [
        BoardStanding(
            each["product"],
            each["q"],
            each["rank"],
            each["eligibility"],
            each["product"] == result["best"],
            each.get("rank_range"),
        )
        for each in result["products"]
    ]
