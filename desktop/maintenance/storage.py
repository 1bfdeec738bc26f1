"""The part of Settings about where the work is kept: the database and its backups."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.maintenance.restore_dialog import BACKUP_KINDS, RestoreDialog
from desktop.maintenance.server_dialog import ServerDialog
from desktop.widgets.controls import button, check_box
from desktop.widgets.dialog import choose_files
from desktop.widgets.layout import STRETCH, Card, column, row
from desktop.widgets.tables import Column, Table
from desktop.widgets.text import Label, Line, local_time
from desktop.widgets.working import WorkingDialog
from ledger.maintenance.location import shared_folder
from ledger.maintenance.moving import keep_apart, leave_server, move_to_this_computer
from ledger.workspace.backups import OCCASION_WORDS, Backup, backup_folder, list_backups, make_backup
from ledger.workspace.server import TLS_WORDS
from ledger.workspace.settings import save_settings

_COLUMNS = (
    Column[Backup]("Made", lambda backup: local_time(backup.made_at), 12),
    Column[Backup]("Why", lambda backup: OCCASION_WORDS.get(backup.occasion, backup.occasion), 14),
    Column[Backup]("Folder", lambda backup: str(backup.file.parent)),
)
_MOVE_BACK = (
    "Everything is copied from the server, checked by counts and hashes, and used from this computer. "
    "The server's database then takes no more changes, from your colleagues either. It needs a keeper's login."
)
_LEAVE = "This computer goes back to its own database, as that was before joining. The team's stays as it is."
_APART = (
    "The database and your settings move to this computer's own disk. Boards and the other plain files stay in "
    "the shared folder. Colleagues who use this database will need a server to share it."
)


class StoragePanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._workspace, self._root = context, context.workspace, context.workspace.root
        self.backups = Table("Backups", _COLUMNS)
        self.backups.placeholder = "None yet. Press Back up now."
        self.folder = Line(tone="muted")
        self.daily = check_box("Back up daily", toggled=lambda: self._change(back_up_daily=self.daily.isChecked()))
        self.back_up = button("Back up now", self._back_up)
        self.restore = button("Restore…", self._restore_selected)
        about = "Each holds the database and the plain files, and has been opened and checked. Old ones are thinned."
        backups = Card(
            Label("Backups", "heading"),
            Label(about, tone="muted", wrap=True),
            row(self.daily, (self.folder, 1), button("Choose a folder…", self._choose_folder, "quiet"), gap=16),
            (self.backups, 1),
            row(self.back_up, self.restore, button("Restore from a file…", self._restore_file), STRETCH),
        )
        self.setLayout(column(self._database_card(), (backups, 1), gap=12))

    def refresh(self) -> None:
        self.daily.setChecked(self._workspace.settings.back_up_daily)
        self.folder.setText(f"to {backup_folder(self._root)}")
        self._context.work.query(lambda: list_backups(self._root), self._show_backups, topic="backups")

    def _database_card(self) -> Card:
        if server := self._workspace.server:
            where = f"Shared on PostgreSQL at {server.place}, as {server.login}. {TLS_WORDS[server.tls]}."
            self.choices = [
                button("Change the connection…", lambda: self._open(ServerDialog(self, self._root))),
                self._offer("Move to this computer", _MOVE_BACK, move_to_this_computer),
                self._offer("Leave the team's database", _LEAVE, leave_server),
            ]
        else:
            where = f"For one workstation, in {self._workspace.local}. To share one queue, a team uses PostgreSQL."
            self.choices = [
                button("Join a team's database…", lambda: self._open(ServerDialog(self, self._root))),
                button("Move to a team's server…", lambda: self._open(ServerDialog(self, self._root, moving=True))),
            ]
            if shared_folder(self._workspace.local):
                self.choices.append(self._offer("Keep it on this computer's own disk", _APART, keep_apart))
        return Card(Label("Database", "heading"), Label(where, tone="muted", wrap=True), row(*self.choices, STRETCH))

    def _offer(self, title: str, about: str, change: Callable[[Path], str]) -> QWidget:
        def ask() -> None:
            dialog = WorkingDialog(self, title)
            dialog.lay_out(
                Label(about, wrap=True),
                verb=title.split()[0],
                action=lambda: dialog.work("Working…", lambda: change(self._root), dialog.finish),
            )
            self._open(dialog)

        return button(f"{title}…", ask)

    def _open(self, dialog: WorkingDialog) -> None:
        dialog.started.connect(self._context.pause_work)
        dialog.rejected.connect(self._context.watch.resume)
        dialog.succeeded.connect(self._context.reopen_wanted)
        dialog.open()

    def _show_backups(self, backups: list[Backup]) -> None:
        self.backups.show_records(backups, [backup.file for backup in backups])
        self.restore.setEnabled(bool(backups))

    def _back_up(self) -> None:
        dialog = WorkingDialog(self, "Back up now")
        dialog.lay_out()
        dialog.succeeded.connect(self._context.done)
        dialog.open()
        dialog.work(
            "Copying, and checking the copy…",
            lambda: f"Backed up to {make_backup(self._root, self._workspace.database, 'asked')}",
            dialog.finish,
        )

    def _restore_selected(self) -> None:
        backup = self.backups.current()
        if backup and not backup.file.exists():  # a daily one gives way to a later one of its day
            self.refresh()
            self._context.warned.emit("That backup is no longer there. The list is now up to date: choose again.")
        else:
            self._open(RestoreDialog(self, self._root, backup.file if backup else None))

    def _restore_file(self) -> None:
        def chosen(files: list[str]) -> None:
            self._open(RestoreDialog(self, self._root, Path(files[0])))

        choose_files(self, "Choose a backup", chosen, BACKUP_KINDS)

    def _choose_folder(self) -> None:
        choose_files(self, "A folder for backups", lambda folders: self._change(backup_folder=folders[0]), folder=True)

    def _change(self, **fields: object) -> None:
        self._context.act(lambda: save_settings(self._root, self._workspace.settings.changed(**fields)))
