"""The Help menu. What it opens is loaded when asked for."""

from collections.abc import Callable

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QWidget

from desktop.context import Context
from desktop.widgets.dialog import Dialog
from desktop.widgets.text import Label

_PAGES = {
    "Pages": "checker.md",
    "Review": "checker.md#deciding",
    "Ledger": "ledger.md",
    "Boards": "editor.md",
    "Answers": "ai-answers.md",
    "Publishing": "publishing.md",
    "Catalogue": "ledger.md#the-catalogue",
    "Sources": "checker.md#getting-pages-in",
    "Quality": "checker.md#quality",
    "Settings": "models.md",
}


class HelpMenu(QMenu):
    def __init__(self, context: Context, window: QWidget, screen: Callable[[], str]) -> None:
        super().__init__(window)
        self._context, self._window, self._screen = context, window, screen
        self.addAction("Manual\tF1", self.show_manual)
        self.addAction("First steps…", self.show_first_steps)
        self.addAction("Check this computer…", self.show_doctor)
        self.addAction("Show the logs", self._show_logs)
        self.addAction("About recledger", self._show_about)

    def show_manual(self) -> None:
        from desktop.help.manual import Manual

        manual = self._window.findChild(Manual) or Manual(self._window)
        manual.show()
        manual.turn_to(*_PAGES[self._screen()].split("#"))
        manual.activateWindow()

    def show_first_steps(self) -> None:
        from desktop.first_steps import FirstSteps

        FirstSteps(self._context, self._window).open()

    def show_doctor(self) -> None:
        from desktop.maintenance.doctor_dialog import DoctorDialog

        DoctorDialog(self._context, self._window).open()

    def _show_logs(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._context.workspace.local / "logs"))

    def _show_about(self) -> None:
        from ledger.version import application_version

        dialog = Dialog(self._window, f"recledger {application_version()}", 32)
        dialog.lay_out(
            Label("Who recommends what, beside what measurements support.", wrap=True),
            Label(
                "It connects only to the sites, models and database that you name, and sends nothing home. "
                "It is built on Qt, under the LGPL, and on other free software.",
                tone="muted",
                wrap=True,
            ),
        )
        dialog.open()
