"""The one window: a sidebar of screens above a status bar."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QMenu, QStackedWidget, QWidget

from core.text import shortened
from desktop import theme
from desktop.arrangement import recall_geometry, recall_panes, remember_arrangement
from desktop.context import Context
from desktop.help.menu import HelpMenu
from desktop.only_window import take_knock
from desktop.screen import Screen
from desktop.screens import GROUPS, SCREENS, make_screen, screen_title
from desktop.status_bar import StatusBar
from desktop.theme import GAP, MARGIN, Tone, em
from desktop.widgets.controls import button, shortcut
from desktop.widgets.layout import column, panel, row
from desktop.widgets.text import Chip, Line, Notice, first_lines, set_tooltip, without_mnemonics
from ledger.workspace.workspace import Workspace, workspace_faults

_MOST_FAULTS_SHOWN = 4
_FIRST_PAINT_MS = 300
_SIGNS: dict[Tone, str] = {"good": "✓", "warn": "⚠", "bad": "✕"}


class Sidebar(QFrame):
    def __init__(self, context: Context, switch_workspace: Callable[[], object], help_menu: QMenu) -> None:
        super().__init__()
        self.name = Line(size="strong")
        self.sample = Chip("SAMPLE", "warn")
        set_tooltip(self.sample, "This workspace is for trying things out. Nothing in it is buying advice.")
        self.screens = QListWidget()
        self.screens.setAccessibleName("Screens")
        self.screens.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.screens.setIconSize(QSize(em(1.4), em(1.4)))
        self.names: list[str | None] = []  # by line; None for a group's heading
        for group, names in GROUPS.items():
            title = QListWidgetItem(group.upper(), self.screens)
            title.setFlags(Qt.ItemFlag.NoItemFlags)
            title.setFont(theme.font("small"))
            title.setSizeHint(QSize(0, em(2.4)))
            title.setTextAlignment(Qt.AlignmentFlag.AlignBottom)
            for name in names:
                QListWidgetItem(screen_title(name), self.screens).setToolTip(f"Ctrl+{(SCREENS.index(name) + 1) % 10}")
            self.names += [None, *names]
        self.checker = button("", context.ask_checker, "quiet")
        set_tooltip(self.checker, "Decisions are stored under this name")
        heading = column(self.name, self.sample, gap=4, margin=6)
        switch = button("Workspaces…", switch_workspace, "quiet")
        self.help = button("Help", lambda: help_menu.popup(self.help.mapToGlobal(self.help.rect().topRight())), "quiet")
        self.setLayout(column(heading, (self.screens, 1), self.checker, switch, self.help, gap=0, margin=GAP))
        self.setFixedWidth(em(10.5))
        self._paint_icons()

    @property
    def chosen(self) -> str:
        return self.names[self.screens.currentRow()] or SCREENS[0]

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._paint_icons()
        super().changeEvent(event)

    def _paint_icons(self) -> None:
        for name in SCREENS:
            self.screens.item(self.names.index(name)).setIcon(theme.icon(name.lower()))


class Window(QWidget):
    switch_wanted = Signal()
    closed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.context = Context(workspace, self)
        self.help = HelpMenu(self.context, self, lambda: self.sidebar.chosen)
        self.sidebar = Sidebar(self.context, self.switch_wanted.emit, self.help)
        self.status = StatusBar(self.context)
        self.problem = Notice(tone="bad")
        self.faults = Notice(tone="warn")
        self.trouble = Notice(tone="bad")
        self._dismiss = button("Dismiss", lambda: self._warn(""), "quiet")
        self._notices = panel(column(self.trouble, self.faults, row((self.problem, 1), self._dismiss)))
        self._notices.setContentsMargins(MARGIN, 12, MARGIN, 0)
        self._stack = QStackedWidget()
        self._screens: dict[str, Screen] = {}
        body = row(self.sidebar, (column(self._notices, (self._stack, 1), gap=0), 1), gap=0)
        self.setLayout(column((body, 1), self.status, gap=0))
        self.setAcceptDrops(True)
        self.resize(QSize(em(102), em(54)).boundedTo(self.screen().availableSize()))
        recall_geometry(self)

        self.sidebar.screens.currentRowChanged.connect(lambda: self._show_screen(self.sidebar.chosen))
        self.context.screen_wanted.connect(self.go_to)
        self.context.warned.connect(self._warn)
        self.context.cautioned.connect(lambda text: self._warn(text, "warn"))
        self.context.told.connect(lambda: self._warn(""))
        self.context.changed.connect(self._refresh)
        self.context.changed.connect(self._look_for_faults)
        self.context.watch.trouble_changed.connect(self._show_trouble)
        self.context.watch.ticked.connect(self._answer_knock)
        for number, name in enumerate(SCREENS, start=1):
            shortcut(self, f"Ctrl+{number % 10}", lambda name=name: self.go_to(name))  # type: ignore[misc]
        shortcut(self, "Ctrl+Z", lambda: self.current.undo())
        shortcut(self, "Ctrl+Q", self.close)
        shortcut(self, "F1", self.help.show_manual)
        self._refresh()
        self._warn("")
        self.go_to("Review")

    @property
    def current(self) -> Screen:
        return self._screens[self.sidebar.chosen]

    def go_to(self, name: str, subject: object = None) -> Screen:
        self.sidebar.screens.setCurrentRow(self.sidebar.names.index(name))
        screen = self._screens[name]
        screen.setFocus()
        if subject is not None:
            screen.reveal(subject)
        return screen

    def announce(self, summary: str) -> None:
        """For an outcome too weighty for the status bar."""
        self._warn(summary, "good")

    def showEvent(self, event: QShowEvent) -> None:
        """What can wait is timed from here, or on a slow computer it would come before the first proposal."""
        super().showEvent(event)
        if not event.spontaneous():
            self.context.watch.resume()
            QTimer.singleShot(_FIRST_PAINT_MS, self, self._look_for_faults)
            QTimer.singleShot(_FIRST_PAINT_MS, self, self.status.refresh)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files and self.current is self._screens.get("Boards"):
            self.current.reveal(Path(files[0]))
        else:
            self.go_to("Pages", event.mimeData())
        event.acceptProposedAction()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.isVisible():
            remember_arrangement(self, self._screens)
        self.hide()
        self.context.close()
        self.closed.emit()
        super().closeEvent(event)

    def _show_screen(self, name: str) -> None:
        if name not in self._screens:
            self._screens[name] = make_screen(name, self.context)
            recall_panes(name, self._screens[name])
            self._stack.addWidget(self._screens[name])
        self._stack.setCurrentWidget(self._screens[name])
        self._warn("")
        if not self.sidebar.screens.hasFocus():
            self._screens[name].setFocus()

    def _refresh(self) -> None:
        manifest = self.context.workspace.manifest
        self.setWindowTitle(f"{manifest.name}{' (SAMPLE)' if manifest.sample else ''} – recledger")
        self.sidebar.name.setText(manifest.name)
        self.sidebar.sample.setVisible(manifest.sample)
        self.sidebar.checker.setText(without_mnemonics(shortened(self.context.checker, 14) or "Your name…"))

    def _look_for_faults(self) -> None:
        workspace = self.context.workspace
        self.context.work.query(lambda: _faults_in_words(workspace), self._show_faults, topic="faults")

    def _show_faults(self, faults: str) -> None:
        self.faults.show_text(faults)
        self._fit_notices()

    def _show_trouble(self) -> None:
        trouble = self.context.watch.trouble
        self.trouble.show_text(trouble and f"✕  {trouble}")
        self.context.told.emit("" if trouble else "The database is back.")

    def _warn(self, text: str, tone: Tone = "bad") -> None:
        self.problem.show_text(text and f"{_SIGNS[tone]}  {text}", tone)
        self._dismiss.setVisible(bool(text))
        self._fit_notices()

    def _fit_notices(self) -> None:
        self._notices.setVisible(any(notice.text() for notice in (self.trouble, self.faults, self.problem)))

    def _answer_knock(self) -> None:
        if take_knock(self.context.workspace.local):
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
            self.raise_()
            self.activateWindow()


def _faults_in_words(workspace: Workspace) -> str:
    from ledger.maintenance.cautions import storage_cautions

    lines = [f"⚠  {fault}" for fault in (*storage_cautions(workspace), *workspace_faults(workspace.root))]
    return first_lines(lines, _MOST_FAULTS_SHOWN)
