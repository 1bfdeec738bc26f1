"""Runs a command's tasks in its own process, with progress."""

from collections.abc import Collection

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from desktop.cli.common import warn
from desktop.logs import log_to_file
from ledger.errors import Refusal
from ledger.recommendations.pages.feeds import list_feeds
from ledger.recommendations.pages.listing import list_pages, page_ids
from ledger.worker.runner import Worker
from ledger.workspace import tasks
from ledger.workspace.store.tables import Page, now
from ledger.workspace.workspace import Workspace

FETCHING = ("fetch", "read", "feed")


def run_tasks(workspace: Workspace, kinds: Collection[str], doing: str) -> None:
    log_to_file(workspace.local, "command")
    console = Console(stderr=True)
    columns = (TextColumn(doing), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task, most = progress.add_task(""), 0

        def show(left: int) -> None:
            nonlocal most
            most = max(most, left)
            progress.update(task, total=most, completed=most - left)

        try:
            Worker(workspace, kinds).drain(show)
        except KeyboardInterrupt:
            tasks.cancel(workspace.database, kinds)
            raise Refusal("Stopped. What was finished is kept.") from None


def fetch_with_feeds(workspace: Workspace) -> tuple[list[int], list[str]]:
    """Run the waiting fetches. Returns the pages that feeds brought, and those feeds' problems."""
    before, started = set(page_ids(workspace)), now()
    run_tasks(workspace, FETCHING, "Fetching")
    read = [feed for feed in list_feeds(workspace) if feed.checked_at and feed.checked_at >= started]
    problems = [f"{feed.url}: {feed.problem}" for feed in read if feed.problem]
    return [page_id for page_id in page_ids(workspace) if page_id not in before], problems


def report_problems(workspace: Workspace, ids: Collection[int]) -> list[Page]:
    """Say what went wrong with these pages, each cause once, and return those that were had, whole or in part."""
    pages = list_pages(workspace, ids)
    by_problem: dict[str, list[str]] = {}
    for page in pages:
        if page.problem:
            by_problem.setdefault(page.problem, []).append(page.url)
    for problem, urls in by_problem.items():
        warn(f"{urls[0]}: {problem}" if len(urls) == 1 else "\n  ".join([problem, *urls]))
    return [page for page in pages if page.problem in (None, page.missing)]
