"""The Evidence tab: each product and metric, the rows that count for it, and why the others do not."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt

from core.engine import words
from core.engine.results import CountedRow, LeftOutRow, MetricResult, Subject
from core.engine.what_if import IMAGINED
from core.records.evidence import Evidence
from core.text import counted, shortened
from desktop.boards import looks
from desktop.boards.watch import BoardTab, BoardWatch
from desktop.sources.words import safeguards_in_words
from desktop.widgets.controls import button, search_box
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, column, panel, row, split
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column, ItemList, ListItem
from desktop.widgets.text import Label
from ledger.boards.editing.fields import Kind
from ledger.boards.overview.view import Rows, ShownBoard, rows_behind

Judged = CountedRow | LeftOutRow


class _Scored(NamedTuple):
    product: str
    result: MetricResult
    counted: int
    left_out: int

    @property
    def subject(self) -> Subject:
        return self.product, self.result.metric.id


class EvidenceTab(BoardTab):
    def __init__(self, watch: BoardWatch) -> None:
        super().__init__(watch)
        self._only: tuple[str, Sequence[Subject]] | None = None  # a board, and what was asked for on it
        self._rows: Rows | None = None
        self.search = search_box("Find a product or metric", self.refresh)
        self.show_all = button("Show all products and metrics", lambda: self.narrow_to(()), "quiet")
        self.subjects = ItemList[_Scored]("Products and metrics", lambda each: _entry(each, watch))
        self.subjects.moved.connect(self._fetch)
        self.summary = Label(size="small", wrap=True)
        columns: list[Column[Judged]] = [
            Column("Row", _standing, 8.5, tone=lambda each: "good" if isinstance(each, CountedRow) else "muted"),
            Column("Origin", lambda each: each.row.origin_group, 8.5),
            Column("Value", self._value, 7, numeric=True),
            Column("Details", self._account),
        ]
        self.rows = Sentences("Evidence rows", columns, lambda _: self._change(watch.editing.correct))
        self.rows.moved.connect(self._describe)
        self.details = Label(size="small", tone="muted", wrap=True)
        self.details.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.add = button("Add a measurement…", self._add)
        self.own_tests = button("Own tests…", lambda: watch.editing.own_tests(watch.view.board_id))
        self.correct = button("Correct…", lambda: self._change(watch.editing.correct))
        self.retract = button("Retract…", lambda: self._change(watch.editing.retract))
        self._table = OrEmpty(self.rows)
        left = panel(column(self.search, self.show_all, (self.subjects, 1), gap=6))
        buttons = row(self.add, self.own_tests, STRETCH, self.correct, self.retract)
        right = panel(column(self.summary, (self._table, 1), self.details, buttons, gap=6))
        self.setLayout(column(split((left, 3), (right, 8))))
        self.first = self.subjects

    def narrow_to(self, subjects: Sequence[Subject]) -> None:
        self._only = (self.watch.view.board_id, subjects) if subjects else None
        self.search.clear()
        if subjects:
            self.subjects.show_records([])
        self.refresh()

    def display(self, shown: ShownBoard) -> None:
        only = set(self._only[1]) if self._only and self._only[0] == shown.view.board_id else None
        wanted = self.search.text().casefold().split()
        records = [
            _Scored(product.product, result, *shown.tallies[product.product, result.metric.id])
            for product in shown.result.products
            for result in product.metrics
            if (only is None or (product.product, result.metric.id) in only)
            and all(
                word in f"{self.watch.name(product.product)} {product.product} {result.metric.id}".casefold()
                or word in self.watch.metric_name(result.metric.id).casefold()
                for word in wanted
            )
        ]
        self.show_all.setVisible(only is not None)
        self.search.setVisible(only is None)
        self.subjects.show_records(records, [each.subject for each in records])
        self._fetch()

    def _fetch(self) -> None:
        chosen = self.subjects.current()
        self.summary.setText(_summary(chosen.result) if chosen else "")
        if chosen:
            self.watch.ask("evidence", rows_behind, chosen.subject, then=self._show_rows)
        else:
            self.watch.context.work.forget("evidence")
            self._show_rows(None)

    def _show_rows(self, found: Rows | None) -> None:
        self._rows = found
        judged: list[Judged] = [*found.scored.counted, *found.scored.left_out] if found else []
        self.rows.show_records(judged, [each.row.id for each in judged])
        if judged:
            self._table.show_content()
        elif found:
            self._table.show_empty("No measurements", "Add one, or import a file that has some.")
        else:
            self._table.show_empty("Nothing to show", "No product and metric on this board matches.")
        self._describe()

    def _describe(self) -> None:
        chosen = self.rows.current()
        place = self._rows.places.get(chosen.row.id) if self._rows and chosen else None
        lines = [_provenance(chosen.row, place)] if chosen else []
        if isinstance(chosen, CountedRow) and chosen.source.own_test:
            lines.append(f"A test of our own:   {safeguards_in_words(dict(chosen.source.safeguards))}")
        self.details.show_text("\n".join(lines))
        for each in (self.correct, self.retract):
            each.setEnabled(self._changeable() is not None)

    def _changeable(self) -> Evidence | None:
        chosen = self.rows.current()
        is_history = isinstance(chosen, LeftOutRow) and chosen.reason == "superseded"
        return None if chosen is None or is_history or chosen.row.source_id == IMAGINED.id else chosen.row

    def _change(self, action: Callable[[Kind, str], None]) -> None:
        if chosen := self._changeable():
            action("evidence", chosen.id)

    def _add(self) -> None:
        chosen = self.subjects.current()
        self.watch.editing.add("evidence", self.watch.view.board_id, *(chosen.subject if chosen else ()))

    def _value(self, each: Judged) -> str:
        if isinstance(each, CountedRow) and self._rows:
            return words.quantity(each.value, self._rows.scored.metric.unit)
        return "–" if each.row.value is None else words.quantity(each.row.value, each.row.unit)

    def _account(self, each: Judged) -> str:
        if isinstance(each, LeftOutRow):
            return each.detail
        interval, spread = each.interval, "No interval"
        if interval:
            kind = "95% interval" if interval.kind == "ci95" else "tolerance"
            drawn = {"observations": ", from its observations", "source_tolerance": " of the source"}.get(
                interval.basis, ""
            )
            if each.row.observations and each.row.observations.against:
                drawn = ""  # votes are fitted, not resampled
            spread = f"{words.figure(interval.low)} to {words.figure(interval.high)} ({kind}{drawn})"
        if grounds := each.row.grounds:
            spread = grounds if each.row.by_definition else f"{spread}. {grounds}"
        age = counted(each.age_days, "day")
        return (
            f"{spread}. Scores {words.points(each.score)}. Weighs {each.weight:.2f}: {each.source.protocol_grade}, "
            f"{age} old. Counts through {looks.day(each.counts_through)}."
        )


def _entry(each: _Scored, watch: BoardWatch) -> ListItem:
    tally = f"{each.counted} counted" + (f", {each.left_out} left out" if each.left_out else "")
    score = each.result.score
    badge = "none" if score is None else words.points(score)
    return ListItem(
        watch.name(each.product),
        f"{watch.metric_name(each.result.metric.id)} · {tally}",
        badge,
        "warn" if score is None else "plain",
    )


def _standing(each: Judged) -> str:
    if isinstance(each, LeftOutRow):
        return f"✕ {words.REASON[each.reason]}"
    return "✓ Imagined" if each.source.id == IMAGINED.id else "✓ Counts"


def _summary(result: MetricResult) -> str:
    metric = result.metric
    score = "No score" if result.score is None else f"Score {words.points(result.score)}"
    bounds = f"{words.points(result.low)} to {words.points(result.high)} ({words.BOUNDS[result.bounds].lower()})"
    worst, best = (words.quantity(anchor, metric.unit) for anchor in (metric.unacceptable, metric.sufficient))
    role = f"{words.share(metric.weight)} of the score{', and critical' if metric.critical else ''}"
    return f"{score}, range {bounds}. This metric is {role}: {worst} scores 0, and {best} scores 100."


def _provenance(evidence: Evidence, place: str | None) -> str:
    conditions = ", ".join(f"{name} = {words.fact(value)}" for name, value in evidence.conditions.items())
    facts = (
        f"Row {evidence.id}" + (f" in {place}" if place else ""),
        f"source {evidence.source_id}",
        evidence.tested_at and f"tested {looks.day(evidence.tested_at)}",
        f"retrieved {looks.day(evidence.retrieved_at)}",
        f"version {evidence.version}",
        evidence.protocol and f"protocol {evidence.protocol}",
        evidence.sample_units and f"sample of {evidence.sample_units:,}",
        evidence.conflict != "none" and f"conflict: {evidence.conflict}",
        conditions,
        evidence.source_url,
    )
    return " · ".join(shortened(fact, 120) for fact in facts if fact)
