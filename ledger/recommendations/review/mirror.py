"""The ledger as plain files, for git: the rows in force, and the keys of those that a decision has taken out.

A row keeps its key through every correction, and each decision about it raises its revision. So whichever of two
copies has the higher revision is the later, whatever the clocks say and however git has merged the lines.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from allowlist.errors import Refused
from allowlist.urls import normalise
from core.files.faults import Fault, validation_faults
from core.files.text import decode, read_bytes, write_atomically
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import Kind
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.fields import FIELDS, Fields
from ledger.recommendations.review.listing import INSTANT

MIRROR = "ledger/rows.jsonl"
WITHDRAWN = "ledger/withdrawn.jsonl"
NAMES = "ledger/names.jsonl"
_MOST_BYTES = 2**30
_LONGEST_NAME = 600  # a job's, with room to spare
_GIT_MARKER = re.compile(r"([<=>|])\1{6}(?: |$)")
_UNSTORABLE = re.compile("[\ud800-\udfff]")

Lateness = tuple[int, bool, bool, str, str]


class Withdrawal(BaseModel, defer_build=True):
    key: str = Field(pattern=r"^\w{1,64}$")
    revision: int = Field(ge=0, lt=2**31)


class Excerpt(BaseModel, defer_build=True):
    field: str
    text: str


class MirroredRow(Withdrawal):
    """A line that an earlier release wrote has only the first six of these, and a key made from them."""

    fields: Fields
    url: str
    evidence: list[Excerpt] = []
    model: str | None = None
    checked_by: str = Field(min_length=1)
    checked_at: AwareDatetime
    first_checked_at: AwareDatetime | None = None
    read_at: AwareDatetime | None = None
    thread: bool = False
    saved_copy: bool = True  # in doubt, no request is made for it unasked
    source: str | None = None
    sources: list[str] = []

    @property
    def lateness(self) -> Lateness:
        return lateness(self.revision, True, bool(self.evidence), self.checked_at, self.fields)


class MirroredName(BaseModel, defer_build=True):
    kind: Kind
    name: str = Field(max_length=_LONGEST_NAME)
    same_as: str | None = Field(default=None, max_length=_LONGEST_NAME)
    board: str | None = None
    chosen: bool = False
    distinct_from: list[str] = []
    revision: int = Field(ge=1, lt=2**30)

    @property
    def key(self) -> tuple[Kind, str]:
        return self.kind, name_key(self.name)

    @property
    def lateness(self) -> tuple[int, str, str, str, list[str]]:
        return (
            self.revision,
            name_key(self.same_as or ""),
            self.board or "",
            self.name * self.chosen,
            self.distinct_from,
        )


def lateness(revision: int, in_force: bool, quoted: bool, checked_at: datetime, fields: Fields) -> Lateness:
    """Orders two copies of a row, alike on every computer. If two people decided at once, the row stays."""
    return revision, in_force, quoted, f"{checked_at:{INSTANT}}", repr(fields.without_quotations())


def key_from_content(url: str, product: str, job: str, checked_at: datetime) -> str:
    """For a row from before rows had keys."""
    return hashlib.sha256(json.dumps([url, product, job, f"{checked_at:{INSTANT}}"]).encode()).hexdigest()[:32]


@dataclass
class Mirror:
    rows: dict[str, MirroredRow] = field(default_factory=dict)  # by key, the latest
    withdrawn: dict[str, int] = field(default_factory=dict)  # revisions, by key
    names: dict[tuple[Kind, str], MirroredName] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    unread: dict[str, list[str]] = field(default_factory=dict)  # faulty lines, by file: they are written back
    is_legible: bool = True


def read_mirror(root: Path, *, is_sample: bool, rows_too: bool = True) -> Mirror:
    mirror = Mirror()
    for name in (MIRROR, WITHDRAWN, NAMES) if rows_too else (WITHDRAWN,):
        for number, line in _lines(root, name, mirror):
            try:
                if name == WITHDRAWN:
                    found = Withdrawal.model_validate_json(line)
                    mirror.withdrawn[found.key] = max(found.revision, mirror.withdrawn.get(found.key, 0))
                elif name == NAMES:
                    named = _name(line, is_sample)
                    mirror.names[named.key] = max(
                        mirror.names.get(named.key, named), named, key=lambda each: each.lateness
                    )
                else:
                    row = _row(line, is_sample)
                    mirror.rows[row.key] = max(row, mirror.rows.get(row.key, row), key=lambda each: each.lateness)
            except (ValueError, Refusal, Refused) as error:
                mirror.faults.append(_fault(name, number, error))
                mirror.unread.setdefault(name, []).append(line)
    return mirror


def write_mirror(
    root: Path, rows: Iterable[dict[str, Any]], withdrawn: dict[str, int], names: Iterable[dict[str, Any]], was: Mirror
) -> None:
    """Withdrawals first: a crash between the writes must not lose one."""
    gone = [{"key": key, "revision": revision} for key, revision in sorted(withdrawn.items())]
    for name, records in ((WITHDRAWN, gone), (MIRROR, rows), (NAMES, names)):
        content = json_lines(records) + "".join(f"{line}\n" for line in was.unread.get(name, ()))
        if content or (root / name).exists():
            write_atomically(root / name, content)


def json_lines(records: Iterable[dict[str, Any]]) -> str:
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return lines.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")  # some readers take these for line ends


def _lines(root: Path, name: str, mirror: Mirror) -> Iterator[tuple[int, str]]:
    try:
        text = decode(read_bytes(root / name, _MOST_BYTES)) if (root / name).exists() else ""
    except ValueError as error:
        mirror.faults.append(Fault(name, None, None, str(error)))
        mirror.is_legible = False
        return
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip() and not _GIT_MARKER.match(line):  # both sides of a conflict count
            yield number, line


def _given(line: str, is_sample: bool) -> dict[str, Any]:
    given = json.loads(line)
    if not isinstance(given, dict) or "\\u0000" in line or _UNSTORABLE.search(json.dumps(given, ensure_ascii=False)):
        raise ValueError(line)
    if given.get("sample") and not is_sample:
        raise Refusal("this is a sample's row, which cannot enter a real workspace")
    return given


def _name(line: str, is_sample: bool) -> MirroredName:
    named = MirroredName.model_validate(_given(line, is_sample))
    if not all(name_key(each) for each in (named.name, named.same_as or named.name)):
        raise Refusal("a name needs a letter or a digit")
    return named


def _row(line: str, is_sample: bool) -> MirroredRow:
    given = _given(line, is_sample)
    stated = {name: given[each.key] for name, each in FIELDS.items() if each.key in given}
    row = MirroredRow.model_validate({"key": "none", "revision": 0} | given | {"fields": stated})
    for name, each in FIELDS.items():
        if each.kind in ("choice", "date", "number"):
            each.tidied(getattr(row.fields, name))
    if not name_key(row.fields.product):
        raise Refusal("a row needs the product's name")
    normalise(row.url)
    if "key" not in given:
        row.key = key_from_content(row.url, row.fields.product, row.fields.job, row.checked_at)
    return row


def _fault(name: str, number: int, error: Exception) -> Fault:
    if isinstance(error, ValidationError) and error.errors()[0]["loc"]:
        return next(validation_faults(error, name, lambda _: number))
    said = (
        f"this is not a {'name' if name == NAMES else 'row'} of the ledger"
        if isinstance(error, ValueError)
        else str(error).rstrip(".")
    )
    return Fault(name, number, None, f"{said}; mend the line, or delete it")
