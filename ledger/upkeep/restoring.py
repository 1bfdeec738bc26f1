"""Goes back to a backup. Whatever a restore replaces is kept."""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlmodel import col, select

from core.files.text import write_atomically
from ledger.errors import Refusal
from ledger.review.export import forget_mirror, mirrored_decision
from ledger.store import roles
from ledger.store.copying import copy_contents
from ledger.store.database import Database, mark_moved
from ledger.store.files import companions, salvage_decisions
from ledger.store.schema import TooNew
from ledger.store.tables import Decision, now
from ledger.store.trouble import Damaged
from ledger.text import counted
from ledger.workspace.backups import PLAIN_FILES, About, is_backed_up, list_backups, make_backup, opened_backup
from ledger.workspace.folders import DATABASE, private_folder
from ledger.workspace.lock import files_locked
from ledger.workspace.manifest import LOCAL, MANIFEST, read_manifest
from ledger.workspace.server import read_server
from ledger.workspace.workspace import Workspace

_MOST_LISTED = 8


def last_good_backup(root: Path) -> Path | None:
    """The newest that opens. What a restore replaced is passed over, or restoring twice would swap back."""
    for backup in list_backups(root):
        if backup.occasion != "replaced":
            with suppress(Refusal, OSError), opened_backup(root, backup.file):
                return backup.file
    return None


def describe_restore(root: Path, file: Path) -> str:
    """What the backup holds, and what it lacks."""
    with opened_backup(root, file) as (about, _):
        holds = f"{counted(about.pages, 'page')} and {counted(about.last_decision, 'decision')}"
        return f"The backup of {about.made_at.astimezone():%Y-%m-%d %H:%M} holds {holds}. {_lacks(root, about)}"


def restore(root: Path, file: Path) -> str:
    """Replace the database. In a folder that is not a workspace yet, bring the plain files back too."""
    is_new = not (root / MANIFEST).exists()
    if is_new and root.exists() and any(path.name != LOCAL for path in root.iterdir()):
        raise Refusal(f"{root} is neither a workspace nor empty. Choose an empty folder.")
    with opened_backup(root, file) as (about, copy), files_locked(root):
        if about.sample and not is_new and not read_manifest(root)[0].sample:
            raise Refusal("That is a backup of a sample, and a sample's rows cannot enter a real workspace.")
        with Database(copy) as restored, restored.exclusively() as connection:
            mark_moved(connection, None)
        if is_new:
            _unpack_plain_files(file, root)
        kept = _replace_on_server(root, copy) if read_server(root) else put_in_place(root, copy)
        forget_mirror(root)
    done = f"Restored the backup of {about.made_at.astimezone():%Y-%m-%d %H:%M}."
    return f"{done} What it replaced is kept in {kept}." if kept else done


def start_empty(root: Path) -> str:
    """For a damaged database with no backup. The plain files, the mirror of rows among them, stay."""
    kept = _set_aside(private_folder(root) / DATABASE)
    mirror = root / "ledger" / "rows.jsonl"
    if kept and mirror.exists():  # the next decision would overwrite the only readable record of the rows
        write_atomically(kept / mirror.name, mirror.read_bytes())
    Database(private_folder(root) / DATABASE).close()
    forget_mirror(root)
    return "Started with an empty database." + (f" The damaged one is kept in {kept}." if kept else "")


def put_in_place(root: Path, copy: Path) -> Path | None:
    """Make `copy` this computer's database. Returns where the one before is kept."""
    file = private_folder(root) / DATABASE
    if file.exists() and file.stat().st_size:
        with suppress(Damaged, TooNew), Database(file) as present:
            present.check()
            kept = make_backup(root, present, "replaced")
            present.overwrite_with(copy)
            return kept
    aside = _set_aside(file)
    copy.replace(file)
    return aside


def _replace_on_server(root: Path, copy: Path) -> Path:
    with Workspace(root) as workspace, Database(copy) as restored, workspace.database.exclusively() as target:
        if not roles.is_keeper(target):
            raise Refusal("Only a keeper's login can restore the team's database.")
        kept = make_backup(root, workspace.database, "replaced")
        with restored.snapshot() as source:
            copy_contents(source, target)
    return kept


def _set_aside(file: Path) -> Path | None:
    parts = [*companions(file), *([file] if file.exists() else [])]
    if not parts:
        return None
    folder = file.parent / "set-aside" / f"{now():%Y-%m-%d_%H%M%S.%f}"
    folder.mkdir(parents=True)
    for part in parts:
        part.replace(folder / part.name)
    return folder


def _unpack_plain_files(file: Path, root: Path) -> None:
    with zipfile.ZipFile(file) as packed:
        for name in packed.namelist():
            path = (root / name.removeprefix(PLAIN_FILES)).resolve()
            if name.startswith(PLAIN_FILES) and not name.endswith("/") and is_backed_up(root.resolve(), path):
                write_atomically(path, packed.read(name))


def _lacks(root: Path, about: About) -> str:
    later = _decisions_after(root, about.last_decision)
    if later is None:
        known = mirrored_decision(root) - about.last_decision
        at_least = f", at least {counted(known, 'decision')} among it" if known > 0 else ""
        return f"It lacks whatever was done since{at_least}. The rows as last mirrored are in ledger/rows.jsonl."
    if not later:
        return "No decision has been made since."
    lines = [f"{checker}: {summary}" for _, checker, summary in later[-_MOST_LISTED:]]
    ending = ":" if len(later) == len(lines) else ", ending with:"
    return "\n".join([f"It lacks the {counted(len(later), 'decision')} made since{ending}", *lines])


def _decisions_after(root: Path, last: int) -> Sequence[tuple[str, str, str]] | None:
    query = select(Decision.at, Decision.checker, Decision.summary).where(Decision.id > last)
    try:
        with Workspace(root) as workspace, workspace.database.read() as session:
            return session.exec(query.order_by(col(Decision.id))).all()
    except (Damaged, TooNew):
        return salvage_decisions(private_folder(root) / DATABASE, last)
