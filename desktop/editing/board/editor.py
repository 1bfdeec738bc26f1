"""The dialog that makes or changes a board."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QScrollArea, QTabWidget, QWidget

from core.files.numbers import spelled
from desktop.context import Context
from desktop.editing.board import lists
from desktop.editing.board.lists import GrowingList
from desktop.editing.board.rating_panel import RatingPanel
from desktop.editing.parts import Input, OpenChoice, captioned, set_text, text_box, text_of
from desktop.editing.working import BoardFilesDialog
from desktop.theme import em
from desktop.widgets.controls import button, check_box
from desktop.widgets.layout import STRETCH, Part, column, row, scrolling
from desktop.widgets.text import Chip, Label, Notice
from ledger.boards.editing.board_form import (
    METHODS,
    METRIC,
    SETTINGS,
    TEMPLATES,
    BoardForm,
    Texts,
    read_box,
    template_form,
)
from ledger.boards.editing.boards import FormRefusal, OpenBoard, create_board, save_board
from ledger.errors import Refusal, explain

_HINTS = {
    "title": "Such as Speech to text for interviews",
    "job": "What the buyer needs done",
    "workload.unit": "Such as audio hour",
    "workload.meters": "Such as 1M output tokens = 0.25",
    "conditions": "name = value; name = value",
}
_TAB_OF = {"metrics": 1, "candidates": 2, "requirements": 3, "exchange_rates": 3, "conditions": 3, "questions": 3}
_FROZEN = ("id", "unacceptable", "sufficient", "weight")
_ANCHORS = "Unacceptable scores 0 and Sufficient scores 100, whichever is the larger number."
_METHOD = (
    "Where three or more origins measure the same products, head to head finds a lead that a harsh or lenient "
    "origin would hide."
)


def _section(title: str, advice: str, *parts: Part) -> Part:
    return column(Label(title, "strong"), Label(advice, tone="muted", wrap=True), *parts, gap=6)


class BoardEditor(BoardFilesDialog):
    """Without `opened` it makes a board, with `metrics` in place of its template's if there are any."""

    created = Signal(str)

    def __init__(
        self, context: Context, parent: QWidget, opened: OpenBoard | None = None, metrics: Sequence[Texts] = ()
    ) -> None:
        super().__init__(
            context, parent, f"Edit {opened.form.settings['title'] or 'a board'}" if opened else "New board", 68, 48
        )
        self._opened, self._template = opened, "ai_service"
        self._given: Texts = {}
        self._shown: Texts = {}
        self.boxes: dict[str, Input] = {
            name: text_box(box.label, _HINTS.get(name, "")) for name, box in SETTINGS.items()
        }
        category, questions = OpenChoice(TEMPLATES, "Category"), QPlainTextEdit(tabChangesFocus=True)
        questions.setAccessibleName("Buying questions")
        questions.setFixedHeight(em(5))
        summary = QPlainTextEdit(tabChangesFocus=True)
        summary.setAccessibleName("Summary")
        summary.setFixedHeight(em(5))
        draft = check_box("Draft: scored, but never published")
        self.boxes |= {"category": category, "questions": questions, "summary": summary, "draft": draft}
        self.boxes["method"] = OpenChoice(METHODS, "Method")
        self.weights, self.revision, self.frozen = Chip(), Chip(), Notice(tone="accent")
        self.revise_button = button("Start a new revision", self._revise)
        self.metrics = GrowingList("metric", lists.metric_card, changed=self._metrics_changed)
        self.candidates = GrowingList("candidate", lists.candidate_row, lists.CANDIDATE_HEADINGS)
        self.requirements = GrowingList("requirement", lists.requirement_row, lists.REQUIREMENT_HEADINGS)
        self.rates = GrowingList("exchange rate", lists.rate_row, lists.RATE_HEADINGS)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Parts of the board")
        for title, parts in self._pages().items():
            self.tabs.addTab(scrolling(column(*parts, STRETCH, gap=14)), title)
        self.rating = RatingPanel(context, opened.board_id if opened else "", self.form)
        self.tabs.addTab(self.rating, "Rating")
        self.arrange(
            (self.tabs, 1), verb="Save board" if opened else "Create board", beside=row(draft, self.revision, gap=12)
        )
        self._fill(opened.form if opened else template_form(self._template))
        if metrics:
            self.metrics.fill(metrics)
        if not opened:
            category.activated.connect(self._change_template)
        self.boxes["title"].setFocus()

    def turn_to(self, name: str) -> None:
        """To the tab that has this list, or this box, with the focus in it."""
        if name not in self.boxes:
            self.tabs.setCurrentIndex(_TAB_OF[name])
            return
        box = self.boxes[name]
        for place in range(self.tabs.count()):
            if isinstance(page := self.tabs.widget(place), QScrollArea) and page.isAncestorOf(box):
                self.tabs.setCurrentIndex(place)
                page.ensureWidgetVisible(box)
        box.setFocus()

    def form(self) -> BoardForm:
        typed = {name: text_of(box) for name, box in self.boxes.items()}
        settings = self._given | {name: text for name, text in typed.items() if text != self._shown[name]}
        parts = (self.metrics, self.candidates, self.requirements, self.rates)
        return BoardForm(settings, *(part.texts() for part in parts))

    def proceed(self) -> None:
        root = self.context.workspace.root
        try:
            if self._opened:
                self.context.done(save_board(root, self._opened, self.form()))
            else:
                board_id = create_board(root, self._template, self.form())
                self.context.done(f"Made the board {text_of(self.boxes['title']).strip()}.")
                self.created.emit(board_id)
        except (Refusal, OSError) as error:
            if isinstance(error, FormRefusal):
                self.tabs.setCurrentIndex(_TAB_OF.get(error.part, 0))
            self.refused(explain(error))
        else:
            self.accept()

    def _pages(self) -> dict[str, list[Part]]:
        def side_by_side(captions: dict[str, str]) -> Part:
            return row(*((captioned(caption, self.boxes[name]), 1) for name, caption in captions.items()), gap=12)

        kind = "Category" if self._opened else "Category, and the template to start from"
        money = {"budget": "Budget for the whole period", "currency": "Currency", "horizon_months": "Period in months"}
        use = {"workload.unit": "Unit", "workload.low": "Low use a month", "workload.base": "Base use a month"}
        self.boxes["revision"].setParent(self)
        self.boxes["revision"].hide()  # raised by a button, and shown beside the heading
        return {
            "Decision": [
                side_by_side({"title": "Title"}),
                side_by_side({"job": "Job"}),
                side_by_side({"category": kind, "region": "Region"}),
                _section("Budget", "A product that costs more at the base workload is excluded.", side_by_side(money)),
                _section(
                    "Workload",
                    "Metered prices are worked out for this use. Hardware can do without.",
                    side_by_side(use),
                    side_by_side({"workload.meters": "Further meters, and how much of each goes with one unit"}),
                ),
                _section(
                    "Summary", "Optional: published under the verdict, marked as your words.", self.boxes["summary"]
                ),
            ],
            "Metrics": [
                column(
                    row((Label(_ANCHORS, tone="muted", wrap=True), 1), self.weights),
                    row((self.frozen, 1), self.revise_button),
                    self.metrics,
                ),
                _section("How products are compared", _METHOD, row((self.boxes["method"], 1), STRETCH)),
            ],
            "Candidates": [
                _section(
                    "Candidates",
                    "Evidence counts only for the version listed here. An import can add candidates for you.",
                    self.candidates,
                ),
            ],
            "Requirements": [
                _section(
                    "Requirements", "What a product or its plan must have, among its features.", self.requirements
                ),
                _section(
                    "Conditions",
                    "What evidence must state to be comparable, such as language = en.",
                    self.boxes["conditions"],
                ),
                _section("Exchange rates", "A price in a currency with no rate cannot be confirmed.", self.rates),
                _section(
                    "Buying questions", "Optional, one a line: to be put to AI assistants.", self.boxes["questions"]
                ),
            ],
        }

    def _fill(self, form: BoardForm) -> None:
        for name, box in self.boxes.items():
            set_text(box, form.settings[name])
        self._given, self._shown = form.settings, {name: text_of(box) for name, box in self.boxes.items()}
        self.metrics.fill(form.metrics)
        self.candidates.fill(form.candidates)
        self.requirements.fill(form.requirements)
        self.rates.fill(form.exchange_rates)

    def _change_template(self) -> None:
        """What the editor has typed stays; only what is still the old template's gives way."""
        old, typed = template_form(self._template), self.form()
        self._template = typed.settings["category"]
        new = template_form(self._template)
        new.settings |= {name: text for name, text in typed.settings.items() if text != old.settings[name]}
        self._fill(
            BoardForm(
                new.settings,
                new.metrics if typed.metrics == old.metrics else typed.metrics,
                typed.candidates,
                typed.requirements,
                typed.exchange_rates,
            )
        )

    def _revise(self) -> None:
        if self._opened and self._opened.published_revision is not None:
            set_text(self.boxes["revision"], str(self._opened.published_revision + 1))
            self._metrics_changed()
            self.metrics.add_button.setFocus()

    def _metrics_changed(self) -> None:
        revision, published = text_of(self.boxes["revision"]), self._opened.published_revision if self._opened else None
        is_frozen = published is not None and not (revision.isdecimal() and int(revision) > published)
        self.revision.setText(f"Revision {revision}{', published' if is_frozen else ''}")
        self.frozen.show_text(
            f"Revision {published} is published, which froze its anchors, weights and method." * is_frozen
        )
        self.revise_button.setVisible(is_frozen)
        self.metrics.add_button.setEnabled(not is_frozen)
        self.boxes["method"].setEnabled(not is_frozen)
        for entry in self.metrics.entries:
            for part in (entry.remove_button, *(entry.boxes[name] for name in _FROZEN)):
                part.setEnabled(not is_frozen)
            if isinstance(weight := entry.boxes["weight"], QLineEdit):
                weight.textChanged.connect(self._add_up_weights, Qt.ConnectionType.UniqueConnection)
        self._add_up_weights()

    def _add_up_weights(self) -> None:
        total = Decimal(0)
        for texts in self.metrics.texts():
            with suppress(ValueError):
                total += Decimal(str(read_box(METRIC["weight"], texts["weight"]) or 0)) * 100
        total = round(total, 7)
        is_whole = total == 100
        self.weights.show_text(
            f"Weights add up to {spelled(total)}%{'' if is_whole else ', not 100%'}", "good" if is_whole else "warn"
        )
