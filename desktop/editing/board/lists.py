"""Lists that grow and shrink: a board's metrics, candidates, requirements and exchange rates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from desktop.editing.parts import Input, OpenChoice, captioned, order_tabs, reveal, set_text, text_box, text_of
from desktop.theme import em
from desktop.widgets.controls import button, check_box
from desktop.widgets.layout import STRETCH, Card, column, panel, row
from desktop.widgets.text import Line, set_tooltip
from ledger.boards.editing.board_form import CANDIDATE, COMPARISONS, METRIC, Texts

Boxes = dict[str, Input]
Maker = Callable[[QPushButton], tuple[Boxes, QLayout]]  # given the button that removes the entry

_REMOVE_WIDTH = 5.5
_METRIC_HINTS = {
    "id": "As evidence names it",
    "name": "Optional: word error rate",
    "unit_name": "Optional: % of words wrong",
    "unacceptable": "Scores 0",
    "sufficient": "Scores 100",
    "rationale": "What makes one value useless for the job, and another good enough",
    "protocols": "Any, if blank; or name/1; other/2",
    "convert": "Each with its factor: min = 60",
    "yields": "Only if it counts output: solved tasks",
}


@dataclass
class ListLine:
    widget: QWidget
    boxes: Boxes
    remove_button: QPushButton
    given: Texts
    shown: Texts

    def texts(self) -> Texts:
        """A box that is untouched gives back what it was given, even if it could not show all of that."""
        typed = {name: text_of(box) for name, box in self.boxes.items()}
        return self.given | {n: text for n, text in typed.items() if n not in self.given or text != self.shown[n]}


class GrowingList(QWidget):
    def __init__(
        self,
        noun: str,
        make: Maker,
        headings: Sequence[tuple[str, int]] = (),
        changed: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self.entries: list[ListLine] = []
        self._noun, self._make, self._changed = noun, make, changed or (lambda: None)
        self._list = column(gap=4 if headings else 8)
        self._headings = panel(row(*((Line(text, "small", "muted"), share) for text, share in headings)))
        self._headings.setContentsMargins(0, 0, em(_REMOVE_WIDTH) + 8, 0)
        self._has_headings = bool(headings)
        self.add_button = button(f"Add {noun}", self._add_blank)
        self.setLayout(column(self._headings, self._list, row(self.add_button, STRETCH), gap=6))
        self._headings.hide()

    def fill(self, rows: Sequence[Texts]) -> None:
        for entry in list(self.entries):
            self._drop(entry)
        for texts in rows:
            self._add(texts)
        self._reshaped()

    def texts(self) -> list[Texts]:
        """Without rows that were added and left blank."""
        return [entry.texts() for entry in self.entries if entry.given or entry.texts() != entry.shown]

    def _add(self, texts: Texts) -> ListLine:
        remove = button("Remove", lambda: self._remove(entry), "quiet")
        remove.setAccessibleName(f"Remove this {self._noun}")
        remove.setFixedWidth(em(_REMOVE_WIDTH))
        boxes, layout = self._make(remove)
        for name, box in boxes.items():
            if name in texts:
                set_text(box, texts[name])
        entry = ListLine(panel(layout), boxes, remove, texts, {name: text_of(box) for name, box in boxes.items()})
        self.entries.append(entry)
        self._list.addWidget(entry.widget)
        return entry

    def _add_blank(self) -> None:
        entry = self._add({})
        entry.widget.show()
        self._reshaped()
        next(iter(entry.boxes.values())).setFocus()
        reveal(self.add_button)

    def _remove(self, entry: ListLine) -> None:
        self.add_button.setFocus()
        self._drop(entry)
        self._reshaped()

    def _drop(self, entry: ListLine) -> None:
        self.entries.remove(entry)
        self._list.removeWidget(entry.widget)
        entry.widget.hide()
        entry.widget.deleteLater()

    def _reshaped(self) -> None:
        self._headings.setVisible(self._has_headings and bool(self.entries))
        order_tabs(self)
        self._changed()


def metric_card(remove: QPushButton) -> tuple[Boxes, QLayout]:
    boxes: Boxes = {name: text_box(box.label, _METRIC_HINTS.get(name, "")) for name, box in METRIC.items()}
    boxes["critical"] = check_box("Critical")
    set_tooltip(boxes["critical"], "A Best needs independent evidence on every critical metric.")

    def shares(**wanted: int) -> list[tuple[QWidget, int]]:
        captions = {name: METRIC[name].label for name in wanted} | {"weight": "Weight (%)"}
        return [(captioned(captions[name], boxes[name]), share) for name, share in wanted.items()]

    ends = column(STRETCH, row(boxes["critical"], remove))
    first = row(*shares(id=5, unit=2, unacceptable=2, sufficient=2, weight=2), ends)
    return boxes, column(
        Card(
            first,
            row(*shares(rationale=4, name=2, unit_name=2)),
            row(*shares(protocols=1, convert=1, yields=1)),
            margin=12,
        )
    )


CANDIDATE_HEADINGS = (("Product", 4), ("Version", 2), ("Features", 5), ("Name for readers", 4))
REQUIREMENT_HEADINGS = (("Feature", 3), ("Comparison", 2), ("Value", 3))
RATE_HEADINGS = (("One unit of", 3), ("Is worth, in the board's currency", 2), ("As of", 3))


def candidate_row(remove: QPushButton) -> tuple[Boxes, QLayout]:
    hints = {"product": "As evidence and prices name it", "features": "name = value; name = value", "name": "Optional"}
    boxes: Boxes = {name: text_box(box.label, hints.get(name, "")) for name, box in CANDIDATE.items()}
    return _in_a_row(boxes, CANDIDATE_HEADINGS, remove)


def requirement_row(remove: QPushButton) -> tuple[Boxes, QLayout]:
    boxes: Boxes = {
        "name": text_box("Feature", "Such as battery hours"),
        "comparison": OpenChoice(COMPARISONS, "Comparison"),
        "value": text_box("Value", "A number, yes, no or a word"),
    }
    return _in_a_row(boxes, REQUIREMENT_HEADINGS, remove)


def rate_row(remove: QPushButton) -> tuple[Boxes, QLayout]:
    boxes: Boxes = {
        "currency": text_box("Currency", "Such as EUR"),
        "rate": text_box("Rate"),
        "date": text_box("Date of the rate", "Year-month-day"),
    }
    return _in_a_row(boxes, RATE_HEADINGS, remove)


def _in_a_row(boxes: Boxes, headings: Sequence[tuple[str, int]], remove: QPushButton) -> tuple[Boxes, QLayout]:
    return boxes, row(*((box, share) for box, (_, share) in zip(boxes.values(), headings, strict=True)), remove)
