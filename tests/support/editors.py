"""An editor at the dialogs that write boards, evidence and prices."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from desktop.boards.editing import Editing
from desktop.editing.importing.dialog import DETAILS, OUTCOME


class Editor:
    """Finds each box by its accessible name, and each option by its words."""

    def __init__(self, person, root):
        self.person = person
        self.window = person.opens(root)
        self.context = self.window.context

    @property
    def dialog(self):
        return self.person.dialog

    def opens(self, action, *arguments):
        getattr(Editing(self.context, self.window), action)(*arguments)
        self.person.waits_until(lambda: self.dialog)
        self.waits()
        return self.dialog

    def waits(self):
        self.person.settles()
        self.person.waits_until(lambda: not getattr(self.dialog, "is_busy", False))
        self.person.settles()

    def box(self, name, within=None):
        boxes = (within or self.dialog).findChildren(QWidget)
        found = [box for box in boxes if box.accessibleName() == name and box.isVisible() and not box.layout()]
        assert found, f"nothing on screen is called {name!r}"
        return found[0]

    def fills(self, entries, within=None):
        for name, text in entries.items():
            self.sets(self.box(name, within), text)

    def sets(self, box, text):
        assert box.isEnabled()
        if isinstance(box, QComboBox):
            options = [box.itemText(position) for position in range(box.count())]
            position = (
                options.index(text) if text in options else [each.startswith(text) for each in options].index(True)
            )
            box.setCurrentIndex(position)
            box.activated.emit(position)
        elif isinstance(box, QCheckBox):
            if box.isChecked() != text:
                box.click()
        else:
            box.setFocus()
            box.selectAll()
            box.insert(text)
            box.editingFinished.emit()
        self.waits()

    def presses(self, button):
        assert button.isVisible()
        assert button.isEnabled()
        QTest.keyClick(button, " ")
        self.waits()

    def goes_on(self):
        """Press the main button. Returns why that was refused, if it was."""
        dialog = self.dialog
        self.presses(dialog.main_button)
        return dialog.problem.text() if self.dialog is dialog else ""

    def registers(self, picker, name):
        self.presses(picker.new_button)
        self.fills({"Name": name, "Rights": "Published with credit", "Grade": "Documented"})
        assert self.goes_on() == ""

    def maps(self, columns):
        """Each use is its words, or for a metric's column its name and unit."""
        for heading, use in columns.items():
            row = self.dialog.columns.rows[heading]
            self.sets(row.role, use if isinstance(use, str) else "Values of one metric")
            if not isinstance(use, str):
                self.sets(row.name, use[0])
                self.sets(row.unit, use[1])

    def makes_board(self, title, anchors, category="Hardware", unit=None):
        """From the import dialog, with its metrics."""
        self.presses(self.dialog.columns.new_board)
        self.fills({"Title": title, "Job": title, "Category": category})
        self.dialog.tabs.setCurrentIndex(1)
        for entry, (worst, best) in zip(self.dialog.metrics.entries, anchors, strict=True):
            self.fills({"Unacceptable": worst, "Sufficient": best} | ({"Unit": unit} if unit else {}), entry.widget)
        assert self.goes_on() == ""

    def details(self, facts, answers=()):
        assert self.goes_on() == ""
        assert self.dialog.step == DETAILS
        self.fills(facts)
        for pick, answer in zip(list(self.dialog.details.picks.values()), answers, strict=True):
            self.sets(pick, answer)

    def previews(self, as_of="", add=True):
        assert self.goes_on() == ""
        assert self.dialog.step == OUTCOME
        outcome = self.dialog.outcome
        if as_of:
            self.sets(outcome.as_of, as_of)
        if add and outcome.products:
            self.sets(outcome.add_all, True)
        return outcome.preview
