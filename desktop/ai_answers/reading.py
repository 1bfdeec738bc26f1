"""An answer beside the board's products, on which a person gives their own reading, by keyboard."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.ai_answers.answer_text import AnswerText
from desktop.ai_answers.runs import STANCE_TONES
from desktop.widgets.controls import button, shortcut
from desktop.widgets.layout import Part, column, panel, row, split
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, Line
from ledger.ai_answers.labels import ToRead
from ledger.ai_answers.stances import AGAINST, MENTIONS, RECOMMENDS, STANCE_WORDS, Stances

_KEYS = {"R": RECOMMENDS, "M": MENTIONS, "A": AGAINST, "N": None}
_SHORT = {**STANCE_WORDS, AGAINST: "Against"}


def deciding_key(widget: QWidget, key: str, action: Callable[[], object]) -> None:
    shortcut(widget, key, action).setAutoRepeat(False)  # a held key must never decide what nobody has seen


class AnswerPane(QWidget):
    """A blind one never learns what the readers said."""

    def __init__(self, *buttons: Part, blind: bool) -> None:
        super().__init__()
        self.answer: ToRead | None = None
        self._blind = blind
        self._given: dict[str, str | None] = {}  # a product that is not here is still to be decided
        self.question, self.about = Line(size="strong"), Label(size="small", tone="muted", wrap=True)
        self.text = AnswerText("The answer")
        readers = [] if blind else [self._column("Parser", "parsed"), self._column("Judge", "judged")]
        own = Column[str](
            "You",
            lambda product: _SHORT[self._given[product]] if product in self._given else "? Decide",
            8.3,
            lambda product: STANCE_TONES.get(self._given[product], "muted") if product in self._given else "warn",
        )
        self.products = Table("Your reading", [Column[str]("Product", lambda product: product), *readers, own])
        marks = [button(f"{_SHORT[stance]}  {key}", partial(self.mark, stance)) for key, stance in _KEYS.items()]
        for each in marks:
            each.setProperty("narrow", True)
        side = panel(column((self.products, 1), row(*marks, gap=4), row(*buttons, gap=4), gap=6))
        panes = split((self.text, 5 if blind else 4), (side, 4 if blind else 5))
        self.setLayout(column(self.question, self.about, (panes, 1), gap=4))
        self.setFocusProxy(self.products)
        self.products.moved.connect(lambda: self.text.light(self.products.current()))
        for key, stance in _KEYS.items():
            deciding_key(self, key, partial(self.mark, stance))

    @property
    def undecided(self) -> list[str]:
        return [product for product in self.products.records if product not in self._given]

    @property
    def stances(self) -> Stances:
        return {product: stance for product, stance in self._given.items() if stance}

    def show_answer(self, answer: ToRead, about: str, to_decide: Sequence[str] = ()) -> None:
        """What has been marked stays, for as long as the answer is the same."""
        self.about.setText(about)
        if self.answer and self.answer.shown.answer.id == answer.shown.answer.id:
            return
        self.answer, products = answer, answer.measurement.products
        known = {} if self._blind else answer.shown.answer.parsed
        self._given = {product: known.get(product) for product in products if product not in to_decide}
        self.question.setText(answer.measurement.question)
        self.text.show_answer(answer.shown.text, None if self._blind else products)
        self.products.show_records(
            sorted(products, key=lambda product: (product not in to_decide, product not in known))
        )
        self.products.select(0)
        self.text.light(self.products.current())

    def mark(self, stance: str | None) -> None:
        if product := self.products.current():
            self._given[product] = stance
            self.products.select(min(self.products.records.index(product) + 1, len(self.products.records) - 1))
            self.products.viewport().update()
            self.text.light(self.products.current())

    def _column(self, title: str, field: str) -> Column[str]:
        def stances() -> Stances | None:
            return getattr(self.answer.shown.answer, field) if self.answer else None

        return Column(
            title,
            lambda product: "–" if (said := stances()) is None else _SHORT[said.get(product)],
            8.3,
            lambda product: STANCE_TONES.get((stances() or {}).get(product), "muted"),
        )
