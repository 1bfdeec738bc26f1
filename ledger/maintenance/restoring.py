"""Goes back to a backup. Whatever a restore replaces is kept."""

import zipfile
from contextlib import suppress
from pathlib import Path

from core.files.held import patiently
from core.files.text import write_atomically
from core.text import counted
from ledger.errors import Refusal
from ledger.maintenance.losses import Holdings, holdings_of, losses_in_words, present_holdings, share_a_past
from ledger.recommendations.review.mirror import MIRROR
from ledger.recommendations.review.syncing import keys_known, mirrored_decision, sync, sync_while_locked
from ledger.workspace.backups import PLAIN_FILES, About, list_backups, make_backup, opened_backup, was_made_here
from ledger.workspace.folders import DATABASE, private_folder
from ledger.workspace.lock import files_locked
from ledger.workspace.manifest import LOCAL, MANIFEST, read_manifest
from ledger.workspace.plain_files import cited_observations, is_standard
from ledger.workspace.server import read_server
from ledger.workspace.store import roles
from ledger.workspace.store.copying import copy_contents
from ledger.workspace.store.database import Database, mark_moved
from ledger.workspace.store.files import companions
from ledger.workspace.store.schema import TooNew
from ledger.workspace.store.tables import now
from ledger.workspace.store.trouble import Damaged
from ledger.workspace.workspace import Workspace


def last_good_backup(root: Path) -> Path | None:
    """The newest that opens. What a restore replaced is passed over, or restoring twice would swap back."""
    backups = [backup for backup in list_backups(root) if backup.occasion != "replaced"]
    if _is_sound(root):  # then a mistake is to be undone, and today's daily backup has kept up with it
        backups.sort(key=lambda backup: backup.occasion == "daily" and backup.made_at.date() == now().date())
    for backup in backups:
        with suppress(Refusal, OSError), opened_backup(root, backup.file):
            return backup.file
    return None


def describe_restore(root: Path, file: Path) -> str:
    """What the backup holds, and what it lacks."""
    with opened_backup(root, file) as (about, copy):
        holds = f"{counted(about.pages, 'page')} and {counted(about.last_decision, 'decision')}"
        made = f"{about.made_at.astimezone():%Y-%m-%d %H:%M}"
        return f"The backup of “{about.workspace}”, made {made}, holds {holds}. {_weigh(root, file, about, copy)}"


def restore(root: Path, file: Path) -> str:
    """Replace the database. In a folder that is not a workspace yet, bring the plain files back too."""
    is_new = not (root / MANIFEST).exists()
    if is_new and root.exists() and any(path.name != LOCAL for path in root.iterdir()):
        raise Refusal(f"{root} is neither a workspace nor empty. Choose an empty folder.")
    with opened_backup(root, file) as (about, copy), files_locked(root):
        if not is_new:
            _weigh(root, file, about, copy)
        with Database(copy) as restored, restored.exclusively() as connection:
            mark_moved(connection, None)
        if is_new:
            _unpack_plain_files(file, root)
        replaced = _keys_in(root) if not is_new else set()
        kept = _replace_on_server(root, copy) if read_server(root) else put_in_place(root, copy)
        with Workspace(root) as workspace:
            sync_while_locked(workspace, without=replaced)
            if replaced and workspace.settings.back_up_daily:  # or the newest backup would bring back what was removed
                make_backup(root, workspace.database, "daily")
    done = f"Restored the backup of {about.made_at.astimezone():%Y-%m-%d %H:%M}."
    return f"{done} What it replaced is kept in {kept}." if kept else done


def start_empty(root: Path) -> str:
    """For a damaged database with no backup. The plain files stay, and the rows come back from their mirror."""
    kept = _set_aside(private_folder(root) / DATABASE)
    Database(private_folder(root) / DATABASE).close()
    with Workspace(root) as workspace:
        sync(workspace)
        rows = counted(len(keys_known(workspace)), "row")
    return f"Started a new database, with the {rows} of {MIRROR}." + (
        f" The damaged one is kept in {kept}." if kept else ""
    )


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
    patiently(copy.replace, file)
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
        patiently(part.replace, folder / part.name)
    return folder


def _unpack_plain_files(file: Path, root: Path) -> None:
    root = root.resolve()
    with zipfile.ZipFile(file) as packed:
        names = [name for name in packed.namelist() if name.startswith(PLAIN_FILES) and not name.endswith("/")]
        members = {(root / name.removeprefix(PLAIN_FILES)).resolve(): name for name in names}
        standard = [path for path in members if is_standard(root, path)]
        for path in standard:
            write_atomically(path, packed.read(members[path]))
        for path in cited_observations(root).intersection(members).difference(standard):
            write_atomically(path, packed.read(members[path]))


def is_damaged(root: Path) -> bool:
    try:
        with Workspace(root) as workspace:
            workspace.database.check()
    except Damaged:
        return True
    return False


def _keys_in(root: Path) -> set[str]:
    """None from a damaged database: nobody chose to lose those rows, so they come back from the mirror."""
    if not _is_sound(root):
        return set()
    with Workspace(root) as workspace:
        return keys_known(workspace)


def _is_sound(root: Path) -> bool:
    try:
        with Workspace(root) as workspace:
            workspace.database.check()
            return holdings_of(workspace.database) != Holdings({})
    except (Damaged, TooNew):
        return False


def _weigh(root: Path, file: Path, about: About, copy: Path) -> str:
    """What would be lost. Refuses a backup that does not belong here."""
    manifest, present = read_manifest(root)[0], present_holdings(root)
    if about.sample and not manifest.sample:
        raise Refusal("That is a backup of a sample, and a sample's rows cannot enter a real workspace.")
    with Database(copy) as database:
        backup = holdings_of(database)
    is_own = was_made_here(root, file) or (present is not None and share_a_past(present, backup))
    has_work = present != Holdings({}) or (root / MIRROR).exists()
    if not is_own and has_work and (about.workspace != manifest.name or (present and present.rows)):
        raise Refusal(
            f"{file.name} is a backup of another workspace, “{about.workspace}”, and would replace the work in this "
            "one. Nothing was changed. Restore it into an empty folder."
        )
    if present is None:
        known = mirrored_decision(root) - about.last_decision
        at_least = f", at least {counted(known, 'decision')} among it" if known > 0 else ""
        return f"It lacks whatever was done since{at_least}. The rows come back from {MIRROR}."
    return losses_in_words(present, backup)
