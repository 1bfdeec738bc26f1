"""A board's three voices, its AI answers, and a page for the runs of each measurement."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from core.files.sealing import Json, as_bytes, seal_holds
from core.records.snapshot import Snapshot
from ledger.answers.sealed import read_sealed
from ledger.answers.stances import STANCE_WORDS
from ledger.answers.tally import STATE_WORDS, faults_of, rate_in_words, rate_of
from ledger.answers.trends import has_model_changed
from ledger.answers.voices import OUTSIDE_THE_SCORE, Pick, Standing, three_voices
from ledger.catalogue.names import name_key
from ledger.errors import Refusal
from ledger.gate.badges import BADGE_WORDS, FEWEST
from ledger.gate.replication import WHAT_VERIFIED_TAKES
from ledger.publishing.answers import Answers, Published
from ledger.publishing.pages import Pages
from ledger.publishing.recommendations import Ledger, Recommendation
from ledger.review.fields import STANCE_WORDS as ROW_STANCES

_WORDING = {
    "rate_of": rate_of,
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
    def __init__(self, pages: Pages, answers: Answers, ledger: Ledger) -> None:
        self._pages, self._answers = pages, answers
        self._by_product: dict[str, list[Recommendation]] = {}
        self._by_board: dict[str | None, list[Recommendation]] = {}
        for row in ledger.rows:
            self._by_product.setdefault(name_key(row.product), []).append(row)
            self._by_board.setdefault(ledger.boards.get(row.job), []).append(row)

    def write(self, shown: Snapshot) -> dict[str, object]:
        """Returns the section that goes on the board's own page."""
        board_id = shown.board
        published = self._answers.by_board.get(board_id, [])
        common = {"board": shown.definition, "accuracy": self._answers.accuracy, **_WORDING}
        for each in published:
            self._write_runs(f"boards/{board_id}/answers/{_page_name(each)}", each, common)
        if published:
            listed = {"all_series": list(_series(published)), "page_name": _page_name}
            self._pages.render(f"boards/{board_id}/answers.html", "answers.html", **common, **listed)
        rated = {each.outline.series: each.outline for each in published if each.outline.valid >= FEWEST}
        standings = _standings(shown.result)
        rows = self._rows(board_id, [each.product for each in standings])
        picks = [Pick(product, row.reviewer or row.url, row.stance == ROW_STANCES["against"]) for product, row in rows]
        values = {
            "voices": three_voices(standings, picks, list(rated.values())),
            "in_ledger": {product: row.product for product, row in rows},
            "has_answers": bool(published),
        }
        return {"answers_voices.html": values | _WORDING}

    def _rows(self, board_id: str, candidates: list[str]) -> list[tuple[str, Recommendation]]:
        """The public rows for its candidates, under any of their names, then those for its jobs."""
        known = self._answers.names
        names = {name_key(name): each for each in candidates for name in known.get(name_key(each), (each,))}
        rows = [(product, row) for key, product in names.items() for row in self._by_product.get(key, ())]
        return rows + [
            (row.product, row) for row in self._by_board.get(board_id, ()) if name_key(row.product) not in names
        ]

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


def _standings(result: Json) -> list[Standing]:
    return [
        Standing(each["product"], each["q"], each["rank"], each["eligibility"], each["product"] == result["best"])
        for each in result["products"]
    ]
