"""Kills the program at seeded random moments, and checks what is left. `python -m tests.stress.kills [COUNT] [SEED]`

Each round copies a prepared workspace, does one kind of work in a forked process, and ends that with SIGKILL.
"""

import os
import random
import shutil
import signal
import sqlite3
import sys
import time
import traceback
from collections import Counter
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path

from sqlmodel import func, select

from desktop.cli.commands import app
from ledger.boards.scoring import BoardWorkspace
from ledger.recommendations.pages.listing import count_by_status
from ledger.recommendations.readers.requests import Request, pages_to_read, request_extraction
from ledger.recommendations.review import decide, journal
from ledger.recommendations.review.listing import queue_json
from ledger.recommendations.review.syncing import last_decision
from ledger.sample.boards import write_sample_boards
from ledger.worker.runner import Worker
from ledger.workspace import tasks
from ledger.workspace.backups import list_backups, opened_backup
from ledger.workspace.folders import DATABASE
from ledger.workspace.manifest import create_workspace
from ledger.workspace.store import log
from ledger.workspace.store.tables import Proposal, Row, RowText, Run, now
from ledger.workspace.workspace import Workspace
from tests.benchmarks.timing import scratch
from tests.support.desks import contents
from tests.support.models import ScriptedModel, naming
from tests.support.pages import KETTLES, add_saved, extract, proposed, round_up
from tests.support.web import Web

PAGES, IMPORTED = 4, 300


def command(root, *arguments):
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):  # noqa: PTH123
        assert not app(["-w", str(root), *map(str, arguments)], standalone_mode=False)


class Deciding:
    def prepare(self, workspace):
        for number in range(PAGES):
            proposed(workspace, path=str(number))

    def work(self, root, acknowledge):
        with Workspace(root) as workspace:
            for number in range(1, PAGES * len(KETTLES) + 1):
                for step in (decide.accept, lambda w, _, who: journal.undo(w, who), decide.accept):
                    step(workspace, number, "Ada")
                    acknowledge()

    def check(self, root, acknowledged):
        with Workspace(root) as workspace, workspace.database.read() as session:
            stored = last_decision(workspace)
            assert stored in (acknowledged, acknowledged + 1)
            assert log.first_broken_link(session) is None
            accepted = session.exec(select(Proposal.id).where(Proposal.state == "accepted")).all()
            assert sorted(session.exec(select(Row.proposal_id).where(Row.in_force))) == sorted(accepted)
            assert len(accepted) == stored // 3 + (stored % 3 == 1)
            assert set(session.exec(select(Row.id))) == set(session.exec(select(RowText.row_id)))


class Importing:
    def prepare(self, workspace):
        columns = "product,version,metric,unit,value,tested_at,retrieved_at,source_id,origin_group,claim_type,conflict"
        lines = (f"p{n},1,noise,dB,{n}.5,2026-03-01,2026-03-02,lab,lab,MEASURED,none" for n in range(IMPORTED))
        (workspace.root / "sheet.csv").write_text("\n".join([columns, *lines]), encoding="utf-8")

    def work(self, root, acknowledge):
        command(root, "import", "evidence", root / "sheet.csv")
        acknowledge()

    def check(self, root, acknowledged):
        assert self._rows(root) in ((IMPORTED,) if acknowledged else (0, IMPORTED))
        self.work(root, lambda: None)
        assert (self._rows(root), BoardWorkspace(root).faults()) == (IMPORTED, [])

    def _rows(self, root):
        return sum(len(file.read_bytes().splitlines()) for file in root.glob("evidence/*.jsonl"))


class Extracting:
    def __init__(self, web):
        self._model = ScriptedModel(web, naming(*KETTLES))

    def prepare(self, workspace):
        add_saved(workspace, round_up(), "first")
        extract(workspace, **self._model.settings())
        for number in range(PAGES):
            add_saved(workspace, round_up(title=f"Kettles {number}"), str(number))
        settings = workspace.settings.changed(**self._model.settings())
        request_extraction(workspace, pages_to_read(workspace), Request(settings=settings))

    def work(self, root, _acknowledge):
        with Workspace(root) as workspace:
            Worker(workspace).drain()

    def check(self, root, _acknowledged):
        with Workspace(root) as workspace:
            deadline = time.monotonic() + tasks.LEASE.total_seconds() / 2  # nothing may wait for a lease to lapse
            Worker(workspace).run_until(
                lambda: not tasks.outstanding(workspace.database) or time.monotonic() > deadline
            )
            assert count_by_status(workspace) == {"extracted": PAGES + 1}
            assert len(list(queue_json(workspace))) == (PAGES + 1) * len(KETTLES)
            with workspace.database.read() as session:
                answered = select(func.count()).where(Run.purpose == "reader", Run.outcome == "ok")
                assert session.exec(answered).one() == PAGES + 1  # no stored answer was paid for again


class Publishing:
    def prepare(self, workspace):
        write_sample_boards(workspace.root, now().date())
        first = min(workspace.root.glob("boards/*.toml")).stem
        command(workspace.root, "publish", first, "--out", workspace.root.parent / "site")
        self._old = self._site(workspace.root)

    def work(self, root, acknowledge):
        command(root, "publish", "--out", root.parent / "site")
        acknowledge()

    def check(self, root, acknowledged):
        left = self._site(root)
        command(root, "verify")
        self.work(root, lambda: None)
        assert left.keys() == self._site(root).keys() or (left == self._old and not acknowledged)

    def _site(self, root):
        site = root.parent / "site"
        return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}


class Migrating:
    def prepare(self, workspace):
        """The first release's database, and what an upgrade that nobody interrupts makes of it."""
        root, file = workspace.root, workspace.local / DATABASE
        workspace.close()
        file.unlink()
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript((Path(__file__).parents[1] / "releases/0.1/database.sql").read_text("utf-8"))
        self._contents = contents(shutil.copytree(root, root.with_name(f"{root.name}-upgraded")))

    def work(self, root, _acknowledge):
        Workspace(root).close()

    def check(self, root, _acknowledged):
        assert contents(root) == self._contents
        assert list_backups(root)
        for backup in list_backups(root):
            with opened_backup(root, backup.file) as (about, _):
                assert about.last_decision == self._contents["decision"].rows


def _round(kind, template, place, kill_after):
    """Returns whether the work was cut short, and how long it ran."""
    shutil.rmtree(place, ignore_errors=True)
    shutil.copytree(template, place)
    reading, writing = os.pipe()
    start, child = time.monotonic(), os.fork()
    if not child:
        try:
            kind.work(place / "workspace", lambda: os.write(writing, b"."))
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    if kill_after is not None:
        time.sleep(kill_after)
        os.kill(child, signal.SIGKILL)
    ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    seconds = time.monotonic() - start
    assert ending in (0, -signal.SIGKILL)
    with os.fdopen(reading, "rb") as acknowledgements:
        kind.check(place / "workspace", len(acknowledgements.read()))
    return ending != 0, seconds


def main(count=1000, seed=1):
    chance, kills = random.Random(seed), Counter()
    with scratch() as folder, Web() as web:
        kinds = [Deciding(), Importing(), Extracting(web), Publishing(), Migrating()]
        for kind in kinds:
            name = type(kind).__name__.lower()
            create_workspace(root := folder / "template" / "workspace", sample=isinstance(kind, Publishing))
            with Workspace(root) as workspace:
                kind.prepare(workspace)
            template, place = (folder / "template").rename(folder / name), folder / "template"
            _round(kind, template, place, None)  # loads what the work needs
            span = _round(kind, template, place, None)[1]
            while kills[name] < count // len(kinds):
                kills[name] += _round(kind, template, place, chance.uniform(0, span))[0]
            shutil.rmtree(place)
            print(f"{name}: {kills[name]} kills within its {span:.2f} s, and all was whole", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
