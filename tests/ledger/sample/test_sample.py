import socket
from datetime import UTC, date, datetime, timedelta

import pytest

from ledger.boards.editing.boards import add_to_board
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal
from ledger.recommendations.consensus.beside_board import beside_board
from ledger.recommendations.consensus.changes import CHANGE_WORDS
from ledger.recommendations.consensus.queries import changes_of, consensus_of
from ledger.recommendations.pages.listing import list_pages
from ledger.recommendations.pages.refresh import request_refresh
from ledger.recommendations.review.decide import accept, reject
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.syncing import ledger_faults
from ledger.sample.build import create_sample, serving
from ledger.sample.rows import add_sample_rows
from ledger.worker.runner import Worker
from ledger.workspace.workspace import Workspace
from tests.support.pages import queue, rows

TODAY = date(2030, 5, 6)


@pytest.fixture
def sample(tmp_path):
    create_sample(tmp_path / "sample", TODAY)
    with Workspace(tmp_path / "sample") as workspace:
        with serving(workspace, TODAY):
            Worker(workspace).drain()
        yield workspace


def verdicts(workspace, day):
    return BoardWorkspace(workspace.root).scorer.score_all(datetime(day.year, day.month, day.day, 12, tzinfo=UTC))


def test_the_sample_is_fetched_and_read_for_real(sample):
    entries = queue(sample)
    assert entries["Aster Boil 2"]["date"] == "2030-05-03"
    assert "gives orders" in " ".join(entries["Nettle Sweep S1"]["warnings"])
    assert "Quillon MegaVac" not in entries
    problems = [page.problem for page in list_pages(sample) if page.status == "failed"]
    assert ("cookie wall" in problems[0], "robots.txt" in problems[1]) == (True, True)


def test_no_ledger_row_changes_a_score(sample):
    before = verdicts(sample, TODAY)
    for position, entry in enumerate(queue(sample).values()):
        accept(sample, entry["id"], "Ada") if position % 3 else reject(sample, entry["id"], "Ada", "other")
        assert verdicts(sample, TODAY) == before


def test_it_works_on_another_day_and_another_port(sample):
    accept(sample, queue(sample)["Aster Boil 2"]["id"], "Ada")
    old_port, later = int(list_pages(sample)[0].url.split(":")[2].split("/")[0]), TODAY + timedelta(days=400)
    with socket.create_server(("127.0.0.1", old_port)), serving(sample, later):
        request_refresh(sample)
        Worker(sample).drain()
    assert [page.problem for page in list_pages(sample) if page.status == "extracted"] == [None] * 5
    assert str(old_port) not in rows(sample)["Aster Boil 2"]["url"]
    assert len({result.verdict.status for result in verdicts(sample, later)}) == 4


def test_its_further_publishers_show_a_consensus_beside_the_board_and_every_kind_of_change(sample):
    before = verdicts(sample, TODAY)
    add_sample_rows(sample, "Ada")
    undo(sample, "Ada")
    assert rows(sample) == {}
    add_sample_rows(sample, "Ada")
    [found] = consensus_of(sample, None)
    assert found.headline == "Aster Boil 2 is picked by 5 of the 7 owners that cover this category."
    beside = beside_board(sample, found, next(each for each in before if each.board_id == found.board))
    assert (beside.places["Aster Boil 2"], [each.product for each in beside.lacking]) == (
        "Rank 1",
        ["Fennick Glass One"],
    )
    assert {change.kind for change in changes_of(sample, datetime.now(UTC).date() - timedelta(days=30))} == {
        *CHANGE_WORDS
    }
    assert (verdicts(sample, TODAY), ledger_faults(sample)) == (before, [])
    add_to_board(sample.root, found.board, {"Fennick Glass One": "1"})
    assert (
        beside_board(
            sample, found, next(each for each in verdicts(sample, TODAY) if each.board_id == found.board)
        ).lacking
        == []
    )


def test_it_is_never_written_into_someones_folder(root):
    with pytest.raises(Refusal, match="not an empty folder"):
        create_sample(root, TODAY)
