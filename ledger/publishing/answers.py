"""Sealed AI answers: checking them, and choosing those that a site shows."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ledger.ai_answers.accuracy import Accuracy, measure_accuracy
from ledger.ai_answers.rereading import catch_up, seals_not_here
from ledger.ai_answers.sealed import (
    FOLDER,
    Sealed,
    board_of,
    differences,
    latest_editions,
    read_sealed,
    sealed_files,
    withheld_mark,
)
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.publishing.blockers import Blocker
from ledger.recommendations.catalogue.entries import list_entries
from ledger.recommendations.catalogue.names import name_key
from ledger.workspace.workspace import Workspace, has_database

_KEEP_OFF = "or choose Keep off the site on the AI answers screen."
_CURE = f"Restore it from version control or a backup, {_KEEP_OFF}"


class Published(NamedTuple):
    key: str  # names its page, whichever edition is shown
    path: Path
    seal: str
    outline: Sealed  # without the texts of its runs, of which a site may have very many


@dataclass
class Answers:
    by_board: dict[str, list[Published]] = field(default_factory=dict)  # oldest first
    names: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by a name's key, all names of its product
    accuracy: Accuracy = field(default_factory=Accuracy)
    blockers: list[Blocker] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def check_answers(
    root: Path, named: Sequence[str], progress: Callable[[str, int, int], object]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each sealed file, or each under the `named` paths, with all in which it differs from its seal and its runs."""
    paths = sealed_files(root)
    for name in named:
        if not any(path.is_relative_to(root / name) for path in paths):
            raise Refusal(f'There is no sealed measurement at "{name}".')
    paths = [path for path in paths if not named or any(path.is_relative_to(root / name) for name in named)]
    for done, path in enumerate(paths):
        subject = path.relative_to(root).as_posix()
        progress(f"Verifying {subject}", done, len(paths))
        try:
            problems = differences(*read_sealed(path))
        except ValueError as error:
            problems = [f"It cannot be read: {error}."]
        yield subject, tuple(problems)


def names_answers(root: Path, name: str) -> bool:
    return (root / name).is_relative_to(root / FOLDER)


def public_answers(
    root: Path, candidates: Mapping[str, Collection[str]], as_of: datetime, sample: bool, private: Collection[str] = ()
) -> Answers:
    """`candidates` is by board, for those that the site will have. Every rate is worked out again, twice.

    `private` are the products that only private sources know. A seal is published whole, so one that lists any is not.
    """
    answers = Answers()
    if has_database(root):
        with Workspace(root) as workspace:
            _consult_database(workspace, candidates, as_of, answers)
    for key, path in latest_editions(sealed_files(root)).items():
        if (board_id := board_of(key)) not in candidates or withheld_mark(root, str(path)).exists():
            continue
        try:
            sealed, document = read_sealed(path)
            problems = differences(sealed, document, read_again=False)
        except ValueError as error:
            problems = [f"It cannot be read: {error}."]
        else:
            problems += [f"It was sealed for the board {sealed.board}."] * (sealed.board != board_id)
            problems += ["It comes from a SAMPLE workspace."] * (sealed.sample and not sample)
        if problems:
            text = f"{path.relative_to(root).as_posix()} cannot be published. {' '.join(problems[:3])} {_CURE}"
            answers.blockers.append(Blocker(board_id, text))
        elif not set(map(name_key, private)).isdisjoint(map(name_key, sealed.products)):
            answers.warnings.append(
                f"{path.name} stays off the site: it lists a product known only from a private source."
            )
        elif sealed.started_at <= as_of:
            answers.by_board.setdefault(board_id, []).append(Published(key, path, document["seal"], _outline(sealed)))
    for published in answers.by_board.values():
        published.sort(key=lambda each: (each.outline.started_at, each.key))
    return answers


def _consult_database(workspace: Workspace, board_ids: Collection[str], as_of: datetime, answers: Answers) -> None:
    """The site must show the rates that the window shows."""
    boards = BoardWorkspace(workspace.root)
    for board_id in board_ids:
        missing = seals_not_here(workspace, board_id, as_of)
        for name in missing:
            text = (
                f"Your files are behind the database: {name} is not in this folder, so the site's rates would be stale."
            )
            answers.blockers.append(Blocker(board_id, f"{text} Fetch the latest files, {_KEEP_OFF}"))
        catch_up(workspace, boards, board_id, to_publish=True)
    entries = [(entry.name, *entry.aliases) for entry in list_entries(workspace, "product") if entry.aliases]
    answers.names = {name_key(name): names for names in entries for name in names}
    answers.accuracy = measure_accuracy(workspace)


def _outline(sealed: Sealed) -> Sealed:
    runs = [run.model_copy(update={"answer": "", "prompt": [], "judge_reply": None}) for run in sealed.runs]
    return sealed.model_copy(update={"runs": runs})
