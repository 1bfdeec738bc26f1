"""What a window asks the scoring process to do with stored answers. Naming it loads no parser into the window."""

from typing import TYPE_CHECKING

from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from ledger.boards.scoring import BoardWorkspace, Steps

_AT_ONCE = 10  # measurements; years of them take minutes, and the latest rates should not wait for that


def read_latest_again(boards: "BoardWorkspace", board_id: str) -> "Steps[int]":
    """Returns how many were read again; call it until none is. It may be dropped after any step."""
    from ledger.ai_answers.rereading import catching_up

    read_again = 0
    with Workspace(boards.root) as workspace:
        for was_stale in catching_up(workspace, boards, board_id):
            if (read_again := read_again + was_stale) == _AT_ONCE:
                break
            yield
    return read_again
