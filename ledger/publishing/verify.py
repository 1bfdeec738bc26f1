"""Checks what was published against the plain files, on any machine. It writes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from core.files.earlier_rows import EarlierRows
from core.files.observations import BadCells
from core.files.rows import Row, RowLine
from core.files.sealing import Json, read_document, read_sealed_file, row_hash
from core.files.snapshots import MAX_SNAPSHOT_BYTES, all_snapshots, day_of, parse_snapshot
from core.records.snapshot import Snapshot
from core.shadow.compare import differences
from ledger.boards.scoring import BoardWorkspace, collector_paused
from ledger.errors import Refusal
from ledger.publishing.answers import check_answers, names_answers
from ledger.publishing.material import Material, Observed, lines_hash
from ledger.version import code_commit
from ledger.workspace.manifest import read_manifest
from ledger.workspace.store.log import first_broken_link
from ledger.workspace.workspace import Workspace, has_database

_LAST_DECIMAL = 1.5e-9
_MOST_DIFFERENCES = 40
# Another release may write these differently. The seal guards them, and their numbers have fields of their own.
_WORDING = {
    "text",
    "low_text",
    "effect",
    "explanation",
    "headline",
    "notes",
    "unranked_because",
    "to_settle",
    "source_url",
}


class Verification(NamedTuple):
    subject: str  # a file's path in the workspace, or a name such as "The decision log"
    problems: tuple[str, ...]  # none if it is sound


def verify(workspace: BoardWorkspace, named: Sequence[str] = ()) -> list[Verification]:
    """`named` are snapshots: their files, their folders or their dates; or sealed answers. With none, everything."""
    root = workspace.root
    answers = [name for name in named if names_answers(root, name)]
    paths = [path for name in named if name not in answers for path in _snapshots_named(root, name)]
    paths = paths if named else all_snapshots(root)
    verifier, verifications = _Verifier(workspace), []
    for done, path in enumerate(paths):
        subject = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
        workspace.progress(f"Verifying {subject}", done, len(paths))
        with collector_paused():
            verifications.append(Verification(subject, tuple(verifier.problems(path))))
    if answers or not named:
        verifications += (Verification(*checked) for checked in check_answers(root, answers, workspace.progress))
    return [*verifications, *_decision_log(root)]


def _decision_log(root: Path) -> Iterator[Verification]:
    if not has_database(root):
        return
    try:
        with Workspace(root) as workspace, workspace.database.read() as session:
            broken = first_broken_link(session)
        problem = (
            broken and f"Its first broken link is decision {broken}: it was altered, or the one before is missing."
        )
    except Refusal as trouble:
        problem = str(trouble)
    yield Verification("The decision log", (problem,) if problem else ())


def _snapshots_named(root: Path, name: str) -> list[Path]:
    for path in (root / name, root / "snapshots" / name, root / "snapshots" / f"{name}.json", Path(name).absolute()):
        if found := [path] if path.is_file() else sorted(path.glob("**/[!.]*.json")) if path.is_dir() else []:
            return found
    raise Refusal(f'There is no snapshot "{name}". Name one as snapshots/DATE/BOARD.json, or give its DATE.')


class _Verifier:
    def __init__(self, workspace: BoardWorkspace) -> None:
        self._root, files = workspace.root, workspace.files
        self._observed = Observed(workspace.root, files.observations)
        self._earlier = EarlierRows.read(workspace.root, is_sample=read_manifest(workspace.root)[0].sample)
        # A sealed row's source may have turned private since, but no private row displaces a public one.
        public = files.for_publication()
        self._evidence = files.evidence.lines | public.evidence.lines
        self._prices = files.prices.lines | public.prices.lines

    def problems(self, path: Path) -> Iterator[str]:
        try:
            document, intact = read_sealed_file(path, MAX_SNAPSHOT_BYTES)
            snapshot = parse_snapshot(document)
        except ValueError as error:
            yield f"It cannot be read: {error}."
            return
        if not intact:
            yield "It has been edited since it was sealed."
        is_in_place = path.parent.parent == self._root / "snapshots"
        if is_in_place and (path.stem, day_of(path)) != (snapshot.board, str(snapshot.as_of.date())):
            yield f"It was sealed for the board {snapshot.board} as of {snapshot.as_of.date()}, and has been moved."
        yield from self._predecessor(snapshot)

        evidence = _sealed_rows(snapshot.inputs.evidence, self._evidence, self._earlier.evidence)
        prices = _sealed_rows(snapshot.inputs.prices, self._prices, self._earlier.prices)
        faults = [*_altered(snapshot.inputs.evidence, evidence), *_altered(snapshot.inputs.prices, prices)]
        observed = self._observed.under(snapshot.rules)
        for row_id, sealed in snapshot.inputs.observations.items():
            if (line := evidence.get(row_id)) and line.row.observations:
                try:
                    if lines_hash(observed.lines(line)) != sealed:
                        faults.append(
                            f"The observations of {row_id}, in {line.row.observations.file}, have been edited."
                        )
                except BadCells as error:
                    faults.append(f"The observations of {row_id} are not as they were: {error}")
        yield from faults
        material = Material(snapshot.definition, snapshot.sources, evidence, prices, observed, snapshot.rankings)
        try:
            found = list(_recomputed(snapshot, material, with_wording=not intact and not faults))
        except BadCells as error:
            found = [] if faults else [str(error)]
        except (KeyError, TypeError, AttributeError):
            if intact and not faults:
                raise
            found = ["Its result cannot be compared."]
        yield from found[:_MOST_DIFFERENCES]
        if len(found) > _MOST_DIFFERENCES:
            yield f"{len(found) - _MOST_DIFFERENCES:,} more numbers differ."
        if found and intact and not faults and snapshot.code.commit != code_commit()[0]:
            yield f"It was sealed by other code: version {snapshot.code.version}, commit {snapshot.code.commit}."

    def _predecessor(self, snapshot: Snapshot) -> Iterator[str]:
        if snapshot.changes is None:
            return
        name = f"snapshots/{snapshot.changes.since}/{snapshot.board}.json"
        try:
            if read_document(self._root / name, MAX_SNAPSHOT_BYTES).get("seal") != snapshot.changes.since_seal:
                yield f"It follows {name}, which has been replaced or sealed again."
        except ValueError as error:
            yield f"It follows {name}, but {error}."


def _sealed_rows(
    sealed: Mapping[str, str], lines: Mapping[str, RowLine[Row]], earlier: Mapping[str, RowLine[Row]]
) -> dict[str, RowLine[Row]]:
    return {row_id: line for row_id, wanted in sealed.items() if (line := earlier.get(wanted) or lines.get(row_id))}


def _altered(sealed: Mapping[str, str], found: Mapping[str, RowLine[Row]]) -> Iterator[str]:
    for row_id, wanted in sealed.items():
        if (line := found.get(row_id)) is None:
            yield f"The row {row_id} is missing, or can no longer be read."
        elif row_hash(line.text) != wanted:
            yield f"The row {row_id} has been edited: {line.file}, line {line.number}."


def _recomputed(snapshot: Snapshot, material: Material, *, with_wording: bool) -> Iterator[str]:
    again = material.compute(snapshot.board, snapshot.as_of)
    sealed: Json = snapshot.result
    compared = (sealed, again) if with_wording else (_unworded(sealed), _unworded(again))
    by_engine = differences(compared[0], compared[1], _LAST_DECIMAL)
    yield from (
        f"{place} is {claimed} in the snapshot, and {found} when recomputed." for place, claimed, found in by_engine
    )
    for place, claimed, found in () if by_engine else material.check(sealed, snapshot.as_of):
        yield f"{place} is {claimed} in the snapshot, and {found} by the shadow calculator."


def _unworded(value: Any) -> Any:
    if type(value) is dict:
        # The keys under "metrics" are the board's own names, and one may well be "text".
        return {
            name: each if name == "metrics" else _unworded(each) for name, each in value.items() if name not in _WORDING
        }
    return [_unworded(each) for each in value] if type(value) is list else value
