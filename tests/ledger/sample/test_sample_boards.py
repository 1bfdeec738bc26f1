import json
from datetime import UTC, date, datetime, time, timedelta

import pytest

from core.files.sources import read_sources, save_source
from ledger.boards.scoring import BoardWorkspace, finished
from ledger.sample.boards import write_sample_boards

DAY = date(2027, 3, 1)
STATUSES = {
    "headphones": "unresolved",
    "kettles": "best",
    "robot-vacuums": "no_eligible_product",
    "speech-to-text": "insufficient_evidence",
}


def results(root, day):
    return BoardWorkspace(root).scorer.score_all(datetime.combine(day, time(0), UTC))


def statuses(root, day):
    return {result.board_id: result.verdict.status for result in results(root, day)}


@pytest.mark.parametrize("days_later", [-1, 0, 21])
def test_there_is_a_board_in_each_status(tmp_path, days_later):
    write_sample_boards(tmp_path, DAY)
    assert statuses(tmp_path, DAY + timedelta(days_later)) == STATUSES


def test_the_sample_shows_the_methods_range(tmp_path):
    write_sample_boards(tmp_path, DAY)
    scored = results(tmp_path, DAY)
    products = [product for result in scored for product in result.products]
    metrics = [metric for product in products for metric in product.metrics]
    assert BoardWorkspace(tmp_path).faults() == []
    assert {product.eligibility for product in products} == {"eligible", "excluded", "unconfirmed"}
    assert len({left.reason for metric in metrics for left in metric.left_out}) >= 7
    bases = {row.interval.basis for metric in metrics for row in metric.counted}
    assert bases == {"observations", "stated", "source_tolerance"}
    assert finished(BoardWorkspace(tmp_path).scorer.outlook(scored[0])).valid_until.date() < DAY + timedelta(7)
    assert all("invented" in source.name for source in read_sources(tmp_path)[0].values())


def test_years_later_it_works_again_and_keeps_a_persons_changes(tmp_path):
    write_sample_boards(tmp_path, DAY)
    save_source(tmp_path, {"id": "theirs", "status": "cleared"})
    board, prices = tmp_path / "boards/kettles.toml", tmp_path / "prices/kettles.jsonl"
    board.write_bytes(board.read_bytes() + b"# their comment\n")
    added = json.dumps(json.loads(prices.read_bytes().splitlines()[0]) | {"id": "theirs"}).encode() + b"\n"
    prices.write_bytes(prices.read_bytes() + added)

    later = DAY + timedelta(1000)
    write_sample_boards(tmp_path, later)
    assert statuses(tmp_path, later) == STATUSES
    assert board.read_bytes().endswith(b"# their comment\n")
    assert prices.read_bytes().endswith(added)
    assert "theirs" in read_sources(tmp_path)[0]


def test_a_second_call_on_the_same_day_touches_no_file(tmp_path):
    write_sample_boards(tmp_path, DAY)
    workspace = BoardWorkspace(tmp_path)
    workspace.faults()
    write_sample_boards(tmp_path, DAY)
    assert not workspace.files_changed()
