import shutil

from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices

from core.engine.instants import parse_as_of
from ledger.boards.overview.seen import last_seen
from ledger.boards.scoring import BoardWorkspace
from ledger.publishing.publish import publish
from ledger.publishing.verify import verify
from tests.core.builders import row, write, write_two_boards
from tests.support.commands import recledger, shared
from tests.support.editors import Editor


class Browser(QObject):
    opened = None

    @Slot(QUrl)
    def open(self, address):
        self.opened = address.toLocalFile()


def test_real_services_published_on_three_days(tmp_path):
    root, out = shutil.copytree(shared("data", "speech-to-text"), tmp_path / "stt"), tmp_path / "site"
    workspace = BoardWorkspace(root)
    for day in ("2026-07-20", "2026-07-25", "2026-08-20"):
        publish(workspace, ["dictation"], parse_as_of(day), out)
    log = (out / "boards/dictation/feed.xml").read_text(encoding="utf-8")
    assert "Evidence on word error rate from Open ASR Leaderboard expired for speechmatics-enhanced." in log
    assert "google-chirp was excluded, and is now unconfirmed. A price lapsed for google-chirp." in log
    assert verify(workspace, ["2026-07-25"]) == [("snapshots/2026-07-25/dictation.json", ())]


def test_the_commands_publish_and_verify(root, tmp_path):
    write_two_boards(root)
    assert verify(BoardWorkspace(root)) == []
    said = recledger(root, "publish", "--as-of", "2026-07-20", "--out", tmp_path / "site").stdout
    assert "one: Best: a\n  Sealed snapshots/2026-07-20/one.json." in said
    write(root, "prices/base.jsonl", (root / "prices/base.jsonl").read_text(encoding="utf-8").replace("10", "9", 1))
    done = recledger(root, "verify", status=1)
    assert "The row a-price has been edited" in done.stderr
    assert done.stdout == "snapshots/2026-07-20/two.json: verified\nThe decision log: verified\n"


def test_an_editor_cures_a_blocker_publishes_and_answers_a_vendor(person, root):
    write_two_boards(root)
    write(root, "evidence/more.jsonl", [row("stray", source_id="nobody")])
    editor = Editor(person, root)
    screen = person.goes_to("Publishing")
    person.waits_until(lambda: screen.preview)
    assert not screen.publish_button.isEnabled()
    assert '"nobody" is not registered' in screen.blockers.table.current().text
    screen.blockers.cure.click()
    person.dialog.boxes["status"].choose("private")
    person.dialog.boxes["protocol_grade"].choose("documented")
    person.dialog.submit()
    person.waits_until(screen.publish_button.isEnabled)
    assert screen.changes.lines.records == [("First publication.", "")]

    screen.corrections.record()
    person.types("Acme")
    person.presses("Ctrl+Return")
    assert "The claim must not be empty" in person.dialog.problem.text()
    editor.box("Claim").setPlainText("Our price is lower")
    editor.fills({"Evidence": "https://acme.example/prices"})
    person.presses("Ctrl+Return")
    screen.corrections.decide()
    editor.fills({"Outcome": "Declined"})
    editor.box("Response").setPlainText("That price is for students.")
    person.presses("Ctrl+Return")

    screen.changes.alone.click()
    person.waits_until(screen.publish_button.isEnabled)
    screen.publish_button.click()
    person.types("The Kettle Desk")
    person.presses("Ctrl+Return")
    assert "so that errors can be reported" in person.dialog.problem.text()
    editor.fills({"Contact": "desk@example.org"})
    person.presses("Ctrl+Return")
    person.waits_until(screen.open_button.isEnabled)
    browser = Browser()
    QDesktopServices.setUrlHandler("file", browser, "open")
    screen.open_button.click()
    QDesktopServices.unsetUrlHandler("file")
    assert browser.opened == (root / "site/index.html").as_posix()
    assert [path.name for path in (root / "site/boards").iterdir()] == ["one"]
    assert "That price is for students." in (root / "site/corrections.html").read_text(encoding="utf-8")

    assert "Published by The Kettle Desk. Contact: " in (root / "site/index.html").read_text(encoding="utf-8")

    screen.verify_button.click()
    person.waits_until(lambda: "Everything verifies" in screen.outcome.text())
    assert [name for name in ("one", "two") if last_seen(root, name)] == ["one"]
    boards = person.window.go_to("Boards", "one")
    person.waits_until(lambda: boards.watch.shown)
    history = boards.page.open_tab("History")
    person.waits_until(lambda: history.table.records)
    assert [line.what for line in history.table.records[1:]] == [
        "First publication.",
        "✓ It holds against today's evidence.",
    ]
