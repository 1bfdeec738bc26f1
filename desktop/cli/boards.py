"""The `boards` and `board` commands."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.engine import words
from core.engine.results import BoardResult, StoppedBoard
from desktop.cli.common import AsJson, is_sample, print_json, say, warn, workspace_root
from ledger.errors import Refusal

if TYPE_CHECKING:
    from ledger.boards.scoring import BoardWorkspace

AsOf = Annotated[
    str | None,
    typer.Option(
        "--as-of",
        metavar="WHEN",
        help="A day (2026-07-20, meaning its last second in UTC) or an instant (2026-07-20T09:30Z). Default: now.",
    ),
]
IncludePrivate = Annotated[
    bool, typer.Option("--include-private", help="Also count sources that may not be published.")
]

_DOUBTS_SHOWN = 10
_WORTH_REPORTING = 20  # intervals, which take about a second


def boards(
    context: typer.Context, as_of: AsOf = None, include_private: IncludePrivate = False, as_json: AsJson = False
) -> None:
    """Show every board's verdict."""
    instant = instant_of(as_of)
    if not print_boards(workspace_root(context), instant, include_private=include_private, as_json=as_json):
        raise typer.Exit(1)


def board(
    context: typer.Context,
    board_id: Annotated[str, typer.Argument(metavar="ID", help="The name of its file in boards/, without .toml.")],
    as_of: AsOf = None,
    include_private: IncludePrivate = False,
    as_json: AsJson = False,
) -> None:
    """Show one board in full: verdict, test plan, ranking, evidence and coming expiries."""
    from desktop.cli.board_report import print_board
    from ledger.boards.scoring import UnknownBoard

    instant, root = instant_of(as_of), workspace_root(context)
    workspace = _opened(root)
    try:
        result = workspace.scorer.score(board_id, instant, include_private)
    except UnknownBoard as error:
        raise Refusal(str(error)) from None
    if isinstance(result, StoppedBoard):
        if as_json:
            print_json(_json(workspace, result, instant))
        _report_stopped([result])
        raise typer.Exit(1)
    _report_near_misses(workspace)
    if as_json:
        print_json(_json(workspace, result, instant))
        return
    _print_marks(root, include_private)
    print_board(workspace, result)


def print_boards(
    root: Path, as_of: datetime | None = None, *, include_private: bool = False, as_json: bool = False
) -> bool:
    """Whether every board could be scored. The faults of those that could not go to standard error."""
    from desktop.cli.board_report import print_verdicts

    workspace, as_of = _opened(root), as_of or datetime.now(UTC)
    outcomes = workspace.scorer.score_all(as_of, include_private)
    stopped = [outcome for outcome in outcomes if isinstance(outcome, StoppedBoard)]
    if as_json:
        print_json([_json(workspace, outcome, as_of) for outcome in outcomes])
    elif outcomes:
        _print_marks(root, include_private)
        print_verdicts(workspace, [each for each in outcomes if isinstance(each, BoardResult)], stopped)
    if not outcomes:
        warn("This workspace has no boards yet. Each board is a file, boards/<id>.toml.")
    _report_near_misses(workspace)
    _report_stopped(stopped)
    return not stopped


def _report_near_misses(workspace: "BoardWorkspace") -> None:
    from core.files.near_misses import near_misses

    for doubt in near_misses(workspace.files)[:_DOUBTS_SHOWN]:
        warn(str(doubt))


def _opened(root: Path) -> "BoardWorkspace":
    from ledger.boards.scoring import BoardWorkspace

    def report(text: str, done: int, total: int) -> None:
        if total >= _WORTH_REPORTING and done % _WORTH_REPORTING == 0:
            warn(f"{text}: {done + 1} of {total}")

    workspace = BoardWorkspace(root)
    workspace.progress = report
    return workspace


def instant_of(text: str | None) -> datetime:
    from core.engine.instants import parse_as_of

    try:
        return datetime.now(UTC) if text is None else parse_as_of(text)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--as-of") from None


def _json(workspace: "BoardWorkspace", outcome: BoardResult | StoppedBoard, as_of: datetime) -> dict[str, object]:
    from ledger.boards.overview.view import as_json

    return as_json(workspace, outcome, as_of)


def _report_stopped(stopped: Sequence[StoppedBoard]) -> None:
    for fault in dict.fromkeys(fault for entry in stopped for fault in entry.faults):
        warn(str(fault))
    if stopped:
        warn(f"Not scored until that is mended: {', '.join(entry.board_id for entry in stopped)}.")


def _print_marks(root: Path, include_private: bool) -> None:
    if is_sample(root):
        say(words.SAMPLE)
    if include_private:
        say(words.UNPUBLISHABLE)
