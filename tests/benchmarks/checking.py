"""Checks labelled pages in the real window, by keys alone, and corrects whatever their labels say is wrong.

    python -m tests.benchmarks.checking FOLDER [FILE ...]

Labels give no uses or reasons, so those stand as proposed. No page's URL is requested.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import urljoin

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from desktop import theme
from desktop.application import Launcher
from ledger.recommendations.fields import Fields
from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.lists import Wanted
from ledger.worker.runner import Worker
from ledger.workspace.preferences import remember
from ledger.workspace.sites import Allowance, allow_all
from ledger.workspace.workspace import Workspace
from tests.accuracy.measure import SIGNALS, words_apart
from tests.benchmarks.review import settle
from tests.benchmarks.timing import new_workspace, scratch
from tests.support.pages import extract


def differ(given, wanted):
    return words_apart(given, wanted) is None if given and wanted else bool(given) != bool(wanted)


def page_corrections(facts, label):
    wrong, days = {}, [day for day in (label["published"], label["modified"]) if day]
    if label.get("category") and differ(facts.category, label["category"]):
        wrong["category"] = label["category"]
    if label["kind"] != "forum" and words_apart(facts.reviewer, label["reviewer"]) != 0:
        wrong["reviewer"] = label["reviewer"]
    if label["kind"] != "forum" and "published" not in label["unsure_fields"] and days and facts.date not in days:
        wrong["date"] = days[0]
    if facts.interest == "disclosed" and label.get("disclosure") is False:
        wrong["interest"] = "N"
    found = {signal.kind for signal in facts.signals}
    wrong |= {kind: " " for fact, kind in SIGNALS.items() if label.get(fact) == (kind not in found)}
    return {name: text for name, text in wrong.items() if name not in ("disclosure", *label["unsure_fields"])}


def pick_corrections(fields, pick):
    names = (pick["product"], *pick["aliases"])
    wrong = {} if any(words_apart(fields.product, name) == 0 for name in names) else {"product": pick["product"]}
    if fields.stance == "against":
        wrong["stance"] = "P"
    if "award" in pick and differ(fields.award, pick["award"]):
        wrong["award"] = pick["award"]
    if "rank" in pick and fields.rank != pick["rank"]:
        wrong["rank"] = str(pick["rank"] or 0)
    if pick.get("by") and differ(fields.reviewer, pick["by"]):
        wrong["reviewer"] = pick["by"]
    return wrong


class Checker:
    def __init__(self, window):
        self.window, self.review, self.count = window, window.go_to("Review"), Counter()
        settle(window)

    def presses(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())
            self.count["keys"] += 1
            settle(self.window)

    def types(self, text):
        for letter in text:
            QTest.sendKeyEvent(QTest.KeyAction.Click, QApplication.focusWidget(), *_key_for(letter))
        self.count["letters"] += len(text)

    def fills(self, wrong):
        """In the open form. Returns whether it was stored."""
        form = self.review.editor.form
        inputs = form.widgets | form.widgets["signals"].boxes
        for name, text in wrong.items():
            while inputs[name].isVisible() and not inputs[name].hasFocus():
                self.presses("Tab")  # which selects what the field holds
            if inputs[name].isVisible():
                self.types(text) if text else self.presses("Del")
        self.presses("Return")
        if is_refused := self.review.is_editing:
            self.count["refused"] += 1
            self.presses("Esc")
        return not is_refused

    def checks_page(self, label):
        desk, left = self.review.desk, list(label["recommended"])
        if wrong := page_corrections(Fields.blank(desk.sheet.page), label):
            self.count["pages corrected"] += 1
            self.presses("c")
            self.fills(wrong)
        while desk.item:
            self.count["proposals"] += 1
            self.decides(desk.item.fields, left, label)
        for pick in left:
            self.adds(pick)
        self.presses("s")

    def decides(self, fields, left, label):
        apart = [
            (words_apart(fields.product, name), at)
            for at, pick in enumerate(left)
            for name in (pick["product"], *pick["aliases"])
        ]
        if near := [each for each in apart if each[0] is not None]:
            wrong = pick_corrections(fields, left.pop(min(near)[1]))
        elif any(not differ(fields.product, name) for name in label["advised_against"]):
            wrong = {} if fields.stance == "against" else {"stance": "A"}
        else:
            self.count["rejected"] += 1
            self.presses("r")
            return
        self.presses("e" if wrong else "a")
        if wrong and not self.fills(wrong):
            self.presses("p")
        else:
            self.count["edited" if wrong else "untouched"] += 1

    def adds(self, pick):
        blocks = self.review.page.view.text.document.article
        text = "\n".join(block.text for block in blocks).casefold()
        name = next((name for name in (pick["product"], *pick["aliases"]) if name.casefold() in text), None)
        if name:
            self.presses("Ctrl+F")
            self.types(name)
            self.presses("Esc", "m")
        is_added = self.review.is_editing and self.fills(pick_corrections(self.review.editor.form.fields(), pick))
        self.count["added" if is_added else "not added"] += 1


def _key_for(letter):
    return Qt.Key.Key_Space if letter == " " else Qt.Key.Key_unknown, letter, Qt.KeyboardModifier.NoModifier


def main(folder, *files):
    labels = [json.loads(line) for line in Path(folder, "labels.jsonl").read_text("utf-8").splitlines()]
    labels = {label["url"]: label for label in labels if label["file"] in files or not files}
    theme.follow_system(QApplication([]))
    with scratch() as place:
        remember(checker="Ada")
        with Workspace(new_workspace(place / "checked")) as workspace:
            allow_all(
                workspace.root,
                [Allowance(site, "labelled", "cleared") for site in {urljoin(url, "/") for url in labels}],
            )
            add_pages(workspace, [Wanted(url, Path(folder, "pages", label["file"])) for url, label in labels.items()])
            Worker(workspace).drain()
            extract(workspace)
        launcher = Launcher()
        launcher.open(workspace.root)
        launcher.window.activateWindow()
        QTest.qWaitForWindowActive(launcher.window)
        checker = Checker(launcher.window)
        while sheet := checker.review.desk.sheet:
            checker.count["pages"] += 1
            checker.checks_page(labels[sheet.page.url])
        launcher.window.close()
    count = checker.count
    rows = count["untouched"] + count["edited"] + count["added"] or 1
    print(", ".join(f"{name} {number}" for name, number in count.items()))
    print(f"accepted untouched: {count['untouched'] / (count['proposals'] or 1):.0%} of {count['proposals']} proposals")
    print(f"for each of {rows} rows: {count['keys'] / rows:.1f} keys, and {count['letters'] / rows:.1f} letters typed")


if __name__ == "__main__":
    main(*sys.argv[1:])
