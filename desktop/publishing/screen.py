"""Preview, publish, and open the result. All the work is done in the scoring process."""

from datetime import UTC, date, datetime
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QHideEvent

from core.engine.instants import end_of
from core.text import counted, shortened
from desktop.boards.editing import Editing
from desktop.context import Context
from desktop.publishing.blockers import Blockers
from desktop.publishing.changes import ChangesView
from desktop.publishing.corrections import Corrections
from desktop.publishing.differences import show_differences
from desktop.publishing.publisher import ask_for_publisher
from desktop.screen import Screen
from desktop.widgets.controls import ProgressBar, button, shortcut
from desktop.widgets.day_field import DayField
from desktop.widgets.dialog import choose_files
from desktop.widgets.layout import column, form, panel, row
from desktop.widgets.tabs import Tabs
from desktop.widgets.text import Label, Line, Notice
from desktop.work import on_boards
from ledger.boards.overview.survey import mark_seen
from ledger.publishing.output import choose_folder, chosen_folder
from ledger.publishing.publish import PublicationPreview, preview, publish
from ledger.publishing.verify import Verification, verify

_TOPIC = "publication preview"


class PublishingScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Publishing")
        self.preview: PublicationPreview | None = None  # None while one is being worked out
        self._asked: object = None  # what the preview was asked for
        self._scorings = 0
        self._is_working = False  # on a publication or a verification

        self.folder = Line()
        self.folder.setAccessibleName("The site's folder")
        self.day = DayField("Publish as of")
        self._past_day: date | None = None
        self.day.dateChanged.connect(lambda: self._day_chosen())
        change = button(
            "Change…", lambda: choose_files(self, "The site's folder", self._folder_chosen, folder=True), "quiet"
        )
        self.publisher = Line()
        self.publisher.setAccessibleName("Who publishes the site")
        self.publisher_button = button("Change…", lambda: ask_for_publisher(context, self), "quiet")
        about = form(
            {
                "Site folder": panel(row((self.folder, 1), change)),
                "Published by": panel(row((self.publisher, 1), self.publisher_button)),
            }
        )
        about.setVerticalSpacing(2)
        self.outcome, self.warnings = Notice(tone="good"), Notice()
        self.changes = ChangesView(self.refresh, lambda board_id: Editing(context, self).edit_board(board_id))
        self.blockers = Blockers(context, self.changes.include)
        self.corrections = Corrections(context)
        self.tabs = Tabs("Publishing")
        upcoming = column(about, self.warnings, (self.blockers, 2), (self.changes, 3))
        self.tabs.add(panel(upcoming), "Next publication", self.changes.boards)
        self.tabs.add(self.corrections, "Vendor corrections", self.corrections.list)

        self._progress = ProgressBar("Progress", 10)
        self.verify_button = button("Verify", self.verify, "quiet")
        self.verify_button.setToolTip("Recompute every sealed snapshot, and check the decision log")
        self.open_button = button("Open the site", self.open_site)
        self.publish_button = button("Publish", self.publish, "primary")
        self.publish_button.setToolTip("Ctrl+Return")
        self.lay_out(
            self.outcome,
            (self.tabs, 1),
            tools=(
                self._progress,
                self.verify_button,
                self.open_button,
                Label("As of", tone="muted"),
                self.day,
                self.publish_button,
            ),
        )
        self.setFocusProxy(self.changes.boards)
        context.boards.changed.connect(self._rescored)
        shortcut(self, "Ctrl+Return", self.publish_button.click)
        shortcut(self, "Ctrl+PgDown", lambda: self.tabs.step(1))
        shortcut(self, "Ctrl+PgUp", lambda: self.tabs.step(-1))

    @property
    def out(self) -> Path:
        return chosen_folder(self.workspace.root)

    def refresh(self) -> None:
        boards = self.context.boards
        boards.keep_running()
        self.folder.setText(str(self.out))
        manifest = self.workspace.manifest
        self.publisher.setText(
            " · ".join(filter(None, (manifest.name, manifest.contact or "no contact yet", manifest.url)))
        )
        self.day.show_day(self._past_day)
        self.corrections.refresh()
        self.changes.list_boards(boards.results or [])
        # A preview is slow, so a checker's every decision must not start it again.
        workspace, wanted = self.workspace, self.changes.wanted
        files = self._scorings, workspace.permissions, workspace.manifest, self.corrections.listed
        state = files, wanted, self._past_day, self.out
        if state != self._asked and not self._is_working:
            self._asked, self.preview = state, None
            self.changes.show_preview(None)
            self._show_progress("Working out what would change", 0, 0)
            if boards.results is not None:
                as_of = end_of(self._past_day) if self._past_day else datetime.now(UTC)
                self.context.work.query(
                    on_boards(preview, wanted, as_of, self.out),
                    self._previewed,
                    topic=_TOPIC,
                    failed=self._not_previewed,
                    progress=self._show_progress,
                )
        self._enable()

    def undo(self) -> None:
        self.context.told.emit("A publication is never taken back: correct the board, and publish again.")

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():  # as when the window is only minimised
            self._asked = None
            self.outcome.show_text("")

    def publish(self) -> None:
        if (seen := self.preview) and not seen.blockers and not self._is_working:
            if self.workspace.manifest.contact or self.workspace.manifest.sample:
                self._publish(seen)
            else:
                ask_for_publisher(self.context, self, lambda: self._publish(seen))

    def _publish(self, seen: PublicationPreview) -> None:
        self._start("Publishing")
        self.context.work.change(
            on_boards(publish, self.changes.wanted, seen.as_of, self.out, seen.fingerprint),
            self._published,
            failed=self._failed,
            progress=self._show_progress,
        )

    def verify(self) -> None:
        self._start("Verifying")
        self.context.work.query(on_boards(verify), self._verified, failed=self._failed, progress=self._show_progress)

    def open_site(self) -> None:
        index = self.out / "index.html"
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(index)):
            self.context.warned.emit(f"No browser could be started. The site begins at {index}.")

    def _rescored(self) -> None:
        self._scorings += 1
        self.catch_up_if_shown()

    def _start(self, doing: str) -> None:
        self._is_working = True
        self.context.work.forget(_TOPIC)
        self.outcome.show_text("")
        self._show_progress(doing, 0, 0)
        self._enable()

    def _finish(self, text: str, *, well: bool) -> None:
        self._is_working, self._asked = False, None
        self.outcome.show_text(text, "good" if well else "bad")
        self.catch_up_if_shown()

    def _published(self, done: PublicationPreview) -> None:
        self._finish(
            f"✓  Published {done.summary}. Open the site to look at it, then copy its folder to your host.", well=True
        )
        self.context.told.emit("" if self.isVisible() else f"Published {done.summary}")
        self.open_button.setFocus()
        if self._past_day is None:  # so that What changed is told against what readers now see
            self.context.work.change(on_boards(mark_seen, list(done.boards)), lambda _: None)

    def _verified(self, verifications: list[Verification]) -> None:
        if failed := [each for each in verifications if each.problems]:
            self._finish(f"✕  {len(failed)} of {counted(len(verifications), 'check')} failed.", well=False)
            show_differences(self, failed)
        else:
            self._finish(f"✓  Everything verifies: {counted(len(verifications), 'check')} passed.", well=True)

    def _failed(self, message: str) -> None:
        self._finish(f"✕  {shortened(message, 400)}", well=False)
        if not self.isVisible():
            self.context.warned.emit(shortened(message, 400))

    def _previewed(self, found: PublicationPreview) -> None:
        self.preview = found
        self.changes.show_preview(found)
        self.blockers.show_blockers(found.blockers)
        self.warnings.show_text(shortened(" ".join(found.warnings), 400))
        self._progress.hide()
        blocked = f"Not ready: {counted(len(found.blockers), 'blocker')}"
        self.summary.setText(blocked if found.blockers else f"Ready: {found.summary}")
        self._enable()

    def _not_previewed(self, message: str) -> None:
        self._progress.hide()
        self.summary.setText("")
        self.outcome.show_text(f"✕  {message}", "bad")

    def _show_progress(self, text: str, done: int, total: int) -> None:
        self.summary.setText(f"{text}: {done + 1} of {total}" if total else f"{text}…")
        self._progress.show_progress(done, total)

    def _enable(self) -> None:
        self.publish_button.setEnabled(bool(self.preview and not self.preview.blockers and not self._is_working))
        self.verify_button.setEnabled(not self._is_working)
        self.open_button.setEnabled((self.out / "index.html").is_file())

    def _day_chosen(
        self,
    ) -> None:
        self._past_day = self.day.past_day()
        self.outcome.show_text("")
        self.refresh()

    def _folder_chosen(self, folders: list[str]) -> None:
        self.context.act(lambda: choose_folder(self.workspace.root, Path(folders[0])))
