"""Which product a part of a name stands for: "AssemblyAI" for assemblyai-universal, "the K7" for Birchline K7."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ledger.language.vocabulary import english
from ledger.recommendations.catalogue.names import name_key

RULED_OUT = "≠"  # before one of a product's other names: an editor has said that this does not mean it

_PART = re.compile(r"[^\W_](?:[^\W_]|(?<=\d)\.(?=\d))*")


class Fit(NamedTuple):
    product: str
    short_name: str  # the words that fit, as they are written
    has_maker: bool
    has_model: bool
    is_whole_model: bool


class _Known(NamedTuple):
    product: str
    parts: list[str]  # the keys of the words of one of its names, the maker's first
    stretches: dict[str, range]  # by key, each unbroken stretch of them


def own_names(names: Sequence[str]) -> list[str]:
    return [name for name in names if not name.startswith(RULED_OUT)]


def ruled_out_names(names: Sequence[str]) -> list[str]:
    return [name.removeprefix(RULED_OUT) for name in names if name.startswith(RULED_OUT)]


def parts_of(name: str) -> list[str]:
    return _PART.findall(re.sub(r"['’]s\b", "", name).replace("+", " Plus"))


def takes_any_version(product: str) -> bool:
    """An id with no number, such as google-chirp, names a service, whose versions come and go."""
    return re.fullmatch("[a-z]+(?:[-_][a-z]+)*", product) is not None


class ShortNames:
    def __init__(self, products: Mapping[str, Sequence[str]], ordinary_words: frozenset[str]) -> None:
        """`ordinary_words` are those that the answer writes in lower case, so a capital does not make them a name."""
        self._ordinary = ordinary_words
        self._ruled_out = {(each, name_key(name)) for each in products for name in ruled_out_names(products[each])}
        self._known = [
            _known(product, name)
            for product, names in products.items()
            for name in (product, *own_names(names))
            if name == product or not name.startswith(f"{product} ")  # its version alone names nothing
        ]

    def fits(self, written: str) -> list[Fit]:
        """One for each product that it may stand for."""
        parts = parts_of(written)
        found = (fit for known in self._known for fit in self._fit(parts, known))
        return list({fit.product: fit for fit in sorted(found, key=lambda fit: fit[2:])}.values())

    def is_ruled_out(self, fit: Fit) -> bool:
        return (fit.product, name_key(fit.short_name)) in self._ruled_out

    def makers_in(self, written: str) -> set[str]:
        """The products whose maker's name it holds."""
        keys = set(map(name_key, parts_of(written)))
        return {known.product for known in self._known if known.parts and known.parts[0] in keys}

    def _fit(self, parts: list[str], known: _Known) -> Iterator[Fit]:
        keys, covered, fitting, at = [name_key(part) for part in parts], set[int](), list[int](), 0
        while at < len(keys):
            end = next((n for n in range(min(len(keys), at + 6), at, -1) if "".join(keys[at:n]) in known.stretches), at)
            covered.update(known.stretches.get("".join(keys[at:end]), ()))
            fitting += range(at, end)
            at = max(end, at + 1)
        model = {n for n in covered if n and not _is_generic(known.parts[n]) and not _is_number(known.parts[n])}
        has_maker = 0 in covered and not _is_generic(known.parts[0])
        if not (has_maker or model):
            return
        for at, key in enumerate(keys):
            if at in fitting or _is_generic(key):
                continue
            if at < fitting[0]:  # its maker's owner, or another maker
                is_harmless = has_maker or key in self._ordinary
            elif _is_number(key):
                is_harmless = takes_any_version(known.product) and bool(model)
            else:
                is_described = len(model) + has_maker > 1 and key.isalpha()
                is_harmless = not english("variant").fullmatch(key) and (is_described or self._only_describes(key))
            if not is_harmless:
                return
        left_out = (part for n, part in enumerate(known.parts) if n and n not in covered)
        is_whole = all(_is_generic(part) or _is_number(part) for part in left_out)
        yield Fit(known.product, " ".join(parts[at] for at in fitting), has_maker, bool(model), is_whole)

    def _only_describes(self, key: str) -> bool:
        is_a_name = any(key in known.parts for known in self._known)
        return not is_a_name and (key in self._ordinary or english("not_a_product").fullmatch(key) is not None)


def _known(product: str, name: str) -> _Known:
    parts = [name_key(part) for part in parts_of(name)]
    spans = (range(start, end) for start in range(len(parts)) for end in range(start + 1, len(parts) + 1))
    stretches = {"".join(parts[span.start : span.stop]): span for span in spans}
    stretches |= {f"v{part}": range(n, n + 1) for n, part in enumerate(parts) if part.isdigit()}
    if parts and (maker := re.fullmatch(r"(.{5,})ai", parts[0])):  # "Assembly" for AssemblyAI
        stretches[maker[1]] = range(1)
    return _Known(product, parts, stretches)


def _is_generic(key: str) -> bool:
    return english("generic").fullmatch(key) is not None


def _is_number(key: str) -> bool:
    return re.fullmatch(r"v?[\d.]+", key) is not None
