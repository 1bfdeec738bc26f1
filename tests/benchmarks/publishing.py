"""What publishing many boards and a long ledger costs, against scoring the same boards cold."""

import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

from tests.benchmarks.boards import write_boards

BOARDS, LEDGER_ROWS = 100, 10_000


def measure() -> list[tuple[str, str, str]]:
    def apart(work: Callable[..., object], *arguments: object):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # cold, and with a peak of memory that is its own
            return pool.submit(work, *arguments).result()

    found = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RECLEDGER_HOME"] = f"{folder}/home"
        for origins in (2, 10):
            root = Path(folder) / str(origins)
            apart(write_boards, root, BOARDS, 20, origins)
            apart(write_ledger, root)
            what = f"{BOARDS} boards on {origins * 10_000:,} measurements, and {LEDGER_ROWS:,} ledger rows"
            for days, when in ((0, "first publication"), (7, "a week later, with changelogs")):
                (ranked, cold), (seconds, megabytes, silence) = apart(_cold, root), apart(_publish, root, days)
                measured = (
                    f"{seconds:.1f} s of processor and {megabytes:.0f} MB; progress every {silence:.1f} s at worst"
                )
                measured += f"; scoring cold takes {cold:.1f} s, or {ranked:.1f} s without outlook and robustness"
                found.append((f"{what}: {when}", measured, f"{5 * cold + 10:.1f} s and 600 MB"))
    return found


def write_ledger(root: Path) -> None:
    """Ten rows on each of 1,000 pages, for 2,000 products and 100 categories."""
    from ledger.workspace.sites import Allowance, allow_all
    from ledger.workspace.store import log
    from ledger.workspace.store.tables import Body, Capture, Name, Page, Row
    from ledger.workspace.workspace import Workspace

    chance, pages = random.Random(3), range(1, LEDGER_ROWS // 10 + 1)
    allow_all(root, [Allowance("https://reviews.example/", "reviews", "attribution")])
    passage = "We recommend it for most people, after six weeks of testing it against all the others. " * 2
    signals = [{"kind": "affiliate_link", "text": "3 links carry an affiliate tag"}]
    with Workspace(root) as workspace, workspace.database.write() as session:
        session.add(Body(sha256="0", compressed=b""))
        session.add_all(
            Page(
                id=n,
                url=f"https://reviews.example/{n}",
                address=f"https://reviews.example/{n}",
                sources=["reviews"],
                signals=signals,
            )
            for n in pages
        )
        session.add_all(
            Name(id=n + 1, kind="product" if n < 2000 else "job", key=str(n), spelling=str(n)) for n in range(2100)
        )
        session.add_all(Name(id=n + 3001, kind="category", key=str(n), spelling=str(n)) for n in range(100))
        session.flush()
        session.add_all(Capture(id=n, page_id=n, sha256="0", final_url="") for n in pages)
        session.flush()
        for number in range(LEDGER_ROWS):
            page, product, job = number // 10 + 1, chance.randrange(2000), chance.randrange(100)
            names = {
                "product": f"Product {product}",
                "product_id": product + 1,
                "job": f"job {job}",
                "job_id": job + 2001,
                "category": f"category {job}",
                "category_id": job + 3001,
            }
            said = {"reasons": ["quiet", "cheap"], "evidence": [{"field": "stance", "block": 1, "text": passage}]}
            facts = {"stance": "pick", "interest": "none_found", "checked_by": "Sample", "date": "2026-03"}
            session.add(
                Row(
                    id=number + 1,
                    first_id=number + 1,
                    key=str(number),
                    page_id=page,
                    capture_id=page,
                    in_force=True,
                    **names,
                    **said,
                    **facts,
                )
            )
        log.append(session, checker="Sample", kind="accept", summary="Generated", detail={})


def _cold(root: Path) -> tuple[float, float]:
    """Up to the verdicts, and on to all that `recledger boards` prints. Processor time: the two runs share no load."""
    from ledger.boards.scoring import BoardWorkspace, finished

    start, workspace = time.process_time(), BoardWorkspace(root)
    results, ranked = workspace.scorer.score_all(datetime.now(UTC)), time.process_time() - start
    assert (
        len(
            [
                (finished(workspace.scorer.outlook(each)), finished(workspace.scorer.robustness(each)))
                for each in results
            ]
        )
        == BOARDS
    )
    return ranked, time.process_time() - start


def _publish(root: Path, days: int) -> tuple[float, float, float]:
    reports = [time.process_time()]
    from ledger.boards.scoring import BoardWorkspace
    from ledger.publishing.publish import publish

    workspace = BoardWorkspace(root)
    workspace.progress = lambda *_: reports.append(time.process_time())
    done = publish(workspace, None, datetime.now(UTC) + timedelta(days), root.with_suffix(".site"))
    reports.append(time.process_time())
    assert (len(done.boards), done.rows) == (BOARDS, LEDGER_ROWS)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return reports[-1] - reports[0], peak, max(later - earlier for earlier, later in pairwise(reports))
