"""Who is speaking: a source's name, its owner, and whether a product is its own."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from core.engine.names import source_name as _named
from core.records.source import Source
from ledger.recommendations.catalogue.names import name_key
from ledger.recommendations.pages.rights import publication_of
from ledger.recommendations.parsing.hosts import bare_host, domain_name, unpadded

_LISTED = re.compile("“(.+)” is listed")
_MAKER = re.compile(r" (?:by|from|von|par|de) (.+)|\((.+)\)")
_SHORTEST_BRAND = 3


def source_name(source: str | None, url: str, register: Mapping[str, Source]) -> str:
    return _named(register[source]) if source and source in register else source or bare_host(url)


def owners_of(register: Mapping[str, Source], *, publishable: bool = False) -> dict[str, str]:
    """By source. An owner is one however it is spelt, and may be given as another source's id or name.

    With `publishable`, the entries of sources that may not be published are not even consulted.
    """
    if publishable:
        register = {key: each for key, each in register.items() if publication_of([key], register) != "none"}
    spelt: dict[str, str] = {}
    for spelling in (each.owner or _named(each) for each in register.values()):
        spelt.setdefault(name_key(spelling), spelling)
    above = {
        name_key(name): name_key(each.owner or _named(each))
        for each in sorted(register.values(), key=lambda each: bool(each.owner))
        for name in filter(None, (each.id, _named(each)))
    }

    def owner(source: Source) -> str:
        chain = [name_key(source.owner or _named(source))]
        while chain[0] and (key := above.get(chain[-1], chain[-1])) not in chain:
            chain.append(key)
        return spelt[min(chain[chain.index(key) :])] if chain[0] else source.id

    return {each.id: owner(each) for each in register.values()}


def brands_of(url: str, source: Source | None, signals: Iterable[Mapping[str, str]]) -> frozenset[str]:
    """The names under which this page's publisher would sell, as keys."""
    host = bare_host(url)
    domain = domain_name(host)
    names = [domain, unpadded(domain), domain and domain + host.rpartition(".")[2]]
    names += [source.name or "", source.owner or ""] if source else []
    names += [
        found[1] for each in signals if each["kind"] == "vendor_author" and (found := _LISTED.match(each["text"]))
    ]
    return frozenset(key for name in names if len(key := name_key(name)) >= _SHORTEST_BRAND)


def is_own(product: str, brands: frozenset[str]) -> bool:
    return not brands.isdisjoint(_possible_brands(product))


@lru_cache(maxsize=4096)
def _possible_brands(product: str) -> frozenset[str]:
    words = re.split(r"[\s.]+", product)
    makers = [name for found in _MAKER.findall(product) for name in found if name]
    return frozenset(map(name_key, [*("".join(words[: n + 1]) for n in range(len(words))), *makers]))
