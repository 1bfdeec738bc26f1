from ledger.recommendations.readers.requests import Request, request_extraction
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.queue_reader import QueueReader
from ledger.workspace import tasks
from tests.support.pages import add_saved, article, proposed, round_up

NO_PICKS = "<p>Fill the kettle halfway, add citric acid, boil it, and leave it for twenty minutes.</p>" * 5


def test_a_page_with_no_picks_is_not_the_first_on_the_desk_while_others_are_being_read(workspace):
    proposed(workspace, article(NO_PICKS, "How to descale"), "descaling")
    at_work, arriving = QueueReader(workspace), QueueReader(workspace)
    assert at_work.read(Filter()) == {1: 0}
    request_extraction(workspace, [add_saved(workspace, round_up()).id], Request(settings=workspace.settings))
    task = tasks.claim(workspace.database, "a worker", ["extract"], idle=True)
    assert (at_work.read(Filter()), arriving.read(Filter())) == ({1: 0}, {})
    tasks.finish(workspace.database, task)
    assert arriving.catch_up(Filter()) == {1: 0}
