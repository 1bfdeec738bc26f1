"""Intervals from observation files, each bootstrapped once for as long as its file stays the same."""

import weakref
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from core.files.cache import Stamp, stamp
from core.files.faults import Fault
from core.files.observations import BadCells, Table
from core.files.rows import Line
from core.records.evidence import Evidence, Observations
from core.stats.sample import Sample

Ends = tuple[float, float] | None

# For as long as each sample lives: an import's preview scores the same ones again after every tick of a box.
_drawn: dict[int, dict[tuple[int, str], Ends]] = {}


@dataclass
class _Loaded:
    stamp: Stamp
    table: Table | ValueError | BadCells
    intervals: dict[tuple[int, str], tuple[Observations, Ends]] = field(default_factory=dict)  # by seed and row id


class ObservationFiles:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._loaded: dict[str, _Loaded] = {}
        self.edition = object()  # another object whenever a file that was read has changed

    def changed(self) -> bool:
        return bool(self._stale())

    def refresh(self) -> None:
        for name in self._stale():
            del self._loaded[name]
            self.edition = object()

    def faults(self, line: Line[Evidence]) -> tuple[Fault, ...]:
        try:
            if line.row.observations:
                self._sample(line, line.row.observations)
        except BadCells as error:
            return error.faults
        return ()

    def knows(self, row: Evidence, seed: int) -> bool:
        """Whether `interval` would answer at once."""
        loaded = self._loaded.get(_name(row.observations)) if row.observations else None
        known = loaded.intervals.get((seed, row.id)) if loaded else None
        return known is not None and known[0] == row.observations

    def by_listener_and_item(self, row: Evidence) -> Sample | None:
        """None if the row's observations do not name both, or cannot be read."""
        if row.observations is None:
            return None
        table = self._load(_name(row.observations)).table
        try:
            wanted = replace(row.observations, clusters=("listener", "item"))
            return table.select(wanted) if isinstance(table, Table) else None
        except (ValueError, BadCells):
            return None

    def interval(self, line: Line[Evidence], seed: int) -> Ends:
        """In the row's unit. Raises BadCells if its observations are missing, altered or faulty."""
        wanted = line.row.observations
        if wanted is None:
            return None
        known, key = self._load(_name(wanted)).intervals, (seed, line.row.id)
        if key not in known or known[key][0] != wanted:
            known[key] = wanted, bootstrapped(self._sample(line, wanted), line.row, seed)
        return known[key][1]

    def _sample(self, line: Line[Evidence], wanted: Observations) -> Sample:
        name = _name(wanted)
        table = self._load(name).table
        if isinstance(table, BadCells):
            raise BadCells(table.faults)
        if isinstance(table, ValueError):
            raise BadCells([line.fault("observations.file", f"{name}: {table}")])
        if wanted.sha256 and not table.has_hash(wanted.sha256):
            message = f"{name} has changed since this row was written: its sha256 is now {table.sha256}"
            raise BadCells([line.fault("observations.sha256", message)])
        try:
            return table.select(wanted)
        except ValueError as error:
            raise BadCells([line.fault("observations", f"{name}: {error}")]) from None

    def _load(self, name: str) -> _Loaded:
        if name not in self._loaded:
            before = self._stamp(name)
            try:
                self._loaded[name] = _Loaded(before, Table(self._inside(name), name))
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
        known[seed, row.id] = bootstrap_interval(sample, seed, row.id)
    ends, scale = known[seed, row.id], (row.observations and row.observations.scale) or 1
    return (ends[0] * scale, ends[1] * scale) if ends else None


def _name(wanted: Observations) -> str:
    return wanted.file.replace("\\", "/")
