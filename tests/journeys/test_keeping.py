"""First runs, backups, damage and a team's server, through the real window."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QProcess, QUrl
from PySide6.QtWidgets import QFileDialog, QLabel, QSplitter

from desktop.application import Launcher
from desktop.help.manual import Manual, manual_pages
from desktop.helper_start import start_helper
from desktop.only_window import AlreadyOpen
from ledger.recommendations.review.decide import accept
from ledger.recommendations.review.leases import lease_first_free
from ledger.workspace.backups import list_backups
from ledger.workspace.folders import DATABASE
from ledger.workspace.secrets import forget_secret, keep_secret
from ledger.workspace.workspace import Workspace
from tests.support.pages import proposed, round_up, rows


def picks(person, path):
    person.waits_until(lambda: isinstance(person.dialog, QFileDialog))
    picker = person.dialog
    picker.selectFile(str(path))
    picker.accept()


def test_from_the_first_start_to_a_checked_row(person, web, tmp_path, monkeypatch):
    web.handle("/kettles", lambda request: request.reply(round_up()))
    (folder := tmp_path / "Équipe café").mkdir()
    monkeypatch.chdir(tmp_path)
    person.starts(None)
    person.dialog.practice.click()
    person.dialog.new.click()
    picks(person, folder)
    assert person.window.context.workspace.manifest.sample
    person.types("Ada")
    person.presses("Tab", "Tab")
    person.types(web.url("/kettles"))
    person.presses("Return")
    assert "Allow" in person.dialog.windowTitle()
    person.presses("Ctrl+Return")
    review = person.goes_to("Review")
    person.waits_until(lambda: review.desk.item)
    person.presses("a")
    assert rows(person.window.context.workspace)["Aster Boil 2"]["checked_by"] == "Ada"

    splitter = review.findChild(QSplitter)
    splitter.moveSplitter(splitter.sizes()[0] + 40, 1)
    sizes = splitter.sizes()
    with pytest.raises(AlreadyOpen):
        Launcher().start(None)
    person.waits_until(lambda: not (folder / ".local" / "window.knock").exists())
    person.starts(None)
    person.waits_until(lambda: person.window.current.findChild(QSplitter).sizes()[0] == pytest.approx(sizes[0], abs=9))
    person.window.switch_wanted.emit()
    assert [recent.text() for recent in person.dialog.recent] == ["Équipe café"]
    person.presses("Esc")


def test_a_backup_is_restored_from_settings_and_after_damage(person, root):
    with Workspace(root) as workspace:
        proposed(workspace)
    person.opens(root)
    person.presses("a")
    person.waits_until(lambda: list_backups(root))  # the daily one
    storage = person.goes_to("Settings").storage
    storage.back_up.click()
    person.waits_until(lambda: len(storage.backups.records) == 2)
    person.goes_to("Review")
    person.presses("a")
    person.goes_to("Settings")
    storage.restore.click()
    person.waits_until(lambda: "Ada: Accepted Birchline K7" in person.dialog.contents.text())
    person.presses("Return")
    person.waits_until(lambda: person.window and "Restored" in person.window.problem.text())
    assert list(rows(person.window.context.workspace)) == ["Aster Boil 2"]

    person.leaves()
    with Workspace(root) as workspace, workspace.database.snapshot() as connection:
        page = connection.exec_driver_sql("SELECT rootpage FROM sqlite_master WHERE name = 'capture'").scalar()
    with (root / ".local" / DATABASE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    person.starts(root)
    person.waits_until(lambda: person.dialog and "holds 1 page and 1 decision" in person.dialog.contents.text())
    assert person.dialog.windowTitle() == "The database is damaged"
    person.presses("Return")
    person.waits_until(lambda: person.window and "set-aside" in person.window.problem.text())


def test_a_team_shares_the_queue_and_outlasts_its_server(person, cluster, team, root, tmp_path):
    with Workspace(root) as workspace:
        proposed(workspace, path="one"), proposed(workspace, path="two"), proposed(workspace, path="three")
    server, password = team.login("keeper")
    person.opens(root)
    person.goes_to("Settings").storage.choices[1].click()
    for name in ("host", "port", "database", "login", "certificate"):
        getattr(person.dialog, name).setText(str(getattr(server, name)))
    person.dialog.password.setText("wrong")
    person.presses("Return")
    person.waits_until(lambda: "did not accept" in person.dialog.problem.text())
    person.dialog.password.setText(password)
    person.presses("Return")
    person.waits_until(lambda: person.window and "3 pages and 0 decisions arrived" in person.window.problem.text())

    review = person.window.current
    person.waits_until(lambda: review.desk.item)
    with Workspace(team.workstation(tmp_path / "ben", "ben")) as ben:
        assert lease_first_free(ben, [1, 2, 3], "Ben") == 2
        accept(ben, review.desk.item.proposal.id, "Ben")
        person.waits_until(lambda: review.desk.item.state == "accepted")
        person.presses("l")
        assert review.desk.sheet.page.id == 3

        person.presses("e", "Ctrl+A")
        person.types("Aster Boil Two")
        cluster.crash()
        try:
            person.waits_until(lambda: "no connection" in person.window.trouble.text())
            person.presses("Return")
            assert (review.is_editing, "cannot be reached" in review.editor.problem.text()) == (True, True)
        finally:
            cluster.start()
        person.waits_until(lambda: not person.window.trouble.text())
        person.presses("Return")
        assert rows(ben)["Aster Boil Two"]["checked_by"] == "Ada"

    person.leaves()
    forget_secret(server.account)  # as after a restart with no keyring
    person.starts(root)
    assert "asks for a password" in person.dialog.problem.text()
    person.types(password)
    person.presses("Return")
    person.waits_until(lambda: person.window and "Joined" in person.window.problem.text())


def test_a_new_workspace_is_not_strewn_among_other_files(person, tmp_path, monkeypatch):
    (folder := tmp_path / "Documents").mkdir()
    (folder / "letter.txt").touch()
    monkeypatch.chdir(tmp_path)
    person.starts(None)
    person.dialog.new.click()
    picks(person, folder)
    person.types("../Advice")
    person.presses("Return")
    assert "no slash" in person.dialog.problem.text()
    person.presses("Ctrl+A")
    person.types("Advice")
    person.presses("Return")
    assert person.window.context.workspace.manifest.name == "Advice"
    assert sorted(each.name for each in folder.iterdir()) == ["Advice", "letter.txt"]


def test_help_opens_the_manual_and_checks_the_computer(person, root):
    person.opens(root)
    person.presses("F1")
    manual = person.window.findChild(Manual)
    assert len(manual.pages.records) == len(manual_pages()) > 10
    assert (manual.pages.current().name, manual.text.textCursor().block().text()) == ("checker.md", "Deciding")
    manual.follow(QUrl("teams.md#roles"))
    assert manual.text.textCursor().block().text() == "Roles"
    person.presses("Esc")
    person.window.help.show_doctor()
    person.waits_until(lambda: person.dialog.checks)
    assert {check.name: check.outcome for check in person.dialog.checks}["Database"] == "ok"


def test_an_unexpected_error_gives_one_plain_dialog_and_a_log(person, root):
    person.opens(root)
    for _ in range(3):
        try:
            raise ZeroDivisionError("a fault of ours")
        except ZeroDivisionError:
            person.launcher.report(*sys.exc_info())
    person.waits_until(lambda: person.dialog)
    assert "Your decisions are stored" in " ".join(label.text() for label in person.dialog.findChildren(QLabel))
    assert "a fault of ours" in (root / ".local" / "logs" / "window.log").read_text("utf-8")
    person.presses("Return")
    assert person.dialog is None


def test_the_windows_process_loads_no_heavy_library_on_any_screen(root):
    script = """if True:
        import pathlib, sys
        from PySide6.QtWidgets import QApplication
        from desktop.application import Launcher
        from desktop.screens import SCREENS
        application, launcher = QApplication([]), Launcher()
        launcher.open(pathlib.Path(sys.argv[1]))
        for name in SCREENS:
            launcher.window.go_to(name)
        import desktop.first_steps, desktop.maintenance.doctor_dialog, desktop.welcome
        launcher.window.close()
        print(sorted({"litellm", "trafilatura", "numpy", "scipy", "alembic", "jinja2", "httpx2"} & sys.modules.keys()))
    """
    Workspace(root).close()
    done = subprocess.run([sys.executable, "-P", "-c", script, root], capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr


def test_a_key_that_was_entered_reaches_our_helpers_and_no_other_program():
    keep_secret("an account", "sk-entered")
    try:
        show = [sys.executable, "-c", "import os; print(*os.environ.values())"]  # as a browser would be started
        assert "sk-entered" not in subprocess.check_output(show, text=True)
        find = "from ledger.workspace.secrets import locate_secret; print(locate_secret('an account', 'NONE')[0])"
        helper = QProcess()
        start_helper(helper, [sys.executable, "-c", find])
        assert helper.waitForFinished()
        assert helper.readAllStandardOutput().data().strip() == b"sk-entered"
    finally:
        forget_secret("an account")
