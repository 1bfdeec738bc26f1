"""Ten checker processes on one PostgreSQL server that commits durably, against one checker on SQLite.

Each is the window's own desk without the painting: it leases, decides and moves on, at a random moment of
each half second. When others have written, a second thread makes the queries that the window then makes.
"""

import gc
import multiprocessing
import os
import random
import statistics
import threading
import time
from collections import Counter

from sqlalchemy import text
from sqlmodel import select

from ledger.errors import Refusal
from ledger.maintenance.cautions import storage_cautions
from ledger.models.spend import spent_today
from ledger.recommendations.review import decide
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.queue_reader import QueueReader
from ledger.recommendations.review.sheet import give_verdict, open_sheet
from ledger.workspace import tasks
from ledger.workspace.secrets import environment_with_secrets
from ledger.workspace.store import log
from ledger.workspace.store.tables import Decision, Proposal
from ledger.workspace.workspace import Workspace
from tests.benchmarks.desks import PER_PAGE, fill
from tests.benchmarks.timing import milliseconds, new_workspace, p95, scratch
from tests.support.cluster import Cluster

PROPOSALS, CHECKERS, SECONDS = 100_000, 10, 30


def measure():
    names = [f"checker{number}" for number in range(CHECKERS)]
    with scratch() as folder, Cluster(durable=True) as cluster:
        with Workspace(new_workspace(folder / "alone")) as alone:
            fill(alone, PROPOSALS)
        team = cluster.team(*names)
        with Workspace(team.workstation(folder / "keeper", "keeper")) as keeper:
            fill(keeper, PROPOSALS)
            sizes = [(alone.local / "ledger.sqlite3").stat().st_size, _size(keeper)]
            desks = {name: team.workstation(folder / name, name) for name in names}
            single, _ = _together({"Ada": alone.root}, 0.5, SECONDS)
            paced, told = _together(desks, 0.5, SECONDS)
            flat_out, more = _together(desks, 0, 10)
            yield "decisions acknowledged", _audit(keeper, told + more), "none double, none lost"
    measured = f"{p95(paced) / p95(single):.1f} times SQLite's ({p95(paced):.0f} ms against {p95(single):.0f} ms)"
    medians = f"medians {statistics.median(paced):.0f} and {statistics.median(single):.0f} ms"
    yield f"decide and next at p95, {CHECKERS} checkers at 2 a second", f"{measured}; {medians}", "3 times"
    yield "decisions a second with no pause", f"{len(flat_out) / 10:.0f}", "report"
    per_thousand = [size / 1e6 / (PROPOSALS / PER_PAGE / 1000) for size in sizes]
    yield (
        "1,000 pages without their raw bytes",
        "{:.0f} MB on SQLite, {:.0f} on PostgreSQL".format(*per_thousand),
        "report",
    )


def _together(desks, interval, seconds):
    os.environ.update(environment_with_secrets())  # the checkers' passwords, for their processes
    context = multiprocessing.get_context("spawn")
    ready, results = context.Barrier(len(desks)), context.Queue()
    for name, root in desks.items():
        context.Process(target=_check, args=(root, name, interval, seconds, ready, results)).start()
    each = [results.get(timeout=300) for _ in desks]
    return [taken for times, _ in each for taken in times], [number for _, told in each for number in told]


def _check(root, name, interval, seconds, ready, results):
    times, told, wanted, ended = [], [], Filter(name), threading.Event()
    with Workspace(root) as workspace:
        desk, reader, chance = Desk(workspace), QueueReader(workspace), random.Random(name)
        desk.take_pages(wanted, reader.read(wanted))
        gc.freeze()  # as the application does once it has started

        def decide_and_next():
            try:
                if desk.item:
                    give_verdict(workspace, desk.item, name, None)
                    told.append(desk.item.proposal.id)
                    desk.advance_after(None)
                else:
                    decide.sign_off(workspace, desk.sheet.page.id, name)
                    desk.advance()
            except Refusal:
                desk.turn(1)

        ready.wait()
        watcher = threading.Thread(target=_watch, args=(workspace, reader, desk, ended, chance.random()))
        watcher.start()
        start = time.monotonic()
        while time.monotonic() < start + seconds:
            time.sleep(max(0, start + (len(times) + chance.random()) * interval - time.monotonic()))
            times.append(milliseconds(decide_and_next))
        ended.set()
        watcher.join()
    results.put((times, told))


def _watch(workspace, reader, desk, ended, phase):
    database, seen = workspace.database, None
    ended.wait(phase)
    while not ended.wait(0.6):
        earlier, seen = seen, database.revision() - database.own_revisions
        if earlier not in (None, seen):
            reader.catch_up(desk.wanted), open_sheet(workspace, desk.sheet.page.id, desk.wanted)
            tasks.outstanding(database), spent_today(database), storage_cautions(workspace)


def _audit(workspace, told):
    with workspace.database.read() as session:
        logged = Counter(session.exec(select(Decision.proposal_id).where(Decision.kind == "accept", Decision.id > 1)))
        accepted = set(session.exec(select(Proposal.id).where(Proposal.state == "accepted")))
        assert log.first_broken_link(session) is None
    double, lost = (
        len(told) - len(set(told)) + sum(n > 1 for n in logged.values()),
        len(set(told) - (accepted & {*logged})),
    )
    return f"{len(told):,}, of which {double} double and {lost} lost"


def _size(workspace):
    with workspace.database.read() as session:
        return session.exec(text("SELECT pg_database_size(current_database())")).scalar()
