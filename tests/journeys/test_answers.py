"""An editor asks assistants, settles a disagreement, labels an answer, and reads the board's rating."""

from ledger.ai_answers.browse import measurements_by_id
from ledger.ai_answers.choices import read_choices, save_choices
from ledger.worker.runner import Worker
from tests.support.assistants import ASTER, BIRCH, BOARD, FOR_ASTER, Assistant, ask, in_turn, write_board


def cells(table, position):
    model = table.model()
    return [model.index(position, column).data() for column in range(model.columnCount())]


def test_from_a_question_to_a_verified_rate(person, root, web):
    write_board(root)
    assistant = Assistant(
        web,
        in_turn(f"😀 <b>Go</b> with it:\r\n\r\n1. {ASTER}", f"{FOR_ASTER} I recommend the Hollin 9. The K7 is slow."),
    )
    save_choices(root, assistant.choices().changed(assistants=[]))
    window = person.opens(root)
    screen = person.goes_to("Answers")
    person.waits_until(lambda: screen.list.records)

    person.presses("Ctrl+N")  # with no assistant chosen, that comes first
    person.waits_until(lambda: person.dialog)
    models = person.dialog
    models.add("assistants")
    person.presses(*["Down"] * 6, "Tab")
    person.types(assistant.model()["api_base"])
    person.presses("Tab", "Tab")  # past the key
    person.types("scripted")
    person.dialog.submit()
    assert read_choices(root) == assistant.choices()
    models.accept()
    person.waits_until(lambda: person.dialog and person.dialog.main_button.isEnabled())
    assert ("25 to 40 calls" in person.dialog.estimate.text(), set(web.paths)) == (True, {"/v1/models"})
    person.dialog.submit()
    Worker(window.context.workspace, ["ask"]).drain()  # beside the window's own, which has yet to load litellm
    rates = screen.tab
    person.waits_until(lambda: [each.state for each in rates.measurements.records] == ["1 to settle"])
    assert cells(rates.products, 0) == [ASTER, "34 to 35 of 35", "97–100% (85% to 100%)", "Provisional"]
    assert "do not agree on 1 answer" in rates.conditions.text()

    settling = screen.open_tab("Disagreements")
    person.waits_until(lambda: settling.pane.answer)
    assert "<b>Go</b>" in settling.pane.text.toPlainText()
    assert [mark.cursor.selectedText() for mark in settling.pane.text.extraSelections()] == [ASTER]
    person.presses("Return")
    assert f"Say what the answer does with {ASTER}" in window.problem.text()
    person.presses("2")
    assert settling.body.is_empty
    person.presses("u", "r", "Return")
    screen.open_tab("Rates")
    person.waits_until(lambda: cells(rates.products, 0) == [ASTER, "35 of 35", "100% (90% to 100%)", "✓ Verified"])
    person.presses("Return")
    person.waits_until(lambda: person.dialog)
    assert (len(person.dialog.runs.records), "scripted-2026-01" in person.dialog.facts.text()) == (35, True)
    person.presses("Escape")

    short = screen.open_tab("Short names")
    person.waits_until(lambda: short.table.records)
    assert cells(short.table, 0) == ["K7", BIRCH, "34", "✓ Counts"]
    short.overrule.click()
    person.waits_until(lambda: cells(short.table, 0)[3] == "Overruled")

    offers = screen.open_tab("Other products")
    person.waits_until(lambda: offers.table.records)
    offers.track.click()
    person.waits_until(lambda: cells(offers.table, 0)[::3] == ["Hollin 9", "✓ Tracked"])

    labelling = screen.open_tab("Labelling")
    person.waits_until(lambda: labelling.pane.answer)
    assert (cells(labelling.pane.products, 0), labelling.pane.text.extraSelections()) == ([ASTER, "Not named"], [])
    person.presses("r", "Return")
    person.waits_until(lambda: "1 more await" in labelling.accuracy.text())
    assert "not measured" in labelling.accuracy.text()

    boards = window.go_to("Boards", "kettles")
    person.waits_until(lambda: boards.watch.shown)
    boards.page.recommenders.compare.click()
    person.waits_until(
        lambda: screen.isVisible() and getattr(screen.tab, "partings", None) and screen.tab.partings.records
    )
    assert cells(screen.tab.table, 1) == [BIRCH, "No score", "No rows", "0% (0% to 10%), Verified"]
    assert screen.tab.partings.records[0].startswith(
        f"{ASTER} is recommended in 35 of 35 answers (Verified), but has no score"
    )


def test_the_editor_rates_the_board_as_it_is_typed(person, root):
    write_board(root)
    person.opens(root).go_to("Boards", "kettles").editing.edit_board("kettles")
    person.waits_until(lambda: person.dialog)
    editor = person.dialog
    editor.tabs.setCurrentWidget(editor.rating)
    person.waits_until(lambda: editor.rating.headline.text() == "Not rated yet")
    assert "a model's opinion" in editor.rating.meaning.text()
    editor.tabs.setCurrentIndex(1)
    editor.metrics.entries[0].boxes["rationale"].setText("Slower is no use")
    editor.tabs.setCurrentWidget(editor.rating)
    person.waits_until(lambda: cells(editor.rating.table, 8)[:3] == ["Anchor rationale", "10%", "100.0"])


def test_a_backlog_of_answers_is_read_again_outside_the_window(person, workspace, web):
    write_board(workspace.root)
    choices = Assistant(web, in_turn(FOR_ASTER)).choices(judge=False, most_runs=5)
    ids = [each.id for each in ask(workspace, choices, [f"Which kettle suits household {n}?" for n in range(12)])]
    write_board(
        workspace.root, BOARD.replace("candidates = [", 'candidates = [{ product = "Hollin 9", version = "1" },')
    )
    person.opens(workspace.root)
    person.goes_to("Answers")
    person.waits_until(lambda: "of 2 measurements again" in person.window.status.message.text())
    assert ["Hollin 9" in each.products for each in measurements_by_id(workspace, ids)] == [True] * 12
