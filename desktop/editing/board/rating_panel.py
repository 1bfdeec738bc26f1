"""The definition rating of the board in the editor, as it is typed."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from desktop.context import Context
from desktop.theme import Tone, em
from desktop.widgets.controls import Choice, button
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import column, panel, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label, Notice, set_tooltip
from desktop.work import apart, on_boards
from ledger.ai_answers.choices import read_choices
from ledger.boards.definition_rating.dossier import Dossier
from ledger.boards.definition_rating.rate import Rated, rate_as_known, rate_in
from ledger.boards.definition_rating.rating import ADVICE_ONLY, BANDS, GATES, Rating, in_points
from ledger.boards.definition_rating.unsaved import gather_from_form
from ledger.boards.editing.board_form import BoardForm
from ledger.errors import Refusal
from ledger.models.providers import destination

Address = tuple[str, str | None]


class Part(NamedTuple):
    title: str
    weight: str
    score: str
    tone: Tone
    why: str


_COLUMNS = (
    Column[Part]("Criterion", lambda each: each.title, 11.5),
    Column[Part]("Weight", lambda each: each.weight, 4.8, lambda _: "muted", numeric=True),
    Column[Part]("Score", lambda each: each.score, 8.5, lambda each: each.tone, numeric=True),
    Column[Part]("Why, and what would raise it", lambda each: each.why),
)


class RatingPanel(QWidget):
    """`board_id` is empty for a board with no file yet. Nothing is fetched or paid for until the button is pressed."""

    def __init__(self, context: Context, board_id: str, form: Callable[[], BoardForm]) -> None:
        super().__init__()
        self._context, self._board_id, self._form = context, board_id, form
        self._dossier: Dossier | None = None
        self._checking = False
        self.headline, self.meaning = Label(size="title"), Label(tone="muted", wrap=True)
        set_tooltip(self.headline, "\n".join(f"{band.name}, from {band.starts_at}. {band.meaning}" for band in BANDS))
        self.table = Sentences("Gates and criteria", _COLUMNS)
        self.model = Choice[Address | None]({None: "No model"}, "Model", self._say_where)
        self.model.setMinimumWidth(em(16))
        self.check = button("", self._check)
        self.where, self.problem = Label(size="small", tone="muted", wrap=True), Notice()
        tools = row((self.where, 1), self.model, self.check)
        self.body = OrEmpty(
            panel(column(row(self.headline, (self.meaning, 1), gap=16), self.problem, (self.table, 1), tools))
        )
        self.body.show_empty("Rating the board…", "")
        self.setLayout(column(self.body))

    def showEvent(self, event: QShowEvent) -> None:
        """The form cannot change while the panel is in view."""
        super().showEvent(event)
        self._offer_models()
        self._context.work.query(
            on_boards(gather_from_form, self._board_id, self._form(), datetime.now(UTC)),
            lambda dossier: self._rate(dossier) if isValid(self) else None,
            topic="definition rating",
            failed=lambda cause: self.body.show_empty("Not rated yet", cause) if isValid(self) else None,
        )

    def _offer_models(self) -> None:
        models = list(self._context.workspace.settings.models.values())
        with suppress(Refusal):  # the Answers screen names the fault
            choices = read_choices(self._context.workspace.root)
            models += [(each.model, each.api_base) for each in (*choices.judges, *choices.assistants)]
        self.model.set_options({None: "No model", **{model: model[0] for model in models}})
        self._say_where()

    def _say_where(self) -> None:
        model = self.model.value()
        goes = (
            " The definition and its sources' names go to the model "
            f"{destination(*model)}, in one to three short calls."
            if model
            else ""
        )
        self.where.setText(ADVICE_ONLY + goes)
        self.check.setText("Stop" if self._checking else "Check sources, and ask" if model else "Check sources")

    def _rate(self, dossier: Dossier) -> None:
        self._dossier = dossier
        workspace = self._context.workspace
        self._context.work.query(lambda: rate_as_known(workspace, dossier), self._show, topic="rating")

    def _show(self, rating: Rating) -> None:
        self.headline.show_text(rating.headline, "bad" if rating.has_failed_gate else "plain")
        self.meaning.setText(rating.meaning)
        self.table.show_records(_parts(rating))
        self.body.show_content()

    def _check(self) -> None:
        if self._checking:
            self._context.work.forget(f"check {id(self)}")
            self._checked("")
        elif dossier := self._dossier:
            model, address = self.model.value() or (None, None)

            def rated(found: Rated) -> None:
                if isValid(self):
                    self._checked(found.problem or "")
                    self._show(found.rating) if dossier is self._dossier else self._rate(self._dossier or dossier)

            self._checking = True
            self._context.work.query(
                apart(rate_in, self._context.workspace.root, dossier, model, address),
                rated,
                failed=lambda cause: self._checked(cause) if isValid(self) else None,
                topic=f"check {id(self)}",
            )
            self.problem.show_text("Checking the sources" + (f", then asking {model}…" if model else "…"), "plain")
            self._say_where()

    def _checked(self, problem: str) -> None:
        self._checking = False
        self.problem.show_text(problem, "warn")
        self._say_where()


def _parts(rating: Rating) -> list[Part]:
    def why(reason: str, to_raise: str | None) -> str:
        return f"{reason}\n→ {to_raise}" if to_raise else reason

    marks: dict[bool | None, tuple[str, Tone]] = {True: ("✓ ", "good"), False: ("✕ ", "bad"), None: ("", "warn")}
    gates = [
        Part(
            GATES[each.name],
            "Gate",
            marks[each.passed][0] + each.outcome,
            marks[each.passed][1],
            why(each.reason, each.to_raise),
        )
        for each in rating.gates
    ]
    return gates + [
        Part(
            each.kind.title,
            f"{each.kind.weight}%",
            "Not evaluated" if each.score is None else in_points(each.score),
            "muted" if each.score is None else "plain",
            why(each.reason, each.to_raise),
        )
        for each in rating.criteria
    ]
