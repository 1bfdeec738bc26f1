"""What readers call a board's products, metrics, units and sources. Files and results know them by their ids."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import urlsplit

from core.engine.words import fact, figure
from core.records.board import Board, Metric
from core.records.source import Source

_ABBREVIATIONS = {
    "cer": "character error rate",
    "mos": "mean opinion score",
    "rtf": "real-time factor",
    "ttfb": "time to first byte",
    "ttft": "time to first token",
    "wer": "word error rate",
}
# The engine's sentences use these as ordinary words, so there an id that is one of them cannot be told apart.
_ORDINARY = re.compile(
    r"[\W\d]+|\w\w?|(?:best|board|bound|budget|cost|day|evidence|fee|fresh|interval|lead|margin|metric|month|offer"
    r"|one|origin|point|price|product|row|sample|score|source|test|upkeep|value|verdict|version|weight|year)s?"
)


def source_name(source: Source, url: str | None = None) -> str:
    """An id that was made from a host, such as reviews-example, is read as that host."""
    if source.name and source.name != source.id:
        return source.name
    for address in filter(None, (source.url, url)):
        try:
            host = (urlsplit(address).hostname or "").removeprefix("www.")
        except ValueError:
            continue
        if host.replace(".", "-") == source.id:
            return host
    return source.id


def looks_like_an_id(name: str) -> bool:
    return name.islower() and " " not in name


def spaced(name: str) -> str:
    return name.replace("_", " ")


def capitalised(name: str) -> str:
    """A name with capitals of its own, such as pH, is left alone."""
    return name[:1].upper() + name[1:] if name.islower() else name


class Names:
    def __init__(self, board: Board, sources: Iterable[Source] = ()) -> None:
        self._board = board
        given = {each.product: each.name or each.product for each in board.candidates}
        uses = Counter(given.values())
        self._products = {
            key: name if uses[name] == 1 or name == key else f"{name} ({key})" for key, name in given.items()
        }
        self._metrics = {each.id: each.name or _ABBREVIATIONS.get(each.id, spaced(each.id)) for each in board.metrics}
        self._sources = {each.id: source_name(each) for each in sources}

    def product(self, product: str) -> str:
        return self._products.get(product, product)

    def metric(self, metric: str) -> str:
        return self._metrics.get(metric, metric)

    def source(self, source: str) -> str:
        """Of an origin too, which mostly has its source's id."""
        return self._sources.get(source, source)

    @property
    def workload_unit(self) -> str:
        """In the plural."""
        unit = spaced(self._board.workload.unit) if self._board.workload else ""
        return f"{unit}s" if re.search(r"[a-z]{2}[a-rt-z]$", unit) and not unit.endswith(("ry", "ch", "min")) else unit

    def measured(self, metric: Metric, values: Iterable[float]) -> str:
        """From the least to the greatest: "1.5 to 1.9% of words wrong"."""
        ordered = sorted(values)
        ends = " to ".join(dict.fromkeys((figure(ordered[0]), figure(ordered[-1]))))
        return _with_unit(ends, metric)

    def exactly(self, metric: Metric, value: float) -> str:
        return _with_unit(fact(value), metric)

    def within(self, text: str) -> str:
        """One of the engine's sentences, with names for its ids."""
        names, pattern = self._in_sentences
        return pattern.sub(lambda found: names[found[0]], text) if pattern else text

    @cached_property
    def _in_sentences(self) -> tuple[dict[str, str], re.Pattern[str] | None]:
        board = self._board
        names = {key: spaced(key) for key in (*board.requirements, *board.conditions, *(m.unit for m in board.metrics))}
        names |= {board.workload.unit: self.workload_unit} if board.workload and "_" in board.workload.unit else {}
        names |= {meter: spaced(meter) for meter in (board.workload.meters if board.workload else ())}
        names |= self._sources | self._metrics | self._products
        names = {key: name for key, name in names.items() if not _ORDINARY.fullmatch(key.casefold())}
        if all(key == name for key, name in names.items()):
            return names, None
        names = {name: name for name in names.values()} | names
        # Longest first, and with those that stay as they are: one id may be part of another.
        ids = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return names, re.compile(rf"(?<![\w/-])(?:{ids})(?![\w/-])")


def _with_unit(number: str, metric: Metric) -> str:
    unit = metric.unit_name or spaced(metric.unit)
    return f"{number}{'' if unit.startswith('%') else ' '}{unit}"
