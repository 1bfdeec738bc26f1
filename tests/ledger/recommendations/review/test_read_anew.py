from sqlmodel import select

from ledger.recommendations.review import decide
from ledger.workspace.store.tables import Capture
from tests.support.pages import KETTLES, add_saved, extract, proposed, queue, round_up


def test_on_a_changed_page_only_the_pages_own_changes_are_asked_about(workspace):
    proposed(workspace)
    for entry in queue(workspace).values():
        decide.accept(workspace, entry["id"], "Ada")
    with workspace.database.write() as session:  # as another release read it
        capture = session.exec(select(Capture)).one()
        assert "quiet element" in capture.document
        capture.document = capture.document.replace("quiet element", "quiet elements")
    *kept, dropped = KETTLES
    add_saved(workspace, round_up({name: KETTLES[name] for name in kept}))
    extract(workspace)
    assert [(entry["product"], entry["change"]) for entry in queue(workspace).values()] == [(dropped, "gone")]
