"""Names in hand-edited rows that are almost another name. They are no fault, but would silently change a result."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from core.files.board_files import BoardFiles, in_file_order
from core.files.faults import Fault, quoted
from core.files.rows import RowLine

_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x20]")


def near_misses(files: BoardFiles) -> list[Fault]:
    """One for each doubtful spelling, at the first row in force that has it."""
    boards = files.sound_boards.values()
    evidence, prices = list(files.evidence.in_force()), list(files.prices.in_force())
    origins = Counter(line.row.origin_group for line in evidence)
    commonest = {_loosely(name): name for name, _ in reversed(origins.most_common())}
    products = {each.product for board in boards for each in board.candidates}
    metrics = {each.id for board in boards for each in board.metrics}
    return in_file_order(
        [
            *_almost([*evidence, *prices], "product", products, "so it is on no board"),
            *_almost(evidence, "metric", metrics, "so it is on no board"),
            *_almost([*evidence, *prices], "source_id", files.register.sources, "so its source is not registered"),
            *_almost(evidence, "origin_group", set(commonest.values()), "so it passes for an independent origin"),
        ]
    )


def _almost(lines: list[RowLine[Any]], field: str, known: Collection[str], effect: str) -> Iterator[Fault]:
    spelled, seen = {_loosely(name): name for name in sorted(known)}, set(known)
    for line in lines:
        if (name := getattr(line.row, field)) not in seen:
            seen.add(name)
            if meant := spelled.get(_loosely(name)):
                advice = "if they are the same, spell them alike"
                yield line.fault(field, f"{quoted(name)} is not quite {quoted(meant)}, {effect}; {advice}")


def _loosely(name: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", name)).casefold().rstrip(".")
