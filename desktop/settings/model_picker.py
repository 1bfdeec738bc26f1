"""Chooses one model: its provider, name, address and key, with a button that tries it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.context import Context
from desktop.settings.model_names import ModelNames
from desktop.theme import Tone
from desktop.widgets.controls import Choice, button, line_edit
from desktop.widgets.layout import STRETCH, column, form, panel, row
from desktop.widgets.text import Label, Notice
from desktop.work import apart
from ledger.errors import Refusal
from ledger.models.keys import forget_key, key_variable, locate_key, save_key
from ledger.models.listing import Offered, offered_models
from ledger.models.providers import PROVIDERS, destination, is_on_this_computer, model_at, ollama_address, parts_of
from ledger.recommendations.readers.model_setup import try_model
from ledger.workspace.settings import BUILT_IN_READER, Settings

_NONE = "none"
_FIELDS = {"reader": ("model", "api_base"), "judge": ("judge", "judge_api_base")}


class ModelPicker(QWidget):
    changed = Signal()

    def __init__(self, context: Context, role: str, none_means: str) -> None:
        super().__init__()
        self._context, self._role = context, role
        self._testing = False
        titles = {_NONE: none_means} | {key: provider.title for key, provider in PROVIDERS.items()}
        self.provider = Choice(titles, chosen=self._provider_chosen)
        self.name = ModelNames()
        self._name_text = self.name.text
        self.about = Label(size="small", tone="muted", wrap=True)
        self.address, self.key = line_edit(), line_edit()
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.key.setAccessibleName("API key")
        self.forget = button("Forget it", self._forget_key, "quiet")
        self._key_row = panel(row((self.key, 1), self.forget))
        self.where = Label(size="small", tone="muted", wrap=True)
        self.test = button("Test", self._test)
        self.verdict = Notice()
        self._form = form(
            {"Provider": self.provider, "Address": self.address, "Key": self._key_row, "Model": self.name}
        )
        self._testing_row = panel(row((self.where, 1), self.test))
        self.setLayout(column(self._form, self.about, self._testing_row, self.verdict, STRETCH))
        self._name_text.editingFinished.connect(self._edited)
        self.setTabOrder(self.forget, self.name)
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
        if model:
            model = model_at(self.provider.value(), self.name.currentText(), address)
        model_field, address_field = _FIELDS[self._role]
        nothing = BUILT_IN_READER if self._role == "reader" else None
        return settings.changed(**{model_field: model or nothing, address_field: address})

    def stop_test(self) -> None:
        self._context.work.forget(f"test {id(self)}")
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
        self.name.setEditText("")
        self.key.clear()
        self.address.setText(ollama_address() if self.provider.value() == "ollama" else "")
        self._address_edited()

    def _address_edited(self) -> None:
        self._edited()
        self._list_models()

    def _edited(self) -> None:
        self.stop_test()
        self._arrange()
        self.changed.emit()
        if self._knows_the_server():
            self._keep_key()

    def _arrange(self) -> None:
        provider, (model, address) = PROVIDERS.get(self.provider.value()), self._chosen()
        self._form.setRowVisible(self.address, bool(provider and not provider.host))
        self._form.setRowVisible(self.name, bool(provider))
        self._form.setRowVisible(self._key_row, bool(provider) and self.provider.value() != "ollama")
        self._testing_row.setVisible(bool(provider))
        self._describe_model()
        if provider:
            self._name_text.setPlaceholderText(provider.hint)
            self.address.setPlaceholderText(provider.address_hint)
            known = self._knows_the_server()
            self.where.setText(f"Page text goes to the model {destination(model, address)}." if known else "")
            self._context.work.query(
                lambda: locate_key(model, address, self._role) if known else (None, ""),
                self._show_key,
                topic=f"key {id(self)}",
            )

    def _knows_the_server(self) -> bool:
        """Until then a key would be filed under another provider, and sent there."""
        provider, (model, address) = PROVIDERS.get(self.provider.value()), self._chosen()
        return bool(provider and (address or provider.host or (not provider.prefix and "/" in model)))

    def _describe_model(self) -> None:
        self.about.setText(self.name.about)
        self.about.setVisible(bool(self.name.about))

    def _show_key(self, located: tuple[str | None, str]) -> None:
        key, where = located
        self.key.setPlaceholderText(f"A key is {where}" if key else "Paste the key, if it needs one")
        self.forget.setVisible(bool(key) and not where.startswith("taken from"))

    def _keep_key(self) -> None:
        if not self.key.text():
            return
        if not self._knows_the_server():
            self.say("The key is kept once there is an address, or a name such as provider/model.", "warn")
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
        self._list_models()

    def _list_models(self) -> None:
        provider, (model, address), topic = self.provider.value(), self._chosen(), f"models {id(self)}"
        self._context.work.forget(topic)
        self.name.offer([])
        if not (self._knows_the_server() and PROVIDERS[provider].listing):
            return

        def ask(located: tuple[str | None, str]) -> None:
            if located[0] or address:
                listing = (provider, address, self._role)
                # A distant server must not hold up the window's one thread for queries.
                is_near = is_on_this_computer(model, address)
                work = partial(offered_models, *listing) if is_near else apart(offered_models, *listing)
                self._context.work.query(work, self._offer_models, failed=partial(self.say, tone="warn"), topic=topic)

        self._context.work.query(lambda: locate_key(model, address, self._role), ask, topic=topic)

    def _offer_models(self, offers: list[Offered]) -> None:
        self.name.offer(offers)
        self._describe_model()
        if self.provider.value() != "ollama":
            return
        if not offers:
            self.say("Ollama is running, but has no models yet.", "warn")
        elif not self.name.currentText() and (own := [offer for offer in offers if not offer.is_relayed]):
            self.name.setEditText(own[0].name)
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
        self._testing = True
        self._context.work.query(
            apart(try_model, self._context.workspace.root, settings, self._role),
            lambda said: self._tested(f"✓  {said}", "good"),
            failed=lambda said: self._tested(f"✕  {said}", "bad"),
            topic=f"test {id(self)}",
        )

    def _tested(self, said: str, tone: Tone) -> None:
        self._testing = False
        self.test.setText("Test")
        self.say(said, tone)
