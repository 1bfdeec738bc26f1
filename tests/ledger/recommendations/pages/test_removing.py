import pytest

from ledger.errors import Refusal
from ledger.recommendations.review import decide
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.queue import Filter, count_views
from ledger.recommendations.review.queue_reader import QueueReader
from ledger.recommendations.review.removing import remove_pages
from ledger.recommendations.review.rows import withdraw_row
from tests.support.pages import proposed, queue, rows


def test_a_removed_page_leaves_every_queue_until_that_is_undone(any_workspace):
    first = next(iter(proposed(any_workspace).values()))
    before, reader = queue(any_workspace), QueueReader(any_workspace)
    listed = reader.read(Filter())
    remove_pages(any_workspace, [1], "Ada")
    assert (queue(any_workspace), reader.catch_up(Filter())) == ({}, {})
    assert not any(count_views(any_workspace, "Ada").values())
    with pytest.raises(Refusal, match="its page was removed"):
        decide.accept(any_workspace, first, "Ben")
    undo(any_workspace, "Ada")
    assert (queue(any_workspace), reader.catch_up(Filter())) == (before, listed)


def test_rows_go_with_their_page_only_when_asked_and_come_back_with_it(workspace):
    decide.accept(workspace, next(iter(proposed(workspace).values())), "Ada")
    before = rows(workspace)
    with pytest.raises(Refusal, match="the ledger has 1 row"):
        remove_pages(workspace, [1], "Ada")
    assert remove_pages(workspace, [1], "Ada", with_rows=True).endswith("and withdrew 1 row")
    assert not rows(workspace)
    undo(workspace, "Ada")
    assert rows(workspace) == before


def test_a_row_that_a_colleague_brings_back_brings_its_page(workspace):
    decide.accept(workspace, next(iter(proposed(workspace).values())), "Ada")
    withdraw_row(workspace, 1, "Ada")
    remove_pages(workspace, [1], "Ben")
    undo(workspace, "Ada")
    assert (len(rows(workspace)), len(queue(workspace))) == (1, 2)
