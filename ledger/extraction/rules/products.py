"""Gathers the findings that are about one product, however its name is shortened."""

from collections.abc import Iterable, Iterator

from ledger.extraction.rules.names import tokens
from ledger.extraction.rules.outline import Finding
from ledger.extraction.rules.wording import VARIANT_WORDS

Key = tuple[str, ...]


def group_by_product(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Each product's findings, in the order given."""
    groups: list[list[Finding]] = []
    by_name: dict[Key, list[Finding]] = {}
    by_short_form: dict[Key, list[Finding]] = {}
    for finding in findings:
        key = tokens(finding.name)
        group = by_name.get(_unordered(key))
        if group is None:
            related = [by_short_form.get(key), *(by_name.get(_unordered(form)) for form in _short_forms(key))]
            group = next((g for g in related if g and (finding.series is None or g[0].series != finding.series)), None)
        if group is None:
            groups.append(group := [])
            for form in _short_forms(key):
                by_short_form.setdefault(form, group)
        by_name.setdefault(_unordered(key), group)
        group.append(finding)
    return groups


def _unordered(key: Key) -> Key:
    return tuple(sorted(key))


def _short_forms(key: Key) -> Iterator[Key]:
    """The name without its brand or its description, but never without what sets a model apart: K1 is not K1 Pro."""
    for end in range(len(key), 0, -1):
        for start in range(min(end, 4)):
            form = key[start:end]
            if form != key and not all(token.isdigit() or token in VARIANT_WORDS for token in form):
                yield form
        if key[end - 1] in VARIANT_WORDS or any(map(str.isdigit, key[end - 1])) or len(key[end - 1]) == 1:
            return
