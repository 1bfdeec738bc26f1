"""Intervals from observation files, each bootstrapped once for as long as its file stays the same."""

import math
import weakref
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path, PureWindowsPath

from core.files.cache import Stamp, stamp
from core.files.faults import Fault
from core.files.observations import RETEST_COLUMNS, BadCells, ObservationTable
from core.files.rows import RowLine
from core.records.evidence import Evidence, Observations
from core.records.rules import FIRST_RULES, RULES, SECOND_RULES
from core.stats.sample import Sample
from core.stats.votes import Votes

Ends = tuple[float, float] | None

# For as long as each sample lives: an import's preview scores the same ones again after every tick of a box.
_drawn: dict[int, dict[tuple[int, str], Ends]] = {}


@dataclass
class _Loaded:
    stamp: Stamp
    table: ObservationTable | ValueError | BadCells
    intervals: dict[tuple[int, str], tuple[Evidence, Ends]] = field(default_factory=dict)  # by seed and row id
    digests: dict[str, tuple[Observations, bytes]] = field(default_factory=dict)  # by row id


class ObservationFiles:
    def __init__(self, root: Path, rules: int = RULES) -> None:
        self._root, self.rules = root, rules
        self._loaded: dict[str, _Loaded] = {}
        self.edition = object()  # another object whenever a file that was read has changed

    def changed(self) -> bool:
        return bool(self._stale())

    def refresh(self) -> None:
        for name in self._stale():
            del self._loaded[name]
            self.edition = object()

    def faults(self, line: RowLine[Evidence]) -> tuple[Fault, ...]:
        try:
            if line.row.observations:
                self._sample(line, line.row.observations)
        except BadCells as error:
            return error.faults
        return ()

    def knows(self, row: Evidence, seed: int) -> bool:
        """Whether `interval` would answer at once."""
        loaded = self._loaded.get(row.observations.name) if row.observations else None
        known = loaded.intervals.get((seed, row.id)) if loaded else None
        return known is not None and _same_claim(known[0], row)

    def by_listener_and_item(self, row: Evidence) -> Sample | None:
        """None if the row's observations do not name both, or cannot be read."""
        if row.observations is None or row.observations.votes_for:
            return None
        table = self._load(row.observations.name).table
        try:
            sample = (
                table.select(row.observations, self.rules, RETEST_COLUMNS)
                if isinstance(table, ObservationTable)
                else None
            )
        except (ValueError, BadCells):
            return None
        if sample is None or not all(name in sample.clusters for name in RETEST_COLUMNS):
            return None
        return replace(sample, clusters={name: sample.clusters[name] for name in RETEST_COLUMNS})

    def digest(self, row: Evidence) -> bytes | None:
        """That of the row's sample; None if it has none, or it cannot be read."""
        if (wanted := row.observations) is None:
            return None
        loaded = self._load(wanted.name)
        if isinstance(loaded.table, ObservationTable) and loaded.digests.get(row.id, (None,))[0] != wanted:
            try:
                sample = loaded.table.select(wanted, self.rules)
            except (ValueError, BadCells):
                return None
            size = b"" if self.rules > SECOND_RULES else b"%d" % len(sample.values)  # which once told copies apart
            loaded.digests[row.id] = wanted, sample.digest + size
        return loaded.digests[row.id][1] if row.id in loaded.digests else None

    def interval(self, line: RowLine[Evidence], seed: int) -> Ends:
        """In the row's unit. Raises BadCells if its observations are missing, altered or faulty."""
        wanted = line.row.observations
        if wanted is None:
            return None
        known, key = self._load(wanted.name).intervals, (seed, line.row.id)
        if key not in known or not _same_claim(known[key][0], line.row):
            known[key] = line.row, bootstrapped(self._sample(line, wanted), line.row, seed)
        return known[key][1]

    def _sample(self, line: RowLine[Evidence], wanted: Observations) -> Sample:
        name = wanted.name
        table = self._load(name).table
        if isinstance(table, BadCells):
            raise BadCells(table.faults)
        if isinstance(table, ValueError):
            raise BadCells([line.fault("observations.file", f"{name}: {table}")])
        if wanted.sha256 and not table.has_hash(wanted.sha256):
            message = f"{name} has changed since this row was written: its sha256 is now {table.sha256}"
            raise BadCells([line.fault("observations.sha256", message)])
        try:
            sample = table.select(wanted, self.rules)
        except ValueError as error:
            raise BadCells([line.fault("observations", f"{name}: {error}")]) from None
        # A value may rightly have been worked out before anyone noticed the lines that were pasted twice.
        if self.rules > FIRST_RULES and not (_fits(line, sample) or _fits(line, table.select(wanted, FIRST_RULES))):
            given = sample.estimate * (wanted.scale or 1)
            message = f"is {line.row.value:.12g}, but its observations in {name} give {given:.6g}"
            raise BadCells([line.fault("value", f"{message}; correct the value, or their where or scale")])
        if broken := beyond_the_scale(sample, wanted):
            raise BadCells([line.fault(*broken)])
        if line.row.is_a_panel:
            people, effective = sample.panel_size
            if people != line.row.sample_units or abs(effective - (line.row.effective_sample_size or 0)) > 1e-8:
                message = f"its observations in {name} have {people} respondents, and an effective {effective:.9f}"
                raise BadCells([line.fault("effective_sample_size", message)])
        return sample

    def _load(self, name: str) -> _Loaded:
        if name not in self._loaded:
            before = self._stamp(name)
            try:
                self._loaded[name] = _Loaded(before, ObservationTable(self._inside(name), name))
            except (ValueError, BadCells) as error:
                self._loaded[name] = _Loaded(before, error.with_traceback(None))
        return self._loaded[name]

    def _stale(self) -> list[str]:
        return [name for name, loaded in self._loaded.items() if self._stamp(name) != loaded.stamp]

    def _stamp(self, name: str) -> Stamp:
        try:
            return stamp(self._inside(name))
        except ValueError:
            return None

    def _inside(self, name: str) -> Path:
        """Rows come from outside, so neither a path nor a link in one may reach beyond the workspace."""
        if not PureWindowsPath(name).anchor:
            try:
                path = (self._root / name).resolve()
            except (OSError, RuntimeError, ValueError):
                raise ValueError("this path cannot be followed") from None
            if path.is_relative_to(self._root.resolve()):
                return path
        raise ValueError("the file must be inside the workspace, and named relative to it")


def bootstrapped(sample: Sample, row: Evidence, seed: int) -> Ends:
    """In the row's unit."""
    from core.stats.bootstrap import bootstrap_interval  # numpy and scipy load only for boards that need them

    if id(sample) not in _drawn:
        _drawn[id(sample)] = {}
        weakref.finalize(sample, _drawn.pop, id(sample))
    if (seed, row.id) not in (known := _drawn[id(sample)]):
        known[seed, row.id] = (
            sample.chance.ends if isinstance(sample, Votes) else bootstrap_interval(sample, seed, row.id)
        )
    ends, scale = known[seed, row.id], (row.observations and row.observations.scale) or 1
    lowest, highest = _scale_ends(row.observations)
    return (max(ends[0] * scale, lowest), min(ends[1] * scale, highest)) if ends else None


def _scale_ends(wanted: Observations | None) -> tuple[float, float]:
    lowest, highest = (wanted.lowest, wanted.highest) if wanted else (None, None)
    return -math.inf if lowest is None else lowest, math.inf if highest is None else highest


def beyond_the_scale(sample: Sample, wanted: Observations) -> tuple[str, str] | None:
    """The field to blame, and why. Ends that the lines themselves pass would make an interval too narrow."""
    if wanted.lowest is None and wanted.highest is None:
        return None
    (lowest, highest), (least, most) = _scale_ends(wanted), (end * (wanted.scale or 1) for end in sample.extremes)
    slack = 1e-8 * max(abs(least), abs(most))
    if least < lowest - slack:
        return "observations.lowest", f"is {lowest:g}, but an observation is {least:.6g}"
    return (
        ("observations.highest", f"is {highest:g}, but an observation is {most:.6g}")
        if most > highest + slack
        else None
    )


def _fits(line: RowLine[Evidence], sample: Sample) -> bool:
    """Whether the row's value is what its observations give, but for its rounding or twice their standard error."""
    row = line.row
    if row.value is None or row.observations is None or not math.isfinite(sample.estimate):
        return True
    scale = row.observations.scale or 1
    written = line.content().get("value") if line.text else None
    stated = Decimal(written if isinstance(written, Decimal | int) else repr(row.value))
    last_digit = int(stated.as_tuple().exponent)
    if last_digit == 0 and stated:  # 2000 may be 2034 to two digits
        last_digit = max(0, min(int(stated.normalize().as_tuple().exponent), stated.adjusted() - 1))
    slack = max(0.5 * 10.0 ** min(last_digit, 100), 2 * sample.standard_error * scale)
    return abs(row.value - sample.estimate * scale) <= slack + 1e-9 * abs(row.value)


def _same_claim(one: Evidence, other: Evidence) -> bool:
    return (one.observations, one.value) == (other.observations, other.value)
