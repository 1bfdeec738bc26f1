"""Makes the sample workspace, and keeps it working on another day and another port."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import date
from pathlib import Path

from pydantic import BaseModel
from sqlalchemy import func, update
from sqlmodel import col

from core.files.text import write_atomically
from ledger.errors import Refusal
from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.lists import Wanted
from ledger.sample.site import BARRED_BY_ROBOTS, PAGES, SampleSite
from ledger.workspace.manifest import LOCAL, create_workspace
from ledger.workspace.preferences import home
from ledger.workspace.sites import Allowance, allow_all, disallow
from ledger.workspace.store.tables import Capture, Page, now
from ledger.workspace.workspace import Workspace

_STATE = f"{LOCAL}/sample.json"
_SITES = ("kitchen", "home", "audio", "juniper")  # their sources are in the sample's register


class _State(BaseModel):
    pages_written_on: date
    boards_written_on: date | None = None
    port: int = 0


def default_folder() -> Path:
    return home() / "sample"


def is_built_in_sample(root: Path) -> bool:
    """A team's own trial workspace may say `sample = true` too; its files are not ours to rewrite."""
    return (root / _STATE).exists()


def create_sample(root: Path, today: date) -> None:
    if is_built_in_sample(root):
        return
    if root.exists() and (not root.is_dir() or any(root.iterdir())):
        raise Refusal(f"{root} is not an empty folder. The sample needs one of its own.")
    create_workspace(root, name="Sample", sample=True)
    _save(root, _State(pages_written_on=today))


def serving_if_sample(workspace: Workspace) -> AbstractContextManager[None]:
    return serving(workspace, now().date()) if is_built_in_sample(workspace.root) else nullcontext()


@contextmanager
def serving(workspace: Workspace, today: date) -> Iterator[None]:
    """Serve the sample's pages. The first time, they are added as any page is, to be fetched and read."""
    root = workspace.root
    try:
        state = _State.model_validate_json((root / _STATE).read_bytes())
    except ValueError:
        state = _State(pages_written_on=today)
    if state.boards_written_on != today:
        from ledger.sample.boards import write_sample_boards  # slow to import, and needed once a day

        write_sample_boards(root, today)
    try:
        site = SampleSite(state.pages_written_on, state.port)
    except OSError:  # the port has been taken since
        site = SampleSite(state.pages_written_on)
    with site:
        port = site.server_address[1]
        if (state.port, state.boards_written_on) != (port, today):
            allow_all(root, [Allowance(f"{site.origin}/{name}/", f"sample-{name}", "private") for name in _SITES])
            if not state.port:
                add_pages(workspace, [Wanted(site.origin + p) for p in (*PAGES, BARRED_BY_ROBOTS)], then_extract=True)
            elif state.port != port:
                _move(workspace, f"http://127.0.0.1:{state.port}/", f"{site.origin}/")
            _save(root, state.model_copy(update={"port": port, "boards_written_on": today}))
        yield


def _move(workspace: Workspace, old: str, new: str) -> None:
    with workspace.database.write() as session:
        for table, column in ((Page, Page.url), (Page, Page.address), (Capture, Capture.final_url)):
            session.exec(update(table).values({col(column): func.replace(column, old, new)}))
    disallow(workspace.root, [f"{old}{name}/" for name in _SITES])


def _save(root: Path, state: _State) -> None:
    write_atomically(root / _STATE, state.model_dump_json())
