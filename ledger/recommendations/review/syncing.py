"""Keeps the database and the plain files in step. A row leaves either only by a decision."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel
from sqlmodel import Session, String, cast, col, func, select

from core.files.conflicts import copy_faults
from core.files.faults import Fault
from core.files.sources import REGISTER
from core.files.text import write_atomically
from ledger.errors import Refusal
from ledger.recommendations.pages.rights import update_sources
from ledger.recommendations.review.adoption import adopt
from ledger.recommendations.review.interest_changes import ask_about_interest
from ledger.recommendations.review.listing import rows_json
from ledger.recommendations.review.mirror import MIRROR, NAMES, WITHDRAWN, read_mirror, write_mirror
from ledger.recommendations.review.mirrored_names import adopt_names, names_json
from ledger.workspace.folders import LAST_SYNC, private_folder
from ledger.workspace.lock import files_locked
from ledger.workspace.sites import ALLOWLIST, is_emptied
from ledger.workspace.store.tables import Decision, Page, Row
from ledger.workspace.workspace import Workspace, file_stamp, has_database

_HAS_ROWS = select(Row.id).where(Row.page_id == Page.id).exists()
_SOURCES_OF_ROWS = select(func.sum(func.length(cast(Page.sources, String)))).where(_HAS_ROWS)


class _Synced(BaseModel, defer_build=True):
    """How things stood when they were last in step."""

    decision: int = 0
    hash: str = ""
    mirror: str = ""  # empty while it has faults, so that it is read each time
    permissions: str = ""
    sources: int = 0  # grows when a page gains a source, which takes no decision


def sync(workspace: Workspace) -> list[Fault]:
    """Quick if nothing has changed. Returns the mirror's faults."""
    if _synced(workspace.root) == _standing(workspace):
        return []
    with files_locked(workspace.root):
        return sync_while_locked(workspace)


def sync_while_locked(workspace: Workspace, *, without: Collection[str] = ()) -> list[Fault]:
    """`without` are the keys of a database that a person has replaced: they are not taken from the mirror again."""
    root = workspace.root
    was, now = _synced(root), _standing(workspace)
    with workspace.database.read() as session:
        same_database = was.hash == _hash_of(session, was.decision)
    pulled = bool(without) or not same_database or was.mirror != now.mirror
    if not same_database or was.permissions != now.permissions:
        update_sources(workspace)
        ask_about_interest(workspace)
    mirror = read_mirror(root, is_sample=workspace.manifest.sample, rows_too=pulled)
    for key in without:
        mirror.rows.pop(key, None)
        mirror.withdrawn.pop(key, None)
    if pulled:
        adopt(workspace, mirror)
        adopt_names(workspace, {} if without else mirror.names)
    has_own_work, before = now.decision > 0 or bool(without), now
    now = _standing(workspace)
    if has_own_work and mirror.is_legible:  # a clone that has only been looked at stays as git left it
        withdrawn = _withdrawn(workspace, mirror.withdrawn)
        write_mirror(root, rows_json(workspace, to_hand_on=True), withdrawn, names_json(workspace), mirror)
        now.mirror = _stamps(root, MIRROR, WITHDRAWN, NAMES)
    else:
        now.mirror = before.mirror
    now.permissions = before.permissions
    if mirror.faults:
        now.mirror = ""
    write_atomically(workspace.local / LAST_SYNC, now.model_dump_json())
    return mirror.faults


def ledger_faults(workspace: Workspace) -> list[Fault]:
    """Brings the ledger up to date, and says what would make a publication of it wrong."""
    root = workspace.root
    faults = [*sync(workspace), *(fault for name in (MIRROR, WITHDRAWN, NAMES) for fault in copy_faults(root, name))]
    with workspace.database.read() as session:
        has_rows = session.exec(select(Row.id).where(Row.in_force).limit(1)).first() is not None
    if not has_rows:
        return faults
    lost = "the file is missing or empty, though the ledger has rows; bring it back from version control or a backup"
    emptied = {ALLOWLIST: is_emptied(root), REGISTER: not workspace.permissions.sources}
    faults += workspace.permissions.faults or [Fault(name, None, None, lost) for name in emptied if emptied[name]]
    return faults


def ledger_faults_in(root: Path) -> list[Fault]:
    if not has_ledger(root):
        return []
    try:
        with Workspace(root) as workspace:
            return ledger_faults(workspace)
    except Refusal as trouble:
        return [Fault("The database", None, None, str(trouble))]


def has_ledger(root: Path) -> bool:
    return has_database(root) or (root / MIRROR).exists()


def keys_known(workspace: Workspace) -> set[str]:
    with workspace.database.read() as session:
        return set(session.exec(select(Row.key).distinct()))


def last_decision(workspace: Workspace) -> int:
    with workspace.database.read() as session:
        return session.exec(select(func.max(Decision.id))).one() or 0


def mirrored_decision(root: Path) -> int:
    return _synced(root).decision


def _synced(root: Path) -> _Synced:
    with suppress(OSError, ValueError):
        return _Synced.model_validate_json((private_folder(root) / LAST_SYNC).read_bytes())
    return _Synced()


def _standing(workspace: Workspace) -> _Synced:
    root, decision = workspace.root, last_decision(workspace)
    with workspace.database.read() as session:
        return _Synced(
            decision=decision,
            hash=_hash_of(session, decision),
            mirror=_stamps(root, MIRROR, WITHDRAWN, NAMES),
            permissions=_stamps(root, ALLOWLIST, REGISTER),
            sources=session.exec(_SOURCES_OF_ROWS).one() or 0,
        )


def _hash_of(session: Session, decision: int) -> str:
    return session.exec(select(Decision.hash).where(Decision.id == decision)).first() or ""


def _stamps(root: Path, *names: str) -> str:
    return repr([file_stamp(root / name) for name in names])


def _withdrawn(workspace: Workspace, theirs: dict[str, int]) -> dict[str, int]:
    """Colleagues' withdrawals stay, also of rows that this database never had."""
    with workspace.database.read() as session:
        in_force = set(session.exec(select(Row.key).where(Row.in_force)))
        ours = dict(session.exec(select(Row.key, Row.revision).where(~col(Row.in_force))).all())
    return {
        key: max(ours.get(key, 0), theirs.get(key, 0)) for key in ours.keys() | theirs.keys() if key not in in_force
    }
