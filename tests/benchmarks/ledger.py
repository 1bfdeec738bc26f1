"""A consensus, a sort and a search at 100,000 rows: 10,000 pages of 200 sources, in 100 categories."""

import random
import statistics
import time
from datetime import date
from functools import partial

from sqlalchemy import insert
from sqlmodel import select

from ledger.recommendations.catalogue.duplicates import likely_duplicates
from ledger.recommendations.consensus.columns import COLUMNS, USUAL_COLUMNS
from ledger.recommendations.consensus.queries import changes_of, consensus_of
from ledger.recommendations.consensus.row_filter import RowFilter
from ledger.recommendations.consensus.table import row_ids
from ledger.recommendations.review.decide import accept
from ledger.workspace.sites import Allowance, allow_all
from ledger.workspace.store.tables import Name, Page, Row, RowText
from ledger.workspace.store.words import indexed
from ledger.workspace.workspace import Workspace
from tests.benchmarks.timing import new_workspace, scratch
from tests.support.cluster import Cluster
from tests.support.pages import proposed

ROWS, PAGES, SOURCES, CATEGORIES, PRODUCTS = 100_000, 10_000, 200, 100, 5000
SEARCHES = ("birch 1017", "commission", "recommend", "we recommend the kitchen", "press 17")
TARGET = "100 ms"


def measure():
    with scratch() as folder, Cluster() as cluster:
        team = cluster.team("ada")
        with Workspace(new_workspace(folder / "alone")) as alone:
            _fill(alone)
            yield from _timed("SQLite", alone)
        with Workspace(team.workstation(folder / "keeper", "keeper")) as keeper:
            _fill(keeper)
            with keeper.database.snapshot() as connection:  # as the server would by itself, within a minute
                connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM ANALYZE")
        _allow(desk := team.workstation(folder / "ada", "ada"))
        with Workspace(desk) as checker:
            yield from _timed("PostgreSQL", checker)


def _timed(database, workspace):
    def slowest(works):
        times = {name: _median(work) for name, work in works.items()}
        name = max(times, key=times.get)
        each = ", ".join(f"{key} {wall:.0f}" for key, (wall, _) in times.items())
        return "{:.0f} ms, {:.0f} of them this process's CPU".format(*times[name]) + f" ({each})" * (len(times) > 1)

    def shown(key, values):
        return {value: partial(row_ids, workspace, RowFilter(**{key: value})) for value in values}

    def consensus():
        return [each.as_json() for each in consensus_of(workspace, "kind 107")]

    yield f"{database}: a consensus of 1,000 rows", slowest({"": consensus}), TARGET
    yield f"{database}: the slowest sort by a usual column", slowest(shown("sort", USUAL_COLUMNS)), TARGET
    others = [name for name in COLUMNS if name not in USUAL_COLUMNS]
    yield f"{database}: by another column", slowest(shown("sort", others)), TARGET
    yield f"{database}: the slowest search", slowest(shown("search", SEARCHES)), TARGET
    yield f"{database}: changes", slowest({"": partial(changes_of, workspace, date(2020, 1, 1), "kind 107")}), "report"
    yield f"{database}: likely duplicates", slowest({"": partial(likely_duplicates, workspace, "product")}), "report"


def _median(work):
    times = []
    for _ in range(5):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    return tuple(1000 * statistics.median(each) for each in zip(*times, strict=True))


def _allow(root):
    allow_all(root, [Allowance(f"https://press{n}.example/", f"press-{n}", "attribution") for n in range(SOURCES)])


def _fill(workspace):
    """One row goes the real way, and the others are variations of it."""
    accept(workspace, proposed(workspace)["Aster Boil 2"], "Ada")
    _allow(workspace.root)
    with workspace.database.read() as session:
        page, row = (session.get_one(table, 1).model_dump(exclude={"id"}) for table in (Page, Row))
        said = session.exec(select(RowText.text)).one()
    chance = random.Random(1)
    kinds = {
        "category": range(100, 100 + CATEGORIES),
        "product": range(1000, 1000 + PRODUCTS),
        "reviewer": range(7000, 9000),
    }
    spelt = {
        n: f"{word} {n}" for word, ids in zip(("kind", "Birch", "Writer"), kinds.values(), strict=True) for n in ids
    }
    names = [
        {"id": n, "kind": kind, "key": spelt[n].lower().replace(" ", ""), "spelling": spelt[n]}
        for kind in kinds
        for n in kinds[kind]
    ]
    pages, rows, texts = [], [], []
    for page_id in range(2, PAGES + 2):
        source, kind, reviewer = chance.randrange(SOURCES), page_id % CATEGORIES, chance.choice(kinds["reviewer"])
        url, marks = f"https://press{source}.example/{page_id}", chance.choice([0, 0, 17, 33, 4])
        day = f"{chance.randint(2020, 2026)}-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}"
        pages.append(page | {"url": url, "address": url, "source": f"press-{source}", "sources": [f"press-{source}"]})
        for product in chance.sample(kinds["product"][kind::CATEGORIES], ROWS // PAGES):
            named = {"category": kinds["category"][kind], "product": product, "reviewer": reviewer}
            own = {key: spelt[n] for key, n in named.items()} | {f"{key}_id": n for key, n in named.items()}
            own |= {"stance": chance.choice(["pick"] * 8 + ["conditional", "against"]), "date": day, "marks": marks}
            rows.append(row | own | {"page_id": page_id, "first_id": len(rows) + 2, "proposal_id": None})
            words = [*(spelt[n] for n in named.values()), day, url, "We earn a commission" * (marks == 17)]
            texts.append({"row_id": len(rows) + 1, "text": f"{said} {indexed(words)}"})
    with workspace.database.exclusively() as connection:
        for table, records in ((Name, names), (Page, pages), (Row, rows), (RowText, texts)):
            connection.execute(insert(table), records)
