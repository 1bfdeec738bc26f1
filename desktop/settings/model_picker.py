"""Chooses one model: its provider, name, address and key, with a button that tries it."""

from PySide6.QtCore import QProcess, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop.context import Context
from desktop.theme import Tone
from desktop.widgets.controls import Choice, button, line_edit
from desktop.widgets.layout import STRETCH, column, form, panel, row
from desktop.widgets.text import Label, Notice
from ledger.errors import Refusal
from ledger.extraction.model_setup import try_model
from ledger.llm.keys import forget_key, key_variable, locate_key, save_key
from ledger.llm.providers import PROVIDERS, destination, ollama_address, ollama_models, parts_of
from ledger.workspace.settings import BUILT_IN_READER, Settings

_NONE = "none"
_FIELDS = {"reader": ("model", "api_base"), "judge": ("judge", "judge_api_base")}


class ModelPicker(QWidget):
    changed = Signal()

    def __init__(self, context: Context, role: str, none_means: str) -> None:
        super().__init__()
        self._context, self._role = context, role
        self._testing: QProcess | None = None
        titles = {_NONE: none_means} | {key: provider.title for key, provider in PROVIDERS.items()}
        self.provider = Choice(titles, chosen=self._provider_chosen)
        self.name = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._name_text = line_edit()
        self.name.setLineEdit(self._name_text)
        self.address, self.key = line_edit("https://…/v1"), line_edit()
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.key.setAccessibleName("API key")
        self.forget = button("Forget it", self._forget_key, "quiet")
        self._key_row = panel(row((self.key, 1), self.forget))
        self.where = Label(size="small", tone="muted", wrap=True)
        self.test = button("Test", self._test)
        self.verdict = Notice()
        self._form = form(
            {"Provider": self.provider, "Address": self.address, "Model": self.name, "Key": self._key_row}
        )
        self._testing_row = panel(row((self.where, 1), self.test))
        self.setLayout(column(self._form, self._testing_row, self.verdict, STRETCH))
        self._name_text.editingFinished.connect(self._edited)
        self.name.activated.connect(lambda: self._edited())
        self.address.editingFinished.connect(self._address_edited)
        self.key.editingFinished.connect(self._keep_key)

    def show_settings(self, settings: Settings) -> None:
        model, api_base = settings.models.get(self._role, ("", None))
        provider, name = parts_of(model, api_base) if model else (_NONE, "")
        self.provider.set_value(provider)
        self.name.setEditText(name)
        self.address.setText(api_base or "")
        self._arrange()
        self._list_models()

    def applied_to(self, settings: Settings) -> Settings:
        """Raises Refusal while the choice is unfinished."""
        model, address = self._chosen()
        if model and not self.name.currentText().strip():
            raise Refusal("Give the model's name.")
        if self.provider.value() in ("ollama", "compatible") and not address:
            raise Refusal("Give the address of the model's server.")
        model_field, address_field = _FIELDS[self._role]
        nothing = BUILT_IN_READER if self._role == "reader" else None
        return settings.changed(**{model_field: model or nothing, address_field: address})

    def stop_test(self) -> None:
        if self._testing:
            self._testing.kill()
        self._tested("", "plain")

    def say(self, text: str, tone: Tone) -> None:
        self.verdict.show_text(text, tone)

    def _chosen(self) -> tuple[str, str | None]:
        if (provider := PROVIDERS.get(self.provider.value())) is None:
            return "", None
        name = self.name.currentText().strip()
        name = name.removeprefix(provider.prefix) if provider.host else name
        address = None if provider.host else self.address.text().strip().rstrip("/") or None
        return f"{provider.prefix}{name}" or " ", address

    def _provider_chosen(self) -> None:
        self.name.clear()
        self.address.setText(ollama_address() if self.provider.value() == "ollama" else "")
        self._address_edited()

    def _address_edited(self) -> None:
        self._edited()
        self._list_models()

    def _edited(self) -> None:
        self.stop_test()
        self._arrange()
        self.changed.emit()

    def _arrange(self) -> None:
        provider, (model, address) = PROVIDERS.get(self.provider.value()), self._chosen()
        self._form.setRowVisible(self.address, bool(provider and not provider.host))
        self._form.setRowVisible(self.name, bool(provider))
        self._form.setRowVisible(self._key_row, bool(provider) and self.provider.value() != "ollama")
        self._testing_row.setVisible(bool(provider))
        if provider:
            self._name_text.setPlaceholderText(f"Such as {provider.example}")
            known = address or provider.host or self.provider.value() == "other"
            self.where.setText(f"Page text goes to the model {destination(model, address)}." if known else "")
            self._context.background.run(
                lambda: locate_key(model, address, self._role), self._show_key, replaces=f"key {id(self)}"
            )

    def _show_key(self, located: tuple[str | None, str]) -> None:
        key, where = located
        self.key.setPlaceholderText(f"A key is {where}" if key else "Paste the key, if it needs one")
        self.forget.setVisible(bool(key) and not where.startswith("taken from"))

    def _keep_key(self) -> None:
        if not self.key.text():
            return
        model, address = self._chosen()
        try:
            lasting = save_key(model, address, self.key.text())
        except Refusal as refusal:
            self.say(str(refusal), "bad")
            return
        self.key.clear()
        self._key_changed()
        if not lasting:
            variable = key_variable(model, address, self._role)
            self.say(
                f"There is no keyring here, so the key lasts until the window closes. To keep it, set {variable}.",
                "warn",
            )

    def _forget_key(self) -> None:
        forget_key(*self._chosen())
        self._key_changed()

    def _key_changed(self) -> None:
        self._context.worker.restart()
        self._arrange()

    def _list_models(self) -> None:
        address = self._chosen()[1]
        if self.provider.value() != "ollama" or not address:
            return

        def ask() -> list[str] | Refusal:
            try:
                return ollama_models(address)
            except Refusal as refusal:
                return refusal

        self._context.background.run(ask, self._offer_models, replaces=f"models {id(self)}")

    def _offer_models(self, names: list[str] | Refusal) -> None:
        if self.provider.value() != "ollama":
            return
        if isinstance(names, Refusal) or not names:
            self.say(str(names or "Ollama is running, but has no models yet."), "warn")
            return
        typed = self.name.currentText()
        self.name.clear()
        self.name.addItems(names)
        self.name.setEditText(typed or names[0])
        if not typed:
            self._edited()

    def _test(self) -> None:
        if self._testing:
            self.stop_test()
            return
        self._keep_key()
        try:
            settings = self.applied_to(self._context.workspace.settings)
        except Refusal as refusal:
            self.say(str(refusal), "bad")
            return
        self.test.setText("Stop")
        self.say("Having it read three short test pages…", "plain")
        self._testing = self._context.in_passing_process(
            try_model,
            *(self._context.workspace.root, settings, self._role),
            then=lambda said: self._tested(f"✓  {said}", "good"),
            failed=lambda said: self._tested(f"✕  {said}", "bad"),
        )

    def _tested(self, said: str, tone: Tone) -> None:
        self._testing = None
        self.test.setText("Test")
        self.say(said, tone)
