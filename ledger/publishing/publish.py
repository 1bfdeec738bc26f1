"""Preview and Publish. Both run in the scoring process or in a command's own."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from core.engine.names import Names
from core.files.held import patiently
from core.files.text import write_atomically
from core.text import counted
from ledger.boards.scoring import BoardWorkspace, Steps, finished
from ledger.errors import Refusal
from ledger.publishing.blockers import Blocked, Blocker
from ledger.publishing.history import Story
from ledger.publishing.output import Output
from ledger.publishing.plan import PublicationPlan, make_plan
from ledger.workspace.manifest import make_local_folder, read_manifest


class BoardPreview(NamedTuple):
    board_id: str
    headline: str
    sentence: str  # as the site will say it
    snapshot: str  # its path in the workspace
    is_new: bool  # otherwise that day's snapshot already says the same
    story: Story


class PublicationPreview(NamedTuple):
    as_of: datetime
    boards: dict[str, BoardPreview]  # those chosen, as far as they can be worked out
    kept: dict[str, str]  # of the others on the site, the folder of their snapshot
    rows: int
    corrections: int
    blockers: tuple[Blocker, ...]
    warnings: tuple[str, ...]
    fingerprint: str

    @property
    def summary(self) -> str:
        boards, rows = counted(len(self.boards), "board"), counted(self.rows, "ledger row")
        vendors = counted(self.corrections, "vendor correction")
        return f"{boards}, {rows} and {vendors}" if self.corrections else f"{boards} and {rows}"


def preview(
    workspace: BoardWorkspace, boards: Collection[str] | None, as_of: datetime, out: Path
) -> Steps[PublicationPreview]:
    refusals = []
    try:
        output = Output(workspace.root, out, read_manifest(workspace.root)[0].sample)
    except Refusal as refusal:
        output, refusals = None, [Blocker(None, str(refusal))]
    plan = yield from make_plan(workspace, boards, as_of, output)
    plan.blockers[:0] = refusals
    return _preview(plan, as_of)


def publish(
    workspace: BoardWorkspace, boards: Collection[str] | None, as_of: datetime, out: Path, previewed: str | None = None
) -> PublicationPreview:
    """Seals the boards' snapshots and replaces the site, or raises Refusal and changes nothing.

    With `previewed`, a preview's fingerprint, it refuses to publish anything but what that preview showed.
    """
    from ledger.publishing.site import write_site  # the window names this function, and needs no Jinja

    root = workspace.root
    with _one_at_a_time(root):
        try:
            output = Output(root, out, read_manifest(root)[0].sample)
        except Refusal:
            raise Blocked(finished(preview(workspace, boards, as_of, out)).blockers) from None
        plan = finished(make_plan(workspace, boards, as_of, output))
        if plan.blockers:
            raise Blocked(plan.blockers)
        if previewed not in (None, plan.fingerprint):
            raise Refusal("A board has changed since the preview. Look at the new one, then publish again.")
        with output.drafting() as draft:
            files = write_site(plan, draft, workspace.progress)
            output.finish_draft({board_id: each.shown.folder for board_id, each in plan.boards.items()}, files)
            # Snapshots first: a site must never show one that the workspace lacks.
            workspace.progress("Sealing the snapshots", 0, 0)
            with _snapshots_sealed(plan):
                output.replace()
    return _preview(plan, as_of)


def _preview(plan: PublicationPlan, as_of: datetime) -> PublicationPreview:
    boards = {
        board_id: BoardPreview(
            board_id,
            on_site.shown.result["headline"],
            on_site.shown.result["sentence"],
            on_site.path(Path(), on_site.shown).as_posix(),
            on_site.packed is not None,
            on_site.shown.story(plan.register).named(Names(on_site.shown.definition)),
        )
        for board_id, on_site in plan.boards.items()
        if board_id in plan.chosen
    }
    kept = {board_id: on_site.shown.folder for board_id, on_site in plan.boards.items() if board_id not in boards}
    ahead = [f"{as_of.date()} has not come yet."] if as_of.date() > datetime.now(UTC).date() else []
    counts = len(plan.ledger.rows), len(plan.corrections)
    return PublicationPreview(
        as_of, boards, kept, *counts, tuple(plan.blockers), (*ahead, *plan.warnings), plan.fingerprint
    )


@contextmanager
def _one_at_a_time(root: Path) -> Iterator[None]:
    """Not the lock of the plain files, which would keep editors waiting for a whole build."""
    try:
        lock = FileLock(make_local_folder(root) / "publishing.lock").acquire(timeout=0)
    except Timeout:
        raise Refusal("This workspace is being published by another program. Try again when it is done.") from None
    with lock:
        yield


@contextmanager
def _snapshots_sealed(plan: PublicationPlan) -> Iterator[None]:
    """Each is written elsewhere and appears whole. If anything fails, those that appeared are taken back."""
    drafts, placed = make_local_folder(plan.root) / "sealing", list[Path]()
    shutil.rmtree(drafts, ignore_errors=True)
    try:
        moves = {}
        for board_id, on_site in plan.boards.items():
            if (content := on_site.new_content()) is not None:
                write_atomically(drafts / board_id, content)
                moves[drafts / board_id] = on_site.path(plan.root, on_site.shown)
        for draft, path in moves.items():
            _place(draft, path)
            placed.append(path)
        yield
    except BaseException:
        for path in placed:
            patiently(path.unlink)
            with suppress(OSError):
                path.parent.rmdir()
                path.parent.parent.rmdir()
        raise
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def _place(draft: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(draft, path)  # unlike a rename, it never overwrites
    except OSError:
        if path.exists():
            raise Refusal(f"{path} has just been sealed by someone else. Publish again.") from None
        write_atomically(path, draft.read_bytes())
