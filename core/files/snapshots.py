"""What has been published: snapshots/<date>[.N]/<board>.json, and the definition that each one froze."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

from core.files.sealing import Json, parse_sealed
from core.files.text import MEGABYTE, decode, read_bytes
from core.records.board import BY_BOUNDS, SEALED, Board
from core.records.fields import EPSILON, Count, Name, Number
from core.records.rules import FIRST_RULES, RULES
from core.records.snapshot import Snapshot

MAX_SNAPSHOT_BYTES = 64 * MEGABYTE

_FOLDER = re.compile(r"(\d{4}-\d\d-\d\d)(?:\.(\d+))?")


class PublishedMetric(BaseModel):
    id: Name
    unacceptable: Number
    sufficient: Number
    weight: Number


class Definition(BaseModel):
    """The board file's fields, as they stood when it was published."""

    revision: Count = 1
    method: int = BY_BOUNDS
    metrics: tuple[PublishedMetric, ...]


class _Frozen(BaseModel):
    definition: Definition


def snapshots_of(root: Path, board_id: str) -> list[Path]:
    """Oldest first."""
    dated = [
        ((name[1], int(name[2] or 1)), folder / f"{board_id}.json")
        for folder in root.glob("snapshots/*")
        if (name := _FOLDER.fullmatch(folder.name))
    ]
    return [path for _, path in sorted(dated) if path.is_file()]


def all_snapshots(root: Path) -> list[Path]:
    """Oldest first."""
    dated = [
        ((name[1], int(name[2] or 1)), path)
        for path in root.glob("snapshots/*/[!.]*.json")
        if (name := _FOLDER.fullmatch(path.parent.name))
    ]
    return [path for _, path in sorted(dated)]


def day_of(path: Path) -> str:
    return path.parent.name.partition(".")[0]


def next_path(root: Path, board_id: str, day: date) -> Path:
    """After every snapshot that the board has of that day."""
    taken = [path.parent.name for path in snapshots_of(root, board_id) if day_of(path) == str(day)]
    folder = f"{day}.{int(taken[-1].partition('.')[2] or 1) + 1}" if taken else str(day)
    return root / "snapshots" / folder / f"{board_id}.json"


def read_snapshot(path: Path) -> Snapshot:
    """Raises ValueError, with the cause, for one that cannot be read or is not as it was sealed."""
    return _snapshot_in(read_bytes(path, MAX_SNAPSHOT_BYTES))


@lru_cache(maxsize=1)  # a publication asks for a board's last one three times running
def _snapshot_in(content: bytes) -> Snapshot:
    document, intact = parse_sealed(content)
    snapshot = parse_snapshot(document)
    if not intact:
        raise ValueError("it has been edited since it was sealed")
    return snapshot


def parse_snapshot(document: Json) -> Snapshot:
    if isinstance(stated := document.get("format"), int) and stated > 1:
        raise ValueError(f"it has format {stated}; update recledger to read it")
    if isinstance(stated := document.get("rules"), int) and not FIRST_RULES <= stated <= RULES:
        raise ValueError(f"it was sealed under edition {stated} of the rules; update recledger to read it")
    try:
        return Snapshot.model_validate(document, context=SEALED)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise ValueError(f"it is not a whole snapshot: {place} is missing or damaged") from None


def same_scale(one: Board, other: Board) -> bool:
    """Whether scores under the two definitions mean the same."""
    return not any(_changes(one, other))


def published_definition(root: Path, board_id: str) -> Definition | None:
    """That of the highest published revision. Raises ValueError, naming the file, if one cannot be read."""
    definitions = [_read(root, path).definition for path in snapshots_of(root, board_id)]
    return max(reversed(definitions), key=lambda definition: definition.revision, default=None)


def frozen_changes(published: Definition | Board, board: Board) -> list[str]:
    """What this board has changed that needs a higher revision than it has."""
    if board.revision > published.revision:
        return []
    return [*_changes(published, board), *(["the method has changed"] if board.method != published.method else [])]


def _changes(published: Definition | Board, board: Board) -> Iterator[str]:
    before, now = {each.id: each for each in published.metrics}, {each.id: each for each in board.metrics}
    yield from (f"{name} is removed" for name in before if name not in now)
    for name, metric in now.items():
        if (old := before.get(name)) is None:
            yield f"{name} is added"
            continue
        if (old.unacceptable, old.sufficient) != (metric.unacceptable, metric.sufficient):
            yield f"the anchors of {name} have moved"
        if abs(old.weight - metric.weight) > EPSILON:
            yield f"the weight of {name} has changed"


def _read(root: Path, path: Path) -> _Frozen:
    try:
        return _Frozen.model_validate_json(decode(read_bytes(path, MAX_SNAPSHOT_BYTES)))
    except ValueError as error:
        cause = "it does not hold the board's definition" if isinstance(error, ValidationError) else error
        raise ValueError(f"{path.relative_to(root).as_posix()} cannot be read: {cause}") from None
