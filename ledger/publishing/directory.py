"""Every product on the site, measured or recommended, as one entry under all its names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from core.records.board import Board
from ledger.publishing.pages import slug
from ledger.publishing.recommendations import PublicRow
from ledger.recommendations.catalogue.names import name_key


@dataclass(eq=False)
class Product:
    name: str
    address: str
    names: set[str] = field(default_factory=set)  # only those that a public row or a published board spells
    rows: list[PublicRow] = field(default_factory=list)

    @property
    def other_names(self) -> list[str]:
        return sorted(name for name in self.names if name.casefold() != self.name.casefold())


class Directory:
    def __init__(
        self, boards: Iterable[Board], rows: Iterable[PublicRow], aliases: Mapping[str, Sequence[str]]
    ) -> None:
        """`aliases` is the catalogue's, by a name's key. They join entries and are never shown: some are private."""
        self._aliases, self._by_key, self._by_name = aliases, dict[str, Product](), dict[str, Product]()
        candidates, named = [each for board in boards for each in board.candidates], set[Product]()
        for candidate in sorted(candidates, key=lambda each: (not each.name, each.product, each.name or "")):
            product = self._entry(candidate.product, candidate.name or candidate.product)
            if candidate.name and product not in named:
                product.name = candidate.name
                named.add(product)
        by_product: dict[str, list[PublicRow]] = {}
        for row in rows:
            by_product.setdefault(row.product, []).append(row)
        for name, own in sorted(by_product.items()):
            product = self._entry(name, *sorted({row.spelt[0] for row in own}))
            product.name = product.name if product in named else name
            named.add(product)
            product.rows += own

    def __getitem__(self, name: str) -> Product:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    @property
    def products(self) -> list[Product]:
        return sorted(set(self._by_name.values()), key=lambda each: (each.name.casefold(), each.address))

    def _entry(self, *names: str) -> Product:
        """The first name gives a new entry its address."""
        keys = [name_key(name) or name for name in names]
        keys += [name_key(alias) for key in keys for alias in self._aliases.get(key, ())]
        known = [self._by_name[name] for name in names[:1] if name in self._by_name]
        known += [self._by_key[key] for key in keys if key in self._by_key]
        product = known[0] if known else Product(names[0], f"products/{slug(names[0])}.html")
        for key in keys:
            self._by_key.setdefault(key, product)
        product.names |= {name for name in names if self._by_name.setdefault(name, product) is product}
        return product
