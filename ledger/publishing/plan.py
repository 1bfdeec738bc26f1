"""All that a publication would do, and all that blocks it, worked out without writing anything."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from core.engine.names import source_name
from core.files.board_files import BoardFiles
from core.files.earlier_rows import EarlierRows
from core.files.sealing import digest
from core.records.correction import Correction
from core.records.fields import to_instant
from core.records.source import Source
from ledger.boards.scoring import BoardWorkspace, Steps, collector_paused
from ledger.publishing.answers import Answers, public_answers
from ledger.publishing.blockers import Blocked, Blocker, BlockerFinder
from ledger.publishing.corrections import read_corrections
from ledger.publishing.history import read_history
from ledger.publishing.output import Output
from ledger.publishing.public_links import with_public_links
from ledger.publishing.recommendations import Ledger, public_ledger
from ledger.publishing.sealing import BoardOnSite, Sealer
from ledger.publishing.withheld import without_candidates
from ledger.workspace.manifest import MANIFEST, Manifest, read_manifest, site_address


@dataclass
class PublicationPlan:
    root: Path
    manifest: Manifest
    files: BoardFiles
    register: dict[str, Source]
    boards: dict[str, BoardOnSite] = field(default_factory=dict)  # of every board that the site will have
    chosen: list[str] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    corrections: list[Correction] = field(default_factory=list)
    answers: Answers = field(default_factory=Answers)
    blockers: list[Blocker] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    withheld: Collection[str] = ()  # the candidates that only a private source knows of

    @property
    def fingerprint(self) -> str:
        """Of the boards alone: checkers may well add ledger rows between a preview and its publication."""
        return digest({board_id: on_site.shown.seal for board_id, on_site in self.boards.items()})


def make_plan(
    workspace: BoardWorkspace, wanted: Collection[str] | None, as_of: datetime, output: Output | None
) -> Steps[PublicationPlan]:
    """With `wanted` None, every board that is not a draft. The others keep the publication that they have."""
    root, all_files, as_of = workspace.root, workspace.files, to_instant(as_of)
    files, withheld = all_files.for_publication(), all_files.known_only_privately(as_of)
    manifest, faults = read_manifest(root)
    plan = PublicationPlan(
        root, manifest, files, {key: with_public_links(each) for key, each in files.register.sources.items()}
    )
    boards, plan.withheld = files.boards, withheld
    plan.blockers += (Blocker(None, str(fault)) for fault in faults)
    known = f"The boards are: {', '.join(sorted(boards))}." if boards else "This workspace has no boards yet."
    plan.blockers += (
        Blocker(None, f'There is no board "{name}". {known}') for name in wanted or () if name not in boards
    )
    drafts = {board_id for board_id, (board, _) in boards.items() if board and board.draft}
    plan.chosen = sorted(boards.keys() - drafts if wanted is None else boards.keys() & wanted)
    sealer = Sealer(root, files, as_of, manifest.sample, withheld, EarlierRows.read(root, is_sample=manifest.sample))
    finder = BlockerFinder(files, as_of)
    workspace.progress("Reading the ledger", 0, 0)
    with collector_paused():
        plan.ledger = public_ledger(root)
    for done, board_id in enumerate(sorted(boards)):
        board, own_faults = boards[board_id]
        board = board and plan.ledger.naming(without_candidates(board, withheld))
        workspace.progress(f"Checking {board.title if board else board_id}", done, len(boards))
        with collector_paused():
            history, problems = read_history(root, board_id)
        history = [each.without(withheld) for each in history]
        cure = "Restore it from version control or a backup; recledger verify says what differs."
        plan.blockers += (Blocker(board_id, f"{problem} {cure}") for problem in problems)
        if board_id in plan.chosen:
            faults = files.faults_touching(board, include_private=False) if board else own_faults
            plan.blockers += (Blocker(board_id, str(fault), "open_board", board_id) for fault in faults)
            if board:
                plan.blockers += finder.blockers(board_id, board, [each.definition for each in history])
                vanished = workspace.sealed.vanished(all_files, {board_id: board})
                plan.blockers += (Blocker(board_id, str(fault), "edit_board", board_id) for fault in vanished)
            try:
                if board and not faults:
                    with collector_paused():
                        plan.boards[board_id] = sealer.sealed(board_id, board, history)
            except Blocked as blocked:
                plan.blockers += blocked.blockers
        elif history:
            folders, shown = [each.folder for each in history], output and output.present.boards.get(board_id)
            kept = history[: folders.index(shown) + 1] if shown in folders else history
            _carry(plan, BoardOnSite(board_id, kept), is_draft=board_id in drafts)
        yield
    for source_id, url in {row.source_id: row.url for row in plan.ledger.rows}.items():
        source = plan.register[source_id]
        plan.register[source_id] = source.model_copy(update={"name": source_name(source, url)})
    if manifest.url and not site_address(manifest.url):
        plan.warnings.append(f"The site gets no sitemap: url in {MANIFEST} must be like https://example.org/advice/.")
    plan.blockers += (Blocker(None, f"The ledger's rights are in doubt: {fault}") for fault in plan.ledger.faults)
    listed = {
        name: [each.product for each in on_site.shown.definition.candidates] for name, on_site in plan.boards.items()
    }
    plan.answers = public_answers(root, listed, as_of, manifest.sample, private=withheld)
    plan.blockers += plan.answers.blockers
    plan.warnings += plan.answers.warnings
    plan.corrections, faults = read_corrections(root)
    plan.warnings += (f"Left off the corrections page: {fault}" for fault in faults)
    for board_id in sorted((output.present.boards.keys() if output else set()) - boards.keys()):
        plan.warnings.append(f"{board_id} leaves the site, because the workspace no longer has that board.")
    return plan


def _carry(plan: PublicationPlan, on_site: BoardOnSite, *, is_draft: bool) -> None:
    barred, board_id = on_site.shown.barred_sources(plan.register), on_site.board_id
    why = f"its last publication draws on {', '.join(barred)}, which may no longer be published"
    if on_site.shown.leak and not barred:
        why = f"its last publication {on_site.shown.leak}"
    if on_site.shown.is_open(plan.register):
        plan.boards[board_id] = on_site
    elif is_draft:
        plan.warnings.append(f"The draft {board_id} is left off the site: {why}.")
    else:
        plan.blockers.append(Blocker(board_id, f"Publish this board too: {why}.", "publish_too", board_id))
