"""What has changed in the ledger since a day. Pure: give it all histories, or only those that may be published."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from ledger.recommendations.consensus.counting import VERDICT_WORDS

CHANGE_WORDS = {
    "new": "New",
    "dropped": "Dropped",
    "promoted": "Promoted",
    "demoted": "Demoted",
    "reversed": "Reversed",
}
_BEST_FIRST = list(VERDICT_WORDS)


class Version(NamedTuple):
    """How a row stood from a moment on."""

    row: int
    at: datetime  # in UTC
    verdict: str | None  # of VERDICT_WORDS; None once it has left the ledger
    rank: int | None = None
    by_checker: bool = False  # a correction or a withdrawal, and no change of the reviewer's mind

    @property
    def in_words(self) -> str:
        return VERDICT_WORDS[self.verdict] + (f", no. {self.rank}" if self.rank else "") if self.verdict else ""


class History(NamedTuple):
    """One row through all its versions, oldest first, under the names that it has now."""

    category: str | None
    product: str
    source: str | None
    url: str
    versions: Sequence[Version]
    source_name: str = ""
    use: str | None = None
    date: str | None = None  # the page's
    in_thread: bool = False


class PickChange(NamedTuple):
    kind: str
    of: History
    before: Version | None
    after: Version

    @property
    def date(self) -> str:
        return self.after.at.date().isoformat()

    def as_json(self) -> dict[str, Any]:
        return {
            "date": self.date,
            "kind": self.kind,
            "category": self.of.category,
            "product": self.of.product,
            "source": self.of.source,
            "row": self.after.row,
            "url": self.of.url,
            "before": self.before and self.before.verdict,
            "after": self.after.verdict,
            "by_checker": self.after.by_checker,
        }


def changes_since(histories: Iterable[History], day: date) -> list[PickChange]:
    """By category, then newest first. A change is dated when it entered the ledger."""
    alike = defaultdict(list)
    for history in histories:
        alike[history.source, history.category, history.product, history.use].append(history)
    found = [change for group in alike.values() for history in group for change in _changes(history, group, day)]
    found.sort(key=lambda change: (change.of.product.casefold(), change.of.url, change.after.at))
    found.sort(key=lambda change: change.date, reverse=True)
    return sorted(found, key=lambda change: (not change.of.category, (change.of.category or "").casefold()))


def _changes(history: History, alike: list[History], day: date) -> Iterator[PickChange]:
    for before, after in zip([None, *history.versions], history.versions, strict=False):
        if after.at.date() < day:
            continue
        if before is None and (earlier := _on_an_earlier_page(history, alike)) and (kind := _kind(earlier, after)):
            yield PickChange(kind, history, earlier, after)
        elif kind := _kind(before, after):
            yield PickChange(kind, history, before, after)


def _on_an_earlier_page(history: History, alike: list[History]) -> Version | None:
    """What the same source had said until then. Ranks in two different lists are not compared."""
    if history.in_thread or not history.date:
        return None
    said = []
    for other in alike:
        if other.url != history.url and not other.in_thread and other.date and other.date < history.date:
            known = [version for version in other.versions if version.at <= history.versions[0].at]
            said += [(other.date, other.url, version) for version in known[-1:] if version.verdict]
    return max(said, key=lambda each: each[:2])[2]._replace(rank=None) if said else None


def _kind(before: Version | None, after: Version) -> str | None:
    if before is None or before.verdict is None:
        return "new" if after.verdict else None
    if after.verdict is None:
        return "dropped"
    if (before.verdict == "against") != (after.verdict == "against"):
        return "reversed"
    fall = _BEST_FIRST.index(after.verdict) - _BEST_FIRST.index(before.verdict)
    if not fall and before.rank and after.rank and after.verdict != "against":
        fall = after.rank - before.rank
    return None if not fall else "demoted" if fall > 0 else "promoted"
