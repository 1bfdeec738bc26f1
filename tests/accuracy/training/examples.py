"""Turns labelled pages into rows to learn from."""

import json
import random
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import urlsplit

import numpy as np

from ledger.recommendations.parsing.capture import read_capture
from ledger.recommendations.parsing.document import Document, Unreadable
from ledger.recommendations.readers.rules.lexicon import Lexicon
from ledger.recommendations.readers.rules.names import tokens
from ledger.recommendations.readers.rules.outline import Outline
from ledger.recommendations.readers.rules.picks import Clues, gather_clues
from tests.accuracy.measure import words_apart
from tests.accuracy.training.layouts import other_layouts

_WORTH_OF_A_CUT = (1, 0.6, 0.4)  # by the words between it and the labelled name
_WEIGHT_OF_A_LAYOUT = 0.4
_WEIGHT_OF_A_NEUTRAL_NAME = 0.2
_USUAL_PICKS = 12  # a page with more weighs less for each
_SHARE_OF_PROSE_KEPT = 0.4  # of the names outside headings that are no picks, which are very many
_NEUTRAL = -1


@dataclass
class Page:
    label: dict
    document: Document
    outline: Outline
    clues: Clues
    rows: tuple  # features, targets and weights, of the page and of its other layouts

    @property
    def site(self):
        return urlsplit(self.label["url"]).hostname.removeprefix("www.")


def read_folder(folder):
    """Each label with its document, which is empty for a page that cannot be read."""
    for line in (folder / "labels.jsonl").read_text("utf-8").splitlines():
        label, document = json.loads(line), Document(())
        with suppress(Unreadable):
            document = read_capture((folder / "pages" / label["file"]).read_bytes(), None, label["url"])
        yield label, document


def lexicon_of(labelled):
    return Lexicon.of(Outline(document).usage.words for _, document in labelled)


def prepare(label, document, lexicon):
    outline, chance = Outline(document), random.Random(label["url"])
    lexicon = lexicon.without(outline.usage.words)
    clues = gather_clues(outline, lexicon)
    parts = []
    if "recommended" not in label["unsure_fields"] and clues.candidates:
        parts.append(_rows(label, outline, clues, 1))
        for blocks, relabelled in other_layouts(outline.blocks, label, chance):
            other = Outline(replace(document, blocks=tuple(blocks)))
            if (found := gather_clues(other, lexicon)).candidates:
                parts.append(_rows(relabelled, other, found, _WEIGHT_OF_A_LAYOUT))
    return Page(label, document, outline, clues, tuple(map(np.concatenate, zip(*parts, strict=True))))


def _rows(label, outline, clues, weight):
    """A pick is learned at its own place: a heading if it has one, else a line. Its other namings teach nothing."""
    candidates, nearest = clues.candidates, _nearest_in(label)
    matches = [nearest(each.name) for each in candidates]
    places = [2 if each.part < 0 else int(not outline.blocks[each.position].level) for each in candidates]
    homes = {}
    for match, place in zip(matches, places, strict=True):
        if match:
            homes[match[1]] = min(place, homes.get(match[1], place))
    targets, weights = np.zeros(len(candidates)), np.ones(len(candidates))
    thinning = np.random.default_rng(len(candidates)).random(len(candidates))
    for at, (match, place) in enumerate(zip(matches, places, strict=True)):
        if match is None:
            weights[at] = (thinning[at] < _SHARE_OF_PROSE_KEPT) / _SHARE_OF_PROSE_KEPT if place else 1
        elif match[1] == _NEUTRAL:
            weights[at] = _WEIGHT_OF_A_NEUTRAL_NAME
        else:
            targets[at], weights[at] = _WORTH_OF_A_CUT[match[0]], place == homes[match[1]]
    weights *= weight * min(1, _USUAL_PICKS / max(1, len(label["recommended"]))) ** 0.5
    return clues.table[weights > 0], targets[weights > 0], weights[weights > 0]


def _nearest_in(label):
    """A function from a name to (words apart, which pick), or to None."""
    spellings = [
        (name, at) for at, pick in enumerate(label["recommended"]) for name in (pick["product"], *pick["aliases"])
    ]
    spellings += [(name, _NEUTRAL) for name in label["neutral"]]
    worded = [(set(tokens(name.replace("\u00ad", ""))), name, at) for name, at in spellings]

    @cache
    def nearest(name):
        own = tokens(name)
        near = ((words_apart(name, other), at) for words, other, at in worded if not words.isdisjoint(own))
        return min((each for each in near if each[0] is not None), key=lambda e: (e[0], e[1] < 0), default=None)

    return nearest
