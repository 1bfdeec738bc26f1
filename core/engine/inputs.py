"""All that a board is scored from, and changes to try on it."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from core.records.board import Board
from core.records.evidence import Evidence
from core.records.price import Price
from core.records.rules import RULES
from core.records.source import Source
from core.stats.sample import Sample

# A row's interval from its observations, in the row's unit, for a seed. Handed in: it is slow, and so is cached.
Bootstrap = Callable[[Evidence, int], tuple[float, float] | None]


@dataclass(frozen=True, slots=True)
class Inputs:
    board: Board
    sources: Mapping[str, Source]
    # A correction never crosses to another product or metric, so each of these groups stands alone.
    evidence: Mapping[tuple[str, str], Sequence[Evidence]]  # by product and metric
    prices: Mapping[str, Sequence[Price]]  # by product
    bootstrap: Bootstrap
    include_private: bool = False
    foresight: bool = False  # rows dated after the instant exist too, so that time can be tried apart from news
    # Equal for two rows whose observations hold the same numbers; None where they cannot be read.
    observed: Callable[[Evidence], Hashable] = lambda row: None
    withheld: Collection[str] = ()  # candidates that only a private source knows of
    rules: int = RULES


@dataclass(frozen=True, slots=True)
class Changes:
    """What is not in the files: a what-if, or an import that is still to be written."""

    board: Board | None = None
    evidence: Sequence[Evidence] = ()  # further rows, which may supersede those in the files
    prices: Sequence[Price] = ()
    sources: Sequence[Source] = ()  # new, or in place of the one with the same id
    samples: Mapping[str, Sample] = field(default_factory=dict)  # by row id, observations that have no file yet

    def applied_to(self, inputs: Inputs) -> Inputs:
        evidence: dict[tuple[str, str], list[Evidence]] = {}
        for row in self.evidence:
            subject = row.product, row.metric
            evidence.setdefault(subject, list(inputs.evidence.get(subject, ()))).append(row)
        prices: dict[str, list[Price]] = {}
        for price in self.prices:
            prices.setdefault(price.product, list(inputs.prices.get(price.product, ()))).append(price)
        sources = {**inputs.sources, **{source.id: source for source in self.sources}}
        unused = {key for key, source in sources.items() if source.status in ("private", "forbidden")}
        named = {row.product for rows in (self.evidence, self.prices) for row in rows if row.source_id not in unused}
        return replace(
            inputs,
            board=self.board or inputs.board,
            sources=sources,
            withheld=set(inputs.withheld) - named,
            evidence={**inputs.evidence, **evidence} if evidence else inputs.evidence,
            prices={**inputs.prices, **prices} if prices else inputs.prices,
        )
