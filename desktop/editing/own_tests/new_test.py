"""Planning a round: what it would be is shown before any sheet is made."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QWidget

from core.records.board import Board
from desktop.context import Context
from desktop.editing.parts import UNCHOSEN, OpenChoice, clear, set_text, text_box, text_of
from desktop.editing.working import BoardFilesDialog, now
from desktop.sources.words import safeguards_in_words
from desktop.widgets.controls import button
from desktop.widgets.dialog import choose_files
from desktop.widgets.layout import STRETCH, column, form, panel, row, scrolling
from desktop.widgets.text import Label, Notice
from ledger.boards.own_tests.form import DESIGNS, LABELS, UNASKED, first_texts
from ledger.boards.own_tests.making import make_test
from ledger.boards.own_tests.planning import Forecast, forecast_test
from ledger.boards.own_tests.unblinding import OwnTest

_LAYOUT = (
    "The folder needs one folder for each product, named after it, with one file for each script: Aster/01.wav, "
    "Birch/01.wav and so on. A file that is missing or empty is a failed run, and does worst."
)
_HINTS = {
    "question": "Such as: How natural is it?",
    "tested_at": "Year-month-day",
    "source": "Its name, as readers should see it",
    "conditions": "name = value; name = value",
}
_OPTIONS = {
    "public_endpoint": {"yes": "Yes, on the public service", "no": "No, with special access", "n/a": "Does not apply"},
    "protocol_grade": {"auditable": "We publish them (auditable)", "documented": "We keep them (documented)"},
}
_SECTIONS = {
    "What is rated": (
        "design",
        "outputs",
        "tested_at",
        "public_endpoint",
        "metric",
        "reference",
        "question",
        "worst",
        "best",
    ),
    "How": ("raters", "repeats", "held_out", "source", "protocol_grade", "protocol", "conditions"),
}


class NewTest(BoardFilesDialog):
    def __init__(self, context: Context, parent: QWidget, board_id: str, board: Board, last: OwnTest | None) -> None:
        super().__init__(context, parent, "New blind test", 78, 45)
        self._board_id = board_id
        self.forecast: Forecast | None = None
        options = _OPTIONS | {"metric": {each.id: f"{each.id} ({each.unit})" for each in board.metrics}}
        options |= {"design": DESIGNS, "reference": {each.product: each.product for each in board.candidates}}
        self._rows: dict[str, tuple[QFormLayout, QWidget]] = {}
        self.boxes: dict[str, QLineEdit | OpenChoice] = {
            name: OpenChoice((UNCHOSEN if name != "design" else {}) | options[name], label)
            if name in options
            else text_box(label, _HINTS.get(name, ""))
            for name, label in LABELS.items()
        }
        for name, text in first_texts(board, last.key if last else None, last.source if last else None).items():
            set_text(self.boxes[name], text)
        self.browse = button("Choose…", self._ask_for_outputs, "quiet")
        self.browse.setAccessibleName("Choose the folder of outputs")
        self._outlook = column(gap=6)
        sections = row(*((self._section(title, names), 1) for title, names in _SECTIONS.items()), gap=28)
        self.arrange(sections, (scrolling(column(self._outlook, STRETCH)), 1), verb="Check")
        for box in self.boxes.values():
            (box.activated if isinstance(box, OpenChoice) else box.textChanged).connect(self._outdate)
        self._outdate()
        self.boxes["outputs"].setFocus()

    def proceed(self) -> None:
        if self.forecast is None:
            self.ask("Looking at the files…", forecast_test, self._board_id, self._texts(), now(), then=self._show)
        else:
            choose_files(self, "Where should the raters' folder go?", self._make_in, folder=True)

    def _section(self, title: str, names: tuple[str, ...]) -> QLayout:
        widgets: dict[str, QWidget] = {name: self.boxes[name] for name in names}
        if "outputs" in widgets:
            widgets["outputs"] = panel(row((self.boxes["outputs"], 1), self.browse, gap=4))
        rows = form({LABELS[name]: each for name, each in widgets.items()})
        self._rows |= {name: (rows, each) for name, each in widgets.items()}
        return column(Label(title, "strong"), rows, STRETCH)

    def _texts(self) -> dict[str, str]:
        return {name: text_of(box) for name, box in self.boxes.items()}

    def _outdate(self) -> None:
        for name, (rows, widget) in self._rows.items():
            rows.setRowVisible(widget, name not in UNASKED[text_of(self.boxes["design"])])
        if self.abandon():
            self.forecast = None
            self.main_button.setText("Check")
            clear(self._outlook)
            self._outlook.addWidget(Notice(_LAYOUT, "muted"))

    def _show(self, forecast: Forecast) -> None:
        self.forecast = forecast
        self.main_button.setText("Make the sheets…")
        clear(self._outlook)
        self._outlook.addWidget(Label(f"Round {forecast.round}", "strong"))
        self._outlook.addWidget(Label(safeguards_in_words(forecast.safeguards), wrap=True))
        self._outlook.addWidget(Label(" ".join(forecast.facts), wrap=True))
        for warning in forecast.warnings:
            self._outlook.addWidget(Notice(f"⚠  {warning}"))

    def _ask_for_outputs(self) -> None:
        choose_files(self, "The folder of outputs", lambda got: set_text(self.boxes["outputs"], got[0]), folder=True)

    def _make_in(self, folders: list[str]) -> None:
        self.write(make_test, self._board_id, self._texts(), now(), Path(folders[0]))
