"""What the reader has learned from labelled pages. tests/accuracy/training makes the file."""

from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from ledger.recommendations.readers.rules.lexicon import Lexicon
from ledger.recommendations.readers.rules.trees import Trees

FILE = "reader/learned.npz"


@dataclass(frozen=True)
class Learned:
    features: list[str]  # the names of the columns that the trees read, in their order
    trees: Trees
    lexicon: Lexicon

    def save(self, path: Path) -> None:
        words, pages = np.array(sorted(self.lexicon.pages.items()), dtype=np.uint32).T
        np.savez_compressed(path, features=self.features, words=words, pages=pages, **vars(self.trees))


@cache
def shipped() -> Learned:
    with files("resources").joinpath(FILE).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        trees = Trees(*(arrays[field.name] for field in fields(Trees)))
        lexicon = Lexicon(dict(zip(arrays["words"].tolist(), arrays["pages"].tolist(), strict=True)))
        return Learned(arrays["features"].tolist(), trees, lexicon)
