"""Moves a workspace's database to a server and back, or out of a shared folder.

The old database is held still while it is copied and then marked as moved, so that a program
that still has it open is refused, and no decision lands where nobody will look.
"""

import shutil
from pathlib import Path

from sqlalchemy import Connection

from core.files.held import patiently
from core.text import counted
from ledger.errors import Refusal
from ledger.maintenance.location import shared_folder
from ledger.maintenance.restoring import put_in_place
from ledger.workspace.backups import make_backup, scratch_folder
from ledger.workspace.editing import update_toml
from ledger.workspace.folders import CHOICES_OF_A_WORKSTATION, DATABASE, folder_apart, private_folder
from ledger.workspace.manifest import LOCAL, MANIFEST
from ledger.workspace.secrets import keep_secret
from ledger.workspace.server import PASSWORD_VARIABLE, Server, save_server
from ledger.workspace.settings import CAPS
from ledger.workspace.store import roles
from ledger.workspace.store.copying import TableDigest, copy_contents, is_empty, tally
from ledger.workspace.store.database import Database, mark_moved, moved_to
from ledger.workspace.store.files import check_file, copy_to_file
from ledger.workspace.workspace import Workspace


def join_server(root: Path, server: Server, password: str = "") -> str:
    """Work on the team's database from now on. This computer's own stays as it is."""
    with Database(server.url(password)) as database, database.snapshot() as connection:
        if place := moved_to(connection):
            raise Refusal(f"That database has moved to {place}.")
    return f"Joined {server.place} as {server.login}.{_switch(root, server, password)}"


def leave_server(root: Path) -> str:
    """The team's database stays as it is, and none of it comes along."""
    with Database(private_folder(root) / DATABASE) as own, own.exclusively() as connection:
        mark_moved(connection, None)
    _switch(root, None)
    return "Left the team's database. This computer's own is as it was before joining."


def move_to_server(root: Path, server: Server, password: str = "") -> str:
    with Workspace(root) as workspace, Database(server.url(password)) as team:
        if workspace.server:
            raise Refusal(f"This workspace is already on {workspace.server.place}. Move it to this computer first.")
        with workspace.database.exclusively() as source:
            with team.exclusively() as target:
                _check_may_replace(root, team, source, target)
                make_backup(root, workspace.database, "move")
                tallies = copy_contents(source, target)
                mark_moved(target, None)
            update_toml(root, MANIFEST, {"team_database": server.place, **workspace.settings.model_dump(include=CAPS)})
            note = _switch(root, server, password)
            mark_moved(source, server.place)
    return f"Moved to {server.place}. {_proof(tallies)}{note}"


def move_to_this_computer(root: Path) -> str:
    """The server's database is closed to changes, for colleagues too, and keeps its contents."""
    with Workspace(root) as workspace, scratch_folder(root) as scratch:
        if workspace.server is None:
            raise Refusal("This workspace's database is already on this computer.")
        with workspace.database.exclusively() as source:
            _check_keeper(source)
            with Database(scratch / DATABASE) as copy, copy.exclusively() as target:
                tallies = copy_contents(source, target)
            put_in_place(root, scratch / DATABASE)
            update_toml(root, MANIFEST, dict.fromkeys(["team_database", *CAPS]))
            _switch(root, None)
            mark_moved(source, f"the computer of {workspace.server.login}")
    return f"Moved to this computer. {_proof(tallies)}"


def keep_apart(root: Path) -> str:
    """Take the database and settings out of a shared or synced folder. The plain files stay there."""
    local, apart = root / LOCAL, folder_apart(root)
    if not shared_folder(private_folder(root)):
        raise Refusal(f"The database is already on this computer's own disk, in {private_folder(root)}.")
    if private_folder(root) == apart:
        raise Refusal(f"{apart} is shared too. Set RECLEDGER_HOME to a folder on this computer's own disk.")
    draft = apart.with_suffix(".part")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    with Database(local / DATABASE) as own, own.exclusively() as held:
        if not moved_to(held):  # else a colleague has taken it already
            with own.snapshot() as source:
                copy_to_file(source, draft / DATABASE)
            check_file(draft / DATABASE)
            mark_moved(held, "a computer's own disk")
        _carry_settings(local, draft)
        patiently(draft.replace, apart)
    return f"The database is now kept in {apart}. The plain files stay where they are."


def _switch(root: Path, server: Server | None, password: str = "") -> str:
    if server and shared_folder(private_folder(root)):  # colleagues would otherwise find this login in their settings
        folder_apart(root).mkdir(parents=True, exist_ok=True)
        _carry_settings(root / LOCAL, folder_apart(root))
    lasting = keep_secret(server.account, password) if server and password else True
    save_server(root, server)
    if lasting:
        return ""
    return f" There is no keyring here, so the password is asked for at each start, unless {PASSWORD_VARIABLE} is set."


def _carry_settings(source: Path, target: Path) -> None:
    for name in CHOICES_OF_A_WORKSTATION:
        if source != target and (source / name).exists():
            shutil.copy(source / name, target)


def _check_may_replace(root: Path, team: Database, source: Connection, target: Connection) -> None:
    _check_keeper(target)
    if moved_to(target):
        make_backup(root, team, "replaced")
    elif not is_empty(target) and tally(target) != tally(source):  # equal: an earlier move was cut short
        raise Refusal("That database already holds a team's work. Join it instead, or move to an empty one.")


def _check_keeper(connection: Connection) -> None:
    if not roles.is_keeper(connection):
        raise Refusal("Only a keeper's login can move a database. A checker joins it once it has been moved.")


def _proof(tallies: dict[str, TableDigest]) -> str:
    what = f"{counted(tallies['page'].rows, 'page')} and {counted(tallies['decision'].rows, 'decision')}"
    return f"{what} arrived; every table matches by count and hash."
