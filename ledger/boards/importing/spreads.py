"""Columns that give a value's uncertainty, known by their headings, each tied to the values that it describes."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from ledger.boards.editing.fields import PLUS_MINUS, STANDARD_DEVIATION, STANDARD_ERROR, SUCCESSES, squashed
from ledger.boards.editing.quantities import ENDS
from ledger.boards.importing.uses import IGNORED, KEPT, SCORES, SIZE, Use

LOW, HIGH = ENDS
OF_ONE_METRIC = (LOW, HIGH, PLUS_MINUS, STANDARD_ERROR, STANDARD_DEVIATION, SUCCESSES, SIZE)

_CI = "(95|ci|95ci|ci95)?"
_WORDS = {  # as `squashed` gives them
    STANDARD_ERROR: "(standard|std)err(or)?|sem?",
    STANDARD_DEVIATION: "(standard|std?)dev(iation)?|st?d|σ",
    LOW: f"{_CI}(low|lower|lo)(bound|limit)?{_CI}",
    HIGH: f"{_CI}(high|upper|hi)(bound|limit)?{_CI}",
    SUCCESSES: "(n|num)?(successes|correct|passed|solved)",
    SIZE: "n|ntotal|total|trials|attempts|samples|samplesize|runs",
}
_WITHIN = {
    STANDARD_ERROR: re.compile(r"(?<![a-z])((standard|std)[\W_]*err(or)?|s\.?e\.?m?)\.?(?![a-z])", re.IGNORECASE),
    STANDARD_DEVIATION: re.compile(r"(?<![a-z])((standard|std?)[\W_]*dev(iation)?|st?d|σ)(?![a-z])", re.IGNORECASE),
}
_MEAN = re.compile("^(mean|avg|average)|(mean|avg|average)$")


def corrected_plus_minus(uses: Mapping[str, Use]) -> dict[str, Use]:
    """A standard error is about half of a 95% interval's plus or minus, so its heading outranks that use."""
    return {
        heading: Use(next((role for role, words in _WITHIN.items() if words.search(heading)), PLUS_MINUS), use.name)
        for heading, use in uses.items()
        if use.role == PLUS_MINUS and not re.search(r"\d|\bci\b", heading, re.IGNORECASE)  # not "1.96 SE"
    }


def spread_columns(headings: Sequence[str], uses: Mapping[str, Use], size_is_given: bool = False) -> dict[str, Use]:
    """Uses for the columns that have none: those that name a column of values, or stand just after one."""
    values = [heading for heading in headings if heading in uses and uses[heading].role in ("value", SCORES)]
    free = [heading for heading in headings if heading not in uses]
    bare = {heading: role for heading in free if (role := _role(_stem(heading)))}
    sizes = [heading for heading, role in bare.items() if role == SIZE]
    is_long = not any(use.role == SCORES for use in uses.values())
    found: dict[str, Use] = {}
    for column in values or [""]:  # successes need no column of values
        metric = uses[column].name if len(values) > 1 else ""
        taken = {use.role for use in uses.values() if not metric or use.name in ("", metric)}
        own = _naming(column, free) if column else {}
        following = headings[headings.index(column) + 1 :] if column else headings
        for heading in following:
            if heading in bare and heading not in found:
                own.setdefault(bare[heading], heading)
            elif not is_long and heading not in own.values():
                break
        for heading in _leading_up_to(column, headings, bare, uses) if len(values) == 1 else ():
            own.setdefault(bare[heading], heading)
        if len(sizes) == 1 and own.get(SIZE, sizes[0]) == sizes[0]:
            own[SIZE] = sizes[0]  # the only one holds for every metric
        if taken.isdisjoint(OF_ONE_METRIC[:-1]):
            roles = _enough(own, size_is_given or SIZE in taken, has_values=bool(column))
        else:
            roles = [SIZE] * (SIZE in own and not taken.isdisjoint((STANDARD_DEVIATION, SUCCESSES)))
        found |= {own[role]: Use(role, "" if [own[role]] == sizes else metric) for role in roles if role not in taken}
    return found


def is_spread_of(column: str, heading: str) -> bool:
    roles = {_role(_stem(heading)), *_naming(column, [heading])}
    return not _role(_stem(column)) and not roles.isdisjoint((STANDARD_ERROR, STANDARD_DEVIATION))


def _leading_up_to(column: str, headings: Sequence[str], bare: Mapping[str, str], uses: Mapping[str, Use]) -> list[str]:
    """The spreads just before a column, unless they follow one that is not imported, which they may describe."""
    before = headings[: headings.index(column)][::-1]
    run = list(takewhile(bare.__contains__, before))
    is_spoken_for = any(uses.get(each, Use(KEPT)).role in (KEPT, IGNORED) for each in before[len(run) :][:1])
    return [] if is_spoken_for else run


def _enough(own: Mapping[str, str], has_size: bool, has_values: bool) -> list[str]:
    """The most direct way to an interval that these columns allow."""
    if has_values and LOW in own and HIGH in own:
        return [LOW, HIGH]
    if has_values and STANDARD_ERROR in own:
        return [STANDARD_ERROR]
    for role in (STANDARD_DEVIATION, SUCCESSES) if has_values else (SUCCESSES,):
        if role in own and (has_size or SIZE in own):
            return [role, SIZE] if SIZE in own else [role]
    return []


def _naming(column: str, headings: Sequence[str]) -> dict[str, str]:
    """By role, such as "accuracy_se" or "SD of time" for their columns."""
    name = re.escape(_MEAN.sub("", _stem(column)) or _stem(column))
    found = {}
    for heading in headings:
        for text in (_stem(heading), squashed(heading)):
            words = re.fullmatch(f"{name}(?:mean)?(.+)", text) or re.fullmatch(f"(.+?)(?:of)?{name}", text)
            if words and (role := _role(words[1])):
                found[role] = heading
    return found


def _stem(heading: str) -> str:
    """Without a unit in brackets, or the number that tells a repeated heading from the first."""
    return squashed(re.sub(r"\s*[(\[].*| #\d+$", "", heading))


def _role(words: str) -> str | None:
    return next((role for role, pattern in _WORDS.items() if re.fullmatch(pattern, words)), None)
