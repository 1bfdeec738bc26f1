"""Models, spend, checking and storage. Each change takes effect as it is made."""

from collections.abc import Callable

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QTabWidget

from desktop.context import Context
from desktop.maintenance.storage import StoragePanel
from desktop.screen import Screen
from desktop.settings.model_picker import ModelPicker
from desktop.widgets.controls import button, check_box
from desktop.widgets.layout import STRETCH, Card, column, form, panel, row, scrolling
from desktop.widgets.text import Label
from ledger.errors import Refusal
from ledger.recommendations.readers.requests import check_judge
from ledger.workspace.manifest import set_second_check_share
from ledger.workspace.settings import Settings, save_settings


class SettingsScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Settings")
        self.summary.setText("For this workspace on this computer. Changes take effect at once.")
        self._shown: Settings | None = None
        self.reader = ModelPicker(context, "reader", "None: the built-in reader")
        self.judge = ModelPicker(context, "judge", "None")
        self.unasked = check_box(
            "Send new pages to the model without asking",
            toggled=lambda: self._change(read_unasked=self.unasked.isChecked()),
        )
        self._own_prompt = panel(
            row(
                Label("It uses your own prompt.", tone="muted"),
                button("Use the standard one", lambda: self._change(prompt=None), "quiet"),
                STRETCH,
            )
        )
        self.numbers = {
            "spend_cap": _number(0, 100_000, lambda value: self._change(spend_cap=value), decimals=2, prefix="$"),
            "token_cap": _number(0, 2e9, lambda value: self._change(token_cap=int(value)), suffix=" tokens"),
            "calls_at_once": _number(1, 16, lambda value: self._change(calls_at_once=int(value))),
            "context_tokens": _number(
                0, 2e6, lambda value: self._change(context_tokens=int(value) or None), zero="As the model says"
            ),
            "refresh_days": _number(
                0, 3650, lambda value: self._change(refresh_days=int(value)), zero="Never", suffix=" days"
            ),
        }
        self.share = _number(0, 100, self._change_share, suffix="% of decisions", zero="None")
        spend = {
            "Cap for a UTC day": "spend_cap",
            "Where the price is unknown": "token_cap",
            "Calls at once": "calls_at_once",
            "The reader's context": "context_tokens",
        }
        checking = {"Check a second time": self.share, "Refresh pages after": self.numbers["refresh_days"]}
        left = column(
            Card(
                *_titled("Reader", "Proposes the rows. The built-in reader needs no key, and sends nothing anywhere."),
                self.reader,
                self._own_prompt,
                self.unasked,
            ),
            Card(
                *_titled(
                    "Judge",
                    "Another provider's model reads each page too, and marks disagreements as disputed.",
                ),
                self.judge,
            ),
            STRETCH,
            gap=12,
        )
        right = column(
            Card(
                *_titled("Spend and limits", "No call is made unless its worst case fits under the cap."),
                form({title: self.numbers[name] for title, name in spend.items()}),
            ),
            Card(
                *_titled(
                    "Checking",
                    "Second checks are set for the whole team. Pages refresh while the window is open.",
                ),
                form(dict(checking)),
            ),
            STRETCH,
            gap=12,
        )
        self.storage = StoragePanel(context)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Settings")
        self.tabs.addTab(scrolling(row((left, 3), (right, 2), gap=12)), "Models and checking")
        self.tabs.addTab(self.storage, "Database and backups")
        self.lay_out((self.tabs, 1))
        self.setFocusProxy(self.reader.provider)
        for picker in (self.reader, self.judge):
            picker.changed.connect(lambda picker=picker: self._change_model(picker))

    def refresh(self) -> None:
        settings = self.workspace.settings
        self.storage.refresh()
        if not self.share.hasFocus():
            self.share.setValue(self.workspace.manifest.second_check_share * 100)
        self._own_prompt.setVisible(settings.prompt is not None)
        self.unasked.setVisible(settings.calls_a_model)
        if settings == self._shown:  # so that a half-made choice is not swept away
            return
        self._shown = settings
        self.reader.show_settings(settings)
        self.judge.show_settings(settings)
        self.unasked.setChecked(settings.read_unasked)
        for name, box in self.numbers.items():
            box.setValue(getattr(settings, name) or 0)

    def _change_model(self, picker: ModelPicker) -> None:
        try:
            settings = picker.applied_to(self.workspace.settings)
            check_judge(settings)
        except Refusal as refusal:
            picker.say(f"Not in use yet. {refusal}", "warn")
        else:
            self.context.act(lambda: self._save(settings))

    def _change(self, **fields: object) -> None:
        self.context.act(lambda: self._save(self.workspace.settings.changed(**fields)))

    def _save(self, settings: Settings) -> str:
        if settings == self.workspace.settings:
            return ""
        save_settings(self.workspace.root, settings)
        self._shown = settings
        return "Changed the settings"

    def _change_share(self, per_cent: float) -> None:
        if per_cent != round(self.workspace.manifest.second_check_share * 100):
            self.context.act(lambda: set_second_check_share(self.workspace.root, per_cent / 100))


def _titled(title: str, about: str) -> tuple[Label, Label]:
    return Label(title, "heading"), Label(about, tone="muted", wrap=True)


def _number(
    low: float,
    high: float,
    changed: Callable[[float], object],
    *,
    decimals: int = 0,
    prefix: str = "",
    suffix: str = "",
    zero: str = "",
) -> QDoubleSpinBox:
    box = QDoubleSpinBox(decimals=decimals, minimum=low, maximum=high, prefix=prefix, suffix=suffix)
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setSpecialValueText(zero)
    box.setGroupSeparatorShown(True)
    box.editingFinished.connect(lambda: changed(box.value()))
    return box
