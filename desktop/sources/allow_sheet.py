"""One sheet for all the sites that new pages need allowed."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from core.text import counted
from desktop.context import Context
from desktop.sources.words import RIGHTS_WORDS
from desktop.theme import em
from desktop.widgets.controls import Choice, check_box, line_edit
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Label
from ledger.recommendations.pages.dropped import NewSite
from ledger.workspace.sites import Allowance, allow_all


class _SiteLine:
    def __init__(self, context: Context, site: NewSite) -> None:
        self._sources = context.workspace.permissions.sources
        self.wanted = check_box(counted(site.pages, "page"), checked=True)
        self.url, self.source = line_edit(text=site.url), line_edit(text=site.source)
        self.rights = Choice(RIGHTS_WORDS)
        self.rights.setMinimumWidth(em(15))
        self.widgets = (self.wanted, self.url, self.source, self.rights)
        for widget, name in zip(self.widgets, ("Allow", "Site", "Source of", "Rights of"), strict=True):
            widget.setAccessibleName(f"{name} {site.url}")
        self.source.textChanged.connect(self._show_known_rights)
        self._show_known_rights()

    def _show_known_rights(self) -> None:
        known = self._sources.get(self.source.text().strip())
        self.rights.setEnabled(known is None)
        if known:
            self.rights.set_value(known.status)


class AllowSheet(Dialog):
    def __init__(self, context: Context, parent: QWidget, sites: Sequence[NewSite]) -> None:
        super().__init__(parent, f"Allow {counted(len(sites), 'new site')}?", 62)
        self._root = context.workspace.root
        self.lines = [_SiteLine(context, site) for site in sites]
        grid = QGridLayout()
        for position, title in enumerate(("Allow", "Site, or a path within it", "Source", "May we publish it?")):
            grid.addWidget(Label(title, "small", "muted"), 0, position)
        for number, line in enumerate(self.lines, start=1):
            for position, widget in enumerate(line.widgets):
                grid.addWidget(widget, number, position)
        grid.setColumnStretch(1, 3)
        grid.setColumnStretch(2, 2)
        table = scrolling(column(grid, STRETCH))
        table.setMinimumHeight(em(2 + 2.6 * min(len(sites), 10)))
        about = (
            "Only allowlisted sites are fetched or read. A source stays private until you know that you may publish it."
        )
        self.all_rights = Choice(RIGHTS_WORDS, "Rights of all", self._set_all_rights)
        self.all_rights.setMinimumWidth(em(15))
        for_all = [row(STRETCH, Label("Set all to", tone="muted"), self.all_rights)] if len(sites) > 1 else []
        self.lay_out(
            Label(about, tone="muted", wrap=True), *for_all, (table, 1), verb="Allow and add", action=self._allow
        )
        self.main_button.setFocus()

    def _set_all_rights(self) -> None:
        for line in self.lines:
            if line.rights.isEnabled():  # a registered source keeps its rights
                line.rights.set_value(self.all_rights.value())

    def _allow(self) -> None:
        lines = [line for line in self.lines if line.wanted.isChecked()]
        allow_all(self._root, [Allowance(line.url.text(), line.source.text(), line.rights.value()) for line in lines])
