"""The last step: what will count, what will not and why, and how verdicts will move."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from core.text import counted, shortened
from desktop.editing.parts import OpenChoice, captioned, clear, order_tabs, text_box
from desktop.theme import Tone, em
from desktop.widgets.controls import button, check_box
from desktop.widgets.layout import STRETCH, Card, column, panel, row, scrolling
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Chip, Label, Notice, set_tooltip
from ledger.boards.importing.actions import Fate, Outcome, Preview
from ledger.boards.importing.effects import VerdictChange
from ledger.boards.importing.recipe import Recipe

_FATES: dict[Fate, tuple[str, Tone]] = {
    "counts": ("will count", "good"),
    "left_out": ("will not count", "warn"),
    "not_imported": ("not imported", "muted"),
}
_MOST_CANDIDATES = 300
_COLUMNS: list[Column[Outcome]] = [
    Column("Row", lambda each: str(each.row), 4, numeric=True),
    Column("Product", lambda each: each.product),
    Column("For", lambda each: each.subject, 10),
    Column(
        "Value",
        lambda each: each.value if each.was in (None, each.value) else f"{each.was} → {each.value}",
        12,
        numeric=True,
    ),
    Column(
        "Outcome",
        lambda each: ", ".join(dict.fromkeys(objection.reason for objection in each.objections)) or "Counts",
        15,
        lambda each: _FATES[each.fate][1],
    ),
]


def verdict_card(move: VerdictChange) -> Card:
    if move.before == move.after:
        verdicts = [captioned("The verdict stays", Label(move.after, wrap=True))]
    else:
        after = Label(move.after, tone="accent", wrap=True)
        verdicts = [captioned("Before", Label(move.before, wrap=True)), captioned("After", after)]
    title, detail = Label(move.title, "strong", wrap=True), Label(move.detail, "small", "muted", wrap=True)
    return Card(title, *verdicts, detail, margin=10)


class OutcomeStep(QWidget):
    changed = Signal()  # the preview must be worked out again
    source_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.preview: Preview | None = None
        self.products: dict[str, QCheckBox] = {}
        self._versions: dict[str, str | None] = {}
        self._ticks: set[str] = set()  # also of products that are not listed just now
        self._ticks_all = self._was_offered = False
        self.chips = {fate: Chip(tone=tone) for fate, (_, tone) in _FATES.items()}
        self.as_of = text_box("Judge as of", "Now")
        set_tooltip(self.as_of, "Type a past day, year-month-day, to see the boards as they would have been then.")
        self.as_of.setFixedWidth(em(8))
        self.as_of.editingFinished.connect(self._date_typed)
        self.filter = OpenChoice({"": "All rows"}, "Show")
        self.filter.setFixedWidth(em(15))
        self.filter.activated.connect(self._show_rows)
        self.table = Table("What becomes of each row", _COLUMNS)
        self.table.moved.connect(self._explain)
        self.why = Notice(tone="muted")
        self.corrections = check_box("", True, self.changed.emit)
        self.none_ticked = Notice()
        self.add_all = check_box("", False, self._tick_all)
        self.version = text_box("Version of the new candidates", "As the board should list them")
        self.version.editingFinished.connect(self.changed)
        self._version_box = captioned("Version, where no test gives one", self.version)
        self._verdicts, self._products, self._notes = column(gap=6), column(gap=3), column(gap=6)
        self._products.setContentsMargins(em(1.5), 0, 0, 0)
        effects = scrolling(column(self._verdicts, self._notes, self.corrections, STRETCH, gap=10))
        # In a pane of its own, so that a tick, which changes the verdicts, does not move the list under the pointer.
        products = scrolling(column(self._products, STRETCH))
        self._offer = panel(column(self.add_all, self._version_box, (products, 1), self.none_ticked))
        for pane in (effects, self._offer):
            pane.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        side = panel(column((effects, 2), (self._offer, 3), gap=10))
        side.setFixedWidth(em(26))
        top = row(*self.chips.values(), STRETCH, Label("As of", tone="muted"), self.as_of, self.filter)
        self.setLayout(row((column(top, (self.table, 1), self.why), 1), side, gap=16))

    def applied_to(self, recipe: Recipe) -> Recipe:
        ticked = (product for product, box in self.products.items() if box.isChecked())
        versions = {product: self._versions[product] or self.version.text().strip() for product in ticked}
        return replace(
            recipe,
            corrections=self.corrections.isChecked(),
            candidates={product: version for product, version in versions.items() if version},
        )

    @property
    def lacks_a_version(self) -> bool:
        unversioned = any(box.isChecked() and not self._versions[name] for name, box in self.products.items())
        return unversioned and not self.version.text().strip()

    def reset(self, *, tick_all: bool) -> None:
        self.preview, self._ticks_all = None, tick_all
        self._offer_products({})

    def show_preview(self, preview: Preview) -> None:
        self.preview = preview
        for fate, chip in self.chips.items():
            chip.setText(f"{preview.fates[fate]:,} {_FATES[fate][0]}")
            chip.setVisible(fate == "counts" or preview.fates[fate] > 0)
        reasons = {reason: f"{reason} ({rows:,})" for reason, rows in preview.reasons.most_common()}
        self.filter.set_options({"": "All rows"} | reasons)
        self.corrections.setText(
            f"Record {counted(preview.changed, 'change as a correction', 'changes as corrections')}"
        )
        self.corrections.setVisible(preview.changed > 0)
        if preview.unknown_products != self._versions:
            self._offer_products(preview.unknown_products)
        is_idle = preview.unknown_products and not (preview.fates["counts"] or self.applied_to(Recipe()).candidates)
        self.none_ticked.show_text("No row will count until you add its product to the board." if is_idle else "")
        self._show_verdicts(preview)
        self._show_rows()
        order_tabs(self)

    def _show_verdicts(self, preview: Preview) -> None:
        clear(self._verdicts)
        clear(self._notes)
        for move in preview.moves:
            self._verdicts.addWidget(verdict_card(move))
        if not preview.moves:
            self._verdicts.addWidget(
                Card(Label("No board uses these rows, so no verdict moves.", wrap=True), margin=10)
            )
        for source_id in preview.unregistered[:5]:
            register = button(
                f"Register the source {shortened(source_id, 22)}…", partial(self.source_wanted.emit, source_id)
            )
            self._notes.addWidget(register)
        total = sum(preview.fates.values())
        partly = (
            [f"{len(preview.outcomes):,} of the {total:,} rows are listed."] if total > len(preview.outcomes) else []
        )
        for note in (*preview.notes, *partly):
            self._notes.addWidget(Label(note, "small", "muted", wrap=True))

    def _offer_products(self, versions: dict[str, str | None]) -> None:
        clear(self._products)
        self._ticks = (self._ticks - self.products.keys()) | {n for n, box in self.products.items() if box.isChecked()}
        if versions and self._ticks_all and not self._was_offered:
            self._ticks |= versions.keys()
        self._was_offered |= bool(versions)
        self._versions, self.products = versions, {}
        for product in sorted(versions, key=str.casefold)[:_MOST_CANDIDATES]:
            box = self.products[product] = check_box(shortened(product, 40), product in self._ticks, self._ticked)
            set_tooltip(box, f"{product}, version {versions[product] or 'not known'}")
            self._products.addWidget(box)
        first = "the first " if len(versions) > _MOST_CANDIDATES else ""
        self.add_all.setText(f"Add {first}{counted(len(self.products), 'new product')} to the board")
        self.add_all.setChecked(bool(self.products) and self._ticks >= self.products.keys())
        self._offer.setVisible(bool(versions))
        self._version_box.setVisible(None in versions.values())

    def _tick_all(self) -> None:
        for box in self.products.values():
            box.setChecked(self.add_all.isChecked())
        self.changed.emit()

    def _ticked(self) -> None:
        self.add_all.setChecked(all(box.isChecked() for box in self.products.values()))
        self.changed.emit()

    def _date_typed(self) -> None:
        if self.as_of.isModified():
            self.as_of.setModified(False)
            self.changed.emit()

    def _show_rows(self) -> None:
        wanted, outcomes = self.filter.value(), self.preview.outcomes if self.preview else []
        self.table.show_records([e for e in outcomes if not wanted or any(o.reason == wanted for o in e.objections)])
        self._explain()

    def _explain(self) -> None:
        chosen = self.table.current()
        reasons = [f"{each.reason}: {each.detail}" for each in chosen.objections] if chosen else []
        if chosen and chosen.was is not None:
            reasons.insert(0, f"It corrects the workspace's row, which says {chosen.was}.")
        self.why.show_text("\n".join(reasons or ["This row will count."]) if chosen else "")
