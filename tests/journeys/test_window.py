"""What holds for the whole window, from its first steps on."""

import json
import signal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QLineEdit

from desktop.screens import SCREENS
from desktop.work import apart
from ledger.recommendations.review.decide import accept
from ledger.sample.build import create_sample
from ledger.workspace.store.tables import now
from tests.support.checkers import at_the_desk
from tests.support.pages import allow, proposed, rows


def test_the_sample_from_fetching_to_rows_beside_live_boards(person, tmp_path):
    create_sample(tmp_path / "sample", now().date())
    window = person.opens(tmp_path / "sample", name="")
    review, workspace = window.current, window.context.workspace
    person.waits_until(lambda: len(review.desk.order) == 5)
    assert (window.sidebar.sample.isVisible(), "SAMPLE" in window.windowTitle()) == (True, True)
    review.reveal(1)
    person.waits_until(lambda: "Best: Aster Boil 2" in review.card.boards.text())
    person.presses("a")
    assert rows(workspace) == {}
    person.types("Ada")
    person.presses("Return")
    assert rows(workspace)["Aster Boil 2"]["checked_by"] == "Ada"
    while review.desk.item:
        person.presses("r")
    person.waits_until(lambda: "Elsby Mini (on a board)" in review.last_step.misses.text())
    person.leaves()
    assert json.loads((workspace.root / "ledger/rows.jsonl").read_bytes())["sample"] == "SAMPLE"


def test_first_steps_lead_to_a_board_too(person, root):
    person.opens(root).help.show_first_steps()
    person.dialog.board.click()
    assert (person.window.sidebar.chosen, person.dialog.windowTitle()) == ("Boards", "New board")
    person.types("Kettles")
    person.presses("Tab")
    person.types("Boil water")
    person.presses("Ctrl+Return")
    verdict = person.window.current.page.verdict
    person.waits_until(lambda: "Add a candidate" in verdict.next_step.text())
    verdict.remedy.click()
    assert person.dialog.candidates.add_button.isVisible()


def test_every_control_has_a_name_and_no_label_takes_markup(person, workspace):
    accept(workspace, proposed(workspace)["Aster Boil 2"], "Ada")
    window = person.opens(workspace.root)
    for name in SCREENS:
        screen = person.goes_to(name)
        assert window.minimumSizeHint().width() <= 1024, name
        assert window.minimumSizeHint().height() <= 576, name
        for kind in (QAbstractItemView, QComboBox, QLineEdit, QAbstractButton):
            for control in screen.findChildren(kind):
                if control.isVisible() and control.focusPolicy() & Qt.FocusPolicy.TabFocus and not control.focusProxy():
                    assert control.accessibleName() or (kind is QAbstractButton and control.text()), (name, control)
    assert {label.textFormat() for label in window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


def test_a_broken_file_is_shown_and_stops_nothing_else(person, workspace):
    proposed(workspace)
    (workspace.root / "allowlist.toml").write_text("[[sites]\n", encoding="utf-8")
    at_the_desk(person, workspace)
    person.waits_until(lambda: "allowlist.toml, line 1" in person.window.faults.text())
    person.presses("a")
    assert list(rows(workspace)) == ["Aster Boil 2"]
    (workspace.root / "allowlist.toml").unlink()
    allow(workspace.root)
    person.waits_until(lambda: not person.window.faults.isVisible())


def test_undo_never_reaches_a_decision_from_a_screen_that_does_not_show_it(person, workspace):
    accept(workspace, proposed(workspace)["Aster Boil 2"], "Ada")
    person.opens(workspace.root)
    for name in ("Sources", "Quality", "Settings", "Boards", "Publishing"):
        person.goes_to(name).undo()
    assert list(rows(workspace)) == ["Aster Boil 2"]
    person.goes_to("Catalogue").undo()
    assert rows(workspace) == {}


def test_work_apart_gets_its_keywords_and_its_death_is_told(person, root):
    work, heard = person.opens(root).context.work, []
    work.query(apart(int, "11", base=2), heard.append)
    person.waits_until(lambda: heard)
    work.query(apart(signal.raise_signal, signal.SIGKILL), heard.append, failed=heard.append)
    person.waits_until(lambda: len(heard) == 2)
    assert heard == [3, "The work stopped before it had finished. Try again."]
