"""One test that has reached a board under the names of two origins."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise, permutations
from math import isclose

from core.engine.admission import outweighs
from core.engine.results import CountedRow, LeftOutRow
from core.records.evidence import Evidence

same_number = isclose  # to nine digits: but for the rounding of a conversion between units
_UNLESS = "and is not marked as a separate test."


def twins(rows: Sequence[CountedRow], observed: Callable[[Evidence], Hashable]) -> Iterator[LeftOutRow]:
    """Of one row for each origin, those that repeat a weightier one."""
    # Comparing every pair would be slow on a large board, where nearly every value stands apart.
    values = sorted([each.value for each in rows])
    if not any(map(same_number, values, values[1:])) and not any(each.row.observations for each in rows):
        return
    by_value = sorted(rows, key=lambda each: each.value)
    tied = {each.row.id for pair in pairwise(by_value) if same_number(pair[0].value, pair[1].value) for each in pair}
    suspects = [each for each in rows if each.row.id in tied or each.row.observations]
    found = set()
    for copy, original in permutations(suspects, 2):
        is_lighter = copy.row.id not in found and outweighs(original.row, original.weight, copy.row, copy.weight)
        if is_lighter and (why := _likeness(copy, original, observed)):
            found.add(copy.row.id)
            yield LeftOutRow(copy.row, "same_origin", why)


def _likeness(copy: CountedRow, original: CountedRow, observed: Callable[[Evidence], Hashable]) -> str | None:
    ours, theirs = copy.row.observations, original.row.observations
    named = f"{original.row.id} from {original.row.origin_group}"
    if ours and theirs and (ours.name, ours.where) == (theirs.name, theirs.where):
        return f"It rests on the very observations of {named}."
    # A baseline has the same value in every test that uses it.
    if any(row.separate_test or row.by_definition for row in (copy.row, original.row)):
        return None
    if ours and theirs and (lines := observed(copy.row)) is not None and lines == observed(original.row):
        return f"It repeats the observations of {named}, {_UNLESS}"
    one, other = copy.interval, original.interval
    intervals_differ = one and other and not (same_number(one.low, other.low) and same_number(one.high, other.high))
    if same_number(copy.value, original.value) and not intervals_differ:
        return f"It repeats the value of {named}, {_UNLESS}"
    return None
