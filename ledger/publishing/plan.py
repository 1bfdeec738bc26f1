"""All that a publication would do, and all that blocks it, worked out without writing anything."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from core.files.board_files import BoardFiles
from core.files.sealing import digest
from core.records.correction import Correction
from core.records.fields import to_instant
from core.records.source import Source
from ledger.publishing.answers import Answers, public_answers
from ledger.publishing.corrections import read_corrections
from ledger.publishing.gate import Blocked, Blocker, Gate
from ledger.publishing.history import read_history
from ledger.publishing.output import Output
from ledger.publishing.recommendations import Ledger, public_ledger
from ledger.publishing.sealing import Edition, Sealer
from ledger.scoring import Scorer, Steps, collector_paused
from ledger.workspace.manifest import Manifest, read_manifest


@dataclass
class Plan:
    root: Path
    manifest: Manifest
    files: BoardFiles
    register: dict[str, Source]
    editions: dict[str, Edition] = field(default_factory=dict)  # of every board that the site will have
    chosen: list[str] = field(default_factory=list)
    ledger: Ledger = field(default_factory=lambda: Ledger([], {}))
    corrections: list[Correction] = field(default_factory=list)
    answers: Answers = field(default_factory=Answers)
    blockers: list[Blocker] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        """Of the boards alone: checkers may well add ledger rows between a preview and its publication."""
        return digest({board_id: edition.shown.seal for board_id, edition in self.editions.items()})


def make_plan(scorer: Scorer, wanted: Collection[str] | None, as_of: datetime, output: Output | None) -> Steps[Plan]:
    """With `wanted` None, every board that is not a draft. The others keep the publication that they have."""
    root, files, as_of = scorer.root, scorer.files.for_publication(), to_instant(as_of)
    manifest, faults = read_manifest(root)
    plan = Plan(root, manifest, files, files.register.sources)
    boards = files.boards
    plan.blockers += (Blocker(None, str(fault)) for fault in faults)
    known = f"The boards are: {', '.join(sorted(boards))}." if boards else "This workspace has no boards yet."
    plan.blockers += (
        Blocker(None, f'There is no board "{name}". {known}') for name in wanted or () if name not in boards
    )
    drafts = {board_id for board_id, (board, _) in boards.items() if board and board.draft}
    plan.chosen = sorted(boards.keys() - drafts if wanted is None else boards.keys() & wanted)
    sealer, gate = Sealer(root, files, as_of, manifest.sample), Gate(root, files, as_of)
    for done, board_id in enumerate(sorted(boards)):
        board, own_faults = boards[board_id]
        scorer.progress(f"Checking {board.title if board else board_id}", done, len(boards))
        with collector_paused():
            history, problems = read_history(root, board_id)
        cure = "Restore it from version control or a backup; recledger verify says what differs."
        plan.blockers += (Blocker(board_id, f"{problem} {cure}") for problem in problems)
        if board_id in plan.chosen:
            faults = files.faults_touching(board, include_private=False) if board else own_faults
            plan.blockers += (Blocker(board_id, str(fault), "open_board", board_id) for fault in faults)
            plan.blockers += gate.blockers(board_id, board) if board else ()
            try:
                if board and not faults:
                    with collector_paused():
                        plan.editions[board_id] = sealer.edition(board_id, board, history)
            except Blocked as blocked:
                plan.blockers += blocked.blockers
        elif history:
            folders, on_site = [each.folder for each in history], output and output.present.boards.get(board_id)
            kept = history[: folders.index(on_site) + 1] if on_site in folders else history
            _carry(plan, Edition(board_id, kept), is_draft=board_id in drafts)
        yield
    scorer.progress("Reading the ledger", 0, 0)
    with collector_paused():
        plan.ledger = public_ledger(root)
    plan.blockers += (Blocker(None, f"The ledger's rights are in doubt: {fault}") for fault in plan.ledger.faults)
    listed = {
        name: [each.product for each in edition.shown.definition.candidates] for name, edition in plan.editions.items()
    }
    plan.answers = public_answers(root, listed, as_of, manifest.sample)
    plan.blockers += plan.answers.blockers
    plan.corrections, faults = read_corrections(root)
    plan.warnings += (f"Left off the corrections page: {fault}" for fault in faults)
    for board_id in sorted((output.present.boards.keys() if output else set()) - boards.keys()):
        plan.warnings.append(f"{board_id} leaves the site, because the workspace no longer has that board.")
    return plan


def _carry(plan: Plan, edition: Edition, *, is_draft: bool) -> None:
    barred, board_id = edition.shown.barred_sources(plan.register), edition.board_id
    why = f"its last publication draws on {', '.join(barred)}, which may no longer be published"
    if not barred:
        plan.editions[board_id] = edition
    elif is_draft:
        plan.warnings.append(f"The draft {board_id} is left off the site: {why}.")
    else:
        plan.blockers.append(Blocker(board_id, f"Publish this board too: {why}.", "publish_too", board_id))
