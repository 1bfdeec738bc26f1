"""Which of a file's rows are new, which the workspace has already, and which change a value that it has."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from core.files.faults import quoted
from core.files.rows import IMPORTED_FROM, RowLine
from core.files.rowset import RowSet
from core.records.evidence import Evidence
from ledger.boards.editing.rows import AnyRow, Fields, dated_after, new_id
from ledger.boards.editing.sameness import content_of, identity_of
from ledger.boards.importing.assembly import Draft
from ledger.boards.importing.values import Problem

State = Literal["new", "changed", "present", "repeated"]

_SUBJECT = ("source_id", "product", "metric")


@dataclass
class Match:
    draft: Draft
    state: State
    fields: Fields = field(default_factory=dict)  # to be written, for a new or changed row
    old: AnyRow | None = None  # the row that it changes


class Matcher:
    def __init__(self, rows: RowSet[Any], void: set[str], now: datetime) -> None:
        self.problems: list[Problem] = []
        self._rows, self._void, self._now = rows, void, now
        self._taken = set(rows.lines)
        self._renamed: dict[str, str] = {}

    def match(self, drafts: Sequence[Draft]) -> list[Match]:
        products = {draft.row.product for draft in drafts}
        nearby = [line for line in self._rows.lines.values() if line.row.product in products]
        # Corrected and retracted rows are among these.
        known = {content_of(line.row): line for line in nearby if line.file not in self._void}
        for line in list(known.values()):
            if isinstance(line.row, Evidence) and line.row.separate_test:  # an answer, which the file does not hold
                known.setdefault(content_of(replace(line.row, separate_test=None)), line)
        contents = [content_of(draft.row) for draft in drafts]
        said = set(contents)
        still_said = {known[content].row.id for content in contents if content in known}
        still_said |= {line.row.id for line in nearby if line.file in self._void and content_of(line.row) in said}
        spoken_for = {self._rows.latest(known[content]).row.id for content in contents if content in known}
        open_to_change = self._by_identity(line for line in nearby if line.row.id not in spoken_for)
        self._taken.update(draft.row.id for draft in drafts if "id" in draft.fields)
        matches, seen = [], dict[str, tuple[str, int]]()
        for draft, content in zip(drafts, contents, strict=True):
            given = draft.row.id if "id" in draft.fields else None
            first_content, first_number = seen.get(given or content, (None, 0))
            seen.setdefault(given or content, (content, draft.number))
            if first_content == content:
                matches.append(Match(draft, "repeated"))
            elif first_content:
                self._refuse(draft, f"Row id: {quoted(given)} is already used in row {first_number}.")
            elif given and given not in self._rows.lines:
                matches.append(Match(draft, "new", dict(draft.fields)))
            elif content in known:
                newest = self._rows.latest(known[content])
                if newest.row.id not in still_said and self._is_the_sources_word(newest):
                    still_said.add(newest.row.id)
                    matches.append(self._correction(draft, newest))
                else:
                    matches.append(Match(draft, "present"))
            elif given:
                matches += self._with_used_id(draft)
            elif not draft.row.supersedes and (olds := open_to_change.get(identity_of(draft.row))):
                matches.append(self._correction(draft, olds.pop(0)))
            else:
                matches.append(self._new(draft))
        for match in matches:
            if match.state == "new" and match.fields.get("supersedes") in self._renamed:
                match.fields["supersedes"] = self._renamed[match.fields["supersedes"]]
        return matches

    def _is_the_sources_word(self, line: RowLine[Any]) -> bool:
        """A source may go back to an earlier value, which undoes its own change but never an editor's."""
        earlier: RowLine[Any] | None = line
        while earlier and earlier.file in self._void:
            earlier = self._rows.lines.get(earlier.row.supersedes or "")
        return earlier is not None and not line.row.retracted and IMPORTED_FROM in json.loads(earlier.text)

    def _by_identity(self, lines: Iterable[RowLine[Any]]) -> dict[str, list[RowLine[Any]]]:
        standing: dict[str, list[RowLine[Any]]] = {}
        for line in lines:
            if self._rows.is_in_force(line.row):
                standing.setdefault(identity_of(line.row), []).append(line)
        return standing

    def _with_used_id(self, draft: Draft) -> list[Match]:
        newest = self._rows.latest(self._rows.lines[draft.row.id])
        if newest.file in self._void and newest.row.retracted:  # taken back, but an id is never used twice
            match = self._new(draft)
            self._renamed[draft.row.id] = match.fields["id"]
            return [match]
        if any(getattr(newest.row, name, None) != getattr(draft.row, name, None) for name in _SUBJECT):
            whose = f"{newest.row.product} from {newest.row.source_id} in {newest.file}"
            self._refuse(draft, f"Row id: {quoted(draft.row.id)} already belongs to another row, of {whose}.")
            return []
        return [self._correction(draft, newest)]

    def _new(self, draft: Draft) -> Match:
        return Match(draft, "new", self._with_id(draft.fields))

    def _correction(self, draft: Draft, old: RowLine[Any]) -> Match:
        written = draft.fields | {"supersedes": old.row.id}
        if isinstance(draft.row, Evidence) and draft.row.retrieved_at <= old.row.retrieved_at:
            written |= dated_after(old.row, self._now)  # or it would rewrite days that have been published
        return Match(draft, "changed", self._with_id(written), old.row)

    def _with_id(self, fields: Fields) -> Fields:
        row_id = new_id(fields, self._taken)
        self._taken.add(row_id)
        return fields | {"id": row_id}

    def _refuse(self, draft: Draft, text: str) -> None:
        self.problems.append(Problem(draft.number, text))
