from datetime import timedelta

from sqlalchemy import update
from sqlmodel import select

from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.listing import list_pages
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.readers.extract import extract_page
from ledger.recommendations.readers.requests import Request, request_extraction
from ledger.worker.runner import Worker
from ledger.workspace import tasks
from ledger.workspace.store.tables import Body, Task, now
from tests.support.pages import SITE, add_saved, allow, round_up


def enqueue(workspace, *lanes):
    with workspace.database.write() as session:
        for subject, lane in enumerate(lanes, start=1):
            tasks.enqueue(session, "fetch", subject, lane=lane)


def claim(workspace, worker="one", idle=True):
    return tasks.claim(workspace.database, worker, ["fetch"], idle=idle)


def queue_saved(workspace, *names):
    allow(workspace.root)
    for name in names:
        (workspace.root / name).write_text(round_up(title=name), encoding="utf-8")
    add_pages(workspace, [Wanted(SITE + name, workspace.root / name) for name in names])


def test_the_same_work_is_queued_once(any_workspace):
    enqueue(any_workspace, "a")
    enqueue(any_workspace, "a")
    assert tasks.outstanding(any_workspace.database) == {"fetch": 1}


def test_one_hosts_tasks_take_turns_and_do_not_hold_up_another(any_workspace):
    enqueue(any_workspace, "a", "a", "b")
    first = claim(any_workspace)
    assert (first.subject, claim(any_workspace, "two").subject, claim(any_workspace)) == (1, 3, None)
    tasks.finish(any_workspace.database, first)
    assert claim(any_workspace).subject == 2


def test_a_lapsed_lease_frees_the_task_for_an_idle_worker(any_workspace):
    enqueue(any_workspace, "a")
    claim(any_workspace)
    with any_workspace.database.write() as session:
        session.exec(update(Task).values(lease_until=now() - timedelta(seconds=1)))
    assert claim(any_workspace, "two", idle=False) is None
    assert claim(any_workspace, "two").interruptions == 1


def test_a_postponed_task_waits(any_workspace):
    enqueue(any_workspace, "a")
    tasks.postpone(any_workspace.database, claim(any_workspace), 3600)
    assert claim(any_workspace) is None


def test_a_crashed_workers_tasks_resume_without_waiting_for_the_lease(any_workspace):
    queue_saved(any_workspace, "one")
    tasks.claim(any_workspace.database, "dead", ["read"], idle=True)
    (any_workspace.local / "workers").mkdir()
    (any_workspace.local / "workers" / "dead.lock").touch()
    with any_workspace.database.write() as session:
        session.exec(update(Task).values(lease_until=now() + tasks.LEASE))
    Worker(any_workspace).drain()
    assert [page.status for page in list_pages(any_workspace)] == ["fetched"]


def test_a_page_that_keeps_crashing_the_worker_is_given_up(workspace):
    queue_saved(workspace, "poison", "sound")
    with workspace.database.write() as session:
        session.exec(update(Task).where(Task.subject == 1).values(interruptions=tasks.MAX_ATTEMPTS))
    Worker(workspace).drain()
    poison, sound = list_pages(workspace)
    assert (poison.status, sound.status) == ("failed", "fetched")
    assert "stopped the program 3 times" in poison.problem


def test_an_unexpected_error_stays_with_its_page(workspace):
    queue_saved(workspace, "damaged", "sound")
    with workspace.database.write() as session:
        session.exec(select(Body)).first().compressed = b"junk"
    Worker(workspace).drain()
    assert sorted(page.status for page in list_pages(workspace)) == ["failed", "fetched"]


def test_cancelling_leaves_no_page_waiting_for_ever(any_workspace):
    queue_saved(any_workspace, "one")
    tasks.cancel(any_workspace.database)
    assert tasks.outstanding(any_workspace.database) == {}
    assert [(page.status, page.problem[:9]) for page in list_pages(any_workspace)] == [("failed", "Cancelled")]


def test_a_new_request_that_comes_while_the_task_runs_is_not_lost(any_workspace):
    enqueue(any_workspace, "a")
    running = claim(any_workspace)
    with any_workspace.database.write() as session:
        tasks.enqueue(session, "fetch", 1, lane="a", then_extract=True)
    tasks.finish(any_workspace.database, running)
    assert claim(any_workspace, idle=False).options == {"then_extract": True}


def test_a_pages_task_ends_with_its_result_so_a_crash_just_after_cannot_repeat_it(workspace):
    page, request = add_saved(workspace, round_up()), Request(settings=workspace.settings)
    request_extraction(workspace, [page.id], request)
    extract_page(workspace, page.id, request, lambda: True)
    assert tasks.outstanding(workspace.database) == {}
