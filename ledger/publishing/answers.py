"""Sealed AI answers: checking them, and choosing those that a site shows."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ledger.answers.accuracy import Accuracy, measure_accuracy
from ledger.answers.sealed import FOLDER, Sealed, board_of, differences, latest_editions, read_sealed, sealed_files
from ledger.catalogue.entries import list_entries
from ledger.catalogue.names import name_key
from ledger.errors import Refusal
from ledger.publishing.gate import Blocker
from ledger.publishing.recommendations import has_database
from ledger.workspace.workspace import Workspace

_CURE = "Restore it from version control or a backup, or take it out of the folder."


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


def public_answers(root: Path, candidates: Mapping[str, Collection[str]], as_of: datetime, sample: bool) -> Answers:
    """`candidates` is by board, for those that the site will have. Every rate is worked out again, twice."""
    answers = Answers()
    for key, path in latest_editions(sealed_files(root)).items():
        if (board_id := board_of(key)) not in candidates:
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
        elif sealed.started_at <= as_of:
            answers.by_board.setdefault(board_id, []).append(Published(key, path, document["seal"], _outline(sealed)))
    for published in answers.by_board.values():
        published.sort(key=lambda each: (each.outline.started_at, each.key))
    if has_database(root):
        with Workspace(root) as workspace:
            entries = [(entry.name, *entry.aliases) for entry in list_entries(workspace, "product") if entry.aliases]
            answers.names = {name_key(name): names for names in entries for name in names}
            answers.accuracy = measure_accuracy(workspace)
    return answers


def _outline(sealed: Sealed) -> Sealed:
    runs = [run.model_copy(update={"answer": "", "prompt": [], "judge_reply": None}) for run in sealed.runs]
    return sealed.model_copy(update={"runs": runs})
