"""Scores the reader on each page with trees that never saw that page's site."""

from contextlib import suppress
from zlib import crc32

from ledger.recommendations.readers.checks import Dropped, check, fold
from ledger.recommendations.readers.rules.picks import choose
from ledger.recommendations.readers.rules.reader import claims_of
from tests.accuracy.measure import tally_of
from tests.accuracy.training.boosting import grow

FOLDS = 5


def unseen_chances(pages):
    folds = [crc32(page.site.encode()) % FOLDS for page in pages]
    trees = [grow([page for page, its in zip(pages, folds, strict=True) if its != out]) for out in range(FOLDS)]
    return [trees[its].chances(page.clues.table) for page, its in zip(pages, folds, strict=True)]


def proposals_of(page, chances):
    findings = []
    for claim in claims_of(page.outline, choose(page.outline, page.clues, chances)):
        with suppress(Dropped):
            findings.append(check(claim, page.document))
    names = ("product", "stance", "award", "rank", "category", "reviewer")
    return [
        {name: getattr(each.fields, name) for name in names} | {"url": page.label["url"]} for each in fold(findings)
    ]


def tally(pages, chances):
    facts = [{"url": p.label["url"], "reviewer": p.document.reviewer, "date": p.document.date} for p in pages]
    proposals = [each for page, its in zip(pages, chances, strict=True) for each in proposals_of(page, its)]
    return tally_of([page.label for page in pages], facts, proposals)
