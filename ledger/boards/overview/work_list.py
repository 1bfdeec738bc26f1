"""One list of the work that would settle every board."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from core.engine.planning.wording import advice, next_test
from core.engine.results import BoardResult, NextStep, Plan
from core.engine.words import STEP, Remedy
from core.files.inert import inert_csv, inert_xlsx
from core.files.system_errors import cause_of
from core.files.text import write_atomically
from core.records.board import Board
from core.text import counted
from ledger.boards.overview.survey import Prospect
from ledger.boards.overview.testing_costs import costs_of_testing
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.workspace.manifest import read_manifest


class Work(NamedTuple):
    step: NextStep
    boards: dict[str, str]  # titles by id, of each board that asks for it


def work_list(results: Iterable[BoardResult], prospects: Mapping[str, Prospect]) -> list[Work]:
    """Each board's most useful step comes before any board's second. A step that several share appears once."""
    found: dict[NextStep, Work] = {}
    placed = [(place, result, step) for result in results for place, step in enumerate(_steps(result, prospects))]
    for _, result, step in sorted(placed, key=lambda each: each[0]):
        found.setdefault(step, Work(step, {})).boards[result.board_id] = result.title
    return list(found.values())


def export_work(workspace: BoardWorkspace, work: Sequence[Work], path: Path) -> str:
    """Write CSV or XLSX, by the file's ending. It runs in the scoring process, because openpyxl brings in numpy."""
    ending, sample = path.suffix.lower(), read_manifest(workspace.root)[0].sample
    if ending not in (".csv", ".xlsx"):
        raise Refusal("The file's name must end in .csv or .xlsx.")
    rows = [["order", "boards", "work", "product", "metric", "task"]]
    for number, (step, boards) in enumerate(work, start=1):
        rows.append(
            [str(number), "; ".join(boards.values()), STEP[step.kind], step.product or "", step.metric or "", step.text]
        )
    if sample:
        rows = [["sample", *rows[0]], *(["SAMPLE", *cells] for cells in rows[1:])]
    content = inert_csv(rows) if ending == ".csv" else inert_xlsx(rows, "SAMPLE work list" if sample else "Work list")
    try:
        write_atomically(path, content)
    except OSError as error:
        raise Refusal(f"{path} could not be written: {cause_of(error)}.") from error
    return f"Exported {counted(len(work), 'next step')} to {path.name}"


def _steps(result: BoardResult, prospects: Mapping[str, Prospect]) -> list[NextStep]:
    """A plan's advice takes the place of every "test further"."""
    plan = prospects[result.board_id].plan if result.board_id in prospects else None
    steps = result.verdict.to_settle
    return list(
        dict.fromkeys(_advised(plan, result.board) if plan and each.kind == "margin" else each for each in steps)
    )


def _advised(plan: Plan, board: Board) -> NextStep:
    rates = costs_of_testing(board)
    test, text = next_test(plan, rates), advice(plan, rates)
    if test is None:
        return NextStep("inseparable", plan.products[0], None, text, "edit_board")
    remedy: Remedy = "add_measurement" if test.method == board.method else "edit_board"
    return NextStep("margin", plan.products[0], test.metrics[0], text, remedy)
