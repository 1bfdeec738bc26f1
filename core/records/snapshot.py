"""One sealed publication of one board, as snapshots/<date>/<board>.json holds it."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from core.records.board import Board
from core.records.fields import Instant
from core.records.rankings import Rankings
from core.records.rules import FIRST_RULES
from core.records.source import Source

CauseKind = Literal["new_row", "correction", "expiry", "price", "definition", "source", "edit", "engine"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Code(_Part):
    version: str
    commit: str | None
    modified: bool  # the files differed from that commit


class Hashes(_Part):
    """Each by the id of a row."""

    evidence: dict[str, str]
    prices: dict[str, str]
    observations: dict[str, str]  # of the lines that the row selects


class Event(_Part):
    """Something that happened between two publications."""

    kind: CauseKind
    what: str  # worded to be followed by "for" and products
    product: str | None = None
    source_id: str | None = None
    rows: tuple[str, ...] = ()


class Move(_Part):
    """A change of one product's rank or, with no product, of the verdict."""

    product: str | None
    text: str
    causes: tuple[int, ...]  # positions among the events


class ChangesSince(_Part):
    since: str  # the folder of the snapshot before
    since_seal: str
    moves: tuple[Move, ...]
    events: tuple[Event, ...]


class Snapshot(_Part):
    format: Literal[1]
    board: str
    as_of: Instant
    sample: bool
    code: Code
    rules: int = FIRST_RULES
    definition: Board
    sources: dict[str, Source]
    rankings: tuple[Rankings, ...] = ()
    inputs: Hashes
    result: dict[str, Any]
    changes: ChangesSince | None  # None for a first publication
    seal: str
