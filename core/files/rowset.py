"""All the evidence, or all the prices, of a workspace, with the faults that only show between rows."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Generic

from core.files.faults import Fault, quoted
from core.files.rows import Row, RowFile, RowLine, Subject


class RowSet(Generic[Row]):
    def __init__(self, files: Sequence[RowFile[Row]]) -> None:
        self._files: Sequence[RowFile[Row]] = files
        self.lines: dict[str, RowLine[Row]] = {}
        self.successors: dict[str, RowLine[Row]] = {}  # by the id that each supersedes
        self.faults: dict[Subject, list[Fault]] = {}
        for file in files:
            for line in file.lines:
                first = self.lines.setdefault(line.row.id, line)
                if first is not line and first.content() != line.content():
                    message = f"{quoted(line.row.id)} is repeated with different content; see {_place(first)}"
                    self._blame([line.fault("id", message)], line.subject, line.row.id, line.row.supersedes)
        broken = [line for file in files for line in file.broken]
        for bad in broken:
            self._blame(bad.faults, bad.subject, bad.id, bad.supersedes)
        self._check_corrections(unread={bad.id for bad in broken})
        self._check_cycles()

    def every_row(self) -> Iterator[Row]:
        """Also those whose id another row has taken."""
        return (line.row for file in self._files for line in file.lines)

    def is_in_force(self, row: Row) -> bool:
        return not row.retracted and row.id not in self.successors

    def in_force(self) -> Iterator[RowLine[Row]]:
        return (line for line in self.lines.values() if self.is_in_force(line.row))

    def corrections_of(self, line: RowLine[Row]) -> list[RowLine[Row]]:
        """The row that supersedes it, the one that supersedes that, and so on."""
        chain = {line.row.id: line}
        while (later := self.successors.get(line.row.id)) and later.row.id not in chain:
            line = chain[later.row.id] = later
        return list(chain.values())[1:]

    def latest(self, line: RowLine[Row]) -> RowLine[Row]:
        later = self.corrections_of(line)
        return later[-1] if later else line

    @cached_property
    def ids(self) -> set[str | None]:
        """Also of the lines that are faulty."""
        return {*self.lines, *(bad.id for file in self._files for bad in file.broken)}

    def without(self, source_ids: Collection[str]) -> "RowSet[Row]":
        """As if no line of these sources, sound or faulty, had ever been written."""
        return RowSet(
            [
                RowFile(
                    [line for line in file.lines if line.row.source_id not in source_ids],
                    [bad for bad in file.broken if bad.subject.source_id not in source_ids],
                )
                for file in self._files
            ]
        )

    def _blame(self, faults: Sequence[Fault], subject: Subject, *related_ids: str | None) -> None:
        """A faulty row also leaves in doubt the row that it repeats or means to correct."""
        related: list[Subject] = [
            self.lines[row_id].subject for row_id in related_ids if row_id and row_id in self.lines
        ]
        for touched in {subject, *related}:
            self.faults.setdefault(touched, []).extend(faults)

    def _check_corrections(self, unread: set[str | None]) -> None:
        for line in self.lines.values():
            old_id = line.row.supersedes
            if old_id is None:
                continue
            old, earlier = self.lines.get(old_id), self.successors.setdefault(old_id, line)
            messages = []
            if old is None and old_id not in unread:
                messages.append(f"there is no row {quoted(old_id)}")
            if earlier is not line:
                cure = "supersede that row or, if two people changed it at once, delete one of the two lines"
                messages.append(f"{quoted(old_id)} is already superseded at {_place(earlier)}; {cure}")
            if old is not None and (crossed := _crossed(line.subject, old.subject)):
                messages.append(f"a correction must keep its {crossed}, but {quoted(old_id)} has another")
            if messages:
                self._blame([line.fault("supersedes", message) for message in messages], line.subject, old_id)

    def _check_cycles(self) -> None:
        visited: set[str] = set()
        for start in self.successors:
            trail: list[RowLine[Row]] = []
            line = self.lines.get(start)
            while line and line.row.id not in visited:
                visited.add(line.row.id)
                trail.append(line)
                line = self.lines.get(line.row.supersedes or "")
            if line and line in trail:
                for member in trail[trail.index(line) :]:
                    message = f"forms a cycle: following it leads back to {quoted(member.row.id)}"
                    self._blame([member.fault("supersedes", message)], member.subject)


def _crossed(new: Subject, old: Subject) -> str:
    pairs = {
        "source": (new.source_id, old.source_id),
        "product": (new.product, old.product),
        "metric": (new.metric, old.metric),
    }
    return " and ".join(name for name, (one, other) in pairs.items() if one != other)


def _place(line: RowLine[Row]) -> str:
    return f"{line.file}, line {line.number}"
