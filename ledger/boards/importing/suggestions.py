"""What a file's product names may stand for. A likeness is only ever suggested: Nova 2 is not Nova 3."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ledger.boards.editing.fields import squashed

_MOST_NAMES = 300
_MOST_SUGGESTED = 3
_LEAST_LIKENESS = 80


class NameChoice(NamedTuple):
    """A name of the file that is not a candidate's, as it is written."""

    name: str
    meant: str  # itself, unless a person or the catalogue has said otherwise
    suggestions: list[str]  # the likeliest first
    is_open: bool  # nobody has said yet
    is_close: bool  # the likeliest differs only in its spelling, a maker before it or a date after it

    @property
    def likely(self) -> str | None:
        return self.suggestions[0] if self.is_open and self.suggestions else None


def name_choices(
    names: Iterable[str], answers: Mapping[str, str], spellings: Mapping[str, str], present: Collection[str]
) -> list[NameChoice]:
    """`spellings` lead to the products that they stand for. One that the file has already is no other's name."""
    by_digits: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for spelling, product in spellings.items():
        if product not in present:
            by_digits.setdefault(_digits(spelling), []).append((_letters(spelling), product))
    choices = []
    for name in list(names)[: 10 * _MOST_NAMES]:
        scores = _likenesses(name, by_digits)
        best = sorted((each for each in scores if scores[each] >= _LEAST_LIKENESS), key=lambda each: -scores[each])
        is_close = list(scores.values()).count(100) == 1
        choices.append(NameChoice(name, answers.get(name, name), best[:_MOST_SUGGESTED], name not in answers, is_close))
    choices.sort(key=lambda each: (not each.suggestions, each.name.casefold()))
    return choices[:_MOST_NAMES]


def suggested_names(choices: Iterable[NameChoice]) -> dict[str, str]:
    """Those that are safe to take at once: not Nova for Nova Pro, nor one product for two names."""
    likely = {each.name: each.likely for each in choices if each.likely and each.is_close}
    products = list(likely.values())
    return {name: product for name, product in likely.items() if products.count(product) == 1}


def _likenesses(name: str, by_digits: Mapping[tuple[str, ...], list[tuple[str, str]]]) -> dict[str, float]:
    from rapidfuzz.fuzz import ratio

    model = name.rpartition("/")[2]
    forms = {re.sub(r"[-_ ]\d{4}$", "", model): _LEAST_LIKENESS}  # a short date, or else the model's number
    forms |= dict.fromkeys((name, model, re.sub(r"[-_ ]?20\d\d-?\d\d-?\d\d$", "", model)), 100)
    scores: dict[str, float] = {}
    for form, most in forms.items():
        ours = _letters(form)
        for spelling, product in by_digits.get(_digits(form), ()):
            is_part = min(len(ours), len(spelling)) > 4 and (ours in spelling or spelling in ours)
            likeness = min(most, max(ratio(ours, spelling), _LEAST_LIKENESS * is_part))
            scores[product] = max(scores.get(product, 0), likeness)
    return scores


def _letters(name: str) -> str:
    return squashed(name.replace("+", "plus"))


def _digits(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+", name))
