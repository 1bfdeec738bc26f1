"""What every command shares: finding the workspace, and printing text that came from anywhere."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ledger.errors import explain

if TYPE_CHECKING:
    from ledger.workspace.workspace import Workspace

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]

# Control codes could drive the terminal, and bidirectional overrides could reorder what it shows.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def workspace_root(context: typer.Context) -> Path:
    from ledger.workspace.locate import find_workspace

    return find_workspace(context.obj)


def is_sample(root: Path) -> bool:
    from ledger.workspace.manifest import read_manifest

    return read_manifest(root)[0].sample


@contextmanager
def opened(context: typer.Context) -> Iterator["Workspace"]:
    """With the rows that the mirror holds. What the command decides is mirrored when it ends."""
    from ledger.workspace.workspace import Workspace

    with Workspace(workspace_root(context)) as workspace:
        _sync(workspace)
        yield workspace
        _sync(workspace)


def _sync(workspace: "Workspace") -> None:
    from ledger.recommendations.review.syncing import sync

    try:
        sync(workspace)
    except OSError as error:
        warn(f"The database holds all decisions, but their mirror is behind. {explain(error)}")


def mark_sample(workspace: "Workspace") -> None:
    if workspace.manifest.sample:
        say("SAMPLE: not buying advice.")


def say(text: str) -> None:
    print(_UNSAFE.sub("", text))


def warn(text: str) -> None:
    print(_UNSAFE.sub("", text), file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for header in headers:
        table.add_column(Text(header), overflow="fold")
    for row in rows:
        # Text, not str: Rich would read a product called "[red]" as markup.
        table.add_row(*(Text("" if cell is None else _UNSAFE.sub("", str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 200)
    for line in console.render_lines(table, pad=False):
        print("".join(segment.text for segment in line).rstrip())
