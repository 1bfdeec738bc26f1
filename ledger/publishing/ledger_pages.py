"""The ledger's pages: an index, a consensus for each category, and the rows by job. No score appears on them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from core.engine.names import capitalised
from ledger.publishing.directory import Directory
from ledger.publishing.pages import Pages, slug, web_address
from ledger.publishing.plan import PublicationPlan
from ledger.publishing.recommendations import PublicRow
from ledger.recommendations.consensus.changes import CHANGE_WORDS
from ledger.recommendations.consensus.counting import VERDICT_WORDS, ProductCount

NO_JOB = "No job stated"
_ROWS_A_PAGE = 100
_LATEST_CHANGES = 50
_INTERESTS = {
    "affiliate_link": "affiliate links",
    "sponsored_label": "labelled as sponsored",
    "vendor_author": "offers a product that it lists",
    "sells_it": "links to its own shop",
    "disclosed": "discloses an interest",
}


class IndexEntry(NamedTuple):
    name: str
    address: str
    about: str
    other_names: Sequence[str] = ()


class RenderedRow(NamedTuple):
    row: PublicRow
    body: str  # rendered once, for its product's page and its job's
    source: str
    credit: str
    product: str  # an address, as is the next
    job: str


class LedgerPages:
    def __init__(self, pages: Pages, plan: PublicationPlan, directory: Directory, titles: Mapping[str, str]) -> None:
        self._pages, self._ledger, self._directory, self._titles = pages, plan.ledger, directory, titles
        self._source_names = {key: source.name or key for key, source in plan.register.items()}
        body_of = pages.macro("ledger_entry.html", "entry")
        self._entries = {
            id(row): RenderedRow(
                row,
                body_of(row, self._source_names[row.source_id]),
                self._source_names[row.source_id],
                plan.register[row.source_id].attribution or "About the source",
                directory[row.product].address,
                _job_address(row.job),
            )
            for row in plan.ledger.rows
        }

    def paged(self, address: str, rows: Sequence[PublicRow]) -> Iterator[tuple[str, dict[str, object]]]:
        """Each page's address, and what ledger_rows.html needs of it. There is always a first."""
        parts = parts_of(address, len(rows))
        for number, part in enumerate(parts):
            shown = rows[number * _ROWS_A_PAGE : (number + 1) * _ROWS_A_PAGE]
            entries = [self._entries[id(row)] for row in shown]
            yield part, {"entries": entries, "parts": parts, "number": number + 1, "no_job": NO_JOB}

    def write(self) -> tuple[list[IndexEntry], list[IndexEntry]]:
        """Returns the categories, and the jobs that are in none."""
        jobs = defaultdict[str, list[PublicRow]](list)
        for row in self._ledger.rows:
            jobs[row.job or NO_JOB].append(row)
        within = defaultdict[str | None, list[IndexEntry]](list)
        for name in sorted(jobs, key=lambda name: (name.casefold(), name)):
            for category in {row.category for row in jobs[name]}:
                within[category].append(IndexEntry(capitalised(name), _job_address(name), tally(jobs[name])))
            self._write_job(name, jobs[name])
        for name, rows in jobs.items():
            for spelling in sorted({row.spelt[2] for row in rows if row.spelt[2] and row.spelt[2] not in jobs}):
                forward_parts(self._pages, _job_address(spelling), _job_address(name), name, len(rows))
        categories = list(self._write_categories(within))
        products = [
            IndexEntry(each.name, each.address, tally(each.rows)) for each in self._directory.products if each.rows
        ]
        lists = {"categories": categories, "jobs": within[None], "products": products}
        self._pages.render("ledger/index.html", "ledger.html", **lists, rows=len(self._ledger.rows))
        return categories, within[None]

    def _write_job(self, name: str, rows: list[PublicRow]) -> None:
        about = {
            "name": name,
            "tally": tally(rows),
            "board": self._board(row.board for row in rows),
            "categories": sorted({row.category for row in rows if row.category}),
        }
        for part, values in self.paged(_job_address(name), rows):
            self._pages.render(part, "ledger_job.html", **about, **values)

    def _write_categories(self, jobs: Mapping[str | None, list[IndexEntry]]) -> Iterator[IndexEntry]:
        changes, names = defaultdict(list), {each.category for each in self._ledger.categories}
        for change in self._ledger.changes:
            changes[change.of.category].append(change)
        for consensus in self._ledger.categories:
            name = consensus.category
            # An owner that the register does not name is known by a source's id.
            owners = {owner: self._source_names.get(owner, owner) for owner in (*consensus.owners, *consensus.makers)}
            # A shopper would take "4 owners" for people who own the product.
            headline = re.sub(r"(?<=\d )owner", "publisher", consensus.headline)
            self._pages.render(
                category_address(name),
                "category.html",
                consensus=consensus,
                headline=headline,
                standings=[(each, list(_voices(each, owners))) for each in consensus.products],
                sources=self._source_names,
                board=self._board([consensus.board]),
                jobs=jobs.get(name, []),
                changes=changes[name][:_LATEST_CHANGES],
                earlier=len(changes[name][_LATEST_CHANGES:]),
                directory=self._directory,
                kinds=CHANGE_WORDS,
            )
            yield IndexEntry(capitalised(name), category_address(name), headline)
        for spelling, main in sorted({(row.spelt[1] or "", row.category or "") for row in self._ledger.rows}):
            if spelling and spelling not in names and main in names:
                self._pages.forward(category_address(spelling), category_address(main), main)

    def _board(self, tied: Iterable[str | None]) -> tuple[str, str] | None:
        return next(((each, self._titles[each]) for each in tied if each and each in self._titles), None)


def _voices(standing: ProductCount, owners: Mapping[str, str]) -> Iterator[tuple[str, str | None, str, str]]:
    """What stands before each publisher's name, its link, that name, and what stands after it."""
    for verdict, word in VERDICT_WORDS.items():
        said = [each for each in standing.voices.items() if each[1].verdict == verdict and not each[1].is_own_product]
        for number, (name, voice) in enumerate(said, 1):
            interests = f" ({'; '.join(_INTERESTS[kind] for kind in voice.interests)})" if voice.interests else ""
            before, stop = f"{word}: " if number == 1 else "", "." if number == len(said) else ","
            yield before, web_address(voice.url), owners[name], interests + stop
    for name, voice in standing.voices.items():
        if voice.is_own_product:
            yield "Not counted, as it is their own product: ", web_address(voice.url), owners[name], "."


def category_address(name: str) -> str:
    return f"categories/{slug(name)}.html"


def parts_of(address: str, rows: int) -> list[str]:
    further = range(2, (rows - 1) // _ROWS_A_PAGE + 2)
    return [address, *(f"{address.removesuffix('.html')}.{number}.html" for number in further)]


def forward_parts(pages: Pages, address: str, to: str, title: str, rows: int) -> None:
    for old, new in zip(parts_of(address, rows), parts_of(to, rows), strict=True):
        pages.forward(old, new, title)


def tally(rows: Sequence[PublicRow]) -> str:
    stances = Counter(row.stance for row in rows)
    said = {"Pick": "pick" if stances["Pick"] == 1 else "picks", "Conditional": "conditional", "Against": "against"}
    return ", ".join(f"{stances[stance]:,} {word}" for stance, word in said.items() if stances[stance])


def _job_address(job: str) -> str:
    return f"ledger/jobs/{slug(job or NO_JOB)}.html"
