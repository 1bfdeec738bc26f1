"""The real worker process against a scripted model that takes a second for each call."""

import time

import psutil

from desktop.processes import WorkerProcess
from ledger.recommendations.pages.listing import count_by_status
from ledger.recommendations.readers.requests import Request, pages_to_read, request_extraction
from ledger.workspace import tasks
from ledger.workspace.workspace import Workspace
from tests.benchmarks.timing import new_workspace, scratch
from tests.support.models import ScriptedModel, naming
from tests.support.pages import KETTLES, add_saved, round_up
from tests.support.web import Web

PAGES, AT_ONCE = 200, 8


def measure():
    with scratch() as folder, Web() as web, Workspace(new_workspace(folder / "workspace")) as workspace:
        answer = naming(*KETTLES)
        model = ScriptedModel(web, lambda call: time.sleep(1) or answer(call))
        for number in range(PAGES + 1):
            add_saved(workspace, round_up(title=f"Kettles {number}"), str(number))
        request = Request(settings=workspace.settings.changed(**model.settings(), calls_at_once=AT_ONCE))
        worker = WorkerProcess(workspace.root)
        worker.keep_running()
        [process] = psutil.Process().children()

        def read(page_ids):
            start, most = time.perf_counter(), 0
            request_extraction(workspace, page_ids, request)
            while tasks.outstanding(workspace.database):
                most = max(most, process.memory_info().rss)
                time.sleep(0.05)
            return time.perf_counter() - start, most / 1e6

        read([1])  # the worker starts, and the canaries are read
        seconds, megabytes = read(pages_to_read(workspace))
        worker.stop()
        assert count_by_status(workspace) == {"extracted": PAGES + 1}
    ideal = (len(model.calls) - 1) / AT_ONCE
    measured = f"{seconds / ideal:.2f} times the ideal ({seconds:.1f} s); worker {megabytes:.0f} MB"
    return [(f"{PAGES} pages, a 1 s model, {AT_ONCE} at a time", measured, "1.25 times; under 600 MB")]
