"""Checks this computer and a workspace, for a report that can be passed on: it holds no key and no page text."""

import os
import platform
import re
import socket
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit
from urllib.request import getproxies

from core.files.text import write_atomically
from core.text import counted
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal, explain
from ledger.maintenance.cautions import storage_cautions
from ledger.recommendations.readers.model_setup import try_model
from ledger.version import application_version
from ledger.workspace.backups import list_backups, opened_backup
from ledger.workspace.folders import private_folder
from ledger.workspace.machine import defaults_file, read_defaults
from ledger.workspace.preferences import home
from ledger.workspace.secrets import environment_with_secrets, keyring_name
from ledger.workspace.server import TLS_WORDS
from ledger.workspace.settings import read_settings
from ledger.workspace.store import log
from ledger.workspace.store.tables import now
from ledger.workspace.workspace import Workspace, workspace_faults

Outcome = Literal["ok", "warning", "failed"]

OUTCOME_WORDS: dict[Outcome, str] = {"ok": "Fine", "warning": "Take note", "failed": "Failed"}
_MOST_FAULTS = 10
_SECRET_VARIABLE = re.compile("KEY$|PASSWORD$|^RECLEDGER_HELD_")


class _Caution(Exception):
    """It works, but a person should know."""


@dataclass(frozen=True)
class Diagnosis:
    name: str
    outcome: Outcome
    text: str


def examine(root: Path | None, report: Path | None = None) -> tuple[list[Diagnosis], Path]:
    """Run every check and write the report. A model is asked to read three short test pages."""
    checks = [_run(name, check) for name, check in _checks(root)]
    report = report or home() / "doctor.txt"
    write_atomically(report, in_words(checks))
    return checks, report


def in_words(checks: list[Diagnosis]) -> str:
    lines = [f"recledger {application_version()}, checked {now():%Y-%m-%d %H:%M} UTC"]
    lines += [f"{platform.platform()}, Python {platform.python_version()}", ""]
    lines += [f"{OUTCOME_WORDS[c.outcome]:<10}{c.name}: {c.text}".replace("\n", "\n" + " " * 12) for c in checks]
    return "\n".join(lines) + "\n"


def _checks(root: Path | None) -> Iterator[tuple[str, Callable[[], str]]]:
    yield from {"Machine defaults": _defaults, "Keyring": _keyring, "Proxy": _proxy}.items()
    yield "Files", partial(_files, root)
    if root is None:
        return
    yield "Database", partial(_database, root)
    yield "Backups", partial(_backups, root)
    settings = read_settings(root)[0]
    if "reader" not in settings.models:
        yield "Model", lambda: "None is set up, so the built-in reader proposes the rows."
    for role in settings.models:
        yield "Model" if role == "reader" else "Judge", partial(try_model, root, settings, role)


def _run(name: str, check: Callable[[], str]) -> Diagnosis:
    outcome: Outcome
    try:
        outcome, text = "ok", check()
    except _Caution as caution:
        outcome, text = "warning", str(caution)
    except (Refusal, OSError) as error:
        outcome, text = "failed", explain(error)
    for variable, secret in environment_with_secrets().items():
        if _SECRET_VARIABLE.search(variable) and len(secret) > 5:
            text = text.replace(secret, "[hidden]")
    return Diagnosis(name, outcome, text)


def _defaults() -> str:
    defaults, faults = read_defaults()
    if faults:
        raise Refusal("\n".join(map(str, faults)))
    if not defaults_file().exists():
        return f"None; they would be read from {defaults_file()}."
    return f"Read from {defaults_file()}." + (" Only local models may be used." if defaults.local_models_only else "")


def _keyring() -> str:
    if name := keyring_name():
        return f"Keys and passwords are kept in {name}."
    raise _Caution("There is none, or it is locked. Keys come from the environment, or last until the window closes.")


def _proxy() -> str:
    proxies = getproxies()
    setting = proxies.get("https") or proxies.get("http") or proxies.get("all")
    if not setting:
        return "None is set, so connections are direct."
    try:
        parts = urlsplit(setting if "://" in setting else f"http://{setting}")
        host, port = parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        raise Refusal("The proxy setting is not a valid address.") from None  # it may hold a password
    if parts.scheme.startswith("socks"):
        raise Refusal(f"{host}:{port} is a SOCKS proxy; only HTTP and HTTPS proxies are supported.")
    try:
        socket.create_connection((host, port), timeout=5).close()
    except OSError as error:
        raise Refusal(f"{host}:{port} does not answer: {explain(error)}") from None
    return f"{host}:{port} answers."


def _files(root: Path | None) -> str:
    if root is None:
        raise _Caution("There is no workspace to check yet.")
    for folder in (root, private_folder(root)):
        if not os.access(folder, os.W_OK):
            raise Refusal(f"{folder} cannot be written.")
    if faults := list(dict.fromkeys([*workspace_faults(root), *BoardWorkspace(root).faults()])):
        raise Refusal("\n".join([f"{counted(len(faults), 'fault')} in {root}.", *map(str, faults[:_MOST_FAULTS])]))
    return f"No faults in {root}."


def _database(root: Path) -> str:
    with Workspace(root) as workspace:
        workspace.database.check()
        with workspace.database.read() as session:
            if (broken := log.first_broken_link(session)) is not None:
                raise Refusal(f"The decision log is broken at decision {broken}.")
        if cautions := storage_cautions(workspace):
            raise _Caution("\n".join(cautions))
        where = f"SQLite {sqlite3.sqlite_version} on this computer."
        if server := workspace.server:
            where = f"PostgreSQL at {server.place}, as {server.login}. {TLS_WORDS[server.tls]}."
    return f"{where} The decision log is unbroken."


def _backups(root: Path) -> str:
    backups = list_backups(root)
    if not backups:
        raise _Caution("There is none yet. One is made each day that the window is open.")
    with opened_backup(root, backups[0].file):
        latest = f"The latest, of {backups[0].made_at:%Y-%m-%d}, opens. It is in {backups[0].file.parent}."
    if backups[0].file.is_relative_to(private_folder(root)):
        raise _Caution(f"{latest} To outlast this computer, backups need a folder elsewhere: choose one in Settings.")
    return latest
