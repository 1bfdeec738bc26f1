"""Starts a helper through Qt. Apart from `processes`, which commands use without Qt."""

from PySide6.QtCore import QProcess, QProcessEnvironment

from ledger.workspace.secrets import environment_with_secrets


def start_helper(process: QProcess, command: list[str]) -> None:
    environment = QProcessEnvironment()
    for name, value in environment_with_secrets().items():
        environment.insert(name, value)
    process.setProcessEnvironment(environment)
    process.start(command[0], command[1:])
