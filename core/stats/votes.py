"""Pairwise votes in plain lists. One fit serves all the rows that rest on them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from core.records.evidence import LEFT, RIGHT
from core.stats.sample import Sample, once_over

if TYPE_CHECKING:
    from core.stats.bradley_terry import Chance


@dataclass(frozen=True)
class Poll:
    left: Sequence[str]
    right: Sequence[str]
    shares: Sequence[float]  # the left product's: 1, 0, or 0.5 for a tie
    clusters: Mapping[str, Sequence[str]]
    reference: str

    @cached_property
    def chances(self) -> "dict[str, Chance]":
        """Raises ValueError for too many products."""
        from core.stats.bradley_terry import chances  # numpy and scipy load only for boards that need them

        return chances(self.left, self.right, self.shares, self.clusters, self.reference)

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(repr(once_over(zip(self.left, self.right, self.shares, strict=True))).encode()).digest()

    def sample_for(self, product: str) -> "Votes":
        """Raises ValueError if the votes give it no chance."""
        if product not in self.chances:
            raise ValueError(f"no chain of wins and losses links {product} with {self.reference}")
        labels = {**self.clusters, LEFT: self.left, RIGHT: self.right}
        return Votes(self.shares, None, labels, poll=self, chance=self.chances[product])


@dataclass(frozen=True, kw_only=True)
class Votes(Sample):
    """A poll as one product's observations."""

    poll: Poll
    chance: "Chance"

    @cached_property
    def estimate(self) -> float:
        return self.chance.value

    @property
    def standard_error(self) -> float:
        """No slack: there is only one way to work out a row's value from its votes."""
        return 0.0

    @cached_property
    def digest(self) -> bytes:
        return self.poll.digest
