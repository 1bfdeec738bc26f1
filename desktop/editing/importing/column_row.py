"""One column of a file: its heading and examples, and the boxes that say what it is."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from core.text import shortened
from desktop.editing.parts import OpenChoice, set_text, text_box
from desktop.widgets.layout import panel, row
from desktop.widgets.text import Line
from ledger.boards.editing.units import factor
from ledger.boards.importing.spreads import OF_ONE_METRIC
from ledger.boards.importing.uses import FACT, IGNORED, KEPT, RAKED, SCORES, Use

HEADINGS = (("Column", 4), ("Examples", 6), ("Use as", 5), ("Name and unit", 5))
_NAMED = (SCORES, FACT, RAKED)
_HINTS = {RAKED: "Population: a = 40; b = 60"} | dict.fromkeys(OF_ONE_METRIC, "Of which metric")
OF_METRIC = f"{SCORES}\t"


class ColumnRow(QWidget):
    def __init__(self, heading: str, examples: list[str], use: Use, unit: str) -> None:
        super().__init__()
        self.heading, self._unit = heading, unit
        self._groups = "; ".join(f"{group} = " for group in examples)
        self._units: dict[str, str] = {}
        self._is_wide = bool(use.name)  # with several metrics, an interval must say whose it is
        self.role = OpenChoice({}, f"Use of the column {heading}")
        self.name, self.unit = text_box(f"Name for {heading}", "Name"), text_box(f"Unit of {heading}", "Unit")
        self._title = Line(heading, "strong")
        parts = (
            self._title,
            Line("  ·  ".join(shortened(each, 40) for each in examples[:6]) or "Empty", tone="muted"),
            self.role,
            panel(row((self.name, 2), (self.unit, 1))),
        )
        self.setLayout(row(*((part, share) for part, (_, share) in zip(parts, HEADINGS, strict=True)), gap=12))
        for box in (self.name, self.unit):
            policy = box.sizePolicy()
            policy.setRetainSizeWhenHidden(True)  # so that names and units each stay in their column
            box.setSizePolicy(policy)
        self.role.choose(use.role)
        set_text(self.name, use.name)
        set_text(self.unit, use.unit or (unit if use.role == SCORES else ""))
        self.role.activated.connect(self._chosen)

    def use(self) -> Use:
        role = self.role.value()
        if role.startswith(OF_METRIC):
            return Use(SCORES, role.removeprefix(OF_METRIC), self.unit.text())
        if role in (SCORES, FACT):
            return Use(role, self.name.text(), self.unit.text())
        return Use(role, self.name.text() if self._takes_a_name else "")

    @property
    def _takes_a_name(self) -> bool:
        role = self.role.value()
        return role in _NAMED or (role in OF_ONE_METRIC and self._is_wide)

    def offer(self, roles: Mapping[str, str], units: dict[str, str]) -> None:
        use, self._units = self.use(), units
        self.role.set_options(roles)
        if use.role == SCORES:
            set_text(self.name, use.name)
        self.role.choose(OF_METRIC + use.name if use.role == SCORES and use.name in units else use.role)
        self._show_boxes()

    def propose(self, use: Use) -> None:
        self.role.choose(OF_METRIC + use.name if use.role == SCORES else use.role)
        set_text(self.name, use.name)
        set_text(self.unit, use.unit)
        self._show_boxes()

    def set_wide(self, is_wide: bool) -> None:
        self._is_wide = is_wide
        self._show_boxes()

    def _chosen(self) -> None:
        role = self.role.value()
        if self.name.text() == self._groups:
            self.name.clear()
        if role in (SCORES, FACT):
            set_text(self.name, self.name.text() or self.heading.removesuffix(f"({self._unit})").strip())
        elif self.name.text() and self.heading.startswith(self.name.text()) and role not in OF_ONE_METRIC:
            self.name.clear()
        if role == RAKED and not self.name.text():
            set_text(self.name, self._groups)
        if role.startswith(SCORES):
            wanted = self._units.get(role.removeprefix(OF_METRIC), "")
            stated = "" if factor(self._unit, wanted) else self._unit  # what converts is stored as the board has it
            set_text(self.unit, stated or wanted or self.unit.text())
        self._show_boxes()

    def _show_boxes(self) -> None:
        role = self.role.value()
        self.name.setVisible(self._takes_a_name)
        self.name.setPlaceholderText(_HINTS.get(role, "Name"))
        self.name.setToolTip("Each group's share of the population, in per cent" * (role == RAKED))
        policy = self.unit.sizePolicy()
        policy.setRetainSizeWhenHidden(role != RAKED)  # shares need the room
        self.unit.setSizePolicy(policy)
        self.unit.setVisible(role.startswith(SCORES))
        self._title.set_tone("muted" if role in (IGNORED, KEPT) else "plain")
