"""Asks for a PostgreSQL server, and joins it or moves the workspace's database there."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.widgets.controls import Choice, button, line_edit
from desktop.widgets.dialog import choose_files
from desktop.widgets.layout import form, panel, row
from desktop.widgets.text import Label
from desktop.widgets.working import WorkingDialog
from ledger.errors import Refusal
from ledger.maintenance.moving import join_server, leave_server, move_to_server
from ledger.workspace.manifest import read_manifest
from ledger.workspace.server import TLS_WORDS, Server, read_server

_JOIN = "Pages, queue and ledger come from the server. Ask whoever set it up for your login and password."
_MOVE = (
    "Everything in this computer's database is copied to the server, checked by counts and hashes, and used "
    "from there. A backup is made first. It needs a keeper's login on a database that has been set up and is empty."
)


class ServerDialog(WorkingDialog):
    def __init__(self, parent: QWidget | None, root: Path, *, moving: bool = False) -> None:
        super().__init__(parent, "Move to a team's server" if moving else "Connect to the team's database", 40)
        self._root = root
        self._change: Callable[[Path, Server, str], str] = move_to_server if moving else join_server
        known = _known(root)
        self.host = line_edit("db.example.org", known.get("host", ""))
        self.port = line_edit("5432", known.get("port", ""))
        self.database = line_edit("recledger", known.get("database", ""))
        self.login = line_edit("", known.get("login", ""))
        self.password = line_edit("It is kept in this computer's keyring")
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.tls = Choice(TLS_WORDS, chosen=self._arrange)
        self.tls.set_value(next((tls for tls in TLS_WORDS if tls == known.get("tls")), "verify-full"))
        self.certificate = line_edit("Only if the team has its own authority", known.get("certificate", ""))
        self.certificate.setAccessibleName("Certificate")
        self._certificate_row = panel(row((self.certificate, 1), button("Choose…", self._choose_certificate)))
        self._fields = form(
            {
                "Host": self.host,
                "Port": self.port,
                "Database": self.database,
                "Login": self.login,
                "Password": self.password,
                "Connection": self.tls,
                "Certificate": self._certificate_row,
            }
        )
        about = Label(_MOVE if moving else _JOIN, tone="muted", wrap=True)
        self.lay_out(about, self._fields, verb="Move" if moving else "Connect", action=self._go)
        self._arrange()
        next(field for field in (self.host, self.login, self.password) if not field.text()).setFocus()

    def offer_leaving(self, problem: str) -> None:
        """For when the workspace will not open: a server that is gone for good must not shut a person out."""
        self.problem.show_text(problem)
        self._fields.addRow("", button("Work on this computer's own database instead", self._leave, "quiet"))

    def _leave(self) -> None:
        self.work("Working…", lambda: leave_server(self._root), self.finish)

    def _go(self) -> None:
        typed = {name: getattr(self, name).text().strip() for name in ("host", "port", "login", "certificate")}
        server = Server.of(**typed, database=self.database.text().strip() or "recledger", tls=self.tls.value())
        password = self.password.text()
        self.work(f"Working with {server.place}…", lambda: self._change(self._root, server, password), self.finish)

    def _arrange(self) -> None:
        self._fields.setRowVisible(self._certificate_row, self.tls.value() == "verify-full")

    def _choose_certificate(self) -> None:
        kinds = "Certificates (*.pem *.crt);;All files (*)"
        choose_files(self, "The authority's certificate", lambda files: self.certificate.setText(files[0]), kinds)


def _known(root: Path) -> dict[str, str]:
    """This workstation's settings, or else the place that the team has noted in the workspace."""
    with suppress(Refusal):
        if server := read_server(root):
            return {name: str(value) for name, value in server.model_dump(exclude_none=True).items()}
        if place := read_manifest(root)[0].team_database:
            server = Server.parse(f"postgresql://someone@{place}")
            return {"host": server.host, "port": str(server.port), "database": server.database}
    return {}
