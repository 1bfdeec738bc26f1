"""Chooses the assistants to ask, their judges, and the most runs. Each change is kept at once."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.settings.model_picker import ModelPicker
from desktop.theme import em
from desktop.widgets.controls import Choice, button
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, form, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.text import Label
from ledger.ai_answers.choices import Choices, Model, read_choices, save_choices
from ledger.errors import Refusal, explain
from ledger.models.gate.replication import ECONOMY_RUNS, MOST_RUNS, WHAT_VERIFIED_TAKES
from ledger.models.providers import destination
from ledger.workspace.settings import Settings

_ROLES = {"assistants": "reader", "judges": "judge"}  # as the picker knows them, for their keys
_ABOUT = (
    "Models are asked through their APIs, which may answer otherwise than their chat apps. Each answer is read by "
    "the parser and by the first judge from another provider."
)


class Member(NamedTuple):
    group: str  # "assistants" or "judges"
    model: Model


def choose_models(context: Context, parent: QWidget, then: Callable[[], object] = lambda: None) -> None:
    def open_dialog() -> None:
        dialog = ModelsDialog(context, parent)
        dialog.finished.connect(lambda: then())
        dialog.open()

    context.attempt(open_dialog)


class ModelsDialog(Dialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        choices = read_choices(context.workspace.root)
        super().__init__(parent, "Models to ask", 60)
        self._context, self._choices = context, choices
        columns = (
            Column[Member]("Model", lambda each: each.model.model),
            Column[Member](
                "Where", lambda each: destination(each.model.model, each.model.api_base).removeprefix("at ")
            ),
            Column[Member]("Role", self._role, 21, lambda each: "warn" if "no judge" in self._role(each) else "plain"),
        )
        self.table = Sentences("Models", columns)
        self.table.placeholder = "Add an assistant to ask, and a judge from another provider."
        self.table.setMinimumHeight(em(14))
        presets = {ECONOMY_RUNS: f"{ECONOMY_RUNS}: economy", MOST_RUNS: f"{MOST_RUNS}: standard"}
        presets.setdefault(choices.most_runs, str(choices.most_runs))
        self.most_runs = Choice(presets, chosen=lambda: self._keep(most_runs=self.most_runs.value()))
        self.most_runs.set_value(choices.most_runs)
        self.remove = button("Remove", self._remove)
        adding = (
            button("Add an assistant…", lambda: self.add("assistants")),
            button("Add a judge…", lambda: self.add("judges")),
        )
        self.lay_out(
            Label(_ABOUT, tone="muted", wrap=True),
            (self.table, 1),
            row(*adding, STRETCH, self.remove),
            form({"Most runs for a question and model": self.most_runs}),
            Label(WHAT_VERIFIED_TAKES, "small", "muted", wrap=True),
            verb="Done",
        )
        self._list()

    def add(self, group: str) -> None:
        dialog = Dialog(self, "Add a judge" if group == "judges" else "Add an assistant", 44)
        picker = _Picker(self._context, _ROLES[group], "Choose a provider")

        def add() -> None:
            picker.key.editingFinished.emit()  # a key that was typed last is kept too
            if (chosen := picker.applied_to(Settings()).models.get(_ROLES[group])) is None:
                raise Refusal("Choose a provider.")
            model = Model(model=chosen[0], api_base=chosen[1])
            self._keep(**{group: list(dict.fromkeys([*getattr(self._choices, group), model]))})

        dialog.lay_out(picker, verb="Add", action=add)
        picker.show_settings(Settings())
        dialog.open()

    def _role(self, member: Member) -> str:
        if member.group == "judges":
            return "Judges"
        judge = self._choices.judge_of(member.model)
        return f"Answers; judged by {judge.model}" if judge else "Answers, with no judge"

    def _list(self) -> None:
        members = [Member(group, model) for group in _ROLES for model in getattr(self._choices, group)]
        self.table.show_records(members, members)
        self.remove.setEnabled(bool(members))

    def _remove(self) -> None:
        if member := self.table.current():
            self._keep(
                **{member.group: [each for each in getattr(self._choices, member.group) if each != member.model]}
            )

    def _keep(self, **fields: object) -> None:
        try:
            changed: Choices = self._choices.changed(**fields)
            save_choices(self._context.workspace.root, changed)
        except (Refusal, OSError) as error:
            self.problem.show_text(explain(error))
        else:
            self._choices = changed
            self.problem.show_text("")
            self._list()


class _Picker(ModelPicker):
    """Its test has a model read pages, which says nothing here: the canaries run before the first question."""

    def _arrange(self) -> None:
        super()._arrange()
        self.test.hide()
        self.where.setText(self.where.text().replace("Page text goes", "The text goes"))
