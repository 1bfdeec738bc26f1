"""Raw observations in plain lists, so that reading them needs no numpy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Sample:
    values: Sequence[float]
    denominators: Sequence[float] | None = None  # None for a mean
    clusters: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by column, the level of each line
